/* Events about effects and attributes. They wait in the world's queue, by their place here. */
#include "effect/state.h"

bool gti_notices_reserve(gt_world *world, size_t count) {
    gti_effects *effects = gti_effects_of(world);
    if (!gti_effects_are_heard(world)) {
        return true;
    }
    if (world->events.queue.count == 0) {
        effects->notices.count = 0;
        effects->reasons.length = 0;
    }
    const gt_allocator *allocator = &world->registry->allocator;
    return GTI_RESERVE(allocator, &effects->notices, count) &&
           GTI_RESERVE(allocator, &world->events.queue, count);
}

/* Returns where it starts, plus 1. Without memory the event goes with no reason. */
static size_t keep_reason(gti_text *reasons, const char *reason) {
    if (!reason || !reason[0]) {
        return 0;
    }
    size_t start = reasons->length;
    gti_text_add_span(reasons, (gti_span){reason, strlen(reason) + 1});
    if (reasons->failed) {
        reasons->failed = false;
        reasons->length = start;
        return 0;
    }
    return start + 1;
}

void gti_notify(gt_world *world, gt_effect_event event, const char *reason) {
    gti_effects *effects = gti_effects_of(world);
    if (!gti_effects_are_heard(world) || world->events.has_run_away) {
        return;
    }
    if (!gti_notices_reserve(world, 1)) {
        gti_fail_memory(&world->error);
        gti_world_defer_error(world);
        return;
    }
    event.world = world;
    event.is_replay = world->is_replaying;
    effects->notices.items[effects->notices.count] =
        (gti_notice){event, keep_reason(&effects->reasons, reason)};
    gti_events_queue(world,
                     (gti_event){world->listeners.last_id, (uint32_t)effects->notices.count++,
                                 .kind = GTI_EVENT_MODULE});
}

void gti_notify_about(const gti_instance *instance, gt_effect_event_kind kind, const char *reason) {
    if (gti_effects_are_heard(instance->world)) {
        gti_notify(instance->world,
                   (gt_effect_event){.kind = kind,
                                     .target = instance->target,
                                     .source = instance->source,
                                     .effect = {instance->def->named.id},
                                     .active = {instance->id},
                                     .stacks = instance->stacks},
                   reason);
    }
}

void gti_deliver_notice(gt_world *world, uint32_t index, uint64_t horizon) {
    /* These are copies, since a callback can make both arrays move. */
    const gti_effects *effects = gti_effects_of(world);
    gti_notice notice = effects->notices.items[index];
    char reason[GTI_REASON_SIZE];
    gti_text text = gti_text_over(reason, sizeof reason);
    gti_text_add(&text, notice.reason > 0 ? effects->reasons.data + notice.reason - 1 : "");
    notice.event.reason = gti_text_span(&text).text;

    gti_walk walk = {.horizon = horizon};
    gti_walk_add(&walk, &world->listeners, gti_topic(GTI_TOPIC_EFFECT, notice.event.target, 0));
    gti_walk_add(&walk, &world->listeners, gti_topic(GTI_TOPIC_EFFECT, GT_ENTITY_ANY, 0));
    for (gti_listener *listener; (listener = gti_walk_next(&walk)) != NULL;) {
        if (listener->is.kinds >> notice.event.kind & 1 &&
            gti_events_may_call(world, listener, 0)) {
            ((gt_effect_fn *)listener->is.fn.other)(&notice.event, listener->is.user);
        }
    }
}

gt_listener gt_world_listen_effects(gt_world *world, gt_entity entity,
                                    const gt_effect_listen_desc *desc, gt_effect_fn *fn, void *user,
                                    gt_error *error) {
    gt_effect_listen_desc options;
    if (GTI_DESC_READ(gt_effect_listen_desc, &options, desc, error) != GT_OK ||
        gti_check_listener(entity, fn != NULL, error) != GT_OK) {
        return (gt_listener){0};
    }
    gti_listener_settings settings = {.fn.other = (void (*)(void))fn,
                                      .user = user,
                                      .release = options.release,
                                      .kind = GTI_TOPIC_EFFECT,
                                      .kinds = options.kinds != 0 ? options.kinds : UINT32_MAX,
                                      .once = options.once};
    return gti_listeners_add(&world->listeners, &settings, entity, NULL, 0, true, error);
}
