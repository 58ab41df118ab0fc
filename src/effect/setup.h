/* A definition in progress. */
#ifndef GTI_EFFECT_SETUP_H
#define GTI_EFFECT_SETUP_H

#include "effect/library.h"

struct gt_setup {
    gt_effect_library *library;
    gt_parse_desc parsing;
    gti_storage storage;
    gt_error failure; /* the first one, or GT_OK */
    const char *kind; /* of what is being defined, for messages, or NULL */
    const char *name;
    gti_effect_def *effect;
};

static inline bool gti_setup_ok(const gt_setup *setup) {
    return setup->failure.status == GT_OK;
}

/* Fails at a value, which may be NULL, unless something has failed already. */
GTI_PRINTF(4, 5)
void gti_setup_fail(gt_setup *setup, const gt_value *value, gt_status status, const char *format,
                    ...);

/* Whether the value is there, is of this kind, and nothing has failed. Another kind is a failure.
 */
bool gti_setup_expect(gt_setup *setup, const gt_value *value, gt_value_kind kind);

/* An item that the object has to have. */
const gt_value *gti_setup_need(gt_setup *setup, const gt_value *object, const char *key);

/* Reads a name, and returns its id or 0. */
uint32_t gti_setup_name(gt_setup *setup, const gt_value *value, gti_catalog_kind kind);

gt_container *gti_setup_new_container(gt_setup *setup);
void gti_setup_read_magnitude(gt_setup *setup, const gt_value *value, gt_magnitude *magnitude);

void gti_define_attribute(gt_setup *setup, const gt_value *value, gti_named *def);
void gti_define_curve(gt_setup *setup, const gt_value *value, gti_named *def);
void gti_define_effect(gt_setup *setup, const gt_value *value, gti_named *def);

/* Orders all attributes by their clamps. `values` is what was just defined, to blame for a cycle.
 */
gti_attribute_plan gti_plan_attributes(gt_setup *setup, const gt_value *values);

#endif
