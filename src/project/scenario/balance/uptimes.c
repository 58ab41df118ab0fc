/* Following active effects, runs of abilities and tags, and timing them. */
#include "project/scenario/timeline.h"

static const char *name_of(const gt_scenario *scenario, gt_figure_kind kind, uint32_t id) {
    return kind == GT_FIGURE_EFFECT_UPTIME    ? gt_effect_name(scenario->library, (gt_effect){id})
           : kind == GT_FIGURE_ABILITY_UPTIME ? gt_ability_name(scenario->library, (gt_ability){id})
                                              : gt_tag_name(scenario->registry, (gt_tag){id});
}

static void catch_up(const gti_timeline *timeline, gti_uptime *uptime) {
    gt_time now = gt_world_time(timeline->world) + timeline->scenario->summary.undone;
    uptime->shown.time += uptime->holders > 0 ? now - uptime->since : 0;
    uptime->since = now;
}

/* With its time brought up to now, so that its holders may be changed. Or NULL. */
static gti_uptime *uptime_of(gti_timeline *timeline, gt_entity entity, gt_figure_kind kind,
                             uint32_t subject) {
    gt_scenario *scenario = timeline->scenario;
    gti_summary *summary = &scenario->summary;
    if (!gti_summary_of(timeline, entity)) {
        return NULL;
    }
    uint64_t key = gti_figure_key(entity, kind, subject);
    uint64_t place = gti_map_get(&summary->places, key);
    if (place == 0) {
        gti_uptime blank = {.shown = {.entity = scenario->entity_names.items[entity],
                                      .kind = kind,
                                      .subject = name_of(scenario, kind, subject)},
                            .entity = entity,
                            .subject = subject};
        place = summary->uptimes.count + 1;
        if (!gti_timeline_check_memory(
                timeline, GTI_PUSH(scenario->allocator, &summary->uptimes, blank) &&
                              gti_map_put(scenario->allocator, &summary->places, key, place))) {
            return NULL;
        }
    }
    catch_up(timeline, &summary->uptimes.items[place - 1]);
    return &summary->uptimes.items[place - 1];
}

static void switch_to(gti_timeline *timeline, gt_entity target, gti_instance *instance,
                      bool is_on) {
    gti_summary *summary = &timeline->scenario->summary;
    gti_uptime *uptime =
        uptime_of(timeline, target, GT_FIGURE_EFFECT_UPTIME, instance->credit.effect.id);
    if (uptime) {
        uptime->holders += (uint32_t)is_on - (uint32_t)instance->is_on;
    }
    instance->is_on = is_on;
    instance->switched = ++summary->switches;
    instance->switched_call = summary->call;
    instance->credited = 0;
}

static gti_instance *find_instance(const gti_entity_summary *own, gt_active_effect active) {
    for (size_t i = own->instances.count; active.id != 0 && i-- > 0;) {
        if (own->instances.items[i].active.id == active.id) {
            return &own->instances.items[i];
        }
    }
    return NULL;
}

/* One that has ended keeps its place, and so its credit, until another call needs the room. */
static gti_instance *add_instance(gti_timeline *timeline, gti_entity_summary *own,
                                  gt_active_effect active, gti_credit credit) {
    size_t at = 0;
    while (at < own->instances.count &&
           (own->instances.items[at].active.id != 0 ||
            own->instances.items[at].switched_call == timeline->scenario->summary.call)) {
        at++;
    }
    if (at == own->instances.count &&
        !gti_timeline_check_memory(timeline, GTI_PUSH(timeline->scenario->allocator,
                                                      &own->instances, (gti_instance){0}))) {
        return NULL;
    }
    own->instances.items[at] = (gti_instance){.active = active, .credit = credit};
    return &own->instances.items[at];
}

void gti_uptimes_hear_effect(gti_timeline *timeline, const gt_effect_event *event) {
    gti_entity_summary *own = gti_summary_of(timeline, event->target);
    if (!own || event->kind == GT_EFFECT_ATTRIBUTE_CHANGED) {
        return;
    }
    gti_credit credit = {GT_CHANGE_MODIFIER, event->effect, event->ability, event->source};
    gti_instance *instance = event->kind == GT_EFFECT_ADDED
                                 ? add_instance(timeline, own, event->active, credit)
                                 : find_instance(own, event->active);
    if (event->kind == GT_EFFECT_EXECUTED && event->fed_by.id == 0) {
        timeline->scenario->summary.last_tick = instance ? instance->credit : credit;
    }
    if (!instance) {
        return;
    }
    switch (event->kind) {
    case GT_EFFECT_APPLIED: {
        gti_uptime *uptime =
            uptime_of(timeline, event->target, GT_FIGURE_EFFECT_UPTIME, event->effect.id);
        if (uptime) {
            uptime->shown.count++;
        }
        break;
    }
    case GT_EFFECT_ADDED:
    case GT_EFFECT_UNINHIBITED:
    case GT_EFFECT_INHIBITED:
        switch_to(timeline, event->target, instance, event->kind != GT_EFFECT_INHIBITED);
        break;
    case GT_EFFECT_STACKS_CHANGED:
        switch_to(timeline, event->target, instance, instance->is_on);
        break;
    case GT_EFFECT_EXPIRED:
    case GT_EFFECT_REMOVED:
        switch_to(timeline, event->target, instance, false);
        instance->active.id = 0;
        break;
    default:
        break;
    }
}

void gti_uptimes_resume_effect(gti_timeline *timeline, const gt_effect_info *info) {
    gti_entity_summary *own = gti_summary_of(timeline, info->target);
    gti_credit credit = {GT_CHANGE_MODIFIER, info->effect, {0}, info->source};
    gti_instance *instance = own ? add_instance(timeline, own, info->active, credit) : NULL;
    if (instance) {
        switch_to(timeline, info->target, instance, info->is_on);
        instance->credited = UINT64_MAX;
    }
}

void gti_uptimes_hear_ability(gti_timeline *timeline, gt_entity owner, gt_ability ability,
                              gt_timeline_kind kind) {
    bool begins = kind == GT_TIMELINE_STARTED || kind == GT_TIMELINE_CONTINUED;
    gti_uptime *uptime = begins || kind == GT_TIMELINE_ENDED || kind == GT_TIMELINE_CANCELLED
                             ? uptime_of(timeline, owner, GT_FIGURE_ABILITY_UPTIME, ability.id)
                             : NULL;
    if (uptime) {
        uptime->holders = begins ? uptime->holders + 1 : uptime->holders - (uptime->holders > 0);
        uptime->shown.count += kind == GT_TIMELINE_STARTED;
    }
}

/* The world may be further than its events, but never at a later time. */
void gti_uptimes_hear_tag(gti_timeline *timeline, gt_entity entity, gt_tag tag, bool is_gain) {
    gti_uptime *uptime = uptime_of(timeline, entity, GT_FIGURE_TAG_UPTIME, tag.id);
    if (uptime) {
        uptime->holders = gt_world_has_exact(timeline->world, entity, tag);
        uptime->shown.count += is_gain;
    }
}

void gti_uptimes_stop(gti_timeline *timeline) {
    gti_summary *summary = &timeline->scenario->summary;
    for (size_t i = 0; i < summary->uptimes.count; i++) {
        catch_up(timeline, &summary->uptimes.items[i]);
        summary->uptimes.items[i].holders = 0;
    }
    for (size_t i = 0; i < summary->entities.count; i++) {
        summary->entities.items[i].instances.count = 0;
    }
}
