/* A running effect, and where a world keeps them.
 *
 * Each lies in a slot, and is linked to others by index. Hooks can remove any effect and despawn
 * any entity, so one that is removed keeps its slot, and its link to the next on its target, until
 * no callback is under way. Whoever runs a hook checks `is_stored` afterwards, and nothing more. */
#ifndef GTI_EFFECT_RUN_RUNNING_H
#define GTI_EFFECT_RUN_RUNNING_H

#include "base/slots.h"
#include "effect/run/inputs.h"
#include "world/fields.h"
#include "world/pace.h"

#include <gametags/game_event.h>

/* Replicas' ids start above this, which the world's own never reach, and stay below 2^63. */
#define GTI_REPLICA_IDS ((uint64_t)3 << 61)

/* A field that is named here is in snapshots, saves and the hash. */
#define GTI_RUNNING_FIELDS(X)                                                                      \
    X(gti_running_state, ID, id, 1, GTI_REPLICA_IDS) /* 0 until it is added */                     \
    X(gti_running_state, TIME, expires, 0, 0)                                                      \
    X(gti_running_state, TIME, next_tick, 0, 0)                                                    \
    X(gti_running_state, ENTITY, source, 0, 0)                                                     \
    X(gti_running_state, FLOAT, level, 0, 0)                                                       \
    X(gti_running_state, COUNT, stacks, 1, GT_MAX_STACKS)                                          \
    X(gti_running_state, COUNT, is_on, 0, 1)

typedef struct gti_running_state {
    GTI_RUNNING_FIELDS(GTI_DECLARE_FIELD)
    uint32_t inhibited_by; /* a bit for each component that keeps it off; saves go by their names */
} gti_running_state;

gti_fields gti_running_fields(void);

enum {
    GTI_REASON_SIZE = sizeof(((gt_application *)0)->reason),
    GTI_INLINE_DATA = 8
};

/* The lists that an effect may be in. Each is in order of id. */
typedef enum gti_chain_kind {
    GTI_ON_TARGET,
    GTI_ATTENTIVE, /* those of its target that follow, watch, block or give something */
    GTI_FOLLOWING, /* those that follow their source, when that is another entity */
    GTI_CHAIN_KINDS
} gti_chain_kind;

typedef struct gti_chain {
    uint32_t first;
    uint32_t last;
} gti_chain;

/* What an instant application has in place of a timer. */
typedef struct gti_moment {
    float amount;
    float elapsed;
    uint32_t fed_by; /* the effect that fed the first handler, or 0 if it runs as none */
} gti_moment;

/* An application, which becomes an active effect if it is stored. What a tick reads comes first. */
typedef struct gti_running {
    union {
        gti_timer timer;
        gti_moment moment;
    };
    const gti_effect_def *def;
    gti_running_state state;
    union {
        uint64_t words[GTI_INLINE_DATA / 8];
        void *block; /* from the pool, if it is larger */
    } data;
    gt_entity target;
    bool is_stored : 1;
    bool is_removed : 1;
    bool is_starting : 1; /* its components may still keep it off */
    bool has_expired : 1;
    bool is_replica : 1;
    bool source_is_unborn : 1; /* its index comes to life if the application goes ahead */
    bool is_unfit : 1;         /* it was loaded, and a magnitude could not be worked out */
    bool has_seen_others : 1;  /* a hook of its ran under other answers than those below */
    bool was_running : 1;      /* a replica that arrives, but began before the client looked */
    bool is_stalled : 1;       /* by a loop; see react.c */
    uint8_t not_added;         /* how many of its last components have yet to hear of it */
    uint16_t watch_answers;    /* a bit for each watch, as it was last seen */
    gti_inputs *inputs;        /* or NULL */
    uint32_t slot;             /* 0 for an instant application, which lies on the stack */
    uint32_t next_by_id;       /* or the next in whichever queue it waits in */
    uint32_t target_birth;
    uint32_t cause; /* of the hooks that it waits to run */
    struct {
        uint32_t previous;
        uint32_t next;
    } links[GTI_CHAIN_KINDS];
} gti_running;

typedef struct gti_under_way {
    gti_running application;
    struct gti_under_way *outer;
} gti_under_way;

/* An entity's part. */
typedef struct gti_effect_lists {
    gti_part part;
    gti_chain chains[GTI_FOLLOWING];
    uint32_t weight; /* of its effects; this and the next three leave out replicas */
    uint16_t count;
    uint16_t immunity_count;
    uint16_t watcher_count; /* of its tags */
    bool is_crowded : 1;    /* see crowd.h */
    bool has_hints : 1;     /* some timer points into its attributes */
} gti_effect_lists;

/* Cues that a restore begins, once it has queued all ends. */
typedef struct gti_late_cues {
    const gti_running *running;
    const gt_container *except; /* or NULL */
} gti_late_cues;

/* What the layer above does for this one. Neither runs a callback. */
typedef struct gti_effect_hooks {
    /* A game event has been queued for its subscribers. */
    void (*on_game_event)(gt_world *world, gt_tag channel, const gt_game_event *event);
    /* Appends a line for each count of a tag that it grants, and returns how many. */
    uint32_t (*explain_tag)(gti_text *text, const gt_world *world, gt_entity entity, gt_tag tag);
} gti_effect_hooks;

/* Who passes on what leaves no trace in the state. Neither runs a callback. */
typedef struct gti_effect_observer {
    /* An execution's cue, or an action's, with the application that sent it. */
    void (*on_cue)(gt_world *world, gt_tag channel, const gt_cue *cue, const gti_running *sender);
    void (*on_expiry)(gt_world *world, const gti_running *running);
} gti_effect_observer;

typedef struct gti_effects {
    gti_effect_hooks hooks;
    const gti_effect_observer *observer; /* or NULL */
    gti_slots slots;
    GTI_ARRAY(uint32_t) by_id; /* the first of each bucket; their number is a power of 2 */
    gti_map followers;         /* by a source's birth, its chain */
    gti_map tag_followers;     /* by birth, how many effects' formulas follow its tags */
    uint32_t last_placed[GTI_CHAIN_KINDS]; /* out of order, and still in its chain; or 0 */
    gti_slots crowd_nodes;
    gti_map crowds;
    /* Queues, through `next_by_id`. */
    gti_chain orphans;                    /* whose removed hooks have yet to run */
    gti_chain staged;                     /* by a restore */
    uint32_t unused;                      /* to be freed once no callback is under way */
    GTI_ARRAY(gt_active_effect) arrivals; /* replicas whose added hooks have yet to run */
    size_t next_arrival;
    GTI_ARRAY(gt_active_effect) stalled;
    size_t next_stalled;
    size_t stored_count;
    size_t staged_count;
    size_t staged_cues;
    size_t staged_nodes;
    GTI_ARRAY(gti_late_cues) late_cues;
    uint64_t replica_count;          /* how many there have been */
    struct gti_under_way *under_way; /* the innermost instant application, or NULL */
    const gti_running *executing;    /* whose modifiers are changing bases, or NULL */
    gti_change_list steps;           /* scratch */
} gti_effects;

static inline gti_effects *gti_effects_of(const gt_world *world) {
    return world->states[GTI_EFFECT_SUBSYSTEM];
}

/* The effect in a slot, or NULL for 0. */
static inline gti_running *gti_running_at(const gt_world *world, uint32_t slot) {
    return slot != 0 ? gti_slot_at(&gti_effects_of(world)->slots, slot) : NULL;
}

static inline gti_effect_lists *gti_effect_lists_of(const gt_world *world, gt_entity entity) {
    return gti_part_of(world, entity, GTI_EFFECT_SUBSYSTEM);
}

/* It may sort them, so only a call that writes to the world can walk that chain. */
gti_running *gti_first_follower(gt_world *world, gt_entity source);

static inline gti_running *gti_first_running(const gt_world *world, gt_entity entity,
                                             gti_chain_kind kind) {
    if (kind == GTI_FOLLOWING) {
        return gti_effects_of(world)->followers.count > 0
                   ? gti_first_follower((gt_world *)world, entity)
                   : NULL;
    }
    const gti_effect_lists *lists = gti_effect_lists_of(world, entity);
    return lists ? gti_running_at(world, lists->chains[kind].first) : NULL;
}

/* Runs the statement that follows for each effect in one of an entity's chains. After a hook, it
 * may come to some that were removed. */
#define GTI_FOR_RUNNING(world, running, entity, kind)                                              \
    for (gti_running * (running) = gti_first_running(world, entity, kind); (running) != NULL;      \
         (running) = gti_running_at(world, (running)->links[kind].next))

static inline char *gti_running_data(const gti_running *running) {
    return running->def->data_size <= GTI_INLINE_DATA ? (char *)running->data.words
                                                      : running->data.block;
}

/* They start with the magnitudes, by modifier and for one stack. */
static inline float *gti_slots_of(const gti_running *running) {
    return (void *)gti_running_data(running);
}

static inline gt_time gti_duration_of(const gti_running *running) {
    const gti_effect_def *def = running->def;
    return def->duration != GT_TIME_COMPUTED
               ? def->duration
               : gti_time_of_seconds(gti_slots_of(running)[def->time_slots[0]]);
}

static inline gt_time gti_period_of(const gti_running *running) {
    const gti_effect_def *def = running->def;
    return def->period != GT_TIME_COMPUTED
               ? def->period
               : gti_time_of_seconds(gti_slots_of(running)[def->time_slots[1]]);
}

static inline gti_moment gti_moment_of(const gti_running *running) {
    return running->slot == 0 ? running->moment : (gti_moment){0};
}

static inline bool gti_has_labels(const gti_running *running, const gt_query *query) {
    return gti_tags_match(query, running->def->asset_tags, gti_labels_in(running->inputs));
}

/* The tags that it grants while it is on. All zero is none. */
typedef struct gti_grants {
    const gt_container *tags;
    gti_tag_ids more;
} gti_grants;

#define GTI_NO_GRANTS ((gti_grants){NULL, {NULL, 0}})

static inline gti_grants gti_grants_of(const gti_running *running) {
    return (gti_grants){running->def->target_tags, gti_grants_in(running->inputs)};
}

/* Who applied it, or GT_ENTITY_NONE. */
static inline gt_entity gti_source_of(const gt_world *world, const gti_running *running) {
    bool is_own = running->is_stored && running->state.source.birth == running->target_birth;
    return running->source_is_unborn || is_own ? running->state.source.index
                                               : gti_resolve(world, running->state.source);
}

/* Whether its target was despawned, even if another entity has that index now. */
static inline bool gti_lost_target(const gt_world *world, const gti_running *running) {
    const gti_record *record = gti_record_of(world, running->target);
    return !record || (running->target_birth != 0 && running->target_birth != record->birth);
}

/* Whether it has a share of its own in a component: state, or being kept off. */
static inline bool gti_has_component_share(const gti_running *running, size_t component) {
    return running->state.inhibited_by >> component & 1 ||
           running->def->components[component].type->desc.state_size > 0;
}

float gti_magnitude_of_stacks(gti_op op, float one, uint32_t stacks);

static inline float gti_stacked(const gti_modifier *modifier, float one, uint32_t stacks) {
    return stacks == 1 || modifier->ignores_stacks
               ? one
               : gti_magnitude_of_stacks(modifier->op, one, stacks);
}

/* A modifier's magnitude at the effect's stacks. */
static inline float gti_stacked_magnitude(const gti_running *running, size_t modifier) {
    return gti_stacked(&running->def->modifiers[modifier], gti_slots_of(running)[modifier],
                       running->state.stacks);
}

/* Whether `when` leaves a lasting modifier out. */
static inline bool gti_is_left_out(const gti_running *running, const gti_modifier *modifier) {
    return modifier->when_slot != 0 && gti_slots_of(running)[modifier->when_slot] == 0;
}

/* How far a magnitude is from doing nothing. */
static inline float gti_strength_of(gti_op op, float magnitude) {
    float distance = magnitude - GTI_NO_SUMS.of[op];
    return distance < 0 ? -distance : distance;
}

/* Whether its modifiers count in current values. */
static inline bool gti_is_modifying(const gti_running *running) {
    return running->def->is_lasting && running->state.is_on && !running->is_replica;
}

/* Memory. */

/* Copying this is quicker than what compilers make of an initialiser. */
extern const gti_running gti_blank_running;

/* Sets one up with zero data, or returns false. It is in no list. */
static inline bool gti_running_init(gt_world *world, gti_running *running,
                                    const gti_effect_def *def, gt_entity target) {
    *running = gti_blank_running;
    running->def = def;
    running->target = target;
    if (def->data_size <= GTI_INLINE_DATA) {
        return true;
    }
    running->data.block = gti_pool_take(&world->pool, def->data_size);
    return running->data.block && memset(running->data.block, 0, def->data_size);
}

/* The same in a slot of its own, or NULL. */
gti_running *gti_running_make(gt_world *world, const gti_effect_def *def, gt_entity target);

/* Frees one that is in no list, and that no hook can still be using. */
static inline void gti_running_free(gt_world *world, gti_running *running) {
    if (running->def->data_size > GTI_INLINE_DATA) {
        gti_pool_give(&world->pool, running->data.block, running->def->data_size);
    }
    gti_inputs_release(world, running->inputs);
    if (running->slot != 0) {
        gti_slots_give(&gti_effects_of(world)->slots, running->slot);
    }
}

/* Frees one that is in no list, once no callback is under way. */
void gti_running_discard(gt_world *world, gti_running *running);
void gti_free_discarded(gt_world *world);

void gti_queue_push(const gt_world *world, gti_chain *queue, gti_running *running);
gti_running *gti_queue_pop(const gt_world *world, gti_chain *queue);

/* Storing. None of these touches tags or attributes, or runs a hook. */

/* Makes sure that the world can store `count` more. */
bool gti_store_reserve(gt_world *world, size_t count);

/* The same for the lists of what follows, with this many of one effect. */
bool gti_store_reserve_followers(gt_world *world, const gti_effect_def *def, size_t count);

/* The same for one on a living entity, with entries for all that it modifies. */
bool gti_store_reserve_on(gt_world *world, gt_entity entity, const gti_effect_def *def);

void gti_store(gt_world *world, gti_running *running);
void gti_unstore(gt_world *world, gti_running *running);

/* Takes a stored one out of all that depends on its definition or its source, so that those can
 * change, and puts it back. */
void gti_detach(gt_world *world, gti_running *running);
void gti_attach(gt_world *world, gti_running *running);

/* Puts a stored one in the schedule for its times. */
static inline void gti_schedule(gt_world *world, gti_running *running) {
    const gti_running_state *state = &running->state;
    bool ticks = state->next_tick <= state->expires;
    gti_timer_set(world, &running->timer, running->target,
                  ticks ? state->next_tick : state->expires,
                  ticks ? gti_period_of(running) : gti_duration_of(running));
}

/* Tells the world whether any effect has to react to a living entity's tags. */
void gti_mark_watched(gt_world *world, gt_entity entity);

/* A stored one, or NULL. */
gti_running *gti_running_find(const gt_world *world, gt_active_effect active);

/* The first stack that an application would go onto, or NULL. */
gti_running *gti_find_stack(const gt_world *world, const gti_running *application);

/* Whether a lasting modifier that counts is beaten by another of its group. */
bool gti_is_outdone(const gt_world *world, const gti_running *running, size_t modifier);

/* The attributes' hook. */
void gti_sum_modifiers(const gt_world *world, gt_entity entity, uint32_t attribute, gti_sums *sums);

/* The attributes' hook for replicas, whose magnitudes are unset unless their entity is owned. */
void gti_sum_replicas(const gt_world *world, gt_entity entity, uint32_t attribute, gti_sums *sums);

/* Notes that a stored one changed, and marks what it modifies for gti_attributes_settle. */
void gti_running_touch(gt_world *world, gti_running *running);

/* The same, and settles. */
void gti_running_settle(gt_world *world, gti_running *running);

/* The same as touching when only one modifier's magnitude did. */
void gti_running_touch_modifier(gt_world *world, gti_running *running, size_t modifier);

#endif
