/* A flat copy of a world's effects. A snapshot keeps one, and a load reads into one. */
#ifndef GTI_EFFECT_IMAGE_H
#define GTI_EFFECT_IMAGE_H

#include "effect/state.h"

typedef struct gti_image_value {
    float base;
    float current;
} gti_image_value;

typedef struct gti_image_instance {
    const gti_effect_def *def;
    uint64_t id;
    gt_time expires;
    gt_time next_tick;
    gt_entity target; /* an actor, and so is the source unless it is none */
    gt_entity source;
    float level;
    uint32_t stacks;
    uint32_t off;
    uint8_t value_count;
    bool is_on;
} gti_image_instance;

/* All zero is empty. Memory comes from the registry's allocator. */
typedef struct gti_image {
    gt_time now;
    uint64_t last_id;
    uint64_t random;
    size_t attribute_count;
    GTI_ARRAY(gt_entity) actors;             /* ascending */
    GTI_ARRAY(gti_image_value) attributes;   /* by actor, and then by id - 1 */
    GTI_ARRAY(gti_image_instance) instances; /* by id; each has its run in the next three */
    GTI_ARRAY(float) magnitudes;
    GTI_ARRAY(gt_caller_value) values;
    GTI_ARRAY(char) states;
} gti_image;

/* Copies the effects of a world that has them, or returns false with the contents as they were. */
bool gti_image_take(gti_image *image, const gt_world *world);

/* One with the world's clock, generator and last id, and nothing else. */
gti_image gti_image_bare(const gt_world *world);

void gti_image_free(const gt_allocator *allocator, gti_image *image);

/* Makes a world's tags `wanted` (see gti_plan_replacement) and its effects `image`, or fails with
 * nothing changed. Every actor is among those wanted. It runs no hook, and is called just inside
 * the outermost bracket. `plan` is scratch. */
gt_status gti_image_restore(gt_world *world, const gti_image *image, const gti_plan *wanted,
                            gti_plan *plan);

/* The module's part in saves. */
void gti_effects_save(struct gti_saver *saver, const gt_world *world);
gt_status gti_effects_load(struct gti_loader *loader, gt_world *world, const gti_plan *wanted);

/* Whether a component has anything of its own in an instance. */
static inline bool gti_component_has_share(const gti_instance *instance, size_t component) {
    return instance->off >> component & 1 ||
           instance->def->components[component].type->desc.state_size > 0;
}

#endif
