/* An application's inputs in saves. docs/formats.md has the layout. */
#ifndef GTI_EFFECT_RUN_STATE_SAVED_INPUTS_H
#define GTI_EFFECT_RUN_STATE_SAVED_INPUTS_H

#include "effect/run/inputs.h"
#include "library/saved.h"

/* `inputs` may be NULL. */
void gti_save_inputs(gti_saver *saver, const gt_world *world, const gti_inputs *inputs);

typedef GTI_ARRAY(uint16_t) gti_tag_id_array;

typedef struct gti_inputs_reader {
    gti_loader *loader;
    const gt_world *world;
    gt_caller_value values[GTI_MAX_CALLER_VALUES];
    GTI_ARRAY(gti_capture) captures;
    gti_tag_id_array labels;
    gti_tag_id_array grants;
    char context_type[GT_MAX_CONTEXT_SIZE];
} gti_inputs_reader;

void gti_inputs_reader_open(gti_inputs_reader *r, gti_loader *loader, const gt_world *world);
void gti_inputs_reader_close(gti_inputs_reader *r);

/* The result is valid until the next call. It leaves out captures that no definition reads. */
gti_given gti_load_inputs(gti_inputs_reader *r);

#endif
