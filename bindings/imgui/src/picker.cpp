/* The tag fields and their popup. The keyboard stays in the search box, and moves a cursor through
 * the rows from there. */
#include "parts.hpp"

#include <gametags/imgui.hpp>
#include <gametags/name.h>
#include <gametags/picker.h>

#include <algorithm>
#include <cfloat>
#include <cstdio>
#include <string>
#include <utility>

namespace gt::imgui {

using namespace detail;

namespace {

constexpr int page_rows = 14;

bool pressed(ImGuiKey key) {
#if IMGUI_VERSION_NUM < 18700
    return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key));
#else
    return ImGui::IsKeyPressed(key);
#endif
}

float row_height() {
    return ImGui::GetFrameHeight();
}

} // namespace

class Picker::Popup {
public:
    Popup(const gt_registry *registry, AddTag add) : registry_(registry), add_(std::move(add)) {
    }

    /* Returns whether it changed `value`. */
    bool draw(gt_container *value, bool is_multiple, const char *filter) {
        value_ = value;
        is_multiple_ = is_multiple;
        has_changed_ = false;
        if (ImGui::IsWindowAppearing()) {
            start(filter);
        }
        if (is_usable_ && check(gt_picker_set_selection(model_.get(), value))) {
            if (is_adding_) {
                draw_form();
            } else {
                draw_browser();
            }
        } else if (pressed(ImGuiKey_Escape)) {
            ImGui::CloseCurrentPopup();
        }
        if (!problem_.empty()) {
            paragraph(problem_.c_str(), warning_colour());
        }
        return has_changed_;
    }

private:
    void start(const char *filter) {
        gt_error error{};
        if (!model_) {
            auto desc = GT_DESC(gt_picker_desc);
            desc.multiple = true;
            model_.reset(gt_picker_create(registry_, &desc, &error));
        }
        is_usable_ = model_ && gt_picker_set_filter(model_.get(), filter, &error) == GT_OK;
        show_browser();
        problem_ = error.message;
        search_[0] = '\0';
        if (is_usable_) {
            gt_picker_set_search(model_.get(), "");
            for (size_t i = 0; i < gt_container_count(value_); i++) {
                gt_picker_reveal(model_.get(), gt_container_at(value_, i));
            }
            move_to(gt_container_at(value_, 0));
        }
    }

    bool check(gt_status status) {
        if (status != GT_OK) {
            problem_ = gt_status_text(status);
        }
        return status == GT_OK;
    }

    void show_browser() {
        is_adding_ = false;
        wants_focus_ = true;
        wants_search_selected_ = false;
        problem_.clear();
    }

    /* The list has no size in a popup's first frame, so scrolling is kept up for another. */
    void move_to(gt_tag tag) {
        cursor_ = tag;
        frames_to_scroll_ = 2;
        scrolls_from_top_ = false;
    }

    gt_picker_row row_at(size_t position) {
        gt_picker_row row{};
        gt_picker_rows(model_.get(), position, &row, 1);
        return row;
    }

    void commit() {
        const gt_container *selection = gt_picker_selection(model_.get());
        has_changed_ |= !gt_container_equals(value_, selection) &&
                        check(gt_container_copy(registry_, value_, selection));
        if (!is_multiple_) {
            ImGui::CloseCurrentPopup();
        }
    }

    gt_status pick(gt_tag tag, bool is_selected) {
        if (!is_multiple_) {
            gt_picker_set_selection(model_.get(), nullptr);
        }
        const gt_status status = gt_picker_select(model_.get(), tag, is_selected);
        if (check(status)) {
            commit();
        }
        return status;
    }

    void toggle_open(const gt_picker_row &row) {
        gt_picker_set_open(model_.get(), row.tag, !(row.flags & GT_PICKER_OPEN));
    }

    void activate(const gt_picker_row &row) {
        if (row.flags & GT_PICKER_SELECTABLE) {
            pick(row.tag, !is_multiple_ || !(row.flags & GT_PICKER_SELECTED));
        } else if (row.tag.id != 0) {
            toggle_open(row);
        }
    }

    void step(int distance) {
        const int count = static_cast<int>(gt_picker_row_count(model_.get()));
        const int at = static_cast<int>(gt_picker_row_of(model_.get(), cursor_));
        const int next = at == count ? 0 : std::clamp(at + distance, 0, count - 1);
        move_to(row_at(static_cast<size_t>(next)).tag);
    }

    /* Left and right belong to the search box while it has text. */
    void read_keys() {
        const int distance = pressed(ImGuiKey_DownArrow) - pressed(ImGuiKey_UpArrow) +
                             page_rows * (pressed(ImGuiKey_PageDown) - pressed(ImGuiKey_PageUp));
        const bool opens = pressed(ImGuiKey_RightArrow);
        if (distance != 0) {
            step(distance);
        } else if (pressed(ImGuiKey_Escape)) {
            ImGui::CloseCurrentPopup();
        } else if (!*search_ && cursor_.id != 0 && (opens || pressed(ImGuiKey_LeftArrow))) {
            const gt_picker_row row = row_at(gt_picker_row_of(model_.get(), cursor_));
            if (opens || row.flags & GT_PICKER_OPEN) {
                gt_picker_set_open(model_.get(), cursor_, opens);
            } else if (row.depth > 0) {
                move_to(gt_tag_parent(registry_, cursor_));
            }
        }
    }

    void take_focus() {
        if (std::exchange(wants_focus_, false)) {
            ImGui::SetKeyboardFocusHere();
        }
    }

    /* After Enter, the next word replaces the search. Asking for history calls, which are ignored,
     * keeps ImGui's own navigation off the up and down keys. */
    static int select_search(ImGuiInputTextCallbackData *data) {
        if (std::exchange(static_cast<Popup *>(data->UserData)->wants_search_selected_, false)) {
            data->SelectionStart = 0;
            data->CursorPos = data->SelectionEnd = data->BufTextLen;
        }
        return 0;
    }

    void draw_search() {
        const float button = ImGui::GetFrameHeight();
        const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
        const std::string before = search_;
        take_focus();
        ImGui::SetNextItemWidth(add_ ? -(button + gap) : -FLT_MIN);
        const bool entered = ImGui::InputTextWithHint("##search", "Search", search_, sizeof search_,
                                                      ImGuiInputTextFlags_EnterReturnsTrue |
                                                          ImGuiInputTextFlags_CallbackHistory |
                                                          ImGuiInputTextFlags_CallbackAlways,
                                                      select_search, this);
        if (before != search_) {
            gt_picker_set_search(model_.get(), search_);
            move_to(gt_picker_best_match(model_.get()));
            scrolls_from_top_ = true;
            problem_.clear();
        }
        if (entered) {
            wants_search_selected_ = true;
            wants_focus_ = true;
            if (add_ && *search_ && gt_picker_match_count(model_.get()) == 0) {
                show_form();
            } else {
                activate(row_at(gt_picker_row_of(model_.get(), cursor_)));
            }
        }
        if (add_) {
            ImGui::SameLine(0, gap);
            if (ImGui::Button("+", {button, button})) {
                show_form();
            }
            if (ImGui::IsItemHovered()) {
                tooltip("Add a tag", "");
            }
        }
    }

    void draw_name(const gt_picker_row &row, ImVec2 at, float right) {
        ImDrawList *list = ImGui::GetWindowDrawList();
        const char *leaf = gt_tag_leaf_name(registry_, row.tag);
        if (row.found_length > 0) {
            const char *found = leaf + row.found_start;
            list->AddRectFilled(
                {at.x + width_of(leaf, found), at.y},
                {at.x + width_of(leaf, found + row.found_length), at.y + ImGui::GetFontSize()},
                ImGui::GetColorU32(ImGuiCol_PlotHistogram, 0.45F), 2);
        }
        if (row.match_count > 0) {
            const std::string count = std::to_string(row.match_count);
            right -= width_of(count.c_str());
            list->AddText({right, at.y}, dim_colour(), count.c_str());
            right -= ImGui::GetFontSize();
        }
        draw_line(list, at, right, row.flags & GT_PICKER_MATCHES ? plain_colour() : dim_colour(),
                  leaf);
    }

    /* Returns whether it was clicked, and sets `on_arrow` if so. */
    bool draw_row(const gt_picker_row &row, bool *on_arrow) {
        const float height = row_height();
        const float unit = ImGui::GetFontSize() * 1.2F;
        const ImVec2 at = ImGui::GetCursorScreenPos();
        const float width = std::max(ImGui::GetContentRegionAvail().x, 1.0F);
        const float left = at.x + std::min(unit * static_cast<float>(row.depth), width / 2);
        const ImVec2 padding = ImGui::GetStyle().FramePadding;
        ImDrawList *list = ImGui::GetWindowDrawList();
        ImGui::PushID(static_cast<int>(row.tag.id));
        const bool clicked = ImGui::InvisibleButton("row", {width, height});
        ImGui::PopID();
        const bool is_cursor = row.tag.id == cursor_.id;
        if (is_cursor || ImGui::IsItemHovered()) {
            list->AddRectFilled(at, {at.x + width, at.y + height},
                                ImGui::GetColorU32(ImGuiCol_Header, is_cursor ? 1 : 0.5F),
                                ImGui::GetStyle().FrameRounding);
        }
        if (ImGui::IsItemHovered()) {
            hovered_ = row.tag;
        }
        const bool has_arrow = row.flags & GT_PICKER_HAS_CHILDREN;
        if (has_arrow) {
            draw_arrow(list, {left + unit / 2, at.y + height / 2}, row.flags & GT_PICKER_OPEN);
        }
        draw_mark(list, {left + unit * 1.5F, at.y + height / 2}, row.flags, is_multiple_);
        draw_name(row, {left + unit * 2.2F, at.y + padding.y}, at.x + width - padding.x);
        if (clicked) {
            *on_arrow = has_arrow && ImGui::GetIO().MousePos.x < left + unit;
        }
        return clicked;
    }

    void scroll_to_cursor() {
        const size_t position = gt_picker_row_of(model_.get(), cursor_);
        const bool is_visible = position < gt_picker_row_count(model_.get());
        const float top = is_visible ? static_cast<float>(position) * row_height() : 0;
        const float lowest = std::max(top - (page_rows - 1) * row_height(), 0.0F);
        ImGui::SetScrollY(scrolls_from_top_ ? lowest
                                            : std::clamp(ImGui::GetScrollY(), lowest, top));
    }

    /* A click changes the rows, so it waits until all are drawn. */
    void draw_rows() {
        gt_picker_row clicked{};
        bool on_arrow = false;
        hovered_ = GT_TAG_NONE;
        ImGui::BeginChild("rows", {0, page_rows * row_height()}, {}, ImGuiWindowFlags_NoNav);
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0, 0));
        ImGuiListClipper clipper;
        clipper.Begin(static_cast<int>(gt_picker_row_count(model_.get())), row_height());
        while (clipper.Step()) {
            for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; i++) {
                const gt_picker_row row = row_at(static_cast<size_t>(i));
                clicked = draw_row(row, &on_arrow) ? row : clicked;
            }
        }
        ImGui::PopStyleVar();
        if (gt_picker_row_count(model_.get()) == 0) {
            paragraph(add_ && *search_ ? "No tag matches. Enter adds one." : "No tag matches.",
                      dim_colour());
        }
        if (frames_to_scroll_ > 0) {
            frames_to_scroll_--;
            scroll_to_cursor();
        }
        ImGui::EndChild();
        if (hovered_.id != 0) {
            tag_tooltip(registry_, hovered_);
        }
        if (clicked.tag.id != 0) {
            cursor_ = clicked.tag;
            on_arrow ? toggle_open(clicked) : activate(clicked);
        }
    }

    /* What the keyboard is on, in two lines whatever their length, so that nothing jumps. */
    void draw_details() {
        const bool has_cursor = cursor_.id != 0;
        const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
        auto line = [right](const char *text, ImU32 colour) {
            draw_line(ImGui::GetWindowDrawList(), ImGui::GetCursorScreenPos(), right, colour, text);
            ImGui::Dummy({1, ImGui::GetTextLineHeight()});
        };
        line(has_cursor ? gt_tag_name(registry_, cursor_) : "", plain_colour());
        line(has_cursor ? gt_tag_comment(registry_, cursor_) : "Arrows move, and Enter picks.",
             dim_colour());
    }

    void draw_browser() {
        read_keys();
        draw_search();
        draw_rows();
        ImGui::Separator();
        draw_details();
        ImGui::BeginDisabled(gt_container_is_empty(value_));
        if (ImGui::Button("Clear")) {
            gt_picker_set_selection(model_.get(), nullptr);
            commit();
        }
        ImGui::EndDisabled();
        ImGui::SameLine();
        const size_t count = gt_picker_match_count(model_.get());
        paragraph((std::to_string(count) + " found").c_str(), dim_colour());
        wants_focus_ |= ImGui::IsMouseReleased(0) && !ImGui::IsAnyItemActive();
    }

    void show_form() {
        const bool goes_below = !*search_ && cursor_.id != 0;
        std::snprintf(name_, sizeof name_, goes_below ? "%s." : "%s",
                      goes_below ? gt_tag_name(registry_, cursor_) : search_);
        is_adding_ = true;
        wants_focus_ = true;
        wants_caret_at_end_ = true;
        problem_.clear();
    }

    /* Taking the focus selects all the text, and the first key would then replace it. */
    static int place_caret(ImGuiInputTextCallbackData *data) {
        if (std::exchange(static_cast<Popup *>(data->UserData)->wants_caret_at_end_, false)) {
            data->CursorPos = data->SelectionStart = data->SelectionEnd = data->BufTextLen;
        }
        return 0;
    }

    void draw_form() {
        const bool escapes = pressed(ImGuiKey_Escape);
        ImGui::TextUnformatted("Add a tag");
        ImGui::PushItemWidth(-FLT_MIN);
        take_focus();
        bool submits = ImGui::InputTextWithHint("##name", "Name", name_, sizeof name_,
                                                ImGuiInputTextFlags_EnterReturnsTrue |
                                                    ImGuiInputTextFlags_CallbackAlways,
                                                place_caret, this);
        submits |= ImGui::InputTextWithHint("##comment", "Comment", comment_, sizeof comment_,
                                            ImGuiInputTextFlags_EnterReturnsTrue);
        ImGui::PopItemWidth();
        submits |= ImGui::Button("Save");
        ImGui::SameLine();
        if (ImGui::Button("Cancel") || escapes) {
            comment_[0] = '\0';
            show_browser();
        } else if (submits) {
            submit();
        }
    }

    void submit() {
        gt_error error{};
        const gt_status status = add_(name_, comment_, &error);
        if (status != GT_OK) {
            problem_ = *error.message ? error.message : gt_status_text(status);
            wants_focus_ = true;
            wants_caret_at_end_ = true;
            return;
        }
        const gt_tag tag = gt_tag_find(registry_, name_);
        show_browser();
        search_[0] = comment_[0] = '\0';
        gt_picker_set_search(model_.get(), "");
        gt_picker_reveal(model_.get(), tag);
        move_to(tag);
        if (pick(tag, true) == GT_ERROR_REFUSED) {
            problem_ = std::string(name_) + " was added, but this field's filter leaves it out.";
        }
    }

    const gt_registry *registry_;
    AddTag add_;
    std::unique_ptr<gt_picker, decltype(&gt_picker_destroy)> model_{nullptr, gt_picker_destroy};
    gt_container *value_ = nullptr; /* during draw() */
    gt_tag cursor_{};
    gt_tag hovered_{};
    std::string problem_;
    int frames_to_scroll_ = 0;
    char search_[GT_MAX_NAME_LENGTH + 1] = {};
    char name_[GT_MAX_NAME_LENGTH + 2] = {};
    char comment_[2048] = {};
    bool scrolls_from_top_ = false;
    bool is_multiple_ = false;
    bool is_usable_ = false;
    bool is_adding_ = false;
    bool has_changed_ = false;
    bool wants_focus_ = false;
    bool wants_search_selected_ = false;
    bool wants_caret_at_end_ = false;
};

Picker::Picker(const gt_registry *registry, AddTag add)
    : registry_(registry), popup_(std::make_unique<Popup>(registry, std::move(add))) {
}

Picker::~Picker() = default;

bool Picker::tag(const char *label, gt_tag *value, const char *filter) {
    bool has_changed = false;
    if (begin_field(label, gt_tag_name(registry_, *value), value->id == 0)) {
        gt_container held{};
        gt_container_add(registry_, &held, *value);
        has_changed = popup_->draw(&held, false, filter);
        *value = has_changed ? gt_container_at(&held, 0) : *value;
        gt_container_free(registry_, &held);
        ImGui::EndCombo();
    } else if (value->id != 0 && ImGui::IsItemHovered()) {
        tag_tooltip(registry_, *value);
    }
    return has_changed;
}

bool Picker::container(const char *label, gt_container *value, const char *filter) {
    const size_t count = gt_container_count(value);
    const std::string text =
        count == 0 ? "No tags" : std::to_string(count) + (count == 1 ? " tag" : " tags");
    const float width = ImGui::CalcItemWidth();
    bool has_changed = false;
    ImGui::BeginGroup();
    if (begin_field(label, text.c_str(), count == 0)) {
        has_changed = popup_->draw(value, true, filter);
        ImGui::EndCombo();
    }
    ImGui::PushID(label);
    has_changed |= gt_container_remove(registry_, value, draw_chips(registry_, value, width));
    ImGui::PopID();
    ImGui::EndGroup();
    return has_changed;
}

} // namespace gt::imgui
