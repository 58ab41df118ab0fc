/* Turning a world's events into entries. */
#include "project/scenario/timeline.h"

#include <gametags/game_event.h>

static void add_time(gti_timeline *timeline, const char *before, gt_time time, const char *after) {
    gti_text_add(gti_timeline_clause(timeline), before);
    gti_timeline_add_time(timeline, time);
    gti_text_add(&timeline->text, after);
}

static void add_source(gti_timeline *timeline, gt_entity target, gt_entity source) {
    if (source != target && source < timeline->scenario->entity_names.count) {
        gti_timeline_clause(timeline);
        gti_timeline_printf(timeline, "from %s", timeline->scenario->entity_names.items[source]);
    }
}

static void add_ability(gti_timeline *timeline, gt_ability ability) {
    if (ability.id != 0) {
        gti_timeline_clause(timeline);
        gti_timeline_printf(timeline, "by %s", gti_timeline_ability_name(timeline, ability));
    }
}

static void add_stacks(gti_timeline *timeline, uint32_t stacks) {
    gti_timeline_clause(timeline);
    gti_timeline_printf(timeline, "%u stack%s", (unsigned)stacks, stacks == 1 ? "" : "s");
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
        gti_text_add(gti_timeline_clause(timeline), "base ");
        add_change(timeline, event->previous_base, event->base);
    }
    gti_timeline_add(
        timeline, event->target,
        (gt_timeline_entry){
            .kind = GT_TIMELINE_CHANGED,
            .subject = gt_attribute_name(timeline->scenario->library, event->attribute),
            .ability = gti_timeline_ability_name(timeline, event->ability),
            .maximum = gt_world_attribute_max(timeline->world, event->target, event->attribute),
            .value = event->value,
            .previous_value = event->previous_value});
}

void gti_timeline_tell_tag(gti_timeline *timeline, const gt_tag_event *event, bool is_gain) {
    if (event->count > 0 && event->previous_count > 0) {
        gti_timeline_printf(timeline, "count %u -> %u", (unsigned)event->previous_count,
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
    gti_uptimes_resume_effect(timeline, info);
    if (info->stacks > 1) {
        add_stacks(timeline, info->stacks);
    }
    if (info->time_left != GT_TIME_NEVER) {
        add_time(timeline, "", info->time_left, " left");
    }
    if (!info->is_on) {
        gti_text_add(gti_timeline_clause(timeline), "off");
    }
    gti_timeline_add(
        timeline, info->target,
        (gt_timeline_entry){.kind = GT_TIMELINE_RESUMED,
                            .subject = gt_effect_name(timeline->scenario->library, info->effect),
                            .value = info->stacks,
                            .instance = info->active.id});
}

static uint64_t tally_key(gt_entity entity, gt_tag channel) {
    return (uint64_t)entity << 32 | channel.id;
}

gti_tally gti_timeline_tally(const gti_timeline *timeline, gt_entity entity, gt_tag channel) {
    uint64_t place = gti_map_get(&timeline->tally_places, tally_key(entity, channel));
    return place > 0 ? timeline->tallies.items[place - 1] : (gti_tally){0, 0};
}

static void count_message(gti_timeline *timeline, gt_entity entity, gt_tag channel, float amount) {
    const gt_allocator *allocator = timeline->scenario->allocator;
    for (; channel.id != 0; channel = gt_tag_parent(timeline->scenario->registry, channel)) {
        uint64_t place = gti_map_get(&timeline->tally_places, tally_key(entity, channel));
        if (place == 0 &&
            !gti_timeline_check_memory(
                timeline, GTI_PUSH(allocator, &timeline->tallies, (gti_tally){0, 0}) &&
                              gti_map_put(allocator, &timeline->tally_places,
                                          tally_key(entity, channel), timeline->tallies.count))) {
            return;
        }
        gti_tally *tally =
            &timeline->tallies.items[(place > 0 ? place : timeline->tallies.count) - 1];
        tally->count++;
        tally->amount += amount;
    }
}

static void add_amount(gti_timeline *timeline, float amount) {
    if (amount != 0) {
        gti_text_add(gti_timeline_clause(timeline), "amount ");
        gti_timeline_add_number(timeline, amount);
    }
}

static void tell_cue(gti_timeline *timeline, gt_tag channel, const gt_cue *cue) {
    if (cue->kind != GT_EFFECT_REMOVED) {
        count_message(timeline, cue->target, channel, cue->amount);
    }
    if (cue->effect.id != 0) {
        gti_timeline_printf(timeline, "%s %s",
                            gt_effect_name(timeline->scenario->library, cue->effect),
                            cue->kind == GT_EFFECT_ADDED     ? "began"
                            : cue->kind == GT_EFFECT_REMOVED ? "ended"
                                                             : "executed");
    } else {
        add_ability(timeline, cue->ability);
    }
    add_amount(timeline, cue->amount);
    gti_timeline_add(
        timeline, cue->target,
        (gt_timeline_entry){.kind = GT_TIMELINE_CUE,
                            .subject = gt_tag_name(timeline->scenario->registry, channel),
                            .ability = gti_timeline_ability_name(timeline, cue->ability),
                            .value = cue->stacks,
                            .instance = cue->active.id});
}

static void tell_game_event(gti_timeline *timeline, gt_tag channel, const gt_game_event *event) {
    count_message(timeline, event->entity, channel, event->amount);
    add_source(timeline, event->entity, event->other);
    add_amount(timeline, event->amount);
    gti_timeline_add(
        timeline, event->entity,
        (gt_timeline_entry){.kind = GT_TIMELINE_EVENT,
                            .subject = gt_tag_name(timeline->scenario->registry, channel),
                            .value = event->amount});
}

static bool hear_message(const gt_message *message, void *user) {
    gti_timeline *timeline = user;
    const gt_cue *cue = timeline->is_deaf ? NULL : GT_MESSAGE_AS(gt_cue, message);
    const gt_game_event *event = timeline->is_deaf ? NULL : GT_MESSAGE_AS(gt_game_event, message);
    if (cue) {
        tell_cue(timeline, message->channel, cue);
    } else if (event) {
        tell_game_event(timeline, message->channel, event);
    }
    return false;
}

static void tell_effect(gti_timeline *timeline, const gt_effect_event *event,
                        gt_timeline_kind kind) {
    if (event->reason[0]) {
        gti_text_add(gti_timeline_clause(timeline), event->reason);
    }
    gti_timeline_add(
        timeline, event->target,
        (gt_timeline_entry){.kind = kind,
                            .subject = gt_effect_name(timeline->scenario->library, event->effect),
                            .ability = gti_timeline_ability_name(timeline, event->ability),
                            .value = event->stacks,
                            .instance = kind == GT_TIMELINE_REFUSED ? 0 : event->active.id});
}

static void tell_applied(gti_timeline *timeline, const gt_effect_event *event) {
    if (event->fed_by.id != 0) {
        gti_timeline_clause(timeline);
        gti_timeline_printf(timeline, "for %s",
                            gt_effect_name(timeline->scenario->library, event->fed_by));
    } else {
        add_ability(timeline, event->ability);
    }
    add_source(timeline, event->target, event->source);
    const gti_statement *line = timeline->statement;
    bool inherits_level = event->fed_by.id != 0 ||
                          (line->effect.id != event->effect.id && line->number == event->level);
    if (event->level != 1 && !inherits_level) {
        gti_text_add(gti_timeline_clause(timeline), "level ");
        gti_timeline_add_number(timeline, event->level);
    }
    if (event->duration == GT_TIME_NEVER) {
        gti_text_add(gti_timeline_clause(timeline), "until removed");
    } else if (event->duration > 0) {
        add_time(timeline, "for ", event->duration, "");
    }
    if (event->period > 0) {
        add_time(timeline, "every ", event->period, "");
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
        gti_text_add(gti_timeline_clause(timeline), "at the limit already");
        tell_effect(timeline, event, GT_TIMELINE_STACKED);
    }
}

static void hear_effect(const gt_effect_event *event, void *user) {
    gti_timeline *timeline = user;
    if (timeline->is_deaf) {
        return;
    }
    gti_uptimes_hear_effect(timeline, event);
    switch (event->kind) {
    case GT_EFFECT_ATTRIBUTE_CHANGED:
        if (event->target != timeline->spawning) {
            gti_summary_hear_change(timeline, event);
            gti_timeline_tell_attribute(timeline, event);
        }
        break;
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
        add_source(timeline, event->target, event->source);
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
        gti_uptimes_hear_tag(timeline, event->entity, event->tag, own > 0);
        gti_timeline_tell_tag(timeline, event, own > 0);
    }
}

void gti_timeline_listen(gti_timeline *timeline) {
    const gt_scenario *scenario = timeline->scenario;
    gt_world *world = timeline->world;
    gt_error *error = &timeline->failure;
    gt_world_listen_effects(world, GT_ENTITY_ANY, NULL, hear_effect, timeline, error);
    gt_world_listen_abilities(world, GT_ENTITY_ANY, NULL, gti_timeline_hear_ability, timeline,
                              error);
    gt_world_listen(world, GT_ENTITY_ANY, (gt_tag){0},
                    &GT_DESC(gt_listen_desc, .any_tag = true, .every_change = true), hear_tag,
                    timeline, error);
    for (gt_tag tag = {1}; tag.id < timeline->tag_slots; tag.id++) {
        if (!gt_tag_is_valid(gt_tag_parent(scenario->registry, tag))) {
            gt_world_subscribe(world, tag, NULL, hear_message, timeline, error);
        }
    }
}
