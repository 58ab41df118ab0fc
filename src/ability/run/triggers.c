/* Abilities that start, go on or are cancelled because of their owner's tags and game events. Each
 * waits for its turn in the queue, so it sees the change complete. */
#include "ability/run/life.h"

static void try_to_start(gt_world *world, const gti_attempt *attempt) {
    if ((world->rehearsed == 0 || attempt->def->net == GTI_NET_PREDICTED) &&
        gti_activate(world, attempt, NULL) != GT_OK) {
        gti_world_defer_error(world);
    }
}

/* Runs `visit` for each grant of an entity. If a hook takes some away, the place is found again. */
static void visit_grants(gt_world *world, gti_reference who,
                         void (*visit)(gt_world *, gti_owner *, gti_grant *, const void *),
                         const void *user) {
    gti_owner *owner = gti_owner_at(world, who);
    for (size_t i = 0; owner && i < owner->grants.count; i++) {
        uint32_t ability = owner->grants.items[i].ability;
        visit(world, owner, &owner->grants.items[i], user);
        owner = gti_owner_at(world, who);
        if (owner && (i >= owner->grants.count || owner->grants.items[i].ability != ability)) {
            const gti_grant *moved = gti_grant_of(owner, ability);
            i = moved ? (size_t)(moved - owner->grants.items) : i - 1;
        }
    }
}

static void cancel_for_tags(gt_world *world, gti_run *run, const void *user) {
    (void)user;
    gti_cancel_if_matched(world, run);
}

static void follow_tags(gt_world *world, gti_owner *owner, gti_grant *grant, const void *user) {
    (void)user;
    gt_entity entity = owner->recharge.owner.index;
    const gti_ability_def *def = gti_ability_at(world, grant->ability);
    bool matches =
        def->trigger_query && gt_query_matches(def->trigger_query, gt_world_tags(world, entity));
    bool matched = grant->matched;
    bool is_fresh = grant->is_fresh;
    if (matches == matched && !is_fresh) {
        return;
    }
    grant->matched = matches;
    grant->is_fresh = false;
    gti_world_stamp(world, entity);
    if (matches || (is_fresh && def->trigger == GTI_ON_GIVEN)) {
        try_to_start(world, &(gti_attempt){.owner = entity, .def = def});
    } else if (def->trigger == GTI_WHILE) {
        gti_end_runs(world, entity, def->named.id, "its owner ceased to match its trigger");
    }
}

void gti_abilities_react(gt_world *world, gt_entity entity) {
    gti_reference who = gti_reference_to(world, entity);
    gti_visit_runs(world, entity, cancel_for_tags, NULL);
    gti_owner *owner = gti_owner_at(world, who);
    if (owner && owner->has_tag_trigger) {
        visit_grants(world, who, follow_tags, NULL);
        if ((owner = gti_owner_at(world, who)) != NULL) {
            gti_owner_note_triggers(world, owner);
        }
    }
}

/* Its context follows. */
typedef struct heard_event {
    gti_payload payload;
    gti_reference owner;
    gti_reference other;
    bool has_other;
    uint16_t channel;
    float amount;
    uint64_t last_id; /* when it was sent */
    gt_payload context;
} heard_event;

static void start_on_event(gt_world *world, gti_owner *owner, gti_grant *grant, const void *user) {
    (void)owner;
    const heard_event *event = user;
    const gti_ability_def *def = gti_ability_at(world, grant->ability);
    if (def->trigger == GTI_ON_EVENT &&
        gti_matches(world->registry, event->channel, def->trigger_channel)) {
        gt_entity other = gti_resolve(world, event->other);
        try_to_start(world, &(gti_attempt){event->owner.index, def, &other, other != GT_ENTITY_NONE,
                                           event->amount, event->context, 0});
    }
}

static bool waits_for(const gt_world *world, const gti_run *run, uint16_t channel) {
    return gti_waits_in(run, GTI_STEP_WAIT_FOR) &&
           gti_matches(world->registry, channel, gti_waiting_step(run)->channel);
}

static void go_on_after_event(gt_world *world, gti_run *run, const void *user) {
    const heard_event *event = user;
    if (run->state.wait_id > event->last_id || !waits_for(world, run, event->channel)) {
        return;
    }
    gt_entity other = gti_resolve(world, event->other);
    if (event->has_other) {
        gti_run_set_targets(world, run, &other, other != GT_ENTITY_NONE);
    }
    if (!gti_run_set_context(world, run, event->context)) {
        gti_world_defer_no_memory(world);
    }
    run->state.amount = event->amount;
    gti_end_wait(world, run);
}

static void deliver_to_abilities(gt_world *world, gti_payload *payload, uint64_t last_listener) {
    (void)last_listener;
    heard_event *event = (heard_event *)payload;
    gti_point_at_context(&event->context, event + 1);
    if (!gti_cause_is_cut(&world->events.causes)) {
        visit_grants(world, event->owner, start_on_event, event);
        gti_visit_runs(world, gti_resolve(world, event->owner), go_on_after_event, event);
    }
}

static bool would_hear(const gt_world *world, const gti_owner *owner, uint16_t channel) {
    for (size_t i = 0; owner->has_event_trigger && i < owner->grants.count; i++) {
        const gti_ability_def *def = gti_ability_at(world, owner->grants.items[i].ability);
        if (def->trigger == GTI_ON_EVENT &&
            gti_matches(world->registry, channel, def->trigger_channel)) {
            return true;
        }
    }
    GTI_FOR_RUNS(run, owner) {
        if (waits_for(world, run, channel)) {
            return true;
        }
    }
    return false;
}

void gti_abilities_hear(gt_world *world, gt_tag channel, const gt_game_event *event) {
    const gti_owner *owner = gti_owner_of(world, event->entity);
    heard_event *heard =
        owner && would_hear(world, owner, (uint16_t)channel.id)
            ? gti_events_queue_call(world, GTI_EVENT_CALL, event->entity,
                                    sizeof *heard + gti_context_room(event->context))
            : NULL;
    if (heard) {
        *heard = (heard_event){{deliver_to_abilities},
                               owner->recharge.owner,
                               gti_reference_to(world, event->other),
                               event->other != GT_ENTITY_NONE,
                               (uint16_t)channel.id,
                               event->amount,
                               world->clock.state.last_id,
                               event->context};
        gti_copy_context(heard + 1, event->context);
    }
}
