/** @file
 * Keeping a client's world in step with the server's, over a transport that may lose, repeat and
 * reorder packets.
 *
 * The server has a sender for each client, and the client has a receiver. Deltas go one way and
 * acknowledgements the other. A delta holds every count that the client has not yet acknowledged,
 * so a new sender brings a late joiner up to date. Between worlds that have effects, it holds
 * attributes and active effects too; see gt_effect_info.
 *
 * Every call counts as a writer of its world, and allocates only while it grows. Destroy senders
 * and receivers before their world and their link. A new connection needs a new link too.
 */
#ifndef GAMETAGS_REPLICATION_H
#define GAMETAGS_REPLICATION_H

#include "net.h"
#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/** What one client has been told of a world. */
typedef struct gt_net_sender gt_net_sender;

/** Options for gt_net_sender_create(). */
typedef struct gt_net_sender_desc {
    size_t size; /**< Set by GT_DESC(). */
    /** Optional, and copied. Unless it is empty, only tags that match one of these are sent. */
    const gt_container *tags;
    /** Optional. To this client, an entity for which it returns false does not live. It is asked
     * when the entity changes and after gt_net_sender_refresh(), and must not write to the world.
     */
    bool (*is_relevant)(gt_entity entity, void *user);
    void *user;             /**< Passed to `is_relevant`. */
    gt_release_fn *release; /**< Optional. Called with `user` when the sender is destroyed. */
} gt_net_sender_desc;

/** Makes a sender for a client that knows nothing yet. `desc` may be NULL. */
GT_API gt_net_sender *gt_net_sender_create(gt_world *world, gt_net_link *link,
                                           const gt_net_sender_desc *desc, gt_error *error);

/** Frees a sender. */
GT_API void gt_net_sender_destroy(gt_net_sender *sender);

/** Writes a delta with as many unacknowledged entities as fit, taking them in turn. An entity's
 * changes are never split, so if not even one fits, that is GT_ERROR_NO_ROOM. That, and a tag that
 * the link cannot write, fail every delta until they are mended. */
GT_API gt_status gt_net_sender_write(gt_net_sender *sender, gt_bit_writer *writer, gt_error *error);

/** Reads what gt_net_receiver_write_ack() wrote. */
GT_API gt_status gt_net_sender_read_ack(gt_net_sender *sender, gt_bit_reader *reader,
                                        gt_error *error);

/** Whether the client has acknowledged everything, so that there is no need to write. */
GT_API bool gt_net_sender_is_idle(const gt_net_sender *sender);

/** Looks at an entity again at the next write, because its relevance may have changed. It takes
 * GT_ENTITY_ANY too. */
GT_API void gt_net_sender_refresh(gt_net_sender *sender, gt_entity entity);

/** What one server has told a world. */
typedef struct gt_net_receiver gt_net_receiver;

/** Options for gt_net_receiver_create(). */
typedef struct gt_net_receiver_desc {
    size_t size; /**< Set by GT_DESC(). */
    /** Optional. Gives the local entity for one of the server's, when it first appears. It may be
     * asked again if that delta then fails. It must give each its own, and must not write to the
     * world. By default the indices are the same. */
    gt_entity (*map_entity)(gt_entity remote, void *user);
    void *user;             /**< Passed to `map_entity`. */
    gt_release_fn *release; /**< Optional. Called with `user` when the receiver is destroyed. */
    /** The most entities that the server may make this world hold, which bounds its memory. A delta
     * that would pass it is GT_ERROR_LIMIT. By default there is no limit. */
    size_t max_entities;
} gt_net_receiver_desc;

/** Makes a receiver, which goes with one new sender. `desc` may be NULL. */
GT_API gt_net_receiver *gt_net_receiver_create(gt_world *world, gt_net_link *link,
                                               const gt_net_receiver_desc *desc, gt_error *error);

/** Frees a receiver. What it put in the world stays, unless gt_net_receiver_withdraw() came first.
 */
GT_API void gt_net_receiver_destroy(gt_net_receiver *receiver);

/** Applies a delta as one change, with the usual events. One that is older than the last is read
 * and ignored.
 *
 * The server's counts are kept apart from local adds and grants, and add up with them. An entity
 * that the server despawns is despawned here, and one that is despawned only here comes back when
 * the server next changes it.
 */
GT_API gt_status gt_net_receiver_read(gt_net_receiver *receiver, gt_bit_reader *reader,
                                      gt_error *error);

/** Acknowledges the latest deltas, and the link's tokens. Send one about every frame, and at least
 * for every 64 deltas. */
GT_API gt_status gt_net_receiver_write_ack(gt_net_receiver *receiver, gt_bit_writer *writer,
                                           gt_error *error);

/** Takes the server's counts, attributes and effects out of the world, with events, as on losing
 * the connection. Entities and what is local stay. The receiver is then as new. */
GT_API gt_status gt_net_receiver_withdraw(gt_net_receiver *receiver, gt_error *error);

#ifdef __cplusplus
}
#endif

#endif
