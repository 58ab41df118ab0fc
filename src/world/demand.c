/* Keeping only the columns that queries ask about.
 *
 * A world starts with a column for every tag. Once it has changed so much that keeping them all has
 * cost more than building one would, it drops those of the tags that no query has named. When a
 * query names one later, the world builds that column as an entity next gains a tag. Until then a
 * select reads the entities themselves, since readers never allocate. */
#include "world/world.h"

static void drop_columns(gt_world *world) {
    gti_index *index = &world->index;
    for (size_t id = 1; id < index->routes.count; id++) {
        gti_column *column = gti_index_column(index, (uint16_t)id, false);
        if (column && gti_depth(world->registry, (uint16_t)id) <= GTI_ROW_LEVELS &&
            !gti_is_asked(world->registry, (uint16_t)id)) {
            gti_column_clear(index->pool, column);
            gti_column_clear(index->pool, column + 1);
            column->is_dropped = index->has_dropped = true;
        }
    }
}

/* Adds an entity to the columns that are being built, or returns false. */
static bool add_to_wanted(gt_world *world, gt_entity entity) {
    const gt_container *tags = &gti_record_of(world, entity)->tags;
    bool ok = true;
    for (size_t i = 0; ok && i < gti_container_size(tags); i++) {
        gti_column *column = gti_index_column(&world->index, gti_container_ids(tags)[i], false);
        bool is_exact = column->has_exact_column && i < gti_container_explicit(tags);
        ok =
            !column->is_wanted || (gti_column_add(&world->pool, column, entity) &&
                                   (!is_exact || gti_column_add(&world->pool, column + 1, entity)));
    }
    return ok;
}

/* Without the memory they stay dropped, until a select asks again. */
static void build_columns(gt_world *world) {
    gti_index *index = &world->index;
    bool has_any = false;
    for (size_t id = 1; id < index->routes.count; id++) {
        gti_column *column = gti_index_column(index, (uint16_t)id, false);
        if (column && column->is_dropped && gti_is_asked(world->registry, (uint16_t)id)) {
            column->is_wanted = has_any = true;
        }
    }
    bool ok = has_any;
    for (gt_entity entity = 0;
         ok && (entity = gti_entities_next(&world->entities, entity)) < GT_MAX_ENTITIES; entity++) {
        ok = add_to_wanted(world, entity);
    }
    for (size_t id = 1; has_any && id < index->routes.count; id++) {
        gti_column *column = gti_index_column(index, (uint16_t)id, false);
        if (column && column->is_wanted) {
            column->is_wanted = false;
            column->is_dropped = !ok;
        }
        if (column && column->is_dropped) {
            gti_column_clear(index->pool, column);
            gti_column_clear(index->pool, column + 1);
        }
    }
}

void gti_world_meet_demand(gt_world *world) {
    gti_index *index = &world->index;
    index->asks_seen = gti_load_u32(&world->registry->asks);
    if (index->has_dropped) {
        build_columns(world);
        gti_index_update_routes(index);
    } else if (index->removals >= index->removals_until_drop) {
        index->removals_until_drop = gti_max(world->entities.count / 8, GTI_FEWEST_REMOVALS);
        if (index->removals < index->removals_until_drop) {
            return;
        }
        drop_columns(world);
        gti_index_update_routes(index);
        index->removals_until_drop = UINT64_MAX;
    }
}
