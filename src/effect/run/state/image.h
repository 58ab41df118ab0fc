/* Running effects as plain bytes. An entity's image has a record for each of its own, by id. */
#ifndef GTI_EFFECT_RUN_STATE_IMAGE_H
#define GTI_EFFECT_RUN_STATE_IMAGE_H

#include "effect/run/running.h"

/* Its data follows, and then its inputs. */
typedef struct gti_effect_record {
    const gti_effect_def *def; /* which the snapshot keeps from being freed */
    uint32_t inputs_size;
    uint32_t watch_answers;
    gti_running_state state;
} gti_effect_record;

static inline const gti_inputs *gti_inputs_in_record(const gti_effect_record *record) {
    return record->inputs_size > 0
               ? (const void *)((const char *)(record + 1) + record->def->data_size)
               : NULL;
}

void gti_effects_snapshot(const gt_world *world, gt_entity entity, gti_bytes *out);
uint64_t gti_effects_hash(const gt_world *world, gt_entity entity);
bool gti_effects_name_others(const gt_world *world, gt_entity entity);
bool gti_effects_stage(gt_world *world, gt_entity entity, gti_image image);
void gti_effects_restore(gt_world *world, gt_entity entity, gti_image image);
void gti_effects_end_restore(gt_world *world, bool went_ahead);

/* Sets the first unset slot that has this fingerprint, if there is one. */
void gti_put_kept(const gti_effect_def *def, float *slots, uint32_t fingerprint, float value);

void gti_effects_save(struct gti_saver *saver, const gt_world *world);
void gti_effects_stage_load(struct gti_loader *loader, gt_world *world, struct gt_snapshot *staged);

#endif
