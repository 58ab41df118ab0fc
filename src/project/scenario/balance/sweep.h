/* Reading what a sweep varies, and its values. */
#ifndef GTI_PROJECT_SCENARIO_BALANCE_SWEEP_H
#define GTI_PROJECT_SCENARIO_BALANCE_SWEEP_H

#include "project/scenario/scenario.h"

typedef struct gti_sweep {
    gti_variation variation; /* without its value */
    const char *owner;       /* the entity, effect or ability, as it was declared */
    const char *property;    /* the attribute, or "level" */
    double from;
    double step;
    size_t count;
} gti_sweep;

/* Reads text such as "orc.Armor=0..100:10". */
gt_status gti_sweep_read(const gt_scenario *scenario, const char *text, gti_sweep *sweep,
                         gt_error *error);

double gti_sweep_value(const gti_sweep *sweep, size_t index);

#endif
