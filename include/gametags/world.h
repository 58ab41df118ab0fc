/** @file
 * Worlds: counted tags on entities, with an index that answers a query for all of them at once.
 *
 * A world has one writer at a time, or many readers; a reader is any call that takes it as const.
 * Readers never allocate. Writers draw on memory that the world keeps and reuses, so they allocate
 * only while it grows. When a writer fails, gt_world_error() has the details.
 *
 * An entity holds a tag in two ways, which are kept apart: *added*, which counts 1 however often it
 * is done, and *granted*, which counts each time. It lives from its first add, grant or spawn until
 * it is despawned, with or without tags.
 */
#ifndef GAMETAGS_WORLD_H
#define GAMETAGS_WORLD_H

#include "query.h"

#ifdef __cplusplus
extern "C" {
#endif

/** The host's own entity index, from 0 and below GT_MAX_ENTITIES. */
typedef uint32_t gt_entity;

#define GT_MAX_ENTITIES 0x4000000U /**< Every entity index is below this, 2 to the 26th. */
#define GT_ENTITY_NONE 0xFFFFFFFFU /**< No entity. */
#define GT_ENTITY_ANY 0xFFFFFFFEU  /**< Every entity, where a call says that it takes this. */
#define GT_MAX_COUNT 65535U        /**< The highest count of a tag on an entity. */

#define GT_DEFAULT_MAX_EVENTS 0x1000000U /**< See gt_world_desc. */
#define GT_DEFAULT_MAX_NESTING 256U      /**< See gt_world_desc. */

/** Entities and their tags. */
typedef struct gt_world gt_world;

/** Options for gt_world_create(). */
typedef struct gt_world_desc {
    size_t size;            /**< Set by GT_DESC(). */
    void *user;             /**< The host's own pointer, for gt_world_user(). */
    gt_release_fn *release; /**< Optional. Called with `user` when the world is destroyed. */
    /** How many events, messages and applications one call may set off before that counts as a
     * loop. By default GT_DEFAULT_MAX_EVENTS. */
    size_t max_events;
    /** How deep messages and applications may nest, which bounds the use of the stack. By default
     * GT_DEFAULT_MAX_NESTING, which fits in 1 MiB. */
    uint32_t max_nesting;
} gt_world_desc;

/** Makes an empty world, which the caller destroys before the registry. `desc` may be NULL. */
GT_API gt_world *gt_world_create(gt_registry *registry, const gt_world_desc *desc, gt_error *error);

/** Frees a world, with no events, and releases its listeners. Not from one of its callbacks. */
GT_API void gt_world_destroy(gt_world *world);

/** The registry that it was made from. */
GT_API gt_registry *gt_world_registry(const gt_world *world);

/** The `user` of its desc. */
GT_API void *gt_world_user(const gt_world *world);

/** The details of the last call that failed, with status GT_OK if none has. The world owns them. */
GT_API const gt_error *gt_world_error(const gt_world *world);

/** Brings the lowest free index to life, with no tags, for hosts that have no indices of their own.
 * Returns GT_ENTITY_NONE on failure, except that after GT_ERROR_LOOP the entity was made. */
GT_API gt_entity gt_world_spawn(gt_world *world, gt_error *error);

/** Brings this index to life with no tags. It does nothing if the entity lives already. */
GT_API gt_status gt_world_spawn_at(gt_world *world, gt_entity entity);

/** Forgets an entity wholly, so that its index can be used again: its tags, with events, and then
 * its listeners. The entity need not live. The index is then *gone*: naming it as the source of an
 * effect does not bring it back, though a spawn, add or grant does, and so does being a target. */
GT_API gt_status gt_world_despawn(gt_world *world, gt_entity entity);

/** Adds a tag. Adding it again does nothing. */
GT_API gt_status gt_world_add(gt_world *world, gt_entity entity, gt_tag tag);

/** Takes back gt_world_add() of exactly this tag, if there was one. It never takes away a grant. */
GT_API gt_status gt_world_remove(gt_world *world, gt_entity entity, gt_tag tag);

/** Adds every explicit tag of a container, as one change. */
GT_API gt_status gt_world_add_tags(gt_world *world, gt_entity entity, const gt_container *tags);

/** Removes every explicit tag of a container, as one change. */
GT_API gt_status gt_world_remove_tags(gt_world *world, gt_entity entity, const gt_container *tags);

/** Makes the entity's added tags exactly the container's explicit tags, as one change, and brings
 * it to life. Grants stay. */
GT_API gt_status gt_world_set_tags(gt_world *world, gt_entity entity, const gt_container *tags);

/** Removes every added tag. Grants stay, and so does the entity. */
GT_API gt_status gt_world_clear(gt_world *world, gt_entity entity);

/** Raises a tag's count. It fails if that count or an ancestor's would pass GT_MAX_COUNT. A count
 * of 0 does nothing. */
GT_API gt_status gt_world_grant(gt_world *world, gt_entity entity, gt_tag tag, uint32_t count);

/** Takes back grants of exactly this tag. More than were granted is GT_ERROR_REFUSED. */
GT_API gt_status gt_world_revoke(gt_world *world, gt_entity entity, gt_tag tag, uint32_t count);

/** Whether the entity lives. */
GT_API bool gt_world_is_alive(const gt_world *world, gt_entity entity);

/** Whether the entity holds this tag or one below it. */
GT_API bool gt_world_has(const gt_world *world, gt_entity entity, gt_tag tag);

/** Whether the entity holds this very tag. */
GT_API bool gt_world_has_exact(const gt_world *world, gt_entity entity, gt_tag tag);

/** Whether this very tag was added to the entity, as opposed to only granted. */
GT_API bool gt_world_has_added(const gt_world *world, gt_entity entity, gt_tag tag);

/** How many times the entity holds this tag and the tags below it. */
GT_API uint32_t gt_world_count(const gt_world *world, gt_entity entity, gt_tag tag);

/** How many times the entity holds this very tag. */
GT_API uint32_t gt_world_count_exact(const gt_world *world, gt_entity entity, gt_tag tag);

/** How many of those are by gt_world_grant(), and so can be revoked. Effects and servers keep their
 * own. */
GT_API uint32_t gt_world_count_granted(const gt_world *world, gt_entity entity, gt_tag tag);

/** Every tag that the entity holds, added or granted, in the order that it gained them.
 *
 * It is never NULL. The world owns it, and it is valid until the next call of a writer, even one
 * that fails: keep it with gt_container_copy(). It can be passed to any call, this world's writers
 * included.
 */
GT_API const gt_container *gt_world_tags(const gt_world *world, gt_entity entity);

/** Whether the entity lives and its tags satisfy the query. */
GT_API bool gt_world_matches(const gt_world *world, gt_entity entity, const gt_query *query);

/** Writes the living entities that match, in ascending order. `!A` selects those with no tags too.
 * A query from another registry selects nothing. */
GT_API size_t gt_world_select(const gt_world *world, const gt_query *query, gt_entity *out,
                              size_t capacity);

/** How many living entities match. It is faster than selecting them. */
GT_API size_t gt_world_select_count(const gt_world *world, const gt_query *query);

/** Whether the entity lives and gets through a filter, as in gt_container_passes(). */
GT_API bool gt_world_passes(const gt_world *world, gt_entity entity, const gt_container *filter);

/** Writes the living entities that get through a filter, in ascending order. */
GT_API size_t gt_world_select_passing(const gt_world *world, const gt_container *filter,
                                      gt_entity *out, size_t capacity);

/** Writes every living entity, in ascending order. */
GT_API size_t gt_world_entities(const gt_world *world, gt_entity *out, size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
