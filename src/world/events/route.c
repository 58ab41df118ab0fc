/* Following the host's hierarchy. */
#include "base/error.h"
#include "world/world.h"

gt_status gt_world_set_hierarchy(gt_world *world, const gt_hierarchy_desc *desc) {
    gt_hierarchy_desc options;
    gt_status status = GTI_DESC_READ(gt_hierarchy_desc, &options, desc, &world->error);
    if (status == GT_OK) {
        gt_hierarchy_desc old = world->bus.hierarchy;
        world->bus.hierarchy = options;
        if (old.release) {
            old.release(old.user);
        }
    }
    return status;
}

static gt_status visit_entity(gt_world *world, gt_entity entity) {
    gti_bus *bus = &world->bus;
    const gt_allocator *allocator = &world->registry->allocator;
    gt_status status = gti_check_entity(entity, &world->error);
    if (status != GT_OK) {
        gti_error_prepend(&world->error, "the hierarchy gave a bad entity: ");
        return status;
    }
    if (gti_map_get(&bus->visited, entity) != 0) {
        return gti_fail(&world->error, GT_ERROR_LOOP,
                        "the hierarchy has a cycle: the route comes to entity %u twice",
                        (unsigned)entity);
    }
    bool ok = GTI_PUSH(allocator, &bus->routes, entity) &&
              gti_map_put(allocator, &bus->visited, entity, 1);
    return ok ? GT_OK : gti_fail_memory(&world->error);
}

static gt_status walk_up(gt_world *world, gt_entity entity) {
    const gt_hierarchy_desc *hierarchy = &world->bus.hierarchy;
    gt_status status = GT_OK;
    while (entity != GT_ENTITY_NONE && (status = visit_entity(world, entity)) == GT_OK) {
        entity = hierarchy->parent(entity, hierarchy->user);
    }
    return status;
}

/* Stacks an entity's children so that the first comes off first. */
static gt_status stack_children(gt_world *world, gt_entity entity) {
    gti_bus *bus = &world->bus;
    size_t count = 1;
    for (size_t room = 0; count > room;) {
        if (count > GT_MAX_ENTITIES ||
            !GTI_RESERVE(&world->registry->allocator, &bus->pending, count)) {
            return gti_fail_memory(&world->error);
        }
        room = bus->pending.capacity - bus->pending.count;
        count = bus->hierarchy.children(entity, bus->pending.items + bus->pending.count, room,
                                        bus->hierarchy.user);
    }
    gt_entity *children = bus->pending.items + bus->pending.count;
    for (size_t i = 0; i < count / 2; i++) {
        gt_entity first = children[i];
        children[i] = children[count - 1 - i];
        children[count - 1 - i] = first;
    }
    bus->pending.count += count;
    return GT_OK;
}

static gt_status walk_down(gt_world *world, gt_entity entity) {
    gti_entity_list *pending = &world->bus.pending;
    for (pending->count = 0;; entity = pending->items[--pending->count]) {
        gt_status status = visit_entity(world, entity);
        status = status != GT_OK ? status : stack_children(world, entity);
        if (status != GT_OK || pending->count == 0) {
            return status;
        }
    }
}

gt_status gti_route_settle(gt_world *world, gt_entity entity, gt_route route) {
    gti_bus *bus = &world->bus;
    bool up = route == GT_ROUTE_UP || route == GT_ROUTE_ANCESTORS;
    bool down = route == GT_ROUTE_DOWN || route == GT_ROUTE_DESCENDANTS;
    if (!up && !down && route != GT_ROUTE_TO) {
        return gti_fail(&world->error, GT_ERROR_ARGUMENT, "%d is not a gt_route value", (int)route);
    }
    if ((up && !bus->hierarchy.parent) || (down && !bus->hierarchy.children)) {
        return gti_fail(&world->error, GT_ERROR_ARGUMENT,
                        "this route needs a %s callback; see gt_world_set_hierarchy",
                        up ? "parent" : "children");
    }
    size_t first = bus->routes.count;
    gt_status status = up     ? walk_up(world, entity)
                       : down ? walk_down(world, entity)
                              : visit_entity(world, entity);
    for (size_t i = first; i < bus->routes.count; i++) {
        gti_map_remove(&bus->visited, bus->routes.items[i]);
    }
    if (status != GT_OK) {
        bus->routes.count = first;
    }
    return status;
}
