#include "project/scenario/timeline.h"

enum {
    CUE_REACH = 1024 /* how far ahead an event's cues are sought; the rest come at the call's end */
};

bool gti_timeline_check_memory(gti_timeline *timeline, bool succeeded) {
    if (!succeeded && gti_timeline_is_ok(timeline)) {
        gti_fail_memory(&timeline->failure);
    }
    return succeeded;
}

const char *gti_timeline_take_text(gti_timeline *timeline) {
    gt_scenario *scenario = timeline->scenario;
    const char *copy = timeline->text.length == 0
                           ? ""
                           : gti_arena_copy(scenario->allocator, &scenario->entry_text,
                                            gti_text_span(&timeline->text));
    timeline->text.length = 0;
    gti_timeline_check_memory(timeline, copy && !timeline->text.failed);
    return copy ? copy : "";
}

gt_timeline_entry *gti_timeline_add(gti_timeline *timeline, gt_entity entity,
                                    gt_timeline_entry entry) {
    gt_scenario *scenario = timeline->scenario;
    if (gti_timeline_is_ok(timeline) && scenario->entries.count >= scenario->max_entries) {
        gti_error_set(&timeline->failure, GT_ERROR_LIMIT,
                      "the timeline passes its limit of %u entries; wait less, or tick less often",
                      (unsigned)scenario->max_entries);
    }
    if (!gti_timeline_is_ok(timeline)) {
        timeline->text.length = 0;
        return NULL;
    }
    entry.time = gt_world_time(timeline->world);
    entry.line = timeline->statement->place.line;
    entry.entity =
        entity < scenario->entity_names.count ? scenario->entity_names.items[entity] : "";
    entry.text = gti_timeline_take_text(timeline);
    entry.explanation = "";
    return gti_timeline_check_memory(timeline,
                                     GTI_PUSH(scenario->allocator, &scenario->entries, entry))
               ? &scenario->entries.items[scenario->entries.count - 1]
               : NULL;
}

void gti_timeline_add_number(gti_timeline *timeline, double number) {
    double size = number < 0 ? -number : number;
    if (size > 0 && (size < 1 || size >= 1e12)) {
        gti_text_printf(&timeline->text, "%g", number);
        return;
    }
    unsigned long long thousandths = (unsigned long long)(size * 1000 + 0.5);
    gti_text_printf(&timeline->text, "%s%llu%s", number < 0 ? "-" : "", thousandths / 1000,
                    thousandths % 1000 > 0 ? "." : "");
    for (unsigned unit = 1000; thousandths % unit > 0; unit /= 10) {
        gti_text_add_char(&timeline->text, (char)('0' + thousandths % unit / (unit / 10)));
    }
}

/* Starts another part of the entry's text. */
static gti_text *clause(gti_timeline *timeline) {
    gti_text_add(&timeline->text, timeline->text.length > 0 ? ", " : "");
    return &timeline->text;
}

static void add_time(gti_timeline *timeline, const char *before, gt_time time, const char *after) {
    char text[32];
    gt_time_to_text(time, text, sizeof text);
    gti_text_printf(clause(timeline), "%s%s%s", before, text, after);
}

static void add_source(gti_timeline *timeline, const gt_effect_event *event) {
    if (event->source != event->target && event->source < timeline->scenario->entity_names.count) {
        gti_text_printf(clause(timeline), "from %s",
                        timeline->scenario->entity_names.items[event->source]);
    }
}

static void add_stacks(gti_timeline *timeline, uint32_t stacks) {
    gti_text_printf(clause(timeline), "%u stack%s", (unsigned)stacks, stacks == 1 ? "" : "s");
}

static void add_change(gti_timeline *timeline, float before, float after) {
    gti_timeline_add_number(timeline, before);
    gti_text_add(&timeline->text, " -> ");
    gti_timeline_add_number(timeline, after);
}

void gti_timeline_tell_attribute(gti_timeline *timeline, const gt_effect_event *event) {
    if (event->value == event->previous_value && event->base == event->previous_base) {
        return;
    }
    if (event->value != event->previous_value) {
        add_change(timeline, event->previous_value, event->value);
    }
    if (event->base != event->previous_base &&
        (event->base != event->value || event->previous_base != event->previous_value)) {
        gti_text_add(clause(timeline), "base ");
        add_change(timeline, event->previous_base, event->base);
    }
    gti_timeline_add(timeline, event->target,
                     (gt_timeline_entry){.kind = GT_TIMELINE_CHANGED,
                                         .subject = gt_attribute_name(timeline->scenario->library,
                                                                      event->attribute),
                                         .value = event->value,
                                         .previous_value = event->previous_value});
}

void gti_timeline_tell_tag(gti_timeline *timeline, const gt_tag_event *event, bool is_gain) {
    if (event->count > 0 && event->previous_count > 0) {
        gti_text_printf(&timeline->text, "count %u -> %u", (unsigned)event->previous_count,
                        (unsigned)event->count);
    }
    gti_timeline_add(
        timeline, event->entity,
        (gt_timeline_entry){.kind = is_gain ? GT_TIMELINE_GAINED : GT_TIMELINE_LOST,
                            .subject = gt_tag_name(timeline->scenario->registry, event->tag),
                            .value = event->count,
                            .previous_value = event->previous_count});
}

static void note(gti_timeline *timeline, gti_map *map, gt_active_effect active, uint32_t value) {
    gti_timeline_check_memory(timeline,
                              gti_map_put(timeline->scenario->allocator, map, active.id, value));
}

void gti_timeline_tell_resumed(gti_timeline *timeline, const gt_effect_info *info) {
    note(timeline, &timeline->stacks, info->active, info->stacks);
    if (info->stacks > 1) {
        add_stacks(timeline, info->stacks);
    }
    if (info->time_left != GT_TIME_NEVER) {
        add_time(timeline, "", info->time_left, " left");
    }
    if (!info->is_on) {
        gti_text_add(clause(timeline), "off");
    }
    gti_timeline_add(
        timeline, info->target,
        (gt_timeline_entry){.kind = GT_TIMELINE_RESUMED,
                            .subject = gt_effect_name(timeline->scenario->library, info->effect),
                            .value = info->stacks,
                            .instance = info->active.id});
}

static void write_cue(gti_timeline *timeline, gti_heard_cue *heard) {
    const gt_cue *cue = &heard->cue;
    heard->is_written = true;
    gti_text_printf(&timeline->text, "%s %s",
                    gt_effect_name(timeline->scenario->library, cue->effect),
                    cue->kind == GT_EFFECT_ADDED     ? "began"
                    : cue->kind == GT_EFFECT_REMOVED ? "ended"
                                                     : "executed");
    gti_timeline_add(
        timeline, cue->target,
        (gt_timeline_entry){.kind = GT_TIMELINE_CUE,
                            .subject = gt_tag_name(timeline->scenario->registry, heard->channel),
                            .value = cue->stacks,
                            .instance = cue->active.id});
}

static void write_due_cues(gti_timeline *timeline) {
    gt_cue due = timeline->cue_due;
    gti_heard_cue *cues = timeline->cues.items;
    size_t end = gti_min(timeline->cues.count, timeline->first_cue + CUE_REACH);
    uint32_t first_channel = 0;
    timeline->cue_due = (gt_cue){0};
    /* Where a channel comes round again, the cues of the next such event begin. */
    for (size_t i = timeline->first_cue; due.effect.id != 0 && i < end; i++) {
        const gt_cue *cue = &cues[i].cue;
        if (!cues[i].is_written && cue->kind == due.kind && cue->target == due.target &&
            cue->effect.id == due.effect.id && cue->active.id == due.active.id) {
            if (cues[i].channel.id == first_channel) {
                break;
            }
            first_channel = first_channel != 0 ? first_channel : cues[i].channel.id;
            write_cue(timeline, &cues[i]);
        }
    }
    while (timeline->first_cue < end && cues[timeline->first_cue].is_written) {
        timeline->first_cue++;
    }
}

static bool hear_cue(const gt_message *message, void *user) {
    gti_timeline *timeline = user;
    const gt_cue *cue = GT_MESSAGE_AS(gt_cue, message);
    if (cue && !timeline->is_deaf && timeline->cues.count <= timeline->scenario->max_entries) {
        gti_timeline_check_memory(timeline,
                                  GTI_PUSH(timeline->scenario->allocator, &timeline->cues,
                                           (gti_heard_cue){*cue, message->channel, false}));
    }
    return false;
}

static void tell_effect(gti_timeline *timeline, const gt_effect_event *event,
                        gt_timeline_kind kind) {
    if (event->reason[0]) {
        gti_text_add(clause(timeline), event->reason);
    }
    gti_timeline_add(
        timeline, event->target,
        (gt_timeline_entry){.kind = kind,
                            .subject = gt_effect_name(timeline->scenario->library, event->effect),
                            .value = event->stacks,
                            .instance = kind == GT_TIMELINE_REFUSED ? 0 : event->active.id});
}

static void tell_applied(gti_timeline *timeline, const gt_effect_event *event) {
    const gt_effect_library *library = timeline->scenario->library;
    const gti_statement *statement = timeline->statement;
    gt_time duration = gt_effect_duration(library, event->effect);
    add_source(timeline, event);
    if (statement->verb == GTI_VERB_APPLY && statement->effect.id == event->effect.id &&
        statement->number != 1) {
        gti_text_add(clause(timeline), "level ");
        gti_timeline_add_number(timeline, statement->number);
    }
    if (duration == GT_TIME_NEVER) {
        gti_text_add(clause(timeline), "until removed");
    } else if (duration > 0) {
        add_time(timeline, "for ", duration, "");
    }
    if (gt_effect_period(library, event->effect) > 0) {
        add_time(timeline, "every ", gt_effect_period(library, event->effect), "");
    }
    tell_effect(timeline, event, GT_TIMELINE_APPLIED);
}

static void tell_stacks(gti_timeline *timeline, const gt_effect_event *event) {
    bool has_grown = event->stacks > gti_map_get(&timeline->stacks, event->active.id);
    note(timeline, &timeline->stacks, event->active, event->stacks);
    if (has_grown) {
        note(timeline, &timeline->announced, event->active, 1);
    }
    add_stacks(timeline, event->stacks);
    tell_effect(timeline, event, has_grown ? GT_TIMELINE_STACKED : GT_TIMELINE_UNSTACKED);
}

/* This event comes after an application's changes, so the entry is made at an earlier one. Only a
 * full stack has none. */
static void end_application(gti_timeline *timeline, const gt_effect_event *event) {
    if (gti_map_get(&timeline->announced, event->active.id) != 0) {
        gti_map_remove(&timeline->announced, event->active.id);
    } else if (event->active.id != 0) {
        add_stacks(timeline, event->stacks);
        gti_text_add(clause(timeline), "at the limit already");
        tell_effect(timeline, event, GT_TIMELINE_STACKED);
    }
}

static void hear_effect(const gt_effect_event *event, void *user) {
    gti_timeline *timeline = user;
    if (timeline->is_deaf) {
        return;
    }
    if (event->kind == GT_EFFECT_ATTRIBUTE_CHANGED) {
        gti_timeline_tell_attribute(timeline, event);
        return;
    }
    write_due_cues(timeline);
    timeline->cue_due =
        (gt_cue){.kind = event->kind == GT_EFFECT_EXPIRED ? GT_EFFECT_REMOVED : event->kind,
                 .target = event->target,
                 .effect = event->effect,
                 .active = event->active};
    switch (event->kind) {
    case GT_EFFECT_ADDED:
        note(timeline, &timeline->stacks, event->active, 1);
        note(timeline, &timeline->announced, event->active, 1);
        tell_applied(timeline, event);
        break;
    case GT_EFFECT_EXECUTED:
        if (event->active.id == 0) {
            tell_applied(timeline, event);
        } else {
            tell_effect(timeline, event, GT_TIMELINE_TICK);
        }
        break;
    case GT_EFFECT_APPLIED:
        end_application(timeline, event);
        break;
    case GT_EFFECT_STACKS_CHANGED:
        tell_stacks(timeline, event);
        break;
    case GT_EFFECT_INHIBITED:
    case GT_EFFECT_UNINHIBITED:
        gti_text_add(&timeline->text,
                     event->kind == GT_EFFECT_INHIBITED ? "" : "its requirements hold again");
        tell_effect(timeline, event,
                    event->kind == GT_EFFECT_INHIBITED ? GT_TIMELINE_OFF : GT_TIMELINE_ON);
        break;
    case GT_EFFECT_EXPIRED:
    case GT_EFFECT_REMOVED:
        gti_map_remove(&timeline->stacks, event->active.id);
        tell_effect(timeline, event,
                    event->kind == GT_EFFECT_EXPIRED ? GT_TIMELINE_EXPIRED : GT_TIMELINE_REMOVED);
        break;
    case GT_EFFECT_REFUSED:
    case GT_EFFECT_IMMUNE:
        add_source(timeline, event);
        tell_effect(timeline, event, GT_TIMELINE_REFUSED);
        break;
    default:
        break;
    }
}

/* An ancestor's event follows those below it, and is told only if they do not account for it. */
static void hear_tag(const gt_tag_event *event, void *user) {
    gti_timeline *timeline = user;
    if (timeline->is_deaf || event->tag.id >= timeline->tag_slots) {
        return;
    }
    int64_t change = (int64_t)event->count - (int64_t)event->previous_count;
    int64_t own = change - timeline->inherited[event->tag.id];
    timeline->inherited[event->tag.id] = 0;
    timeline->inherited[gt_tag_parent(timeline->scenario->registry, event->tag).id] += change;
    if (own != 0) {
        gti_timeline_tell_tag(timeline, event, own > 0);
    }
}

void gti_timeline_settle(gti_timeline *timeline, gt_status status) {
    write_due_cues(timeline);
    /* After a loop the events were dropped, and their cues go with them. */
    for (size_t i = timeline->first_cue; status != GT_ERROR_LOOP && i < timeline->cues.count; i++) {
        if (!timeline->cues.items[i].is_written) {
            write_cue(timeline, &timeline->cues.items[i]);
        }
    }
    timeline->cues.count = 0;
    timeline->first_cue = 0;
    if (status == GT_ERROR_LOOP || (status != GT_OK && gti_timeline_is_ok(timeline))) {
        timeline->failure = *gt_world_error(timeline->world);
    }
}

void gti_timeline_open(gti_timeline *timeline, gt_scenario *scenario) {
    scenario->entries.count = 0;
    gti_arena_free(scenario->allocator, &scenario->entry_text);
    *timeline = (gti_timeline){.scenario = scenario,
                               .text = gti_text_growing(scenario->allocator),
                               .tag_slots = gt_registry_count(scenario->registry) + 1};
    timeline->inherited =
        gti_alloc_zeroed(scenario->allocator, timeline->tag_slots * sizeof(int64_t));
    gt_error *error = &timeline->failure;
    gt_world *world = timeline->world = gt_world_create(scenario->registry, NULL, error);
    if (!world || !gti_timeline_check_memory(timeline, timeline->inherited != NULL)) {
        return;
    }
    gti_timeline_settle(timeline, gt_world_enable_effects(world, scenario->library, NULL));
    gt_world_listen_effects(world, GT_ENTITY_ANY, NULL, hear_effect, timeline, error);
    gt_world_listen(world, GT_ENTITY_ANY, (gt_tag){0},
                    &GT_DESC(gt_listen_desc, .any_tag = true, .every_change = true), hear_tag,
                    timeline, error);
    for (gt_tag tag = {1}; tag.id < timeline->tag_slots; tag.id++) {
        if (!gt_tag_is_valid(gt_tag_parent(scenario->registry, tag))) {
            gt_world_subscribe(world, tag, NULL, hear_cue, timeline, error);
        }
    }
}

void gti_timeline_close(gti_timeline *timeline) {
    const gt_allocator *allocator = timeline->scenario->allocator;
    gt_world_destroy(timeline->world);
    gti_text_free(&timeline->text);
    gti_map_free(allocator, &timeline->stacks);
    gti_map_free(allocator, &timeline->announced);
    gti_free(allocator, timeline->inherited, timeline->tag_slots * sizeof(int64_t));
    GTI_ARRAY_FREE(allocator, &timeline->cues);
}
