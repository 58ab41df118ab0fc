/* The clock in saves, which completes it as a subsystem. */
#include "save/save.h"

/* Far from wrapping round, however long the world then runs. */
#define LAST_LOADED_ID (UINT64_C(1) << 62)

static void save_clock(gti_saver *saver, const gt_world *world) {
    gti_saver_number(saver, (uint64_t)world->clock.state.now);
    gti_put_bits(&saver->out, world->clock.state.random, 64);
    gti_saver_number(saver, world->clock.state.last_id);
}

static void stage_clock(gti_loader *loader, gt_world *world, gt_snapshot *staged) {
    (void)world;
    loader->clock.now = (gt_time)gti_loader_number(loader, GT_MAX_TIME);
    loader->clock.random = gti_get_bits(&loader->in, 64);
    loader->clock.last_id = gti_loader_number(loader, LAST_LOADED_ID);
    gti_bytes_add(&staged->scratch, &loader->clock, sizeof loader->clock);
    gti_loader_put_image(loader, GT_ENTITY_NONE, GTI_CLOCK_SUBSYSTEM);
}

const gti_subsystem gti_clock_subsystem = {.snapshot = gti_clock_snapshot,
                                           .hash = gti_clock_hash,
                                           .restore = gti_clock_restore,
                                           .section = GTI_SECTION_CLOCK,
                                           .save = save_clock,
                                           .stage_load = stage_clock,
                                           .destroy = gti_clock_destroy};
