/* What GameTags tells of the project itself. */
#include "game/files.h"
#include "script/methods.h"

static const gd_value *is_tag(const gd_frame *in) {
    game_open();
    const char *name = gd_to_text(gd_wrap(GD_TYPE(STRING_NAME), &in->at[0].name));
    return gd_bool(gt_tag_find(game.registry, name).id != 0);
}

static const gd_value *tag_matches(const gd_frame *in) {
    gt_tag tag = tag_of(in->at[0]);
    gt_tag parent = tag_of(in->at[1]);
    return gd_bool(gt_tag_matches(game.registry, tag, parent));
}

static const gd_value *all_names(name_kind kind, size_t count) {
    const gd_value *names = gd_array_of(GD_TYPE(STRING_NAME), "", 0);
    for (uint32_t id = 1; id <= count; id++) {
        gd_append(names, name_of_id(kind, id));
    }
    return names;
}

static const gt_effect_library *library_for(const gd_frame *in) {
    (void)in;
    game_open();
    return game.library;
}

static const gd_value *get_tag_names(const gd_frame *in) {
    return all_names(NAME_TAG, gt_registry_count(gt_effect_library_registry(library_for(in))));
}

static const gd_value *get_attribute_names(const gd_frame *in) {
    return all_names(NAME_ATTRIBUTE, gt_effect_library_attribute_count(library_for(in)));
}

static const gd_value *get_effect_names(const gd_frame *in) {
    return all_names(NAME_EFFECT, gt_effect_library_effect_count(library_for(in)));
}

static const gd_value *get_ability_names(const gd_frame *in) {
    return all_names(NAME_ABILITY, gt_effect_library_ability_count(library_for(in)));
}

static const gd_value *get_archetype_names(const gd_frame *in) {
    return all_names(NAME_ARCHETYPE, gt_effect_library_archetype_count(library_for(in)));
}

static const gd_value *get_effect_labels(const gd_frame *in) {
    return names_of_tags(gt_effect_asset_tags(library_for(in), effect_of(in->at[0])));
}

static const gd_value *get_ability_labels(const gd_frame *in) {
    return names_of_tags(gt_ability_tags(library_for(in), ability_of(in->at[0])));
}

static const gd_value *get_curve_value(const gd_frame *in) {
    gt_curve curve = {id_of_name(NAME_CURVE, in->at[0].name)};
    return gd_float(gt_curve_value(game.library, curve, (float)in->at[1].number));
}

static const gd_value *reload(const gd_frame *in) {
    (void)in;
    return gd_bool(game_reload());
}

static const gd_value *get_load_error(const gd_frame *in) {
    library_for(in);
    return gd_type(&game.load_error) == GD_TYPE(NIL) ? NULL : &game.load_error;
}

static const gd_value *get_files(const gd_frame *in) {
    library_for(in);
    return files_noted(&game.files);
}

const gd_method definition_methods[] = {
    {"is_tag(name: StringName) -> bool", .fn = is_tag},
    {"tag_matches(tag: StringName, parent: StringName) -> bool", .fn = tag_matches},
    {"get_tag_names() -> Array[StringName]", .fn = get_tag_names},
    {"get_attribute_names() -> Array[StringName]", .fn = get_attribute_names},
    {"get_effect_names() -> Array[StringName]", .fn = get_effect_names},
    {"get_ability_names() -> Array[StringName]", .fn = get_ability_names},
    {"get_archetype_names() -> Array[StringName]", .fn = get_archetype_names},
    {"get_effect_labels(effect: StringName) -> Array[StringName]", .fn = get_effect_labels},
    {"get_ability_labels(ability: StringName) -> Array[StringName]", .fn = get_ability_labels},
    {"get_curve_value(curve: StringName, level: float) -> float", .fn = get_curve_value},
    {"reload() -> bool", .fn = reload},
    {"get_load_error() -> String", .fn = get_load_error},
    {"get_files() -> PackedStringArray", .fn = get_files},
    {0},
};
