/* An entity's tags, attributes and effects, each with the library's explanation. */
#include "text.hpp"

#include <gametags/effect.h>
#include <gametags/imgui.hpp>

#include <algorithm>
#include <initializer_list>
#include <string>
#include <vector>

namespace gt::imgui {

using namespace detail;

namespace {

template <class Write, class... Arguments>
std::string written(Write write, Arguments... arguments) {
    std::string text(write(arguments..., nullptr, 0), '\0');
    write(arguments..., text.data(), text.size() + 1);
    return text;
}

/* The first column takes the width that the others leave. */
bool begin_table(std::initializer_list<const char *> headings) {
    const char *first = *headings.begin();
    if (!ImGui::BeginTable(first, static_cast<int>(headings.size()),
                           ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX)) {
        return false;
    }
    for (const char *heading : headings) {
        if (heading == first) {
            ImGui::TableSetupColumn(heading, ImGuiTableColumnFlags_WidthStretch);
        } else {
            ImGui::TableSetupColumn(heading, ImGuiTableColumnFlags_WidthFixed,
                                    ImGui::GetFontSize() * 4.5F);
        }
    }
    ImGui::TableHeadersRow();
    return true;
}

void end_table() {
    ImGui::EndTable();
    ImGui::Spacing();
}

void cell(const std::string &text, ImU32 colour = plain_colour()) {
    ImGui::TableNextColumn();
    paragraph(text.c_str(), colour);
}

void draw_tags(const gt_world *world, gt_entity entity) {
    const gt_registry *registry = gt_world_registry(world);
    const gt_container *held = gt_world_tags(world, entity);
    std::vector<gt_tag> tags(gt_container_count(held));
    gt_container_tags(held, tags.data(), tags.size());
    std::sort(tags.begin(), tags.end(),
              [registry](gt_tag a, gt_tag b) { return gt_tag_compare(registry, a, b) < 0; });
    if (!begin_table({"Tag", "Count"})) {
        return;
    }
    for (const gt_tag tag : tags) {
        cell(gt_tag_name(registry, tag));
        if (ImGui::IsItemHovered()) {
            tooltip(written(gt_world_explain_tag, world, entity, tag).c_str(),
                    gt_tag_comment(registry, tag));
        }
        cell(std::to_string(gt_world_count_exact(world, entity, tag)));
    }
    end_table();
}

void draw_attributes(const gt_world *world, gt_entity entity, const gt_effect_library *library) {
    if (!begin_table({"Attribute", "Base", "Value"})) {
        return;
    }
    for (uint32_t id = 1; id <= gt_effect_library_attribute_count(library); id++) {
        const gt_attribute attribute{id};
        cell(gt_attribute_name(library, attribute));
        if (ImGui::IsItemHovered()) {
            tooltip(written(gt_world_explain_attribute, world, entity, attribute).c_str(), "");
        }
        ImGui::TableNextColumn();
        ImGui::TextDisabled("%g", double{gt_world_attribute_base(world, entity, attribute)});
        ImGui::TableNextColumn();
        ImGui::Text("%g", double{gt_world_attribute(world, entity, attribute)});
    }
    end_table();
}

void draw_effects(const gt_world *world, gt_entity entity, const gt_effect_library *library) {
    std::vector<gt_effect_info> effects(gt_world_effects(world, entity, nullptr, 0));
    gt_world_effects(world, entity, effects.data(), effects.size());
    if (!begin_table({"Effect", "Stacks", "Time left", "State"})) {
        return;
    }
    for (const gt_effect_info &info : effects) {
        cell(gt_effect_name(library, info.effect));
        cell(std::to_string(info.stacks));
        ImGui::TableNextColumn();
        if (info.time_left == GT_TIME_NEVER) {
            ImGui::TextDisabled("endless");
        } else {
            ImGui::Text("%.2f s", static_cast<double>(info.time_left) / 1e6);
        }
        cell(info.is_on ? "on" : "off", info.is_on ? plain_colour() : warning_colour());
    }
    end_table();
    for (const gt_effect_info &info : effects) {
        if (!info.is_on) {
            paragraph(written(gt_world_explain_effect, world, info.active).c_str(), dim_colour());
        }
    }
}

} // namespace

void inspector(const gt_world *world, gt_entity entity) {
    if (!gt_world_is_alive(world, entity)) {
        paragraph("This entity is not alive.", dim_colour());
        return;
    }
    ImGui::PushID(world);
    ImGui::PushID(static_cast<int>(entity));
    draw_tags(world, entity);
    if (const gt_effect_library *library = gt_world_effect_library(world)) {
        draw_attributes(world, entity, library);
        draw_effects(world, entity, library);
    }
    ImGui::PopID();
    ImGui::PopID();
}

} // namespace gt::imgui
