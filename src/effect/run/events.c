#include "effect/run/events.h"

#include "base/text.h"

typedef struct queued_effect_event {
    gti_payload payload;
    gt_effect_event event;
    char reason[GTI_REASON_SIZE]; /* only as much as it needs is in the queue */
} queued_effect_event;

static void deliver_effect_event(gt_world *world, gti_payload *payload, uint64_t last_listener) {
    queued_effect_event *queued = (queued_effect_event *)payload;
    gt_effect_event *event = &queued->event;
    event->reason = (char *)queued + offsetof(queued_effect_event, reason);
    gti_walk walk = {.last_id = last_listener};
    gti_walk_add_entity(&walk, &world->listeners, GTI_TOPIC_EFFECT, event->target, 0);
    for (gti_listener *listener; (listener = gti_walk_next(&walk)) != NULL;) {
        if (listener->is.kinds >> event->kind & 1 && gti_events_may_call(world, listener)) {
            ((gt_effect_fn *)listener->is.fn.other)(event, listener->is.user);
        }
    }
}

GTI_INLINE gt_effect_event *queue_event(gt_world *world, gt_effect_event_kind kind,
                                        gt_entity target, const char *reason) {
    size_t length = reason ? gti_min(strlen(reason), GTI_REASON_SIZE - 1) : 0;
    queued_effect_event *queued = gti_events_queue_call(
        world, GTI_EVENT_CALL, target, offsetof(queued_effect_event, reason) + length + 1);
    if (!queued) {
        return NULL;
    }
    queued->payload.deliver = deliver_effect_event;
    queued->event = (gt_effect_event){.world = world,
                                      .kind = kind,
                                      .target = target,
                                      .source = GT_ENTITY_NONE,
                                      .is_replay = world->rollback.is_replaying};
    char *copy = (char *)queued + offsetof(queued_effect_event, reason);
    if (length > 0) {
        memcpy(copy, reason, length);
    }
    copy[length] = '\0';
    return &queued->event;
}

gt_effect_event *gti_notify(gt_world *world, gt_effect_event_kind kind, gt_entity target,
                            const char *reason) {
    return queue_event(world, kind, target, reason);
}

static inline void name_running(const gt_world *world, gt_effect_event *event,
                                const gti_running *running) {
    event->source = gti_source_of(world, running);
    event->effect.id = running->def->named.id;
    event->active.id = running->state.id;
}

gt_effect_event *gti_notify_heard(gt_world *world, const gti_running *running,
                                  gt_effect_event_kind kind, const char *reason) {
    gt_effect_event *event = queue_event(world, kind, running->target, reason);
    if (event) {
        name_running(world, event, running);
        event->stacks = running->state.stacks;
    }
    return event;
}

void gti_notify_change(gt_world *world, const gti_attribute_change *change) {
    gt_effect_event *event = queue_event(world, GT_EFFECT_ATTRIBUTE_CHANGED, change->entity, NULL);
    if (!event) {
        return;
    }
    if (change->base != change->previous_base && gti_effects_of(world)->executing) {
        name_running(world, event, gti_effects_of(world)->executing);
    }
    event->attribute.id = change->attribute;
    event->value = change->value;
    event->previous_value = change->previous_value;
    event->base = change->base;
    event->previous_base = change->previous_base;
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
    return gti_world_add_listener(world, &settings, entity, (gti_listener_ids){NULL, 0, true},
                                  error);
}

typedef struct queued_cue {
    gti_payload payload;
    gt_tag channel;
    gt_cue cue;
} queued_cue;

static void deliver_cue(gt_world *world, gti_payload *payload, uint64_t last_listener) {
    const queued_cue *queued = (const queued_cue *)payload;
    gt_message message = {world,
                          queued->channel,
                          GT_ENTITY_NONE,
                          GT_ENTITY_NONE,
                          {GT_PAYLOAD_TYPE(gt_cue), &queued->cue}};
    gti_bus_deliver(&message, last_listener, queued->cue.kind != GT_EFFECT_EXECUTED);
}

/* Begins and ends are upkeep, so that they pair up even in a loop. */
void gti_send_cues(gt_world *world, const gti_running *running, gt_effect_event_kind kind,
                   const gt_container *channels, const gt_container *except) {
    for (size_t i = 0;
         world->listeners.counts[GTI_TOPIC_MESSAGE] > 0 && i < gt_container_count(channels); i++) {
        gt_tag channel = gt_container_at(channels, i);
        queued_cue *queued =
            except && gt_container_has_exact(except, channel)
                ? NULL
                : gti_events_queue_call(
                      world, kind == GT_EFFECT_EXECUTED ? GTI_EVENT_CALL : GTI_EVENT_UPKEEP_CALL,
                      running->target, sizeof *queued);
        if (queued) {
            *queued = (queued_cue){{deliver_cue},
                                   channel,
                                   {.kind = kind,
                                    .target = running->target,
                                    .source = gti_source_of(world, running),
                                    .effect = {running->def->named.id},
                                    .active = {running->state.id},
                                    .level = running->state.level,
                                    .stacks = running->state.stacks,
                                    .is_replay = world->rollback.is_replaying}};
        }
    }
}

bool gti_cues_reserve(gt_world *world, size_t count) {
    return count == 0 ||
           (world->listeners.counts[GTI_TOPIC_MESSAGE] |
            world->listeners.counts[GTI_TOPIC_EFFECT]) == 0 ||
           gti_events_reserve(world, count, gti_max(sizeof(queued_cue), GTI_USUAL_PAYLOAD));
}
