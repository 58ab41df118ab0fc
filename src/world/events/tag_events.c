/* From a change of tags to its events, and from those to listeners and watchers. */
#include "world/world.h"

static gti_walk walk_tag_listeners(const gti_listeners *table, gt_entity entity, uint16_t id,
                                   uint64_t last_id) {
    gti_walk walk = {.last_id = last_id};
    if (gti_listeners_of_tag(table, id).count > 0) {
        gti_walk_add_entity(&walk, table, GTI_TOPIC_TAG, entity, id);
    }
    if (gti_listeners_of_tag(table, 0).count > 0) {
        gti_walk_add_entity(&walk, table, GTI_TOPIC_TAG, entity, 0);
    }
    return walk;
}

/* Notes the watchers of one id that this change has not woken yet, with their result so far. */
static bool wake_watchers(gt_world *world, gt_entity entity, const gti_record *record,
                          uint16_t id) {
    gti_events *events = &world->events;
    gti_walk walk = {.last_id = UINT64_MAX};
    if (gti_listeners_of_tag(&world->listeners, id).watch_count > 0) {
        gti_walk_add_entity(&walk, &world->listeners, GTI_TOPIC_WATCH, entity, id);
    }
    for (gti_listener *watcher; (watcher = gti_walk_next(&walk)) != NULL;) {
        if (watcher->woken_by == events->change_count) {
            continue;
        }
        watcher->woken_by = events->change_count;
        if (!GTI_RESERVE(gti_world_allocator(world), &events->woken, 1)) {
            return false;
        }
        gti_woken *woken = events->woken.items;
        size_t at = events->woken.count++;
        for (; at > 0 && woken[at - 1].entity == entity && watcher->id < woken[at - 1].watcher->id;
             at--) {
            woken[at] = woken[at - 1];
        }
        woken[at] = (gti_woken){watcher, entity, id,
                                record && gt_query_matches(watcher->is.query, &record->tags)};
    }
    return true;
}

/* How many levels of its path a step cannot make appear or go. With all of them, it cannot make the
 * tag itself explicit or not either. */
static unsigned unmoved_levels(const gt_world *world, const gti_record *record,
                               const gti_path *path, gti_change step, bool is_alone) {
    if (!record || (step.amount < 0 && !is_alone)) {
        return 0;
    }
    gti_place place = gti_container_locate(world->registry, &record->tags, step.id);
    bool stays = place.position < gti_container_explicit(&record->tags) &&
                 gti_holdings(record)[place.position].count + step.amount > 0;
    return stays ? path->depth : (unsigned)gti_min(place.shared, path->depth - 1);
}

/* Wakes its watchers, and notes whether any tag may appear or go. */
static bool prepare_edit(gt_world *world, gti_edit *edit, const gti_change *changes) {
    const gti_record *record = gti_record_of(world, edit->entity);
    bool has_watchers = world->listeners.counts[GTI_TOPIC_WATCH] > 0;
    if (!has_watchers && !(record && record->watched_by)) {
        return true;
    }
    world->events.change_count++;
    bool lives = edit->fate == GTI_LIVES;
    bool ok = edit->was_alive == lives || wake_watchers(world, edit->entity, record, 0);
    for (size_t i = edit->first; ok && i < edit->first + edit->count; i++) {
        gti_path path;
        gti_path_of(world->registry, changes[i].id, &path);
        unsigned level = unmoved_levels(world, record, &path, changes[i], edit->count == 1);
        edit->may_move_tags =
            edit->may_move_tags || level < path.depth || (record && record->is_counted);
        for (; ok && has_watchers && level < path.depth; level++) {
            ok = wake_watchers(world, edit->entity, record, path.ids[level]);
        }
    }
    return ok;
}

bool gti_events_prepare(gt_world *world, gti_edits edits) {
    bool has_listeners = world->listeners.by_id.count > 0;
    size_t most_events = 0;
    bool ok = true;
    for (size_t at = 0; at < edits.count; at++) {
        gti_edit *edit = &edits.items[at];
        for (size_t i = 0; world->listeners.counts[GTI_TOPIC_TAG] > 0 && i < edit->count; i++) {
            most_events += gti_depth(world->registry, edits.changes[edit->first + i].id);
        }
        ok = prepare_edit(world, edit, edits.changes) && ok;
        most_events += has_listeners || edit->may_move_tags;
    }
    world->events.promised = most_events + world->events.woken.count;
    return ok &&
           GTI_RESERVE(gti_world_allocator(world), &world->events.queue, world->events.promised);
}

void gti_events_unprepare(gt_world *world) {
    world->events.woken.count = world->events.next_woken = world->events.promised = 0;
}

/* Queues one tag's event, unless a later step changes that tag too and will queue it then. */
static void record_tag(gt_world *world, gt_entity entity, uint16_t id, const gti_change *changes,
                       size_t count, size_t step) {
    gti_walk walk = walk_tag_listeners(&world->listeners, entity, id, UINT64_MAX);
    int32_t difference = 0;
    for (size_t i = count; walk.count > 0 && i-- > 0;) {
        if (gti_matches(world->registry, changes[i].id, id)) {
            if (i > step) {
                return;
            }
            difference += changes[i].amount;
        }
    }
    uint32_t now =
        difference != 0 ? gti_record_count(world->registry, gti_record_of(world, entity), id) : 0;
    uint32_t before = now - (uint32_t)difference;
    if (difference != 0 && (now == 0 || before == 0 || world->listeners.every_change_count > 0)) {
        gti_events_queue(
            world, (gti_event){world->listeners.last_id, entity, .id = id, .count = (uint16_t)now,
                               .previous_count = (uint16_t)before, .kind = GTI_EVENT_TAG});
    }
}

void gti_events_record(gt_world *world, const gti_edit *edit, const gti_change *changes) {
    gti_events *events = &world->events;
    for (size_t step = 0; world->listeners.counts[GTI_TOPIC_TAG] > 0 && step < edit->count;
         step++) {
        gti_path path;
        gti_path_of(world->registry, changes[edit->first + step].id, &path);
        for (unsigned level = path.depth; level-- > 0;) {
            record_tag(world, edit->entity, path.ids[level], changes + edit->first, edit->count,
                       step);
        }
    }
    bool lives = edit->fate == GTI_LIVES;
    const gti_record *record = lives ? gti_record_of(world, edit->entity) : NULL;
    if (edit->may_move_tags && record && record->watched_by && !edit->is_restored) {
        gti_events_queue_reaction(world, edit->entity);
    }
    for (; events->next_woken < events->woken.count &&
           events->woken.items[events->next_woken].entity == edit->entity;
         events->next_woken++) {
        gti_woken woken = events->woken.items[events->next_woken];
        bool matches = record && gt_query_matches(woken.watcher->is.query, &record->tags);
        if (matches != woken.matched) {
            gti_events_queue(world, (gti_event){woken.watcher->id, edit->entity, .id = woken.id,
                                                .count = matches, .kind = GTI_EVENT_WATCH});
        }
    }
}

void gti_events_record_despawn(gt_world *world, gt_entity entity, uint32_t birth) {
    gti_walk walk = {.last_id = UINT64_MAX};
    gti_walk_add(&walk, &world->listeners, gti_topic(GTI_TOPIC_ENTITY, entity, 0));
    if (walk.count > 0) {
        gti_events_queue(world, (gti_event){world->listeners.last_id, entity, .detail = birth,
                                            .kind = GTI_EVENT_FORGET});
    }
    /* While that event waits its turn, messages do not wait, and must not reach the dead. */
    for (gti_listener *listener; (listener = gti_walk_next(&walk)) != NULL;) {
        listener->is_leaving = true;
    }
}

void gti_deliver_tag_event(gt_world *world, const gti_event *queued) {
    const gt_tag_event event = {
        world, queued->entity, {queued->id}, queued->count, queued->previous_count};
    bool came_or_went = queued->count == 0 || queued->previous_count == 0;
    gti_walk walk =
        walk_tag_listeners(&world->listeners, queued->entity, queued->id, queued->listener);
    for (gti_listener *listener; (listener = gti_walk_next(&walk)) != NULL;) {
        if ((came_or_went || listener->is.every_change) && gti_events_may_call(world, listener)) {
            listener->is.fn.tag(&event, listener->is.user);
        }
    }
}

void gti_deliver_watch_event(gt_world *world, const gti_event *queued) {
    gti_listener *watcher = gti_listeners_find(&world->listeners, queued->listener);
    const gt_watch_event event = {world, queued->entity, queued->count != 0};
    if (watcher && watcher->state == GTI_LISTENING && gti_events_may_call(world, watcher)) {
        watcher->is.fn.watch(&event, watcher->is.user);
    }
}
