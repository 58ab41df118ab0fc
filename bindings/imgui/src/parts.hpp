/* The parts of a picker that keep no state. */
#ifndef GAMETAGS_IMGUI_PARTS_HPP
#define GAMETAGS_IMGUI_PARTS_HPP

#include "text.hpp"

#include <gametags/picker.h>

#include <algorithm>
#include <cfloat>

namespace gt::imgui::detail {

inline void draw_arrow(ImDrawList *list, ImVec2 centre, bool is_open) {
    const float r = ImGui::GetFontSize() * 0.26F;
    const float x = centre.x;
    const float y = centre.y;
    if (is_open) {
        list->AddTriangleFilled({x - r, y - r / 2}, {x + r, y - r / 2}, {x, y + r}, dim_colour());
    } else {
        list->AddTriangleFilled({x - r / 2, y - r}, {x + r, y}, {x - r / 2, y + r}, dim_colour());
    }
}

/* A check box or a radio button. A small dot means that something below it is selected. */
inline void draw_mark(ImDrawList *list, ImVec2 centre, uint32_t flags, bool is_square) {
    const ImU32 accent = ImGui::GetColorU32(ImGuiCol_CheckMark);
    auto shape = [&](float size, ImU32 colour) {
        const float r = ImGui::GetFontSize() * size;
        list->AddRectFilled({centre.x - r, centre.y - r}, {centre.x + r, centre.y + r}, colour,
                            is_square ? 2 : r);
    };
    if (flags & GT_PICKER_SELECTABLE) {
        shape(0.42F, ImGui::GetColorU32(ImGuiCol_Text, 0.16F));
    }
    if (flags & GT_PICKER_HOLDS_SELECTED) {
        shape(flags & GT_PICKER_SELECTED ? 0.32F : 0.14F, accent);
    }
}

/* The closed field. If it returns true, the caller fills the popup and calls EndCombo(). */
inline bool begin_field(const char *label, const char *text, bool is_empty) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    const float width = ImGui::CalcItemWidth();
    const float popup_width = std::max(width, ImGui::GetFontSize() * 28);
    ImDrawList *list = ImGui::GetWindowDrawList();
    ImGui::SetNextWindowSizeConstraints({popup_width, 0}, {popup_width, FLT_MAX});
    const bool is_open = ImGui::BeginCombo(label, "");
    draw_line(list, {at.x + padding.x, at.y + padding.y}, at.x + width - ImGui::GetFrameHeight(),
              is_empty ? dim_colour() : plain_colour(), text);
    return is_open;
}

/* A container's tags, as buttons that remove them. Returns the one that was pressed, or none. */
inline gt_tag draw_chips(const gt_registry *registry, const gt_container *tags, float width) {
    const ImGuiStyle &style = ImGui::GetStyle();
    const float height = ImGui::GetFrameHeight();
    const float right = ImGui::GetCursorScreenPos().x + width;
    gt_tag removed = GT_TAG_NONE;
    for (size_t i = 0; i < gt_container_count(tags); i++) {
        const gt_tag tag = gt_container_at(tags, i);
        const char *name = gt_tag_name(registry, tag);
        const float size = std::min(width_of(name) + style.FramePadding.x + height, width);
        if (i > 0 && ImGui::GetItemRectMax().x + style.ItemInnerSpacing.x + size <= right) {
            ImGui::SameLine(0, style.ItemInnerSpacing.x);
        }
        const ImVec2 at = ImGui::GetCursorScreenPos();
        const float cross = at.x + size - height;
        ImDrawList *list = ImGui::GetWindowDrawList();
        list->AddRectFilled(at, {at.x + size, at.y + height}, ImGui::GetColorU32(ImGuiCol_Header),
                            style.FrameRounding);
        draw_line(list, {at.x + style.FramePadding.x, at.y + style.FramePadding.y}, cross,
                  plain_colour(), name);
        ImGui::Dummy({size - height, height});
        if (ImGui::IsItemHovered()) {
            tag_tooltip(registry, tag);
        }
        ImGui::SameLine(0, 0);
        ImGui::PushID(static_cast<int>(tag.id));
        ImGui::PushStyleColor(ImGuiCol_Button, 0U);
        if (ImGui::Button("\xC3\x97", {height, height})) {
            removed = tag;
        }
        ImGui::PopStyleColor();
        ImGui::PopID();
    }
    return removed;
}

} // namespace gt::imgui::detail

#endif
