/* A running effect, and where a world keeps them.
 *
 * Each lies in a slot, and is linked to others by index. Hooks can remove any effect and despawn
 * any entity, so one that is removed keeps its slot, and its link to the next on its target, until
 * no callback is under way. Whoever runs a hook checks `is_stored` afterwards, and nothing more. */
#ifndef GTI_EFFECT_RUN_RUNNING_H
#define GTI_EFFECT_RUN_RUNNING_H

#include "base/slots.h"
#include "effect/define/effect.h"
#include "world/fields.h"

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
    GTI_MAX_CALLER_VALUES = 255,
    GTI_INLINE_DATA = 8
};

/* What an application was given. It never changes, so what it sets off shares it. */
typedef struct gti_inputs {
    uint32_t users; /* 0 in an image */
    uint32_t value_count;
    gt_caller_value values[];
} gti_inputs;

static inline size_t gti_inputs_size(const gti_inputs *inputs) {
    return inputs ? sizeof *inputs + inputs->value_count * sizeof(gt_caller_value) : 0;
}

/* The lists that an effect may be in. Each is in order of id. */
typedef enum gti_chain_kind {
    GTI_ON_TARGET,
    GTI_ATTENTIVE, /* those of its target that follow, watch or block something */
    GTI_FOLLOWING, /* those that follow their source, when that is another entity */
    GTI_CHAIN_KINDS
} gti_chain_kind;

typedef struct gti_chain {
    uint32_t first;
    uint32_t last;
} gti_chain;

/* An application, which becomes an active effect if it is stored. What a tick reads comes first. */
typedef struct gti_running {
    gti_timer timer;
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
    uint8_t not_added;         /* how many of its last components have yet to hear of it */
    uint16_t watch_answers;    /* a bit for each watched query, as it was last seen */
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

/* An entity's part. */
typedef struct gti_effect_lists {
    gti_part part;
    gti_chain chains[GTI_FOLLOWING];
    uint32_t modifier_count; /* of its lasting effects */
    uint16_t count;          /* this and the next two leave out replicas */
    uint16_t immunity_count;
    uint16_t watcher_count;
    bool is_crowded; /* see crowd.h */
    bool has_hints;  /* some timer points into its attributes */
} gti_effect_lists;

typedef struct gti_effects {
    gti_slots slots;
    GTI_ARRAY(uint32_t) by_id; /* the first of each bucket; their number is a power of 2 */
    gti_map followers;         /* by a source's birth, its chain */
    gti_slots crowd_nodes;
    gti_map crowds;
    /* Queues, through `next_by_id`. */
    gti_chain orphans;                    /* whose removed hooks have yet to run */
    gti_chain staged;                     /* by a restore */
    uint32_t unused;                      /* to be freed once no callback is under way */
    GTI_ARRAY(gt_active_effect) arrivals; /* replicas whose added hooks have yet to run */
    size_t next_arrival;
    size_t stored_count;
    size_t staged_count;
    size_t staged_cues;
    size_t staged_nodes;
    uint64_t replica_count;       /* how many there have been */
    const gti_running *executing; /* whose modifiers are changing bases, or NULL */
    gti_change_list steps;        /* scratch */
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

static inline gti_running *gti_first_running(const gt_world *world, gt_entity entity,
                                             gti_chain_kind kind) {
    if (kind == GTI_FOLLOWING) {
        const gti_map *followers = &gti_effects_of(world)->followers;
        return followers->count > 0
                   ? gti_running_at(world, (uint32_t)gti_map_get(
                                               followers, gti_reference_to(world, entity).birth))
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

/* By modifier, for one stack. */
static inline float *gti_magnitudes_of(const gti_running *running) {
    return (void *)gti_running_data(running);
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

/* A modifier's magnitude at the effect's stacks. */
static inline float gti_stacked_magnitude(const gti_running *running, size_t modifier) {
    float one = gti_magnitudes_of(running)[modifier];
    return running->state.stacks == 1
               ? one
               : gti_magnitude_of_stacks(running->def->modifiers[modifier].op, one,
                                         running->state.stacks);
}

/* Whether its modifiers count in current values. */
static inline bool gti_is_modifying(const gti_running *running) {
    return running->def->is_lasting && running->state.is_on && !running->is_replica;
}

/* Memory. */

/* Sets one up with zero data, or returns false. It is in no list. */
static inline bool gti_running_init(gt_world *world, gti_running *running,
                                    const gti_effect_def *def, gt_entity target) {
    *running =
        (gti_running){.timer.subsystem = GTI_EFFECT_SUBSYSTEM,
                      .def = def,
                      .state = {.expires = GT_TIME_NEVER, .next_tick = GT_TIME_NEVER, .stacks = 1},
                      .target = target};
    if (def->data_size <= GTI_INLINE_DATA) {
        return true;
    }
    running->data.block = gti_pool_take(&world->pool, def->data_size);
    return running->data.block && memset(running->data.block, 0, def->data_size);
}

/* The same in a slot of its own, or NULL. */
gti_running *gti_running_make(gt_world *world, const gti_effect_def *def, gt_entity target);

static inline gti_inputs *gti_inputs_share(gti_inputs *inputs) {
    if (inputs) {
        inputs->users++;
    }
    return inputs;
}

/* A copy with one user, or NULL. */
gti_inputs *gti_inputs_copy(gt_world *world, const gti_inputs *inputs);

static inline void gti_inputs_release(gt_world *world, gti_inputs *inputs) {
    if (inputs && --inputs->users == 0) {
        gti_pool_give(&world->pool, inputs, gti_inputs_size(inputs));
    }
}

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
    gti_timer_set(world, &running->timer, ticks ? state->next_tick : state->expires,
                  ticks ? running->def->period : running->def->duration);
}

/* The answers of its watched queries as they are now. */
uint16_t gti_watch_answers(const gt_world *world, const gti_running *running);

/* A stored one, or NULL. */
gti_running *gti_running_find(const gt_world *world, gt_active_effect active);

/* The first stack that an application would go onto, or NULL. */
gti_running *gti_find_stack(const gt_world *world, const gti_running *application);

/* The attributes' hook. */
void gti_sum_modifiers(const gt_world *world, gt_entity entity, uint32_t attribute, gti_sums *sums);

/* Notes that a stored one changed, and marks what it modifies for gti_attributes_settle. */
void gti_running_touch(gt_world *world, gti_running *running);

/* The same, and settles. */
void gti_running_settle(gt_world *world, gti_running *running);

/* The same as touching when only one modifier's magnitude did. */
void gti_running_touch_modifier(gt_world *world, gti_running *running, size_t modifier);

#endif
