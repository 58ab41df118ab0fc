/* Tags as a subsystem. An image lists an entity's holdings in order, with what effects keep. */
#include "base/digest.h"
#include "world/snapshot.h"

static void snapshot_tags(const gt_world *world, gt_entity entity, gti_bytes *out) {
    const gti_record *record = gti_record_of(world, entity);
    size_t count = record ? gti_container_explicit(&record->tags) : 0;
    gti_held_tag *held = gti_bytes_extend(out, count * sizeof *held);
    for (size_t i = 0; held && i < count; i++) {
        held[i] = (gti_held_tag){gti_container_ids(&record->tags)[i], gti_holdings(record)[i], 0};
    }
}

/* The order of an entity's tags is left out, so they are hashed one by one, and summed. */
static uint64_t hash_tags(const gt_world *world, gt_entity entity) {
    const gti_record *record = gti_record_of(world, entity);
    uint64_t sum = 0;
    for (size_t i = 0; record && i < gti_container_explicit(&record->tags); i++) {
        uint64_t share = gti_holdings(record)[i].granted * 2U + gti_holdings(record)[i].added;
        const gti_node *node = gti_node_at(world->registry, gti_container_ids(&record->tags)[i]);
        sum += share > 0 ? gti_digest(node->digest, share) : 0;
    }
    return sum;
}

static bool holds_just(const gti_record *record, const gti_held_tag *held, size_t count) {
    bool is_same = record && gti_container_explicit(&record->tags) == count;
    for (size_t i = 0; is_same && i < count; i++) {
        is_same = gti_container_ids(&record->tags)[i] == held[i].id &&
                  memcmp(&gti_holdings(record)[i], &held[i].holding, sizeof held->holding) == 0;
    }
    return is_same;
}

static void plan_tags(gt_world *world, gt_entity entity, gti_image image) {
    const gti_held_tag *held = (const void *)image.at;
    size_t count = image.size / sizeof *held;
    gti_plan *plan = &world->rollback.plan;
    if (entity == GT_ENTITY_NONE || holds_just(gti_record_of(world, entity), held, count)) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        gti_holding holding = held[i].holding;
        gti_plan_step(
            world, plan,
            (gti_change){held[i].id, (int8_t)holding.added, holding.granted, holding.count});
    }
    gti_plan_losses(world, plan, true);
    if (!plan->failed) {
        plan->edits.items[plan->edits.count - 1].sets_order = true;
    }
}

const gti_subsystem gti_tag_subsystem = {
    .snapshot = snapshot_tags, .hash = hash_tags, .plan = plan_tags};
