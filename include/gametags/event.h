/** @file
 * Hearing about changes to entities: tag listeners and query watchers.
 *
 * These rules hold for every callback that a world makes, message handlers included:
 * - A change is complete before any callback runs, and so is a batch of changes.
 * - A callback may do anything except destroy the world. Its changes apply at once, and their
 *   events queue behind those that are pending.
 * - A listener is never called after it was removed, and does not hear what happened before it was
 *   added. Its `release` runs once no callback is under way.
 * - A loop is one chain of causes that comes to the same entity more than GT_MAX_GENERATIONS times,
 *   or a call that sets off more than the world's `max_events`. That chain's pending events are
 *   dropped, and the outermost call returns GT_ERROR_LOOP, naming its tags and effects. Changes
 *   stand, counts stay consistent, and other chains go on.
 *
 * Everything here writes to the world, and allocates only while the world grows. Events need room
 * too, so while anyone listens, taking a tag away can also fail for lack of memory.
 */
#ifndef GAMETAGS_EVENT_H
#define GAMETAGS_EVENT_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/** How many times one chain of events, messages and effects may come to the same entity. */
#define GT_MAX_GENERATIONS 64

/** A listener, watcher or subscription in one world. Zero is none. Handles are never used twice, so
 * a stale one is harmless, and so is one from another world. */
typedef struct gt_listener {
    uint64_t id; /**< Private. */
} gt_listener;

/** A change in a tag's count. It is valid during the call, and later releases may add fields. */
typedef struct gt_tag_event {
    gt_world *world;         /**< Where it happened. */
    gt_entity entity;        /**< To whom. */
    gt_tag tag;              /**< The tag that changed, or one of its ancestors. */
    uint32_t count;          /**< What the change made its count, descendants included. */
    uint32_t previous_count; /**< What that was before. */
} gt_tag_event;

/** Hears a gt_tag_event. */
typedef void gt_tag_fn(const gt_tag_event *event, void *user);

/** Options for gt_world_listen(). */
typedef struct gt_listen_desc {
    size_t size;            /**< Set by GT_DESC(). */
    bool any_tag;           /**< Hear every tag. The `tag` argument must then be none. */
    bool every_change;      /**< Hear every change of count, not only to and from 0. */
    bool once;              /**< Stop after the first call. */
    gt_release_fn *release; /**< Optional. Called with `user` when the listener is dropped. */
} gt_listen_desc;

/** Calls `fn` when a tag appears on an entity or goes from it. `entity` may be GT_ENTITY_ANY, and
 * need not live yet. `desc` may be NULL.
 *
 * A change gives an event for its tag and then for each ancestor, and each event reaches its
 * listeners in the order that they were added. A call that changes several tags gives one event for
 * each tag whose count it changed: gains first, and an ancestor after the last change below it.
 */
GT_API gt_listener gt_world_listen(gt_world *world, gt_entity entity, gt_tag tag,
                                   const gt_listen_desc *desc, gt_tag_fn *fn, void *user,
                                   gt_error *error);

/** A change in whether an entity matches a query. It is valid during the call, and later releases
 * may add fields. */
typedef struct gt_watch_event {
    gt_world *world;  /**< Where it happened. */
    gt_entity entity; /**< To whom. */
    bool matches;     /**< Whether the change made it match, or stop matching. */
} gt_watch_event;

/** Hears a gt_watch_event. */
typedef void gt_watch_fn(const gt_watch_event *event, void *user);

/** Options for gt_world_watch(). */
typedef struct gt_watch_desc {
    size_t size;            /**< Set by GT_DESC(). */
    bool once;              /**< Stop after the first call. */
    gt_release_fn *release; /**< Optional. Called with `user` when the watcher is dropped. */
} gt_watch_desc;

/** Calls `fn` when gt_world_matches() changes for an entity, which may be GT_ENTITY_ANY.
 *
 * Only the tags that the query names wake it, and spawning and despawning if it matches an entity
 * with no tags. Watchers run after the tag listeners of the same change. The caller may destroy the
 * query at once. `desc` may be NULL.
 */
GT_API gt_listener gt_world_watch(gt_world *world, gt_entity entity, const gt_query *query,
                                  const gt_watch_desc *desc, gt_watch_fn *fn, void *user,
                                  gt_error *error);

/** Removes a listener, watcher or subscription. None and stale handles do nothing. */
GT_API void gt_world_unlisten(gt_world *world, gt_listener listener);

/** Removes everything that listens to this one entity. Despawning does so too. */
GT_API void gt_world_unlisten_entity(gt_world *world, gt_entity entity);

/** Whether the handle still stands for a listener. It only reads. */
GT_API bool gt_world_is_listening(const gt_world *world, gt_listener listener);

/** Holds events back until the matching gt_world_end_batch(). Changes still apply at once, each
 * with its own events. Batches nest. */
GT_API void gt_world_begin_batch(gt_world *world);

/** Ends a batch. The end of the outermost one delivers its events. */
GT_API gt_status gt_world_end_batch(gt_world *world);

#ifdef __cplusplus
}
#endif

#endif
