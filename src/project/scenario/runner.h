/* A scenario that is being run. */
#ifndef GTI_PROJECT_SCENARIO_RUNNER_H
#define GTI_PROJECT_SCENARIO_RUNNER_H

#include "project/scenario/timeline.h"

#include <gametags/spec.h>

typedef GTI_ARRAY(gt_spec) gti_spec_handles; /* by slot */

typedef struct gti_kept_save {
    GTI_ARRAY(char) bytes;
    gti_spec_handles specs;
} gti_kept_save;

typedef struct gti_runner {
    gti_timeline timeline;
    gt_scenario *scenario;
    gt_world *world;
    GTI_ARRAY(gti_kept_save) saves;
    gti_spec_handles specs;
    GTI_ARRAY(gt_effect_info) effects; /* of the entity that was last listed */
    GTI_ARRAY(gt_run_info) runs;       /* the same */
    uint64_t looks;                    /* at effects, in all waits so far */
} gti_runner;

void gti_list_effects(gti_runner *run, gt_entity entity);

/* Adds an entry about a statement's entity and subject. */
void gti_tell(gti_runner *run, const gti_statement *s, gt_timeline_kind kind, const char *text);

/* From run_abilities.c. */
void gti_list_runs(gti_runner *run, gt_entity entity);
size_t gti_count_runs(gti_runner *run, const gti_statement *s);
gt_activate_desc gti_activate_desc_of(const gti_runner *run, const gti_statement *s);
void gti_run_give(gti_runner *run, const gti_statement *s);
void gti_run_take(gti_runner *run, const gti_statement *s);
void gti_run_activate(gti_runner *run, const gti_statement *s);
void gti_run_release_or_cancel(gti_runner *run, const gti_statement *s);

/* From run_saves.c. */
void gti_run_save(gti_runner *run, const gti_statement *s);
void gti_run_load(gti_runner *run, const gti_statement *s);

/* From run_expect.c. */
void gti_run_expect(gti_runner *run, const gti_statement *s);

#endif
