/* Carrying out a scenario's statements. */
#include "project/scenario/timeline.h"

#include <gametags/save.h>

enum {
    LOOKS_PER_ENTRY = 50
};

#define TOLERANCE 0.001

typedef GTI_ARRAY(char) byte_list;

typedef struct runner {
    gti_timeline timeline;
    gt_scenario *scenario;
    gt_world *world;
    GTI_ARRAY(byte_list) saves;
    GTI_ARRAY(gt_effect_info) effects; /* of the entity that was last listed */
    uint64_t looks;                    /* at entities and effects, in all waits so far */
} runner;

/* What the entities had before a load. */
typedef struct former_state {
    GTI_ARRAY(gt_effect_event) attributes;
    GTI_ARRAY(gt_tag_event) tags;
    gti_map held; /* by entity and tag */
} former_state;

static void list_effects(runner *run, gt_entity entity) {
    size_t count = gt_world_effects(run->world, entity, NULL, 0);
    run->effects.count = 0;
    if (count > 0 && gti_timeline_check_memory(&run->timeline, GTI_RESERVE(run->scenario->allocator,
                                                                           &run->effects, count))) {
        run->effects.count = gt_world_effects(run->world, entity, run->effects.items, count);
    }
}

static void tell(runner *run, const gti_statement *s, gt_timeline_kind kind, const char *text) {
    gti_text_add(&run->timeline.text, text);
    gti_timeline_add(&run->timeline, s->entity,
                     (gt_timeline_entry){.kind = kind, .subject = s->subject});
}

static void spawn(runner *run, const gti_statement *s) {
    gti_timeline *timeline = &run->timeline;
    const gti_starting_value *values = run->scenario->starting_values.items;
    timeline->is_deaf = true;
    gt_status status = gt_world_spawn_at(run->world, s->entity);
    /* One value may be another's clamp. A round for each makes their order on the line free. */
    bool is_clamped = true;
    for (size_t round = 0; is_clamped && round < s->value_count; round++) {
        is_clamped = false;
        for (size_t i = s->first_value; status == GT_OK && i < s->first_value + s->value_count;
             i++) {
            status = gt_world_set_attribute_base(run->world, s->entity, values[i].attribute,
                                                 values[i].value);
            is_clamped |= gt_world_attribute_base(run->world, s->entity, values[i].attribute) !=
                          values[i].value;
        }
    }
    timeline->is_deaf = false;
    gti_timeline_settle(timeline, status);
    for (size_t i = s->first_value; i < s->first_value + s->value_count; i++) {
        float base = gt_world_attribute_base(run->world, s->entity, values[i].attribute);
        gti_text_printf(&timeline->text, "%s%s ", i > s->first_value ? ", " : "",
                        gt_attribute_name(run->scenario->library, values[i].attribute));
        gti_timeline_add_number(timeline, base);
        gti_text_add(&timeline->text, base != values[i].value ? " (clamped)" : "");
    }
    tell(run, s, GT_TIMELINE_SPAWNED, "");
}

static void change_tag(runner *run, const gti_statement *s) {
    bool adds = s->verb == GTI_VERB_ADD;
    if (gt_world_has_added(run->world, s->entity, s->tag) != adds) {
        gti_timeline_settle(&run->timeline, adds ? gt_world_add(run->world, s->entity, s->tag)
                                                 : gt_world_remove(run->world, s->entity, s->tag));
    } else if (adds) {
        tell(run, s, GT_TIMELINE_IGNORED, "it was added already");
    } else {
        tell(run, s, GT_TIMELINE_IGNORED,
             gt_world_has_exact(run->world, s->entity, s->tag)
                 ? "an effect grants it, and remove only takes back an add"
                 : "it was not added, so there is nothing to remove");
    }
}

static void apply(runner *run, const gti_statement *s) {
    gt_apply_desc desc = GT_DESC(gt_apply_desc, .level = (float)s->number, .level_is_set = true,
                                 .value_count = s->value_count);
    desc.values = s->value_count > 0 ? run->scenario->caller_values.items + s->first_value : NULL;
    gti_timeline_settle(&run->timeline, gt_world_apply_effect(run->world, s->entity, s->effect,
                                                              s->source, &desc, NULL));
}

static void dispel(runner *run, const gti_statement *s) {
    if (gt_world_stacks(run->world, s->entity, s->effect) == 0) {
        tell(run, s, GT_TIMELINE_IGNORED, "there is none to dispel");
    } else {
        gti_timeline_settle(&run->timeline, gt_world_dispel(run->world, s->entity, s->effect));
    }
}

static gt_time sooner(gt_time a, gt_time b) {
    return a < b ? a : b;
}

static gt_time until_next_event(runner *run) {
    gt_time soonest = GT_TIME_NEVER;
    for (gt_entity entity = 0; entity < run->scenario->entity_names.count; entity++) {
        list_effects(run, entity);
        run->looks += 1 + run->effects.count;
        for (size_t i = 0; i < run->effects.count; i++) {
            soonest = sooner(
                soonest, sooner(run->effects.items[i].next_tick, run->effects.items[i].time_left));
        }
    }
    return soonest;
}

/* The world cannot be stopped within a step, so steps are also cut at each event. That changes no
 * result, and lets a wait with too many ticks end with an error. */
static void pass_time(runner *run, const gti_statement *s) {
    gti_timeline *timeline = &run->timeline;
    gt_time quiet = 0;
    for (gt_time done = 0; done < s->duration && gti_timeline_is_ok(timeline);) {
        quiet = quiet > 0 ? quiet : until_next_event(run);
        if (run->looks > (uint64_t)run->scenario->max_entries * LOOKS_PER_ENTRY) {
            gti_error_set(&timeline->failure, GT_ERROR_LIMIT,
                          "too many ticks fall due; wait less, or tick less often");
            return;
        }
        gt_time step = sooner(quiet, sooner(s->step - done % s->step, s->duration - done));
        gti_timeline_settle(timeline, gt_world_advance(run->world, step));
        done += step;
        quiet -= step;
    }
}

static void save(runner *run, const gti_statement *s) {
    byte_list *bytes = &run->saves.items[s->save];
    gt_error *error = &run->timeline.failure;
    size_t size = gt_world_save(run->world, NULL, 0, error);
    bytes->count = 0;
    if (size > 0 && gti_timeline_check_memory(&run->timeline,
                                              GTI_RESERVE(run->scenario->allocator, bytes, size))) {
        bytes->count = gt_world_save(run->world, bytes->items, size, error);
        tell(run, s, GT_TIMELINE_SAVED, "");
    }
}

static bool remember(runner *run, gt_entity entity, former_state *former) {
    const gt_allocator *allocator = run->scenario->allocator;
    const gt_container *tags = gt_world_tags(run->world, entity);
    bool ok = true;
    for (gt_attribute a = {1};
         ok && a.id <= gt_effect_library_attribute_count(run->scenario->library); a.id++) {
        gt_effect_event was = {.target = entity,
                               .attribute = a,
                               .previous_value = gt_world_attribute(run->world, entity, a),
                               .previous_base = gt_world_attribute_base(run->world, entity, a)};
        ok = GTI_PUSH(allocator, &former->attributes, was);
    }
    for (size_t i = 0; ok && i < gt_container_count(tags); i++) {
        gt_tag tag = gt_container_at(tags, i);
        gt_tag_event was = {.entity = entity,
                            .tag = tag,
                            .previous_count = gt_world_count(run->world, entity, tag)};
        ok = GTI_PUSH(allocator, &former->tags, was) &&
             gti_map_put(allocator, &former->held, (uint64_t)entity << 32 | tag.id, 1);
    }
    return ok;
}

static void tell_former_changes(runner *run, const former_state *former) {
    for (size_t i = 0; i < former->attributes.count; i++) {
        gt_effect_event change = former->attributes.items[i];
        change.value = gt_world_attribute(run->world, change.target, change.attribute);
        change.base = gt_world_attribute_base(run->world, change.target, change.attribute);
        if (gt_world_is_alive(run->world, change.target)) {
            gti_timeline_tell_attribute(&run->timeline, &change);
        }
    }
    for (size_t i = 0; i < former->tags.count; i++) {
        gt_tag_event change = former->tags.items[i];
        change.count = gt_world_count(run->world, change.entity, change.tag);
        if (change.count != change.previous_count) {
            gti_timeline_tell_tag(&run->timeline, &change, change.count > change.previous_count);
        }
    }
}

static void tell_loaded_holdings(runner *run, gt_entity entity, const former_state *former) {
    list_effects(run, entity);
    for (size_t i = 0; i < run->effects.count; i++) {
        gti_timeline_tell_resumed(&run->timeline, &run->effects.items[i]);
    }
    const gt_container *tags = gt_world_tags(run->world, entity);
    for (size_t i = 0; i < gt_container_count(tags); i++) {
        gt_tag tag = gt_container_at(tags, i);
        gt_tag_event gain = {
            .entity = entity, .tag = tag, .count = gt_world_count(run->world, entity, tag)};
        if (gti_map_get(&former->held, (uint64_t)entity << 32 | tag.id) == 0) {
            gti_timeline_tell_tag(&run->timeline, &gain, true);
        }
    }
}

static void load(runner *run, const gti_statement *s) {
    gti_timeline *timeline = &run->timeline;
    const gt_allocator *allocator = run->scenario->allocator;
    const byte_list *bytes = &run->saves.items[s->save];
    size_t entities = run->scenario->entity_names.count;
    former_state former = {0};
    for (gt_entity entity = 0; entity < entities; entity++) {
        gti_timeline_check_memory(timeline, remember(run, entity, &former));
    }
    timeline->is_deaf = true;
    if (gti_timeline_is_ok(timeline)) {
        gt_world_load(run->world, bytes->items, bytes->count, NULL, &timeline->failure);
    }
    timeline->is_deaf = false;
    tell(run, s, GT_TIMELINE_LOADED, "");
    tell_former_changes(run, &former);
    for (gt_entity entity = 0; entity < entities; entity++) {
        tell_loaded_holdings(run, entity, &former);
    }
    GTI_ARRAY_FREE(allocator, &former.attributes);
    GTI_ARRAY_FREE(allocator, &former.tags);
    gti_map_free(allocator, &former.held);
}

static double actual_value(const gt_world *world, const gti_statement *s) {
    switch (s->verb) {
    case GTI_VERB_EXPECT_BASE:
        return gt_world_attribute_base(world, s->entity, s->attribute);
    case GTI_VERB_EXPECT_MATCH:
        return gt_world_matches(world, s->entity, s->query) ? 1 : 0;
    case GTI_VERB_EXPECT_COUNT:
        return gt_world_count(world, s->entity, s->tag);
    case GTI_VERB_EXPECT_STACKS:
        return gt_world_stacks(world, s->entity, s->effect);
    default:
        return gt_world_attribute(world, s->entity, s->attribute);
    }
}

static size_t explain_into(const gt_world *world, const gti_statement *s, gt_active_effect active,
                           char *out, size_t capacity) {
    switch (s->verb) {
    case GTI_VERB_EXPECT_MATCH:
        return gt_query_explain_text(s->query, gt_world_tags(world, s->entity), out, capacity);
    case GTI_VERB_EXPECT_COUNT:
        return gt_world_explain_tag(world, s->entity, s->tag, out, capacity);
    case GTI_VERB_EXPECT_STACKS:
        return gt_world_explain_effect(world, active, out, capacity);
    default:
        return gt_world_explain_attribute(world, s->entity, s->attribute, out, capacity);
    }
}

/* The world knows entities by number, and the designer by name. */
static void add_with_names(runner *run, const char *text) {
    static const char marker[] = " from entity ";
    gti_text *out = &run->timeline.text;
    for (const char *at = strstr(text, marker); at; at = strstr(text, marker)) {
        gti_span digits = {at + strlen(marker), strspn(at + strlen(marker), "0123456789")};
        uint32_t entity = 0;
        if (gti_span_to_u32(digits, (uint32_t)run->scenario->entity_names.count - 1, &entity)) {
            gti_text_add_span(out, gti_span_between(text, at));
            gti_text_printf(out, " from %s", run->scenario->entity_names.items[entity]);
        } else {
            gti_text_add_span(out, gti_span_between(text, gti_span_end(digits)));
        }
        text = gti_span_end(digits);
    }
    gti_text_add(out, text);
}

static void add_explanation(runner *run, const gti_statement *s, gt_active_effect active) {
    size_t size = explain_into(run->world, s, active, NULL, 0) + 1;
    char *text = gti_alloc(run->scenario->allocator, size);
    gti_timeline_check_memory(&run->timeline, text != NULL);
    if (text) {
        explain_into(run->world, s, active, text, size);
        add_with_names(run, text);
        gti_free(run->scenario->allocator, text, size);
    }
}

static const char *explain(runner *run, const gti_statement *s) {
    if (s->verb == GTI_VERB_EXPECT_STACKS) {
        list_effects(run, s->entity);
        for (size_t i = 0; i < run->effects.count; i++) {
            if (run->effects.items[i].effect.id == s->effect.id) {
                add_explanation(run, s, run->effects.items[i].active);
            }
        }
        gti_text_add(&run->timeline.text,
                     run->timeline.text.length == 0 ? "no such effect is active\n" : "");
    } else {
        add_explanation(run, s, (gt_active_effect){0});
    }
    return gti_timeline_take_text(&run->timeline);
}

static void expect(runner *run, const gti_statement *s) {
    gti_timeline *timeline = &run->timeline;
    double actual = actual_value(run->world, s);
    bool holds = actual - s->number <= TOLERANCE && s->number - actual <= TOLERANCE;
    if (s->verb == GTI_VERB_EXPECT_MATCH) {
        gti_text_add(&timeline->text, holds ? "matches" : "does not match");
    } else {
        gti_text_add(&timeline->text, s->verb == GTI_VERB_EXPECT_BASE     ? "base is "
                                      : s->verb == GTI_VERB_EXPECT_COUNT  ? "count is "
                                      : s->verb == GTI_VERB_EXPECT_STACKS ? "stack count is "
                                                                          : "is ");
        gti_timeline_add_number(timeline, actual);
        if (!holds) {
            gti_text_add(&timeline->text, ", expected ");
            gti_timeline_add_number(timeline, s->number);
        }
    }
    gt_timeline_entry *entry = gti_timeline_add(
        timeline, s->entity,
        (gt_timeline_entry){.kind = holds ? GT_TIMELINE_PASSED : GT_TIMELINE_FAILED,
                            .subject = s->subject,
                            .value = actual});
    if (entry && !holds) {
        entry->explanation = explain(run, s);
    }
}

static void seed(runner *run, const gti_statement *s) {
    gt_world_seed(run->world, s->seed);
}

gt_status gt_scenario_run(gt_scenario *scenario, gt_error *error) {
    static void (*const actions[])(runner *, const gti_statement *) = {
        [GTI_VERB_SEED] = seed,           [GTI_VERB_SPAWN] = spawn,
        [GTI_VERB_ADD] = change_tag,      [GTI_VERB_REMOVE] = change_tag,
        [GTI_VERB_APPLY] = apply,         [GTI_VERB_DISPEL] = dispel,
        [GTI_VERB_WAIT] = pass_time,      [GTI_VERB_SAVE] = save,
        [GTI_VERB_LOAD] = load,           [GTI_VERB_EXPECT_VALUE] = expect,
        [GTI_VERB_EXPECT_BASE] = expect,  [GTI_VERB_EXPECT_MATCH] = expect,
        [GTI_VERB_EXPECT_COUNT] = expect, [GTI_VERB_EXPECT_STACKS] = expect};
    runner run = {.scenario = scenario};
    gti_timeline *timeline = &run.timeline;
    gti_timeline_open(timeline, scenario);
    run.world = timeline->world;
    while (gti_timeline_is_ok(timeline) && run.saves.count < scenario->save_count) {
        gti_timeline_check_memory(timeline,
                                  GTI_PUSH(scenario->allocator, &run.saves, (byte_list){0}));
    }
    for (size_t i = 0; gti_timeline_is_ok(timeline) && i < scenario->statements.count; i++) {
        timeline->statement = &scenario->statements.items[i];
        actions[timeline->statement->verb](&run, timeline->statement);
    }
    gt_status status = timeline->failure.status;
    if (status != GT_OK && error) {
        *error = timeline->failure;
        gti_scenario_locate(
            scenario, timeline->statement ? timeline->statement->place : (gti_place){0}, error);
    }
    for (size_t i = 0; i < run.saves.count; i++) {
        GTI_ARRAY_FREE(scenario->allocator, &run.saves.items[i]);
    }
    GTI_ARRAY_FREE(scenario->allocator, &run.saves);
    GTI_ARRAY_FREE(scenario->allocator, &run.effects);
    gti_timeline_close(timeline);
    return status;
}
