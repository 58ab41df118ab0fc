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
    gti_entity_summary *own = gti_summary_of(timeline, target);
    own->latest = (size_t)(instance - own->instances.items);
    instance->switched = ++summary->switches;
    instance->began = is_on && !instance->is_on ? instance->switched : instance->began;
    instance->is_on = is_on;
    instance->switched_call = summary->call;
    instance->credited = 0;
}

static gti_instance *find_instance(const gti_summary *summary, const gti_entity_summary *own,
                                   gt_active_effect active) {
    uint64_t place = gti_map_get(&summary->instance_places, active.id);
    return place != 0 ? &own->instances.items[place - 1] : NULL;
}

/* One that has ended keeps its place, and so its credit, until another call needs the room. */
static size_t free_place(const gti_summary *summary, gti_entity_summary *own) {
    for (size_t i = 0; own->ended > 0 && i < own->instances.count; i++) {
        own->reused = (own->reused + 1) % own->instances.count;
        const gti_instance *old = &own->instances.items[own->reused];
        if (old->active.id == 0 && old->switched_call != summary->call) {
            own->ended--;
            return own->reused;
        }
    }
    return own->instances.count++;
}

static gti_instance *add_instance(gti_timeline *timeline, gti_entity_summary *own,
                                  gt_active_effect active, gti_credit credit) {
    const gt_allocator *allocator = timeline->scenario->allocator;
    gti_summary *summary = &timeline->scenario->summary;
    if (!gti_timeline_check_memory(
            timeline, GTI_RESERVE(allocator, &own->instances, 1) &&
                          gti_map_reserve(allocator, &summary->instance_places, 1) &&
                          (timeline->scenario->save_count == 0 ||
                           gti_map_put(allocator, &summary->abilities, active.id,
                                       (uint64_t)credit.effect.id << 32 | credit.ability.id)))) {
        return NULL;
    }
    size_t at = free_place(summary, own);
    gti_map_put(allocator, &summary->instance_places, active.id, at + 1);
    own->instances.items[at] =
        (gti_instance){.active = active, .credit = credit, .source = credit.source};
    return &own->instances.items[at];
}

void gti_uptimes_hear_effect(gti_timeline *timeline, const gt_effect_event *event) {
    gti_summary *summary = &timeline->scenario->summary;
    gti_entity_summary *own = gti_summary_of(timeline, event->target);
    if (!own || event->kind == GT_EFFECT_ATTRIBUTE_CHANGED || event->kind == GT_EFFECT_IMMUNE ||
        event->kind == GT_EFFECT_REFUSED) {
        return;
    }
    gti_credit credit = {GT_CHANGE_MODIFIER, event->effect, event->ability,
                         gti_source_of_event(timeline, event)};
    gti_instance *instance = event->kind == GT_EFFECT_ADDED
                                 ? add_instance(timeline, own, event->active, credit)
                                 : find_instance(summary, own, event->active);
    if (instance && (credit.source != GT_ENTITY_NONE || event->kind == GT_EFFECT_APPLIED)) {
        instance->source = credit.source;
    }
    if (event->kind == GT_EFFECT_EXECUTED && event->fed_by.id == 0) {
        summary->last_tick = credit;
        summary->last_tick.source = instance ? instance->source : credit.source;
    }
    if (instance && event->kind == GT_EFFECT_APPLIED) {
        gti_summary_claim(timeline, event->target, instance->credit);
    }
    summary->unclaimed.count = 0;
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
        gti_map_remove(&summary->instance_places, instance->active.id);
        instance->active.id = 0;
        own->ended++;
        break;
    default:
        break;
    }
}

void gti_uptimes_resume_effect(gti_timeline *timeline, const gt_effect_info *info) {
    gti_entity_summary *own = gti_summary_of(timeline, info->target);
    uint64_t known = gti_map_get(&timeline->scenario->summary.abilities, info->active.id);
    gt_ability ability = {known >> 32 == info->effect.id ? (uint32_t)known : 0};
    gti_credit credit = {GT_CHANGE_MODIFIER, info->effect, ability, info->source};
    gti_instance *instance = own ? add_instance(timeline, own, info->active, credit) : NULL;
    if (instance) {
        switch_to(timeline, info->target, instance, info->is_on);
        instance->credited = UINT64_MAX;
        instance->began = 0;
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

bool gti_uptimes_is_on(const gti_summary *summary, gt_entity entity, gt_effect effect) {
    uint64_t place =
        gti_map_get(&summary->places, gti_figure_key(entity, GT_FIGURE_EFFECT_UPTIME, effect.id));
    return place != 0 && summary->uptimes.items[place - 1].holders > 0;
}

void gti_uptimes_stop(gti_timeline *timeline) {
    gti_summary *summary = &timeline->scenario->summary;
    for (size_t i = 0; i < summary->uptimes.count; i++) {
        catch_up(timeline, &summary->uptimes.items[i]);
        summary->uptimes.items[i].holders = 0;
    }
    for (size_t i = 0; i < summary->entities.count; i++) {
        summary->entities.items[i].instances.count = summary->entities.items[i].ended = 0;
    }
    gti_map_clear(&summary->instance_places);
}
