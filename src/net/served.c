#include "net/served.h"

static const gti_served *served_now(const gt_world *world, gt_entity entity) {
    const gti_served *served = gti_part_of(world, entity, GTI_NET_SUBSYSTEM);
    return served && served->birth == gti_reference_to(world, entity).birth ? served : NULL;
}

static void snapshot_served(const gt_world *world, gt_entity entity, gti_bytes *out) {
    const gti_served *served = served_now(world, entity);
    if (served) {
        gti_bytes_add(out, served, sizeof *served + served->count * sizeof *served->items);
    }
}

static gti_restore_rule rule_for_served(const gt_world *world, gt_entity entity, gti_image image) {
    const gti_served *then = (const void *)image.at;
    if (served_now(world, entity)) {
        return GTI_RESTORE_BUT_KEEP_ALIVE;
    }
    return image.size > 0 && then->birth != gti_reference_to(world, entity).birth
               ? GTI_RESTORE_NOTHING
               : GTI_RESTORE_FREELY;
}

static void plan_served_counts(gt_world *world, const gti_served *served, int32_t sign) {
    for (size_t i = 0; served && i < served->count; i++) {
        gti_plan_step(
            world, &world->rollback.plan,
            (gti_change){.id = served->items[i].id, .amount = sign * served->items[i].count});
    }
}

/* The tags' image has the server's counts as they were then. */
static void plan_served(gt_world *world, gt_entity entity, gti_image image) {
    plan_served_counts(world, served_now(world, entity), 1);
    plan_served_counts(world, image.size > 0 ? (const void *)image.at : NULL, -1);
}

const gti_subsystem gti_net_subsystem = {
    .snapshot = snapshot_served, .rule = rule_for_served, .plan = plan_served};
