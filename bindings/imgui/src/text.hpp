/* Users' text on the screen. ImGui's labels end at `##` and its formats read `%`, so names and
 * comments go through these instead. */
#ifndef GAMETAGS_IMGUI_TEXT_HPP
#define GAMETAGS_IMGUI_TEXT_HPP

#include <gametags/tag.h>

#include <imgui.h>

namespace gt::imgui::detail {

inline ImU32 plain_colour() {
    return ImGui::GetColorU32(ImGuiCol_Text);
}

inline ImU32 dim_colour() {
    return ImGui::GetColorU32(ImGuiCol_Text, 0.55F);
}

inline ImU32 warning_colour() {
    return ImGui::GetColorU32(ImGuiCol_PlotLinesHovered);
}

/* Text that wraps at `wrap`, which is as for ImGui::PushTextWrapPos(). */
inline void paragraph(const char *text, ImU32 colour, float wrap = 0) {
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    ImGui::PushTextWrapPos(wrap);
    ImGui::TextUnformatted(text);
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
}

inline void tooltip(const char *text, const char *more) {
    const float wrap = ImGui::GetFontSize() * 32;
    ImGui::BeginTooltip();
    paragraph(text, plain_colour(), wrap);
    if (*more) {
        paragraph(more, dim_colour(), wrap);
    }
    ImGui::EndTooltip();
}

inline void tag_tooltip(const gt_registry *registry, gt_tag tag) {
    tooltip(gt_tag_name(registry, tag), gt_tag_comment(registry, tag));
}

inline float width_of(const char *text, const char *end = nullptr) {
    return ImGui::CalcTextSize(text, end, false).x;
}

/* One line, cut off at `right`. */
inline void draw_line(ImDrawList *list, ImVec2 at, float right, ImU32 colour, const char *text) {
    if (right > at.x) {
        list->PushClipRect(at, {right, at.y + ImGui::GetTextLineHeight()}, true);
        list->AddText(at, colour, text);
        list->PopClipRect();
    }
}

} // namespace gt::imgui::detail

#endif
