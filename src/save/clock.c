/* The clock in saves, which completes it as a subsystem. */
#include "save/save.h"
#include "world/pace.h"

/* Far from wrapping round, however long the world then runs. */
#define LAST_LOADED_ID (UINT64_C(1) << 62)

static void save_clock(gti_saver *saver, const gt_world *world) {
    gti_saver_number(saver, (uint64_t)world->clock.state.now);
    gti_put_bits(&saver->out, world->clock.state.random, 64);
    gti_saver_number(saver, world->clock.state.last_id);
    gt_entity next = 0;
    for (gt_entity entity = 0;
         world->clock.has_paces &&
         (entity = gti_entities_next(&world->entities, entity)) < GT_MAX_ENTITIES;
         entity++) {
        gti_own_clock clock =
            gti_own_clock_at(gti_own_clock_of(world, entity), world->clock.state.now);
        if (gti_own_clock_of(world, entity)) {
            gti_saver_entity(saver, entity, &next);
            gti_saver_number(saver, clock.pace);
            gti_saver_number(saver, (uint64_t)clock.own);
            gti_saver_number(saver, clock.carry);
        }
    }
}

static void stage_clock(gti_loader *loader, gt_world *world, gt_snapshot *staged) {
    (void)world;
    loader->clock.now = (gt_time)gti_loader_number(loader, GT_MAX_TIME);
    loader->clock.random = gti_get_bits(&loader->in, 64);
    loader->clock.last_id = gti_loader_number(loader, LAST_LOADED_ID);
    gti_bytes_add(&staged->scratch, &loader->clock, sizeof loader->clock);
    gti_loader_put_image(loader, GT_ENTITY_NONE, GTI_CLOCK_SUBSYSTEM);
    for (gt_entity next = 0; loader->version > 1 && gti_loader_has_more(loader);) {
        gt_entity entity = gti_loader_entity(loader, &next);
        gti_own_clock clock = {.since = loader->clock.now,
                               .pace = (uint32_t)gti_loader_number(loader, GTI_MAX_PACE)};
        clock.own = (gt_time)gti_loader_number(loader, GT_MAX_TIME);
        clock.carry = (uint32_t)gti_loader_number(loader, GTI_NORMAL_PACE - 1);
        gti_bytes_add(&staged->scratch, &clock, sizeof clock);
        gti_loader_put_image(loader, entity, GTI_CLOCK_SUBSYSTEM);
    }
}

gt_time gti_loader_own_time(const gti_loader *loader, gt_entity entity) {
    gti_image image =
        gti_image_of(gti_sparse_get(&loader->staged->images, entity), GTI_CLOCK_SUBSYSTEM);
    return image.size > 0 ? ((const gti_own_clock *)(const void *)image.at)->own
                          : loader->clock.now;
}

const gti_subsystem gti_clock_subsystem = {.snapshot = gti_clock_snapshot,
                                           .hash = gti_clock_hash,
                                           .stage = gti_clock_stage,
                                           .restore = gti_clock_restore,
                                           .forget = gti_clock_forget,
                                           .section = GTI_SECTION_CLOCK,
                                           .save = save_clock,
                                           .stage_load = stage_clock};
