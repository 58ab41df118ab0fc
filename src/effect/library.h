/* Definitions. Each is immutable and lasts as long as the library: defining a name again makes a
 * new one, so instances and snapshots can point at the one that they were made from. */
#ifndef GTI_EFFECT_LIBRARY_H
#define GTI_EFFECT_LIBRARY_H

#include "tag/container.h"

#include <gametags/component.h>

#include <float.h>

/* Every platform must round alike, so no multiply and add may be fused. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

static inline bool gti_is_finite(float value) {
    return value >= -FLT_MAX && value <= FLT_MAX;
}

static inline uint32_t gti_float_bits(float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline float gti_float_of(uint32_t bits) {
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* If the bounds cross, the upper one wins. */
static inline float gti_clamp(float value, float least, float most) {
    value = value < least ? least : value;
    return value > most ? most : value;
}

/* How every definition starts. */
typedef struct gti_named {
    const char *name;
    uint32_t id;
    uint32_t hash; /* of the lower-cased name, the same everywhere, and distinct in its catalog */
} gti_named;

typedef GTI_ARRAY(gti_named *) gti_named_list;

/* The definitions of one kind. An entry's value is its id. */
typedef struct gti_catalog {
    const char *kind; /* for messages */
    gti_intern names;
    gti_named_list items; /* by id - 1 */
} gti_catalog;

typedef enum gti_catalog_kind {
    GTI_ATTRIBUTES,
    GTI_CURVES,
    GTI_EFFECTS,
    GTI_COMPONENTS, /* this and the rest are the host's */
    GTI_PREDICATES,
    GTI_MAGNITUDES,
    GTI_CATALOG_COUNT
} gti_catalog_kind;

typedef struct gti_bound {
    uint32_t attribute; /* or 0 for `value` */
    float value;
} gti_bound;

typedef struct gti_attribute_def {
    gti_named named;
    float base;
    gti_bound bounds[2]; /* min and max */
} gti_attribute_def;

typedef struct gti_curve_key {
    float level;
    float value;
} gti_curve_key;

typedef struct gti_curve_def {
    gti_named named;
    gti_curve_key *keys; /* at least one, by rising level */
    size_t count;
} gti_curve_def;

/* A component type, a predicate or a magnitude. The last two use only `user` and `release`. */
typedef struct gti_host_def {
    gti_named named;
    gt_component_desc desc;
    gt_predicate_fn *predicate;
    gt_magnitude_fn *magnitude;
} gti_host_def;

typedef enum gti_magnitude_kind {
    GTI_CONSTANT,
    GTI_FROM_CURVE,
    GTI_FROM_ATTRIBUTE,
    GTI_FROM_CALLER,
    GTI_FROM_HOST
} gti_magnitude_kind;

struct gt_magnitude {
    gti_magnitude_kind kind;
    uint32_t id; /* of the curve, attribute, tag or host function */
    float value; /* the constant, the scale or the coefficient */
    float pre;
    float post;
    bool from_target;
    bool follows;
    uint32_t fingerprint; /* the same everywhere for the same definition */
};

/* In the order of their words in the file. */
typedef enum gti_op {
    GTI_OP_ADD,
    GTI_OP_MULTIPLY,
    GTI_OP_DIVIDE,
    GTI_OP_MULTIPLY_COMPOUND,
    GTI_OP_ADD_FINAL,
    GTI_OP_OVERRIDE
} gti_op;

#define GTI_OP_WORDS "add multiply divide multiply_compound add_final override"

typedef struct gti_modifier {
    uint32_t attribute;
    gti_op op;
    gt_magnitude magnitude;
} gti_modifier;

typedef struct gti_stacking {
    bool is_enabled;
    bool by_source;
    bool keeps_period;
    bool denies_overflow;
    bool clears_on_overflow;
    enum {
        GTI_DURATION_REFRESH,
        GTI_DURATION_KEEP,
        GTI_DURATION_EXTEND
    } duration;
    enum {
        GTI_EXPIRE_ALL,
        GTI_EXPIRE_ONE,
        GTI_EXPIRE_REFRESH
    } expiry;
    uint32_t limit;
    const gt_effect_list *on_overflow;
} gti_stacking;

typedef struct gti_component {
    const gti_host_def *type;
    const void *data;
    size_t state_offset;
} gti_component;

enum {
    GTI_MAX_WATCHES = 16
};

typedef struct gti_effect_def {
    gti_named named;
    gt_time duration; /* 0 if it is instant */
    gt_time period;
    gti_modifier *modifiers;
    size_t modifier_count;
    gti_component *components;
    size_t component_count;
    size_t state_size; /* of all components */
    bool executes_on_apply;
    bool follows; /* some magnitude does */
    bool has_executed_hook;
    bool can_block_effects;
    enum {
        GTI_UNINHIBIT_KEEP,
        GTI_UNINHIBIT_RESTART,
        GTI_UNINHIBIT_EXECUTE
    } on_uninhibit;
    gti_stacking stacking;
    gt_container *asset_tags;
    gt_container *target_tags;
    const gt_query *watches[GTI_MAX_WATCHES];
    size_t watch_count;
} gti_effect_def;

struct gt_effect_match {
    const gt_query *asset_tags;
    const gt_query *target_tags;
    uint32_t effect;
    const gt_effect_match *next; /* an alternative */
};

struct gt_predicate_list {
    size_t count;
    const gti_host_def *items[];
};

/* What one successful definition owns. */
typedef struct gti_storage {
    gti_arena arena;
    GTI_ARRAY(gt_query *) queries;
    GTI_ARRAY(gt_container *) containers;
} gti_storage;

/* What follows from all attributes together. */
typedef struct gti_attribute_plan {
    const uint32_t *order; /* ids, each after those that clamp it */
    const float *defaults; /* by id - 1 */
    const bool *clamps;    /* by id - 1: whether it clamps another */
} gti_attribute_plan;

struct gt_effect_library {
    const gt_registry *registry;
    gti_catalog catalogs[GTI_CATALOG_COUNT];
    gti_attribute_plan attributes;
    gti_arena arena; /* for the host's definitions */
    GTI_ARRAY(gti_storage) storage;
    GTI_ARRAY(gt_world *) worlds;
    bool is_defining;
};

static inline size_t gti_catalog_count(const gt_effect_library *library, gti_catalog_kind kind) {
    return library->catalogs[kind].items.count;
}

/* The definition with a valid id. */
static inline const void *gti_def(const gt_effect_library *library, gti_catalog_kind kind,
                                  uint32_t id) {
    return library->catalogs[kind].items.items[id - 1];
}

/* The same for any id, or NULL. */
static inline const void *gti_def_or_null(const gt_effect_library *library, gti_catalog_kind kind,
                                          uint32_t id) {
    return id > 0 && id <= gti_catalog_count(library, kind) ? gti_def(library, kind, id) : NULL;
}

static inline bool gti_is_clamped_by(const gt_effect_library *library, uint32_t attribute,
                                     uint32_t other) {
    const gti_attribute_def *def = gti_def(library, GTI_ATTRIBUTES, attribute);
    return def->bounds[0].attribute == other || def->bounds[1].attribute == other;
}

/* Any definition's name, for a message. */
static inline gti_quoted gti_quote_def(const void *def) {
    return gti_quote(gti_span_of(((const gti_named *)def)->name));
}

/* The id for a name, or 0 and an error that suggests the nearest. */
uint32_t gti_catalog_require(const gti_catalog *catalog, gti_span name, gt_error *error);

/* Makes a zeroed definition of `size` bytes in the arena, in place of any of that name. */
void *gti_catalog_put(const gt_allocator *allocator, gti_catalog *catalog, gti_arena *arena,
                      gti_span name, size_t size, gt_error *error);

uint32_t gti_name_hash(gti_span name);

void gti_storage_free(const gt_registry *registry, gti_storage *storage);

/* The built-in components, each from its own file. */
gt_status gti_add_built_in_components(gt_effect_library *library, gt_error *error);

#endif
