/* The lists that running effects are in. */
#include "effect/run/crowd.h"

static const gti_field running_fields[] = {GTI_RUNNING_FIELDS(GTI_DESCRIBE_FIELD)};

gti_fields gti_running_fields(void) {
    return (gti_fields){running_fields, GTI_COUNT_OF(running_fields)};
}

gti_running *gti_running_make(gt_world *world, const gti_effect_def *def, gt_entity target) {
    gti_slots *slots = &gti_effects_of(world)->slots;
    if (!gti_slots_reserve(gti_world_allocator(world), slots, 1)) {
        return NULL;
    }
    uint32_t slot = gti_slots_take(slots);
    gti_running *running = gti_slot_at(slots, slot);
    if (!gti_running_init(world, running, def, target)) {
        gti_slots_give(slots, slot);
        return NULL;
    }
    running->slot = slot;
    return running;
}

gti_inputs *gti_inputs_copy(gt_world *world, const gti_inputs *inputs) {
    gti_inputs *copy = gti_pool_take(&world->pool, gti_inputs_size(inputs));
    if (copy) {
        memcpy(copy, inputs, gti_inputs_size(inputs));
        copy->users = 1;
    }
    return copy;
}

void gti_running_discard(gt_world *world, gti_running *running) {
    gti_effects *effects = gti_effects_of(world);
    running->next_by_id = effects->unused;
    effects->unused = running->slot;
    gti_events_note_work(&world->events, GTI_EFFECT_SUBSYSTEM);
}

void gti_free_discarded(gt_world *world) {
    gti_effects *effects = gti_effects_of(world);
    while (effects->unused != 0) {
        gti_running *running = gti_running_at(world, effects->unused);
        effects->unused = running->next_by_id;
        gti_running_free(world, running);
    }
}

void gti_queue_push(const gt_world *world, gti_chain *queue, gti_running *running) {
    running->next_by_id = 0;
    *(queue->first != 0 ? &gti_running_at(world, queue->last)->next_by_id : &queue->first) =
        running->slot;
    queue->last = running->slot;
}

gti_running *gti_queue_pop(const gt_world *world, gti_chain *queue) {
    gti_running *running = gti_running_at(world, queue->first);
    queue->first = running ? running->next_by_id : 0;
    return running;
}

/* Ids rise by one, so their low bits spread them evenly. */
static uint32_t *bucket_of(const gti_effects *effects, uint64_t id) {
    return &effects->by_id.items[id & (effects->by_id.count - 1)];
}

static void enter_id(gti_effects *effects, gti_running *running) {
    uint32_t *bucket = bucket_of(effects, running->state.id);
    running->next_by_id = *bucket;
    *bucket = running->slot;
}

static GTI_NOINLINE bool grow_buckets(gt_world *world, size_t wanted) {
    gti_effects *effects = gti_effects_of(world);
    size_t count = (size_t)2 << gti_highest_bit(gti_max(wanted, 16));
    uint32_t *old = effects->by_id.items;
    size_t old_count = effects->by_id.count;
    uint32_t *fresh = gti_alloc_zeroed(gti_world_allocator(world), count * sizeof *fresh);
    if (!fresh) {
        return false;
    }
    effects->by_id.items = fresh;
    effects->by_id.count = effects->by_id.capacity = count;
    for (size_t i = 0; i < old_count; i++) {
        for (uint32_t slot = old[i]; slot != 0;) {
            gti_running *running = gti_running_at(world, slot);
            slot = running->next_by_id;
            enter_id(effects, running);
        }
    }
    gti_free(gti_world_allocator(world), old, old_count * sizeof *old);
    return true;
}

gti_running *gti_running_find(const gt_world *world, gt_active_effect active) {
    const gti_effects *effects = gti_effects_of(world);
    gti_running *running = effects && effects->by_id.count > 0
                               ? gti_running_at(world, *bucket_of(effects, active.id))
                               : NULL;
    while (running && running->state.id != active.id) {
        running = gti_running_at(world, running->next_by_id);
    }
    return running;
}

bool gti_store_reserve(gt_world *world, size_t count) {
    gti_effects *effects = gti_effects_of(world);
    size_t wanted = effects->stored_count + count;
    return (wanted <= effects->by_id.count || grow_buckets(world, wanted)) &&
           gti_clock_reserve(world, count);
}

bool gti_store_reserve_on(gt_world *world, gt_entity entity, const gti_effect_def *def) {
    const gti_effect_lists *lists = gti_effect_lists_of(world, entity);
    lists = lists ? lists : gti_part_reserve(world, entity, GTI_EFFECT_SUBSYSTEM, sizeof *lists);
    bool ok = lists && gti_store_reserve(world, 1) &&
              (!def->follows_source ||
               gti_map_reserve(gti_world_allocator(world), &gti_effects_of(world)->followers, 1)) &&
              GTI_RESERVE_TOTAL(gti_world_allocator(world), &gti_effects_of(world)->steps,
                                gti_container_explicit(def->target_tags));
    for (size_t i = 0; ok && i < def->modifier_count; i++) {
        ok = gti_value_reserve(world, entity, def->modifiers[i].attribute);
    }
    return ok && (!gti_is_crowd(lists->count + 1U, lists->modifier_count + def->modifier_count) ||
                  gti_crowd_reserve(
                      world, def->modifier_count + 1 +
                                 (lists->is_crowded ? 0 : lists->count + lists->modifier_count)));
}

static inline void chain_insert(const gt_world *world, gti_chain *chain, gti_chain_kind kind,
                                gti_running *running) {
    gti_running *previous = gti_running_at(world, chain->last);
    while (previous && previous->state.id > running->state.id) {
        previous = gti_running_at(world, previous->links[kind].previous);
    }
    uint32_t *from_before = previous ? &previous->links[kind].next : &chain->first;
    uint32_t next = *from_before;
    running->links[kind].previous = previous ? previous->slot : 0;
    running->links[kind].next = next;
    *from_before = running->slot;
    *(next != 0 ? &gti_running_at(world, next)->links[kind].previous : &chain->last) =
        running->slot;
}

static inline void chain_remove(const gt_world *world, gti_chain *chain, gti_chain_kind kind,
                                const gti_running *running) {
    uint32_t previous = running->links[kind].previous;
    uint32_t next = running->links[kind].next;
    *(previous != 0 ? &gti_running_at(world, previous)->links[kind].next : &chain->first) = next;
    *(next != 0 ? &gti_running_at(world, next)->links[kind].previous : &chain->last) = previous;
}

/* A source's chain goes by its birth, so it needs no care when the source is despawned. */
static void change_following(gt_world *world, gti_running *running, bool joins) {
    gti_map *followers = &gti_effects_of(world)->followers;
    uint32_t birth = running->state.source.birth;
    if (!running->def->follows_source || birth == 0 || birth == running->target_birth) {
        return;
    }
    uint64_t ends = gti_map_get(followers, birth);
    gti_chain chain = {(uint32_t)ends, (uint32_t)(ends >> 32)};
    (joins ? chain_insert(world, &chain, GTI_FOLLOWING, running)
           : chain_remove(world, &chain, GTI_FOLLOWING, running));
    if (chain.first != 0) {
        gti_map_put(gti_world_allocator(world), followers, birth,
                    (uint64_t)chain.last << 32 | chain.first);
    } else {
        gti_map_remove(followers, birth);
    }
}

uint16_t gti_watch_answers(const gt_world *world, const gti_running *running) {
    unsigned answers = 0;
    for (size_t i = 0; i < running->def->watch_count; i++) {
        answers |= (unsigned)gt_query_matches(running->def->watches[i],
                                              gt_world_tags(world, running->target))
                   << i;
    }
    return (uint16_t)answers;
}

static void change_attentive(gt_world *world, gti_effect_lists *lists, gti_running *running,
                             bool joins) {
    const gti_effect_def *def = running->def;
    int step = joins ? 1 : -1;
    (joins ? chain_insert(world, &lists->chains[GTI_ATTENTIVE], GTI_ATTENTIVE, running)
           : chain_remove(world, &lists->chains[GTI_ATTENTIVE], GTI_ATTENTIVE, running));
    if (running->is_replica) {
        return;
    }
    lists->immunity_count =
        (uint16_t)(lists->immunity_count + (def->hooks[GTI_HOOK_BLOCKS_EFFECT] != 0 ? step : 0));
    lists->watcher_count = (uint16_t)(lists->watcher_count + (def->watch_count > 0 ? step : 0));
    gti_attributes_of(world)->follower_count += !def->follows ? 0 : joins ? 1 : SIZE_MAX;
    gti_world_set_watched(world, running->target, GTI_EFFECT_SUBSYSTEM, lists->watcher_count > 0);
    change_following(world, running, joins);
    running->watch_answers = joins ? gti_watch_answers(world, running) : running->watch_answers;
}

static inline void link_in(gt_world *world, gti_effect_lists *lists, gti_running *running) {
    lists->modifier_count +=
        running->def->is_lasting && !running->is_replica ? running->def->modifier_count : 0;
    if (running->def->is_attentive) {
        change_attentive(world, lists, running, true);
    }
    if (lists->is_crowded || gti_is_crowd(lists->count, lists->modifier_count)) {
        gti_crowd_join(world, lists, running);
    }
}

static inline void link_out(gt_world *world, gti_effect_lists *lists, gti_running *running) {
    lists->modifier_count -=
        running->def->is_lasting && !running->is_replica ? running->def->modifier_count : 0;
    if (running->def->is_attentive) {
        change_attentive(world, lists, running, false);
    }
    if (lists->is_crowded) {
        gti_crowd_leave(world, running);
    }
}

void gti_attach(gt_world *world, gti_running *running) {
    gti_effect_lists *lists = gti_effect_lists_of(world, running->target);
    link_in(world, lists, running);
    if (lists->is_crowded && !gti_is_crowd(lists->count, lists->modifier_count)) {
        gti_crowd_disperse(world, lists, running->target);
    }
}

void gti_detach(gt_world *world, gti_running *running) {
    running->timer.hint = NULL;
    link_out(world, gti_effect_lists_of(world, running->target), running);
}

void gti_store(gt_world *world, gti_running *running) {
    gti_effects *effects = gti_effects_of(world);
    gti_effect_lists *lists = gti_effect_lists_of(world, running->target);
    running->is_stored = true;
    running->target_birth = gti_record_of(world, running->target)->birth;
    running->timer.order = running->state.id;
    effects->stored_count++;
    world->clock.timer_count++;
    lists->count = (uint16_t)(lists->count + !running->is_replica);
    enter_id(effects, running);
    chain_insert(world, &lists->chains[GTI_ON_TARGET], GTI_ON_TARGET, running);
    link_in(world, lists, running);
    if (!running->is_replica) {
        gti_schedule(world, running);
    }
}

void gti_unstore(gt_world *world, gti_running *running) {
    gti_effects *effects = gti_effects_of(world);
    gti_effect_lists *lists = gti_effect_lists_of(world, running->target);
    gti_timer_set(world, &running->timer, GT_TIME_NEVER, 0);
    link_out(world, lists, running);
    chain_remove(world, &lists->chains[GTI_ON_TARGET], GTI_ON_TARGET, running);
    uint32_t *link = bucket_of(effects, running->state.id);
    while (*link != running->slot) {
        link = &gti_running_at(world, *link)->next_by_id;
    }
    *link = running->next_by_id;
    running->is_stored = false;
    running->is_removed = true;
    effects->stored_count--;
    world->clock.timer_count--;
    lists->count = (uint16_t)(lists->count - !running->is_replica);
    if (!gti_is_crowd(lists->count, lists->modifier_count) && lists->is_crowded) {
        gti_crowd_disperse(world, lists, running->target);
    }
}

gti_running *gti_find_stack(const gt_world *world, const gti_running *application) {
    const gti_effect_lists *lists = gti_effect_lists_of(world, application->target);
    bool by_source = application->def->stacking.by_source;
    gt_entity source = gti_source_of(world, application);
    if (lists && lists->is_crowded && !(by_source && source == GT_ENTITY_NONE)) {
        return gti_crowd_find_stack(world, application);
    }
    GTI_FOR_RUNNING (world, running, application->target, GTI_ON_TARGET) {
        if (running->def->named.id == application->def->named.id && !running->is_replica &&
            (!by_source || gti_source_of(world, running) == source)) {
            return running;
        }
    }
    return NULL;
}

GTI_INLINE void sum_chain(const gt_world *world, const gti_effect_lists *lists, uint32_t attribute,
                          gti_sums *sums) {
    for (const gti_running *running = gti_running_at(world, lists->chains[GTI_ON_TARGET].first);
         running; running = gti_running_at(world, running->links[GTI_ON_TARGET].next)) {
        const gti_effect_def *def = running->def;
        for (size_t i = 0; def->modified >> attribute % 64 & 1 && gti_is_modifying(running) &&
                           i < def->modifier_count;
             i++) {
            if (def->modifiers[i].attribute == attribute) {
                gti_sums_add(sums, def->modifiers[i].op, gti_stacked_magnitude(running, i),
                             running->state.id);
                sums->has_any = true;
            }
        }
    }
}

void gti_sum_modifiers(const gt_world *world, gt_entity entity, uint32_t attribute,
                       gti_sums *sums) {
    const gti_effect_lists *lists = gti_effect_lists_of(world, entity);
    if (lists && lists->is_crowded) {
        gti_crowd_sum(world, entity, attribute, sums);
    } else if (lists) {
        sum_chain(world, lists, attribute, sums);
    }
}

void gti_running_touch(gt_world *world, gti_running *running) {
    const gti_effect_def *def = running->def;
    gti_world_stamp(world, running->target);
    if (!def->is_lasting || running->is_replica) {
        return;
    }
    if (running->is_stored && gti_effect_lists_of(world, running->target)->is_crowded) {
        gti_crowd_update(world, running);
    }
    for (size_t i = 0; i < def->modifier_count; i++) {
        gti_value_touch(world, running->target, def->modifiers[i].attribute, GTI_VALUE_MODIFIED);
    }
}

/* Works out a current value at once if nothing follows from it, or returns false. */
static inline bool settle_plain_value(gt_world *world, const gti_effect_lists *lists,
                                      const gti_values *values, uint32_t id) {
    const gti_attribute_plan *plan = gti_attributes_of(world)->plan;
    gti_value *value = gti_value_in(values, id);
    if (!value || (value->flags & ~GTI_VALUE_MODIFIED) != 0 || !plan->rules[id].is_plain) {
        return false;
    }
    gti_sums sums = GTI_NO_SUMS;
    sum_chain(world, lists, id, &sums);
    float result = sums.has_any ? gti_sums_apply(&sums, value->base) : value->base;
    if (!gti_is_finite(result)) {
        return false;
    }
    value->flags = sums.has_any ? GTI_VALUE_MODIFIED : 0;
    value->current = gti_within_limits(plan, values, id, result);
    return true;
}

void gti_running_settle(gt_world *world, gti_running *running) {
    const gti_effect_def *def = running->def;
    gt_entity entity = running->target;
    const gti_entity_page *page = gti_page_of(&world->entities, entity);
    const gti_effect_lists *lists = gti_page_part(page, entity, GTI_EFFECT_SUBSYSTEM);
    const gti_values *values = gti_page_part(page, entity, GTI_ATTRIBUTE_SUBSYSTEM);
    const gti_attributes *attributes = gti_attributes_of(world);
    bool is_settled =
        def->is_lasting && !running->is_replica && !lists->is_crowded &&
        attributes->follower_count == 0 && attributes->first_dirty == 0 &&
        !gti_listeners_hear_kinds(&world->listeners, entity, 1U << GT_EFFECT_ATTRIBUTE_CHANGED);
    for (size_t i = 0; is_settled && i < def->modifier_count; i++) {
        is_settled = settle_plain_value(world, lists, values, def->modifiers[i].attribute);
    }
    gti_page_stamp(&world->entities, page, entity);
    if (!is_settled) {
        gti_running_touch(world, running);
        gti_attributes_settle(world);
    }
}

void gti_running_touch_modifier(gt_world *world, gti_running *running, size_t modifier) {
    gti_world_stamp(world, running->target);
    if (gti_effect_lists_of(world, running->target)->is_crowded) {
        gti_crowd_update(world, running);
    }
    if (gti_is_modifying(running)) {
        gti_value_touch(world, running->target, running->def->modifiers[modifier].attribute,
                        GTI_VALUE_MODIFIED);
    }
}
