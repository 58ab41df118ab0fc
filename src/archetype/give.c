/* Giving an entity an archetype. */
#include "ability/run/life.h"
#include "archetype/archetype.h"

/* An archetype and those that it extends, the furthest first. */
typedef struct lineage {
    const gti_archetype_def *defs[GTI_DEEPEST_ARCHETYPE + 1];
    size_t first;
} lineage;

#define FOR_LINEAGE(def, line)                                                                     \
    for (const gti_archetype_def *const *(def) = (line)->defs + (line)->first;                     \
         (def) < (line)->defs + GTI_COUNT_OF((line)->defs); (def)++)

static bool list_new_tags(gt_world *world, gt_entity entity, const lineage *line) {
    world->changes.count = 0;
    FOR_LINEAGE(def, line) {
        for (size_t i = 0; (*def)->tags && i < gti_container_explicit((*def)->tags); i++) {
            uint16_t id = gti_container_ids((*def)->tags)[i];
            bool is_new = !gt_world_has_added(world, entity, (gt_tag){id});
            for (size_t earlier = 0; is_new && earlier < world->changes.count; earlier++) {
                is_new = world->changes.items[earlier].id != id;
            }
            if (is_new &&
                !GTI_PUSH(gti_world_allocator(world), &world->changes, (gti_change){id, 1, 0, 1})) {
                return false;
            }
        }
    }
    return true;
}

/* One that the host gave already keeps its level. */
static void give_abilities(gt_world *world, gti_reference who, const gti_archetype_def *def) {
    for (size_t i = 0; i < def->ability_count && gti_resolve(world, who) == who.index; i++) {
        const gti_grant *grant = gti_grant_of(gti_owner_of(world, who.index), def->abilities[i]);
        if (!(grant && grant->is_from_host) &&
            gti_give_ability(world, who.index, def->abilities[i], 1) != GT_OK) {
            gti_world_defer_error(world);
        }
    }
}

static gt_status give_lineage(gt_world *world, gt_entity entity, uint32_t id, const lineage *line) {
    if (!list_new_tags(world, entity, line)) {
        return gti_fail_memory(&world->error);
    }
    gti_edit edit = {.entity = entity, .count = world->changes.count};
    gti_edits edits = {&edit, 1, world->changes.items, false};
    gt_status status = gti_edits_stage(world, edits);
    status = status != GT_OK
                 ? status
                 : gti_edits_finish(world, edits, gti_starts_reserve(world, entity, id));
    if (status != GT_OK) {
        return status;
    }
    gti_starts_give(world, entity, id);
    gti_request asked = {.target = entity, .source = gti_reference_to(world, entity), .level = 1};
    FOR_LINEAGE(def, line) {
        give_abilities(world, asked.source, *def);
    }
    FOR_LINEAGE(def, line) {
        for (size_t i = 0; i < (*def)->effect_count && gti_resolve(world, asked.source) == entity;
             i++) {
            if (gti_apply(world, &asked,
                          gti_def(gti_library_of(world), GTI_EFFECTS, (*def)->effects[i]),
                          NULL) != GT_OK) {
                gti_world_defer_error(world);
            }
        }
    }
    return GT_OK;
}

gt_status gt_world_give_archetype(gt_world *world, gt_entity entity, gt_archetype archetype) {
    gt_status status = gti_check_target(world, entity, GTI_ARCHETYPES, archetype.id);
    if (status != GT_OK) {
        return status;
    }
    const gt_effect_library *library = gti_library_of(world);
    if (gt_world_archetype(world, entity).id != 0) {
        return gti_fail(
            &world->error, GT_ERROR_REFUSED,
            "entity %u has the archetype %s already; despawn it to start it anew", (unsigned)entity,
            gti_quote_def(gti_def(library, GTI_ARCHETYPES, gt_world_archetype(world, entity).id))
                .text);
    }
    lineage line;
    line.first = GTI_COUNT_OF(line.defs);
    for (uint32_t id = archetype.id; id != 0; id = line.defs[line.first]->starts.extends) {
        line.defs[--line.first] = gti_def(library, GTI_ARCHETYPES, id);
    }
    gti_world_enter(world);
    gti_world_catch_up(world);
    return gti_world_leave(world, give_lineage(world, entity, archetype.id, &line));
}

gt_archetype gt_world_archetype(const gt_world *world, gt_entity entity) {
    return (gt_archetype){gti_archetype_in(gti_values_of(world, entity))};
}
