/* A scenario: the commands that its file was read into, and its timeline. */
#ifndef GTI_PROJECT_SCENARIO_SCENARIO_H
#define GTI_PROJECT_SCENARIO_SCENARIO_H

#include "base/arena.h"
#include "base/array.h"
#include "base/error.h"
#include "format/decode.h"

#include <gametags/effect.h>
#include <gametags/scenario.h>

typedef enum gti_verb {
    GTI_VERB_SEED,
    GTI_VERB_SPAWN,
    GTI_VERB_ADD,
    GTI_VERB_REMOVE,
    GTI_VERB_APPLY,
    GTI_VERB_DISPEL,
    GTI_VERB_WAIT,
    GTI_VERB_SAVE,
    GTI_VERB_LOAD,
    GTI_VERB_EXPECT_VALUE,
    GTI_VERB_EXPECT_BASE,
    GTI_VERB_EXPECT_MATCH,
    GTI_VERB_EXPECT_COUNT,
    GTI_VERB_EXPECT_STACKS
} gti_verb;

typedef struct gti_starting_value {
    gt_attribute attribute;
    float value;
} gti_starting_value;

/* One line, with its names resolved. Each verb uses the fields that it needs. */
typedef struct gti_statement {
    gti_verb verb;
    gti_place place;
    gt_entity entity;
    gt_entity source;
    gt_tag tag;
    gt_effect effect;
    gt_attribute attribute;
    uint32_t save;
    const char *subject; /* the name of what it is about, or the text of its query */
    gt_query *query;     /* owned */
    double number;       /* a level, or what is expected */
    uint64_t seed;
    gt_time duration;
    gt_time step;
    size_t first_value; /* in starting_values for a spawn, and in caller_values for an apply */
    size_t value_count;
} gti_statement;

struct gt_scenario {
    const gt_allocator *allocator;
    gt_registry *registry;
    gt_effect_library *library;
    const char *path;
    uint32_t max_entries;

    GTI_ARRAY(gti_statement) statements;
    GTI_ARRAY(gti_starting_value) starting_values;
    GTI_ARRAY(gt_caller_value) caller_values;
    GTI_ARRAY(const char *) entity_names; /* by gt_entity */
    size_t save_count;
    gti_arena names;

    GTI_ARRAY(gt_timeline_entry) entries;
    gti_arena entry_text;
};

/* Reads the statements in `text`, and loads the effect files that it names. */
gt_status gti_scenario_parse(gt_scenario *scenario, gti_span text, const gt_scenario_desc *desc,
                             gt_error *error);

/* Puts the scenario's file and this place, which may be all zero, in front of the message. */
void gti_scenario_locate(const gt_scenario *scenario, gti_place place, gt_error *error);

#endif
