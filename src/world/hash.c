/* The state hash. Peers compare it, so it uses only names and whole-number arithmetic.
 *
 * It is a sum over the entities, and each record keeps its own term. So only those that were
 * stamped since the last call are hashed again, and those that name another entity if one that was
 * named has come or gone. */
#include "base/digest.h"
#include "world/world.h"

#include <gametags/snapshot.h>

static uint64_t hash_subsystems(const gt_world *world, gt_entity entity) {
    uint64_t hash = gti_digest(1, entity);
    GTI_FOR_SUBSYSTEMS (world, id, hash) {
        uint64_t own = world->subsystems[id]->hash(world, entity);
        hash = own != 0 ? gti_digest(hash + id, own) : hash;
    }
    return hash;
}

static bool hash_again(void *user, gt_entity entity, gt_entity end) {
    (void)end;
    gt_world *world = user;
    gti_entity_page *page = gti_page_of(&world->entities, entity);
    gti_record *record = page ? page->branch.slots[entity & 63] : NULL;
    if (record) {
        bool refers = false;
        GTI_FOR_SUBSYSTEMS (world, id, names_others) {
            refers = refers || world->subsystems[id]->names_others(world, entity);
        }
        uint64_t hash = hash_subsystems(world, entity);
        world->hash.sum += hash - record->hash;
        record->hash = hash;
        page->refers = (page->refers & ~((uint64_t)1 << entity % 64)) | (uint64_t)refers
                                                                            << entity % 64;
    }
    return true;
}

static void hash_referrers_again(gt_world *world) {
    for (gt_entity first = 0;
         (first = gti_entities_next(&world->entities, first) & ~63U) < GT_MAX_ENTITIES;
         first += 64) {
        for (uint64_t left = gti_page_of(&world->entities, first)->refers; left != 0;
             left &= left - 1) {
            hash_again(world, first + gti_lowest_bit(left), 0);
        }
    }
}

uint64_t gt_world_hash(const gt_world *world) {
    gt_world *shared = (gt_world *)world;
    gti_lock_enter(&shared->lock);
    if (shared->hash.life_changes != world->life_changes) {
        shared->hash.life_changes = world->life_changes;
        hash_referrers_again(shared);
    }
    gti_entities_changed(&world->entities, world->hash.version, hash_again, shared);
    shared->hash.version = shared->entities.version++;
    uint64_t sum = world->hash.sum;
    gti_lock_leave(&shared->lock);
    return gti_digest(gti_digest(hash_subsystems(world, GT_ENTITY_NONE), sum), world->used_digest);
}
