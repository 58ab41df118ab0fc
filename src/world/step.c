/* One step on one entity, which is most changes. It is an edit only where it has to be. */
#include "world/world.h"

enum {
    MANY_ENTITIES = 2048 /* more than stay in the cache */
};

/* A bit for each of these watchers whose query matches now. */
static inline uint64_t ask_watchers(const gt_world *world, const gti_record *record,
                                    uint64_t watchers) {
    uint64_t answers = 0;
    for (; watchers != 0; watchers &= watchers - 1) {
        unsigned seat = gti_lowest_bit(watchers);
        answers |= (uint64_t)gt_query_matches(world->listeners.seated_queries[seat], &record->tags)
                   << seat;
    }
    return answers;
}

static gt_status tell_watchers(gt_world *world, gt_entity entity, uint16_t id, uint64_t watchers,
                               uint64_t answers) {
    gti_listener *const *seats = world->listeners.seats;
    gti_world_enter(world);
    while (watchers != 0) {
        unsigned oldest = gti_lowest_bit(watchers);
        for (uint64_t left = watchers & (watchers - 1); left != 0; left &= left - 1) {
            oldest =
                seats[gti_lowest_bit(left)]->id < seats[oldest]->id ? gti_lowest_bit(left) : oldest;
        }
        watchers ^= (uint64_t)1 << oldest;
        if (seats[oldest]->state == GTI_LISTENING) {
            gti_events_queue(world,
                             (gti_event){seats[oldest]->id, entity, .id = id,
                                         .count = answers >> oldest & 1, .kind = GTI_EVENT_WATCH});
        }
    }
    return gti_world_leave(world, GT_OK);
}

static GTI_NOINLINE gt_status change_watched(gt_world *world, gt_entity entity, gti_record *record,
                                             gti_place place, gti_change change,
                                             uint64_t watchers) {
    uint64_t before = ask_watchers(world, record, watchers);
    if (!gti_record_change_at(world, entity, record, place, change)) {
        return gti_fail_memory(&world->error);
    }
    uint64_t after = ask_watchers(world, record, watchers);
    return after == before ? GT_OK : tell_watchers(world, entity, change.id, after ^ before, after);
}

static GTI_NOINLINE gt_status change_as_edit(gt_world *world, gt_entity entity, gti_change change,
                                             bool cannot_fail) {
    gti_edit edit = {.entity = entity, .count = 1};
    return gti_world_edit(world, (gti_edits){&edit, 1, &change, cannot_fail});
}

gt_status gti_world_change_one(gt_world *world, gt_entity entity, gti_change change,
                               bool cannot_fail) {
    gti_entity_page *page = gti_page_of(&world->entities, entity);
    gti_record *record = page ? page->branch.slots[entity & 63] : NULL;
    if (!record) {
        return change.added < 0 ? GT_OK : change_as_edit(world, entity, change, cannot_fail);
    }
    if (world->entities.count > MANY_ENTITIES) {
        for (size_t line = 0; line < 3; line++) {
            GTI_PREFETCH((const char *)record + 64 * line);
        }
        GTI_PREFETCH(&page->branch.stamps[entity & 63]);
        if (change.amount > 0) {
            gti_index_prefetch(&world->index, entity, change.id);
        }
    }
    gti_place place = gti_container_locate(world->registry, &record->tags, change.id);
    gti_holding holding = place.position < gti_container_explicit(&record->tags)
                              ? gti_holdings(record)[place.position]
                              : (gti_holding){0};
    if (change.added != 0 && holding.added == (change.added > 0)) {
        return GT_OK;
    }
    /* From this level down, a tag appears or goes, or becomes explicit or ceases to be. */
    unsigned depth = gti_depth(world->registry, change.id);
    unsigned first = holding.count > 0 && holding.count + change.amount > 0
                         ? depth
                         : (unsigned)gti_min(place.shared, depth - 1);
    gti_audience audience =
        gti_listeners_of_step(&world->listeners, world->registry, change.id, first);
    gti_events *events = &world->events;
    if (audience.count > 0 || (record->watched_by && (first < depth || record->is_counted)) ||
        gti_record_most_total(record) + change.amount > GT_MAX_COUNT ||
        (audience.seats != 0 &&
         !GTI_RESERVE(gti_world_allocator(world), &events->queue, events->promised + GTI_SEATS))) {
        return change_as_edit(world, entity, change, cannot_fail);
    }
    gti_page_stamp(&world->entities, page, entity);
    if (audience.seats != 0) {
        return change_watched(world, entity, record, place, change, audience.seats);
    }
    return gti_record_change_at(world, entity, record, place, change)
               ? GT_OK
               : gti_fail_memory(&world->error);
}
