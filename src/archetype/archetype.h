/* An archetype's definition. The attribute layer reads its starting values. */
#ifndef GTI_ARCHETYPE_ARCHETYPE_H
#define GTI_ARCHETYPE_ARCHETYPE_H

#include "attribute/define.h"

#include <gametags/archetype.h>
#include <gametags/component.h>

enum {
    GTI_DEEPEST_ARCHETYPE = 64
};

/* These lists leave out those of the archetype that it extends. Each may be NULL. */
typedef struct gti_archetype_def {
    gti_starts_def starts;
    const gt_container *tags;
    const uint32_t *effects;
    size_t effect_count;
    const uint32_t *abilities;
    size_t ability_count;
} gti_archetype_def;

void gti_define_archetype(gt_setup *setup, const gt_value *value, gti_named *def);

/* Fails if one extends itself, or through too many others. It comes before any plan. */
void gti_check_archetypes(gt_setup *setup, const gt_value *definitions);

#endif
