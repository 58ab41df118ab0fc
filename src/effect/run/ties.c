#include "effect/run/ties.h"

#include "base/digest.h"
#include "effect/run/life.h"
#include "save/save.h"

enum {
    SPARE = 0 /* in place of an owner */
};

static gti_tie_list *ties_on(const gt_world *world, gt_entity entity) {
    const gti_tie_part *part = gti_part_of(world, entity, GTI_TIE_SUBSYSTEM);
    return part ? part->list : NULL;
}

static size_t tie_list_size(size_t capacity) {
    return sizeof(gti_tie_list) + capacity * sizeof(gti_tie_item);
}

static void free_ties(gt_world *world, gti_tie_list *list) {
    if (list) {
        gti_pool_give(&world->pool, list, tie_list_size(list->capacity));
    }
}

/* Takes an entity's list, which may be NULL, away from it. */
static gti_tie_list *take_ties(gt_world *world, gt_entity entity) {
    gti_tie_list *list = ties_on(world, entity);
    if (list) {
        ((gti_tie_part *)gti_part_of(world, entity, GTI_TIE_SUBSYSTEM))->list = NULL;
    }
    return list;
}

static gti_tie_list *reserve_ties(gt_world *world, gt_entity entity, size_t total) {
    gti_tie_part *part = gti_part_reserve(world, entity, GTI_TIE_SUBSYSTEM, sizeof *part);
    gti_tie_list *old = part ? part->list : NULL;
    if (!part || (old && old->capacity >= total)) {
        return old;
    }
    gti_tie_list *list = gti_pool_take(&world->pool, tie_list_size(2 * total));
    if (list) {
        *list = (gti_tie_list){.count = old ? old->count : 0, .capacity = 2 * total};
        memcpy(list->items, old ? old->items : list->items + 1, list->count * sizeof(gti_tie_item));
        free_ties(world, old);
        part->list = list;
        gti_ties_of(world)->has_any = true;
    }
    return list;
}

static bool comes_before(gti_tie_item a, gti_tie_item b) {
    return a.owner != b.owner ? a.owner < b.owner : a.effect < b.effect;
}

/* Where a tie is, or would be. */
static size_t tie_position(const gti_tie_list *list, gti_tie_item tie) {
    size_t low = 0;
    for (size_t high = list->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (comes_before(list->items[middle], tie)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static void drop_idle_ties(const gt_world *world, gti_tie_list *list) {
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        list->items[kept] = list->items[i];
        kept += gti_running_find(world, (gt_active_effect){list->items[i].effect}) != NULL;
    }
    list->count = kept;
}

static bool reserve_more_ties(gt_world *world, gt_entity entity, size_t more) {
    const gti_tie_list *list = ties_on(world, entity);
    return reserve_ties(world, entity, (list ? list->count : 0) + more) != NULL;
}

/* There is room. Returns false if it counts as many as it can already. */
static bool count_tie(gt_world *world, gt_entity entity, gti_tie_item tie) {
    gti_tie_list *list = ties_on(world, entity);
    if ((list->count & (list->count - 1)) == 0) {
        drop_idle_ties(world, list);
    }
    gti_tie_item *at = &list->items[tie_position(list, tie)];
    if (at == list->items + list->count || comes_before(tie, *at)) {
        memmove(at + 1, at, (size_t)(list->items + list->count++ - at) * sizeof tie);
        *at = tie;
    }
    bool has_room = at->stacks < GT_MAX_STACKS;
    at->stacks += has_room;
    gti_world_stamp(world, entity);
    return has_room;
}

bool gti_tie_again(gt_world *world, gt_entity entity, gti_tie_item tie) {
    if (!reserve_more_ties(world, entity, 1)) {
        return false;
    }
    count_tie(world, entity, tie);
    gti_tie_list *list = ties_on(world, entity);
    list->items[tie_position(list, tie)].stacks = tie.stacks;
    return true;
}

bool gti_tie(gt_world *world, gt_entity entity, uint64_t owner, const gti_running *applied,
             bool added_stack) {
    if (!reserve_more_ties(world, entity, 1) ||
        (!added_stack && !reserve_more_ties(world, applied->target, 2))) {
        return false;
    }
    if (count_tie(world, entity, (gti_tie_item){owner, applied->state.id, 0}) && !added_stack) {
        count_tie(world, applied->target, (gti_tie_item){SPARE, applied->state.id, 0});
    }
    return true;
}

static void drop_tie(gti_tie_list *list, size_t at) {
    memmove(&list->items[at], &list->items[at + 1], (--list->count - at) * sizeof(gti_tie_item));
}

/* Returns how many it took. */
static uint64_t take_spares(gt_world *world, const gti_running *running, uint64_t most) {
    gti_tie_list *list = ties_on(world, running->target);
    gti_tie_item spare = {SPARE, running->state.id, 0};
    size_t at = list ? tie_position(list, spare) : 0;
    if (!list || at == list->count || comes_before(spare, list->items[at])) {
        return 0;
    }
    uint64_t taken = most < list->items[at].stacks ? most : list->items[at].stacks;
    list->items[at].stacks -= taken;
    if (list->items[at].stacks == 0) {
        drop_tie(list, at);
    }
    gti_world_stamp(world, running->target);
    return taken;
}

static void take_back(gt_world *world, gti_tie_item tie) {
    gti_running *running = gti_running_find(world, (gt_active_effect){tie.effect});
    gti_causes *causes = &world->events.causes;
    tie.stacks -= running ? take_spares(world, running, tie.stacks) : 0;
    if (!running || tie.stacks == 0) {
        return;
    }
    /* A long chain of ties is nested, and so has to count towards that limit. */
    if (gti_cause_begin(world, causes, running->target, 0, running->def->named.name) != GT_OK) {
        gti_world_defer_error(world);
        return;
    }
    gti_remove_stacks(world, running, (uint32_t)tie.stacks, GTI_UNTIED);
    gti_cause_end(causes);
}

/* The latest go first. Hooks may change the list in between. */
void gti_untie_some(gt_world *world, gt_entity entity, uint64_t owner) {
    for (gti_tie_list *list; (list = ties_on(world, entity)) != NULL;) {
        size_t end = tie_position(list, (gti_tie_item){owner + 1, 0, 0});
        if (end == 0 || list->items[end - 1].owner != owner) {
            return;
        }
        gti_tie_item tie = list->items[end - 1];
        drop_tie(list, end - 1);
        gti_world_stamp(world, entity);
        take_back(world, tie);
    }
}

static void forget_ties(gt_world *world, gt_entity entity) {
    gti_ties *ties = gti_ties_of(world);
    gti_tie_list *list = take_ties(world, entity);
    if (list) {
        list->cause = gti_cause_keep(&world->events.causes);
        *(ties->first ? &ties->last->next : &ties->first) = list;
        ties->last = list;
        gti_events_note_work(&world->events, GTI_EFFECT_SUBSYSTEM);
    }
}

bool gti_untie_despawned(gt_world *world) {
    gti_ties *ties = gti_ties_of(world);
    gti_tie_list *list = ties->first;
    if (!list) {
        return false;
    }
    ties->first = list->next;
    world->events.causes.current = list->cause;
    while (list->count > 0) {
        take_back(world, list->items[--list->count]);
    }
    free_ties(world, list);
    return true;
}

static void snapshot_ties(const gt_world *world, gt_entity entity, gti_bytes *out) {
    const gti_tie_list *list = ties_on(world, entity);
    if (list) {
        gti_bytes_add(out, list->items, list->count * sizeof(gti_tie_item));
    }
}

static uint64_t hash_ties(const gt_world *world, gt_entity entity) {
    const gti_tie_list *list = ties_on(world, entity);
    uint64_t hash = 0;
    for (size_t i = 0; list && i < list->count; i++) {
        hash = gti_digest(gti_digest(gti_digest(hash, list->items[i].owner), list->items[i].effect),
                          list->items[i].stacks);
    }
    return hash;
}

static bool stage_ties(gt_world *world, gt_entity entity, gti_image image) {
    return image.size == 0 || reserve_ties(world, entity, image.size / sizeof(gti_tie_item));
}

static void restore_ties(gt_world *world, gt_entity entity, gti_image image) {
    if (image.size == 0) {
        free_ties(world, take_ties(world, entity));
        return;
    }
    gti_tie_list *list = ties_on(world, entity);
    list->count = image.size / sizeof(gti_tie_item);
    memcpy(list->items, image.at, image.size);
}

static void save_ties(gti_saver *saver, const gt_world *world) {
    gt_entity next = 0;
    GTI_FOR_ENTITIES (world, entity) {
        const gti_tie_list *list = ties_on(world, entity);
        if (!list || list->count == 0) {
            continue;
        }
        gti_saver_entity(saver, entity, &next);
        gti_saver_number(saver, list->count);
        for (const gti_tie_item *tie = list->items; tie < list->items + list->count; tie++) {
            gti_saver_number(saver, tie->owner);
            gti_saver_number(saver, tie->effect);
            gti_saver_number(saver, tie->stacks - 1);
        }
    }
}

static void load_ties(gti_loader *loader, gt_world *world, gt_snapshot *staged) {
    (void)world;
    for (gt_entity next = 0; gti_loader_has_more(loader);) {
        gt_entity entity = gti_loader_entity(loader, &next);
        gti_tie_item last = {0};
        for (size_t left = gti_loader_count(loader); left > 0 && gti_loader_is_ok(loader); left--) {
            gti_tie_item tie = {.owner = gti_loader_number(loader, loader->clock.last_id)};
            tie.effect = gti_loader_number(loader, loader->clock.last_id);
            tie.stacks = gti_loader_number(loader, GT_MAX_STACKS - 1) + 1;
            gti_in_expect(&loader->in, comes_before(last, tie),
                          "its ties are not in ascending order");
            gti_bytes_add(&staged->scratch, &tie, sizeof tie);
            last = tie;
        }
        gti_loader_put_image(loader, entity, GTI_TIE_SUBSYSTEM);
    }
}

/* An owner that a load left out has ended. */
static void untie_lost_owners(gt_world *world) {
    const gti_ties *ties = gti_ties_of(world);
    if (!ties->has_any) {
        return;
    }
    GTI_FOR_ENTITIES (world, entity) {
        const gti_tie_list *list = NULL;
        for (uint64_t owner = SPARE + 1; (list = ties_on(world, entity)) != NULL; owner++) {
            size_t at = tie_position(list, (gti_tie_item){owner, 0, 0});
            if (at == list->count) {
                break;
            }
            owner = list->items[at].owner;
            if (!gti_running_find(world, (gt_active_effect){owner}) &&
                !ties->has_owner(world, entity, owner)) {
                gti_untie_some(world, entity, owner);
            }
        }
    }
}

const gti_subsystem gti_tie_subsystem = {.snapshot = snapshot_ties,
                                         .hash = hash_ties,
                                         .stage = stage_ties,
                                         .restore = restore_ties,
                                         .section = GTI_SECTION_TIES,
                                         .save = save_ties,
                                         .stage_load = load_ties,
                                         .commit_load = untie_lost_owners,
                                         .forget = forget_ties};
