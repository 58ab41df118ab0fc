/** @file
 * Keeping a client's world in step with the server's, over a transport that may lose, repeat and
 * reorder packets.
 *
 * The server has a sender for each client, and the client has a receiver. Deltas go one way and
 * acknowledgements the other. A delta holds what the client may see and has not yet acknowledged,
 * so a new sender brings a late joiner up to date. Between worlds that have effects, that includes
 * attributes, effects and cues, and for its own entities their abilities. The client's calls on
 * those abilities are *inputs*: they are predicted at once, and travel with the acknowledgements.
 *
 * Every call counts as a writer of its world, and allocates only while it grows. Destroy senders
 * and receivers before their world and their link. A new connection needs a new link too.
 */
#ifndef GAMETAGS_REPLICATION_H
#define GAMETAGS_REPLICATION_H

#include "ability.h"
#include "net.h"
#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

#define GT_MAX_INPUTS 256U       /**< The most inputs that a client has unconfirmed. */
#define GT_MAX_INPUT_TARGETS 64U /**< The most targets of an input. */

/** What one client has been told of a world. */
typedef struct gt_net_sender gt_net_sender;

/** An activation that a client asks for. It is valid during the call. The client owns the entity
 * and sees the targets; the rest is only its word. */
typedef struct gt_net_input {
    gt_entity entity;         /**< Whose ability it is. */
    gt_ability ability;       /**< One that a client may ask for. */
    const gt_entity *targets; /**< Those that live. */
    size_t target_count;      /**< How many there are. */
    gt_payload context;       /**< All zero if it has none. */
} gt_net_input;

/** Options for gt_net_sender_create(). Its functions must not write to the world. */
typedef struct gt_net_sender_desc {
    size_t size; /**< Set by GT_DESC(). */
    /** Optional, and copied. Unless it is empty, only tags that match one of these are sent, and no
     * effect that grants another. */
    const gt_container *tags;
    /** Optional. To this client, an entity for which it returns false does not live. It is asked
     * when the entity changes and after gt_net_sender_refresh(). */
    bool (*is_relevant)(gt_entity entity, void *user);
    void *user;             /**< Passed to its functions. */
    gt_release_fn *release; /**< Optional. Called with `user` when the sender is destroyed. */
    /** Optional. An entity's share of the room when there is too little: one with 4 goes first, and
     * four times as often as one with 1. It counts as at least 0.001. */
    float (*priority)(gt_entity entity, void *user);
    /** Optional. Returning false vetoes an activation just before it runs, as for range. */
    bool (*allows)(const gt_net_input *input, void *user);
} gt_net_sender_desc;

/** Makes a sender for a client that knows nothing yet. `desc` may be NULL. */
GT_API gt_net_sender *gt_net_sender_create(gt_world *world, gt_net_link *link,
                                           const gt_net_sender_desc *desc, gt_error *error);

/** Frees a sender, and drops the inputs that it holds. */
GT_API void gt_net_sender_destroy(gt_net_sender *sender);

/** Says whether the client owns an entity, which has to live. An owner sees its abilities and what
 * has `"replicate": "owner"`, and may give it inputs. That ends when the entity is despawned. */
GT_API gt_status gt_net_sender_set_owned(gt_net_sender *sender, gt_entity entity, bool is_owned,
                                         gt_error *error);

/** Writes a delta with as much as fits of what is unacknowledged: the client's own entities first,
 * and then the others in turn. One that is too large for the buffer goes over several deltas. It is
 * GT_ERROR_NO_ROOM only if the buffer has room for nothing; 64 bytes always do. */
GT_API gt_status gt_net_sender_write(gt_net_sender *sender, gt_bit_writer *writer, gt_error *error);

/** Reads what gt_net_receiver_write_ack() wrote, and ignores that of an earlier connection. It runs
 * the inputs whose time has come, with the usual events, and gt_world_advance() runs the rest. */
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
    /** Optional. Gives the local entity for one of the server's, when it first appears on a
     * connection. It may be asked again if that delta then fails. It must give each its own, and
     * must not write to the world. By default the indices are the same. */
    gt_entity (*map_entity)(gt_entity remote, void *user);
    void *user;             /**< Passed to `map_entity`. */
    gt_release_fn *release; /**< Optional. Called with `user` when the receiver is destroyed. */
    /** The most entities that the server may make this world hold, which bounds its memory. A delta
     * that would pass it is GT_ERROR_LIMIT. By default there is no limit. */
    size_t max_entities;
} gt_net_receiver_desc;

/** Makes a receiver. It follows the newest sender that it hears from, takes over what an earlier
 * receiver or sender left in the world, and despawns what the server no longer has. From now on
 * gt_world_spawn() hands out indices from the top of the range. `desc` may be NULL. */
GT_API gt_net_receiver *gt_net_receiver_create(gt_world *world, gt_net_link *link,
                                               const gt_net_receiver_desc *desc, gt_error *error);

/** Frees a receiver. What it put in the world stays, unless gt_net_receiver_withdraw() came first.
 */
GT_API void gt_net_receiver_destroy(gt_net_receiver *receiver);

/** Applies a delta as one change, with the usual events. One that is older than the last, or from
 * an earlier connection, is read and ignored, and a bad one changes nothing. If an entity cannot be
 * shown, as for lack of memory, the call gives that error with the delta read, and later calls try
 * again.
 *
 * The server's counts are kept apart from local adds and grants, and add up with them. An entity
 * that the server despawns is despawned here, and one that is despawned only here comes back when
 * the server next changes it.
 */
GT_API gt_status gt_net_receiver_read(gt_net_receiver *receiver, gt_bit_reader *reader,
                                      gt_error *error);

/** Acknowledges the latest deltas and the link's tokens, with as many unconfirmed inputs as fit.
 * Send one every frame, after the frame's inputs, and at least for every 64 deltas. */
GT_API gt_status gt_net_receiver_write_ack(gt_net_receiver *receiver, gt_bit_writer *writer,
                                           gt_error *error);

/** Takes the server's counts, attributes, effects and abilities out of the world, with events, as
 * on losing the connection. Entities and what is local stay. The receiver is then as new, and needs
 * a new sender. If memory runs out, a second call takes out the rest. */
GT_API gt_status gt_net_receiver_withdraw(gt_net_receiver *receiver, gt_error *error);

/** Whether the server has said that this client owns a local entity. */
GT_API bool gt_net_receiver_owns(const gt_net_receiver *receiver, gt_entity entity);

/** The local entity for one of the server's, or GT_ENTITY_NONE. */
GT_API gt_entity gt_net_receiver_local(const gt_net_receiver *receiver, gt_entity remote);

/** The server's entity for a local one, or GT_ENTITY_NONE. */
GT_API gt_entity gt_net_receiver_remote(const gt_net_receiver *receiver, gt_entity local);

/** How many inputs the server has yet to confirm. */
GT_API size_t gt_net_receiver_unconfirmed(const gt_net_receiver *receiver);

#ifdef __cplusplus
}
#endif

#endif
