#include "script/methods.h"

static const gd_value *change_tag(const gd_frame *in,
                                  gt_status (*change)(gt_world *, gt_entity, gt_tag)) {
    gt_tag tag = tag_of(in->at[0]);
    gt_entity entity = entity_to_change_if(in, tag.id);
    if (entity != GT_ENTITY_NONE) {
        game_check(change(game.world, entity, tag));
    }
    return NULL;
}

static const gd_value *add_tag(const gd_frame *in) {
    return change_tag(in, gt_world_add);
}

static const gd_value *remove_tag(const gd_frame *in) {
    return change_tag(in, gt_world_remove);
}

static const gd_value *change_count(const gd_frame *in,
                                    gt_status (*change)(gt_world *, gt_entity, gt_tag, uint32_t)) {
    gt_tag tag = tag_of(in->at[0]);
    gt_entity entity = entity_to_change_if(in, tag.id);
    if (entity != GT_ENTITY_NONE && is_count(in->at[1].integer)) {
        game_check(change(game.world, entity, tag, (uint32_t)in->at[1].integer));
    }
    return NULL;
}

static const gd_value *grant_tag(const gd_frame *in) {
    return change_count(in, gt_world_grant);
}

static const gd_value *revoke_tag(const gd_frame *in) {
    return change_count(in, gt_world_revoke);
}

static const gd_value *has_tag(const gd_frame *in) {
    gt_tag tag = tag_of(in->at[0]);
    return gd_bool(gt_world_has(game.world, entity_to_read(in), tag));
}

static const gd_value *has_tag_exact(const gd_frame *in) {
    gt_tag tag = tag_of(in->at[0]);
    return gd_bool(gt_world_has_exact(game.world, entity_to_read(in), tag));
}

static const gd_value *count_tag(const gd_frame *in) {
    gt_tag tag = tag_of(in->at[0]);
    return gd_int(gt_world_count(game.world, entity_to_read(in), tag));
}

static const gd_value *get_tags(const gd_frame *in) {
    return names_of_tags(gt_world_tags(game_open(), entity_to_read(in)));
}

static const gd_value *matches(const gd_frame *in) {
    const gt_query *query = query_of(in->at[0].value);
    return gd_bool(query && gt_world_matches(game.world, entity_to_read(in), query));
}

static const gd_value *explain_tag(const gd_frame *in) {
    gt_tag tag = tag_of(in->at[0]);
    char *text = gd_scratch(EXPLANATION_SIZE);
    if (tag.id != 0) {
        gt_world_explain_tag(game.world, entity_to_read(in), tag, text, EXPLANATION_SIZE);
    }
    return text_with_node_names(text);
}

const gd_method tag_methods[] = {
    {"add_tag(tag: StringName)", .fn = add_tag},
    {"remove_tag(tag: StringName)", .fn = remove_tag},
    {"grant_tag(tag: StringName, count: int = 1)", .fn = grant_tag},
    {"revoke_tag(tag: StringName, count: int = 1)", .fn = revoke_tag},
    {"has_tag(tag: StringName) -> bool", .fn = has_tag},
    {"has_tag_exact(tag: StringName) -> bool", .fn = has_tag_exact},
    {"count_tag(tag: StringName) -> int", .fn = count_tag},
    {"get_tags() -> Array[StringName]", .fn = get_tags},
    {"matches(query: String) -> bool", .fn = matches},
    {"explain_tag(tag: StringName) -> String", .fn = explain_tag},
    {0},
};
