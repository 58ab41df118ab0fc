/* The effects of one world.
 *
 * Hooks can remove any instance and despawn any entity. So whoever runs a hook pins the instance
 * first, which keeps its memory, and afterwards checks `is_removed` before touching its actor. */
#ifndef GTI_EFFECT_STATE_H
#define GTI_EFFECT_STATE_H

#include "base/text.h"
#include "effect/library.h"
#include "world/world.h"

enum {
    GTI_REASON_SIZE = sizeof(((gt_application *)0)->reason),
    GTI_MAX_CALLER_VALUES = 255
};

typedef struct gti_instance gti_instance;

/* The lists that an instance is in. */
typedef enum gti_chain {
    GTI_IN_LANE,  /* in order of what is due; see schedule.c */
    GTI_IN_WORLD, /* this and the next are in order of id */
    GTI_ON_TARGET,
    GTI_FROM_SOURCE, /* those that follow an attribute come first */
    GTI_CHAIN_COUNT
} gti_chain;

typedef struct gti_instances {
    gti_instance *first;
    gti_instance *last;
} gti_instances;

typedef struct gti_attribute_value {
    float base;
    float current;
    float told_base; /* as of the last event */
    bool is_dirty;
} gti_attribute_value;

/* A living entity that effects have touched. A tick reads only its first 16 bytes. */
typedef struct gti_actor {
    gt_entity entity;
    uint32_t modifier_count;               /* of its effects that can change current values */
    GTI_ARRAY(gti_attribute_value) values; /* by id - 1; from the pool */
    struct gti_actor *next_dirty;
    uint32_t effect_count;
    bool is_dirty;
    uint32_t immunity_count; /* of its effects that can refuse others */
    gti_instances effects;
    gti_instances sourced; /* on others */
} gti_actor;

/* An application, which becomes an active effect if it is added. What a tick reads comes first, in
 * two cache lines. */
struct gti_instance {
    const gti_effect_def *def;
    gt_world *world;
    gti_actor *actor; /* the target's, while it is stored */
    uint64_t id;      /* 0 until it is added */
    gt_time expires;
    gt_time next_tick;
    uint32_t stacks;
    uint8_t lane; /* plus 1, or 0 */
    bool is_on;
    const void *ahead; /* where an instance further down its lane was; only for prefetching */
    float *magnitudes; /* by modifier, for one stack; this and the next three share one block */
    gt_caller_value *values;
    char *state;
    gt_listener *watchers;
    struct {
        gti_instance *previous;
        gti_instance *next;
    } links[GTI_CHAIN_COUNT];
    uint32_t schedule_place; /* plus 1, or 0 */
    uint32_t pins;
    bool is_starting; /* its components may still say off */
    bool is_removed;
    bool has_expired;
    bool is_replica;
    bool is_orphan; /* it went with its target */
    uint8_t value_count;
    uint8_t not_added;    /* how many of its last components have yet to hear that it was added */
    uint8_t orphan_depth; /* of applications, when its removed hooks run */
    uint32_t birth;       /* of its target, for when it is not stored; 0 before it is applied */
    uint32_t off;         /* a bit for each component that says so */
    gt_entity target;
    gt_entity source;
    float level;
    const gt_container *granted; /* what the target holds because of it, or NULL */
};

typedef struct gti_due {
    gt_time time;
    uint64_t id;
    gti_instance *instance;
} gti_due;

enum {
    GTI_LANE_COUNT = 16
};

typedef struct gti_lane {
    gt_time delay;
    gti_instances queue;
    gti_instance *trail; /* the next to get its `ahead`, or NULL */
    size_t lag;          /* how far that is from the back */
} gti_lane;

/* All that a snapshot holds, and what indexes it. Memory comes from the world's pool. */
typedef struct gti_effect_state {
    gti_sparse actors;
    gti_instances instances;
    gti_map by_id;
    GTI_ARRAY(gti_due) schedule; /* it has room for every instance */
    gti_lane lanes[GTI_LANE_COUNT];
    size_t lane_count; /* that were ever used */
    size_t follower_count;
    gt_time now;
    uint64_t last_id;
    uint64_t random;
} gti_effect_state;

typedef struct gti_notice {
    gt_effect_event event;
    size_t reason; /* where it starts in `reasons`, plus 1, or 0 */
} gti_notice;

/* What servers have said; see mirror.h. Memory comes from the world's pool. */
typedef struct gti_mirrors {
    gti_map by_entity;
    gti_map by_id;          /* the replicas */
    uint64_t made;          /* how many of those there have been */
    gti_instances arrivals; /* whose added hooks have yet to run */
    gti_map attribute_ids;  /* this and the next are by the hash of the name */
    gti_map effect_ids;
    GTI_ARRAY(struct gti_mirror *) staged;
} gti_mirrors;

typedef struct gti_effects {
    gt_effect_library *library;
    gti_effect_state state;
    gti_mirrors mirrors;
    uint64_t clock_jumps; /* by restores and loads, after which clients count down wrongly */
    gti_actor *first_dirty;
    gti_actor *last_dirty;
    gti_instances orphans; /* lost with their entity; their removed hooks have yet to run */
    GTI_ARRAY(gti_notice) notices;
    gti_text reasons;
    const gti_instance *executing; /* whose modifiers are changing base values, or NULL */
    gti_change_list steps;         /* scratch */
    unsigned depth;                /* of applications under way */
    bool is_outdated;              /* its running effects have yet to take on new definitions */
} gti_effects;

static inline gti_effects *gti_effects_of(const gt_world *world) {
    return world->effects;
}

/* Fails unless effects are enabled. */
gt_status gti_check_effects(gt_world *world);

/* In such a world, fails unless its library has this effect. */
static inline gt_status gti_check_effect(gt_world *world, gt_effect effect) {
    return gti_def_or_null(gti_effects_of(world)->library, GTI_EFFECTS, effect.id)
               ? GT_OK
               : gti_fail(&world->error, GT_ERROR_ARGUMENT,
                          "the effect is none, or not from this world's library");
}

/* Actors. */

static inline gti_actor *gti_actor_of(const gt_world *world, gt_entity entity) {
    return world->effects ? gti_sparse_get(&gti_effects_of(world)->state.actors, entity) : NULL;
}

/* In a world with effects, the first actor whose entity is at least this one, or NULL. */
static inline gti_actor *gti_actor_from(const gt_world *world, gt_entity entity) {
    const gti_sparse *actors = &gti_effects_of(world)->state.actors;
    return gti_sparse_get(actors, gti_sparse_next(actors, entity));
}

/* Finds the actor in a state, or makes it with default values. NULL when memory is exhausted. */
gti_actor *gti_actor_make(gt_world *world, gti_effect_state *state, gt_entity entity);

/* Gives it the attributes that it lacks, for which it has room. */
void gti_actor_add_defaults(const gt_effect_library *library, gti_actor *actor);

/* Frees one that is in no list of instances. */
void gti_actor_free(gt_world *world, gti_effect_state *state, gti_actor *actor);

/* Frees every actor and instance, with no hooks, events or changes to tags. */
void gti_effect_state_free(gt_world *world, gti_effect_state *state);

/* Attributes. */

/* Marks an attribute, or all that an instance modifies, for gti_attributes_settle. */
void gti_attribute_touch(gt_world *world, gti_actor *actor, uint32_t attribute);
void gti_instance_touch(gti_instance *instance);

/* Works out what was marked, and what follows from that, with events. It runs no hooks. */
void gti_attributes_settle(gt_world *world);

/* Writes a base value within its clamps, and settles. */
void gti_attribute_set_base(gt_world *world, gti_actor *actor, uint32_t attribute, float value);

/* The value here, whatever a server says. */
float gti_attribute_current(const gt_world *world, gt_entity entity, uint32_t attribute);

/* The parts of a current value. */
typedef struct gti_sums {
    float add;
    float multiply;
    float divide;
    float compound;
    float add_final;
    const gti_instance *overrider;
    float unclamped;
} gti_sums;

gti_sums gti_attribute_sums(const gti_actor *actor, uint32_t attribute);

/* Whether its modifiers change current values, when it is on. */
static inline bool gti_instance_modifies(const gti_instance *instance) {
    return instance->def->period == 0 && instance->def->duration != 0;
}

float gti_magnitude_of_stacks(gti_op op, float one, uint32_t stacks);

/* A modifier's magnitude at the instance's stacks. */
static inline float gti_stacked_magnitude(const gti_instance *instance, size_t modifier) {
    float one = instance->magnitudes[modifier];
    return instance->stacks == 1 ? one
                                 : gti_magnitude_of_stacks(instance->def->modifiers[modifier].op,
                                                           one, instance->stacks);
}

/* Whether a divisor is about 0, and so counts as 1. The margin is wide enough for the rounding in a
 * sum that should cancel, such as ten divisors of 0.9. */
static inline bool gti_is_about_zero(float value) {
    return value > -1e-5F && value < 1e-5F;
}

/* Works out again each modifier that follows this attribute, and marks what it modifies. */
void gti_update_followers(const gti_actor *actor, uint32_t attribute);

/* Fails if adding this instance would make an attribute follow itself. */
gt_status gti_check_follow_cycle(const gti_instance *instance, gt_error *error);

gt_status gti_magnitude_of(const gti_instance *instance, const gt_magnitude *magnitude,
                           float *value, gt_error *error);

/* Instances. */

/* A pinned instance that is in no list, with zero magnitudes and state, or NULL. */
gti_instance *gti_instance_make(gt_world *world, const gti_effect_def *def,
                                const gt_caller_value *values, size_t value_count);

/* Gives up a pin. An instance that is not stored goes with its last one. */
void gti_instance_unpin(gti_instance *instance);

/* Swaps two instances' definitions, and the blocks that go with them. */
void gti_instance_swap_blocks(gti_instance *a, gti_instance *b);

/* Starts the watchers of its definition, for `owner`. They stop when it is unstored or freed. */
bool gti_instance_watch(gti_instance *holder, gti_instance *owner);

/* Makes sure that a state can store one more instance. */
bool gti_state_reserve(gt_world *world, gti_effect_state *state);

/* Stores an instance whose id is above all others, on actors that exist, or takes it out. Neither
 * touches tags or attributes. */
void gti_instance_store(gti_effect_state *state, gti_instance *instance);
void gti_instance_unstore(gti_effect_state *state, gti_instance *instance);

/* Enters it in what depends on its definition and source, or takes it out of that. */
void gti_instance_link_source(gti_effect_state *state, gti_instance *instance);
void gti_instance_unlink_source(gti_effect_state *state, gti_instance *instance);

void gti_chain_append(gti_instances *list, gti_chain chain, gti_instance *instance);
void gti_chain_remove(gti_instances *list, gti_chain chain, gti_instance *instance);

/* The instance after a pinned one, which may have been removed, in the world or on its target. */
gti_instance *gti_instance_after(const gti_instance *instance, gti_chain chain);

/* Visits the world's instances up to this id, in order, each pinned. `visit` may remove any. */
void gti_visit_instances(gt_world *world, uint64_t last_id, void (*visit)(gti_instance *));

/* Whether its target was despawned, even if another entity has that index now. */
bool gti_instance_lost_target(const gti_instance *instance);

gti_instance *gti_instance_find(const gt_world *world, gt_active_effect active);

/* Life. All of these run hooks, inside gti_world_enter and gti_world_leave. */

/* Applies effects like an application under way. A failure waits for the outermost call. */
void gti_apply_inherited(const gti_instance *like, const gt_effect_list *list);

/* Changes base values. */
void gti_instance_execute(gti_instance *instance);

/* Switches it on or off as its components say. */
void gti_instance_update(gti_instance *instance);

/* Makes sure that taking these tags away again, which may be NULL, will need no memory. */
bool gti_reserve_grant(gt_world *world, const gt_container *tags);

/* Makes the target hold these tags, or none, because of it. */
bool gti_instance_grant(gti_instance *instance, const gt_container *tags);

/* Checks that granting its tags would succeed, and brings nobody to life. */
gt_status gti_instance_try_grant(gti_instance *instance);

void gti_instance_remove(gti_instance *instance, bool has_expired, const char *reason);

/* Removes those on an entity that fit a pattern, other than `except`. */
void gti_remove_matching(gt_world *world, gt_entity entity, const gt_effect_match *match,
                         const gti_instance *except, const char *reason);

bool gti_effect_matches(const gti_effect_def *def, const gt_effect_match *match);

/* Time. */

/* Puts it in the schedule for its times, or moves it or takes it out. */
void gti_schedule(gti_effect_state *state, gti_instance *instance);
void gti_unschedule(gti_effect_state *state, gti_instance *instance);

/* `delay` from a time, which may be GT_TIME_NEVER. */
static inline gt_time gti_time_after(gt_time time, gt_time delay) {
    return delay == GT_TIME_NEVER || time > 2 * GT_MAX_TIME ? GT_TIME_NEVER : time + delay;
}

/* When its period, started now, would end. */
static inline gt_time gti_first_tick(const gti_instance *instance, gt_time now) {
    return instance->def->period > 0 ? now + instance->def->period : GT_TIME_NEVER;
}

/* Hooks. */

typedef struct gti_call {
    gt_hook hook; /* first, so that the calls that take a hook find the rest */
    gti_instance *instance;
    const gti_instance *application; /* differs from the instance when it goes onto a stack */
    uint32_t component;
    bool is_check; /* in can_apply, where a failure fails the application */
    gt_status failure;
    char reason[GTI_REASON_SIZE];
} gti_call;

/* Gets ready to call one of an instance's components, and returns its hooks. */
const gt_component_desc *gti_call_open(gti_call *call, const gti_instance *instance,
                                       size_t component);

/* The same for something that is no component. */
void gti_call_open_plain(gti_call *call, const gti_instance *instance, void *user);

typedef enum gti_hook_kind {
    GTI_HOOK_APPLIED,
    GTI_HOOK_EXECUTED,
    GTI_HOOK_CHANGED,
    GTI_HOOK_REMOVED,
    GTI_HOOK_WATCHED
} gti_hook_kind;

/* Runs one hook of every component of a pinned instance. If that removes it, only the applied and
 * removed hooks go on. `application` may be NULL. */
void gti_run_hooks(gti_instance *instance, const gti_instance *application, gti_hook_kind kind);

/* Runs the added hooks, and notes which say off. */
void gti_run_added_hooks(gti_instance *instance);

/* Appends why an instance is off. */
void gti_text_add_why_off(gti_text *text, const gti_instance *instance);

/* Events. */

static inline bool gti_effects_are_heard(const gt_world *world) {
    return world->listeners.counts[GTI_TOPIC_EFFECT] > 0;
}

/* Makes room for this many events, so that a failure can come before a change. */
bool gti_notices_reserve(gt_world *world, size_t count);

/* Queues an event, if anyone listens. `reason` may be NULL. */
void gti_notify(gt_world *world, gt_effect_event event, const char *reason);
void gti_notify_about(const gti_instance *instance, gt_effect_event_kind kind, const char *reason);
void gti_deliver_notice(gt_world *world, uint32_t index, uint64_t horizon);

/* Whether a magnitude that was captured under another definition still stands. One that depends
 * only on definitions is worked out again, so that tuning shows at once. */
bool gti_keeps_capture(const gt_magnitude *magnitude, uint32_t old_fingerprint);

/* Fits times and stacks that came from another definition to its own. */
void gti_instance_fit_times(gti_instance *instance, gt_time now);

/* New definitions: first what can fail, then the values of new attributes, then the rest. */
bool gti_effects_make_room(gt_world *world);
void gti_effects_add_attributes(gt_world *world);
gt_status gti_effects_redefine(gt_world *world);

#endif
