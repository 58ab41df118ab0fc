/* The attributes of one world.
 *
 * An entity has an entry only for the attributes that something has touched, and its starting value
 * for all others. An entry is made before a change, with those of all that it limits, so working
 * values out never needs memory. One that is back at its start is in no save and no hash.
 *
 * A change marks entries dirty, and settling works them out, limits first. Current values follow
 * their limits at once. A base that a limit has passed waits until the call ends, so that swapping
 * one buff for another takes nothing away. */
#ifndef GTI_ATTRIBUTE_VALUES_H
#define GTI_ATTRIBUTE_VALUES_H

#include "attribute/define.h"

enum {
    GTI_VALUE_MODIFIED = 1, /* a running effect may modify it */
    GTI_VALUE_SERVED = 2,   /* a server says what it is */
    GTI_VALUE_DIRTY = 4,    /* this and the rest are clear between calls */
    GTI_VALUE_WAITING = 8,  /* for its limits to be applied */
    GTI_VALUE_WRITTEN = 16,
    /* Added to an id, for the entry that has a server's base and value. */
    GTI_SERVED_KEY = 0x8000
};

typedef struct gti_value {
    uint16_t id;
    uint16_t flags;
    float base;
    float current;
} gti_value;

/* An entity's part. */
typedef struct gti_values {
    gti_part part;
    uint16_t count;
    uint16_t dirty_count;
    uint64_t low_ids;     /* a bit for each id below 64 that it has */
    gt_entity next_dirty; /* plus 1, or 0 */
    gti_value items[];    /* by rising id */
} gti_values;

/* In the order of their words in the file. */
typedef enum gti_op {
    GTI_OP_ADD,
    GTI_OP_MULTIPLY,
    GTI_OP_DIVIDE,
    GTI_OP_MULTIPLY_COMPOUND,
    GTI_OP_ADD_FINAL,
    GTI_OP_OVERRIDE,
    GTI_OP_COUNT
} gti_op;

#define GTI_OP_WORDS "add multiply divide multiply_compound add_final override"

/* The modifiers of one attribute, taken together. */
typedef struct gti_sums {
    float of[GTI_OP_COUNT];
    uint64_t overrider; /* the id of the effect whose override counts, or 0 */
    bool has_any;
} gti_sums;

#define GTI_NO_SUMS ((gti_sums){{0, 1, 1, 1, 0, 0}, 0, false})

/* Takes in one more modifier. They come in the order that their effects were added. */
static inline void gti_sums_add(gti_sums *sums, gti_op op, float magnitude, uint64_t id) {
    if (op == GTI_OP_MULTIPLY || op == GTI_OP_DIVIDE) {
        sums->of[op] += magnitude - 1;
    } else if (op == GTI_OP_MULTIPLY_COMPOUND) {
        sums->of[op] *= magnitude;
    } else if (op != GTI_OP_OVERRIDE) {
        sums->of[op] += magnitude;
    } else if (sums->overrider == 0) {
        sums->of[op] = magnitude;
        sums->overrider = id;
    }
}

/* A divisor, or 1 if it is about 0. The margin is wide enough for the rounding in a sum that should
 * cancel, such as ten divisors of 0.9. */
static inline float gti_divisor(float value) {
    return value > -1e-5F && value < 1e-5F ? 1 : value;
}

/* The current value, before its limits. */
static inline float gti_sums_apply(const gti_sums *sums, float base) {
    const float *of = sums->of;
    return sums->overrider != 0
               ? of[GTI_OP_OVERRIDE]
               : (base + of[GTI_OP_ADD]) * of[GTI_OP_MULTIPLY] / gti_divisor(of[GTI_OP_DIVIDE]) *
                         of[GTI_OP_MULTIPLY_COMPOUND] +
                     of[GTI_OP_ADD_FINAL];
}

typedef struct gti_attribute_change {
    gt_entity entity;
    uint32_t attribute;
    float value;
    float previous_value;
    float base;
    float previous_base;
} gti_attribute_change;

/* What the layer above does for this one. None runs a callback. */
typedef struct gti_attribute_hooks {
    void (*sum_modifiers)(const gt_world *world, gt_entity entity, uint32_t attribute,
                          gti_sums *sums);
    /* It may touch other attributes. */
    void (*on_change)(gt_world *world, const gti_attribute_change *change);
    /* An entity's entries are about to move. */
    void (*on_move)(gt_world *world, gt_entity entity);
} gti_attribute_hooks;

/* A base whose limits are to be applied when the call ends. */
typedef struct gti_waiting_base {
    gti_reference entity;
    uint32_t attribute;
    uint32_t cause;
    float old_max;
} gti_waiting_base;

typedef struct gti_attributes {
    const gti_attribute_plan *plan;
    const gti_attribute_plan *restored_plan; /* whose starting values the entries have */
    gti_attribute_hooks hooks;
    size_t follower_count; /* of the effects that follow an attribute; their layer keeps it */
    gt_entity first_dirty; /* these two are plus 1, or 0 */
    gt_entity last_dirty;
    GTI_ARRAY(gti_waiting_base) waiting;
} gti_attributes;

extern const gti_subsystem gti_attribute_subsystem;

static inline gti_attributes *gti_attributes_of(const gt_world *world) {
    return world->states[GTI_ATTRIBUTE_SUBSYSTEM];
}

static inline gti_values *gti_values_of(const gt_world *world, gt_entity entity) {
    return gti_part_of(world, entity, GTI_ATTRIBUTE_SUBSYSTEM);
}

/* Where an id is among the entries, or would be. */
size_t gti_values_position(const gti_values *values, uint32_t id);

/* The entry, or NULL. `values` may be NULL. */
static inline gti_value *gti_value_in(const gti_values *values, uint32_t id) {
    if (values && id < 64) {
        return values->low_ids >> id & 1
                   ? (gti_value *)&values->items[gti_count_bits(values->low_ids << (63 - id) << 1)]
                   : NULL;
    }
    size_t at = values ? gti_values_position(values, id) : 0;
    return values && at < values->count && values->items[at].id == id
               ? (gti_value *)&values->items[at]
               : NULL;
}

/* An attribute's starting value under a plan, or if it is newer than that, in the library. */
static inline float gti_start_under(const gt_world *world, const gti_attribute_plan *plan,
                                    uint32_t id) {
    return (id <= plan->count ? plan : gti_attribute_plan_of(gti_library_of(world)))
        ->rules[id]
        .start;
}

/* Any index's entry, or one as it would start. */
static inline gti_value gti_value_of(const gt_world *world, gt_entity entity, uint32_t id) {
    const gti_value *value = gti_value_in(gti_values_of(world, entity), id);
    if (value) {
        return *value;
    }
    float start = gti_start_under(world, gti_attributes_of(world)->plan, id);
    return (gti_value){(uint16_t)id, 0, start, start};
}

/* The value within an attribute's limits as they are now. Equal values get equal bits. */
static inline float gti_within_limits(const gti_attribute_plan *plan, const gti_values *values,
                                      uint32_t id, float value) {
    const gti_limit *limits = plan->rules[id].limits;
    float bounds[2] = {limits[0].value, limits[1].value};
    for (size_t side = 0; (limits[0].attribute | limits[1].attribute) != 0 && side < 2; side++) {
        if (limits[side].attribute != 0) {
            const gti_value *limit = gti_value_in(values, limits[side].attribute);
            bounds[side] = limit ? limit->current : plan->rules[limits[side].attribute].start;
        }
    }
    return 0 + gti_clamp(value, bounds[0], bounds[1]);
}

bool gti_value_make(gt_world *world, gt_entity entity, uint32_t id);

/* Gives a living entity an entry, which changes nothing that can be seen, or returns false. */
static inline bool gti_value_reserve(gt_world *world, gt_entity entity, uint32_t id) {
    return gti_value_in(gti_values_of(world, entity), id) || gti_value_make(world, entity, id);
}

/* Makes just the one entry, which it lacks. */
bool gti_value_insert(gt_world *world, gt_entity entity, uint32_t id, float start);

/* Makes room for the events and waiting bases of a change to an entity, which may get `count` more
 * entries. */
bool gti_attributes_reserve_changes(gt_world *world, gt_entity entity, size_t count);

/* The rest need the entry to be there, and are called inside the bracket. */

/* Marks it for gti_attributes_settle, and adds these flags. */
void gti_value_touch(gt_world *world, gt_entity entity, uint32_t id, unsigned flags);

void gti_attributes_settle_dirty(gt_world *world);

/* Works out what was marked, and what follows from that, with events. */
static inline void gti_attributes_settle(gt_world *world) {
    if (gti_attributes_of(world)->first_dirty != 0) {
        gti_attributes_settle_dirty(world);
    }
}

/* Works one out, whose base was `previous_base`, and marks what follows from it. */
void gti_value_update(gt_world *world, gt_entity entity, uint32_t id, float previous_base);

/* Writes a base within its limits, and settles. */
void gti_value_set_base(gt_world *world, gt_entity entity, uint32_t id, float base);

/* Tells the layer above, and marks what the attribute limits. It needs no entry. */
void gti_value_announce(gt_world *world, const gti_attribute_change *change);

/* What a client's own modifiers start from: its base, moved by what the server's add to that. */
float gti_value_unmodified(const gti_values *values, const gti_value *value);

/* Limits. */

/* Has a base looked at when the call ends. `old_max` counts if it is not waiting already. */
void gti_limits_wait(gt_world *world, gt_entity entity, gti_value *value, float old_max);

/* Notes that a base was written, which keeps it from scaling in this call. */
void gti_limits_note_write(gt_world *world, gt_entity entity, gti_value *value);

/* Applies the limits to every base that waits, or returns false if none does. */
bool gti_limits_apply(gt_world *world);

/* Saves. */
void gti_attributes_save(struct gti_saver *saver, const gt_world *world);
void gti_attributes_stage_load(struct gti_loader *loader, gt_world *world,
                               struct gt_snapshot *staged);

/* Whether an entry is state of the world's own, and not just its start. */
static inline bool gti_value_differs(const gti_attribute_plan *plan, const gti_value *value) {
    return value->id <= plan->count && !(value->flags & GTI_VALUE_SERVED) &&
           (value->base != plan->rules[value->id].start || value->current != value->base);
}

#endif
