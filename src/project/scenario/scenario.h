/* A scenario: the commands that its file was read into, and its timeline. */
#ifndef GTI_PROJECT_SCENARIO_SCENARIO_H
#define GTI_PROJECT_SCENARIO_SCENARIO_H

#include "base/arena.h"
#include "base/array.h"
#include "base/error.h"
#include "format/decode.h"
#include "project/scenario/balance/summary.h"

#include <gametags/ability.h>
#include <gametags/archetype.h>
#include <gametags/scenario.h>

enum {
    GTI_DEEPEST_REPEAT = 16,
    GTI_FRAME = 16000 /* microseconds between a client's packets */
};

typedef enum gti_verb {
    GTI_VERB_SEED,
    GTI_VERB_SPAWN,
    GTI_VERB_SET,
    GTI_VERB_DESPAWN,
    GTI_VERB_ADD,
    GTI_VERB_REMOVE,
    GTI_VERB_APPLY,
    GTI_VERB_PREPARE,
    GTI_VERB_APPLY_SPEC,
    GTI_VERB_DISPEL,
    GTI_VERB_SEND,
    GTI_VERB_GIVE,
    GTI_VERB_TAKE,
    GTI_VERB_ACTIVATE,
    GTI_VERB_RELEASE,
    GTI_VERB_CANCEL,
    GTI_VERB_PACE,
    GTI_VERB_WAIT,
    GTI_VERB_SAVE,
    GTI_VERB_LOAD,
    GTI_VERB_CLIENT,
    GTI_VERB_ON, /* gives way to the verb that follows it */
    GTI_VERB_REPEAT,
    GTI_VERB_EXPECT
} gti_verb;

typedef enum gti_check {
    GTI_CHECK_VALUE,
    GTI_CHECK_BASE,
    GTI_CHECK_MATCH,
    GTI_CHECK_COUNT,
    GTI_CHECK_STACKS,
    GTI_CHECK_LEFT,
    GTI_CHECK_HEARD,
    GTI_CHECK_AMOUNT,
    GTI_CHECK_CAN,
    GTI_CHECK_CANNOT,
    GTI_CHECK_RUNNING,
    GTI_CHECK_STARTED,
    GTI_CHECK_CHARGES,
    GTI_CHECK_COOLDOWN,
    GTI_CHECK_KINDS
} gti_check;

/* No sign starts with an earlier one. */
typedef enum gti_comparison {
    GTI_EQUAL,
    GTI_UNEQUAL,
    GTI_AT_MOST,
    GTI_AT_LEAST,
    GTI_LESS,
    GTI_GREATER,
    GTI_COMPARISON_COUNT
} gti_comparison;

static inline const char *gti_comparison_sign(gti_comparison comparison) {
    static const char *const signs[GTI_COMPARISON_COUNT] = {"==", "!=", "<=", ">=", "<", ">"};
    return signs[comparison];
}

/* One line, with its names resolved. Each verb uses the fields that it needs. */
typedef struct gti_statement {
    gti_verb verb;
    gti_check check;
    gti_comparison comparison;
    gti_place place;
    gt_entity entity;
    gt_entity source;
    gt_tag tag;
    gt_effect effect;
    gt_attribute attribute;
    gt_archetype archetype;
    gt_ability ability;
    uint32_t refusals;   /* that are expected */
    uint32_t client;     /* that it runs on, from 1; or 0 for the server */
    uint32_t slot;       /* of a save or a spec */
    const char *subject; /* the name of what it is about, or the text of its query */
    const char *name;    /* of the spec or the client that it makes */
    gt_query *query;     /* owned */
    double number;       /* a level, an amount, a loss, or what is expected */
    uint64_t count;      /* a seed, stacks, a pace or rounds */
    gt_time duration;    /* or a ping */
    gt_time step;        /* or a jitter */
    size_t first_value;  /* in base_values, caller_values or targets */
    size_t value_count;
    size_t length; /* how many of the statements that follow are within it */
} gti_statement;

/* How one run departs from the file. All zero is not at all. */
typedef struct gti_variation {
    bool skips_text; /* that nobody will read: all but that of an `expect` */
    bool has_seed;
    uint64_t seed;
    gt_entity entity;
    gt_attribute attribute; /* whose starting value is `value` */
    gt_effect effect;       /* whose level is */
    gt_ability ability;     /* the same */
    float value;
    bool was_used; /* the run sets these two */
    bool was_clamped;
} gti_variation;

typedef struct gti_stop gti_stop;

struct gt_scenario {
    const gt_allocator *allocator;
    gt_registry *registry;
    gt_effect_library *library;
    bool owns_library;
    const char *path;
    uint32_t max_entries;
    gti_stop *stop; /* during gt_scenario_read_at() */

    GTI_ARRAY(gti_statement) statements;
    GTI_ARRAY(gt_attribute_value) base_values;
    GTI_ARRAY(gt_caller_value) caller_values;
    GTI_ARRAY(gt_entity) targets;
    GTI_ARRAY(const char *) entity_names; /* by gt_entity */
    size_t save_count;
    size_t spec_count;
    gti_arena names;

    GTI_ARRAY(gt_timeline_entry) entries;
    gti_arena entry_text;
    gt_time end_time;
    gti_summary summary;
    gti_variation variation;
};

/* A copy that shares all but the results of a run, so that another thread can run it. */
gt_scenario gti_scenario_without_results(const gt_scenario *scenario);
void gti_scenario_free_results(gt_scenario *scenario);

gt_status gti_scenario_run_varied(gt_scenario *scenario, gti_variation variation, gt_error *error);

/* Reads the statements in `text`, and loads the effect files that it names. */
gt_status gti_scenario_parse(gt_scenario *scenario, gti_span text, const gt_scenario_desc *desc,
                             gt_error *error);

/* Puts the scenario's file and this place, which may be all zero, in front of the message. */
void gti_scenario_locate(const gt_scenario *scenario, gti_place place, gt_error *error);

#endif
