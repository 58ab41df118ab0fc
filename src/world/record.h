/* One entity's tags and counts. */
#ifndef GTI_WORLD_RECORD_H
#define GTI_WORLD_RECORD_H

#include "tag/container.h"
#include "world/plan.h"

/* Why an entity holds one explicit tag. */
#pragma pack(push, 1)
typedef struct gti_holding {
    uint16_t count;   /* in all; never 0 */
    uint16_t granted; /* of which by gt_world_grant */
    uint8_t added;    /* and 1 if one is by gt_world_add */
} gti_holding;
#pragma pack(pop)

enum {
    GTI_INLINE_HOLDINGS = 9 /* which fill a record's three cache lines */
};

/* A living entity. An ancestor's count is not stored: it is the sum over the holdings below it. */
typedef struct gti_record {
    gt_container tags;
    uint64_t hash;  /* as gt_world_hash last found it */
    uint32_t birth; /* its generation, which tells it from all others that had its index; never 0 */
    uint16_t capacity;
    uint8_t watched_by;       /* a bit for each subsystem */
    bool had_large_count : 1; /* one above GTI_SMALL_COUNT */
    bool is_named : 1;        /* another entity's state may refer to it */
    bool is_counted : 1;      /* those subsystems react to every change of a count */
    union {
        gti_holding inline_items[GTI_INLINE_HOLDINGS];
        gti_holding *items; /* from the pool, if the capacity is higher */
    } holdings;
} gti_record;

/* One for each explicit tag, in the same order. */
static inline gti_holding *gti_holdings(const gti_record *record) {
    return (gti_holding *)gti_choose(record->capacity > GTI_INLINE_HOLDINGS, record->holdings.items,
                                     record->holdings.inline_items);
}

enum {
    GTI_SMALL_COUNT = 255 /* this many counts of this size cannot add up past GT_MAX_COUNT */
};

/* At least the sum of all its counts. `record` may be NULL. */
static inline int64_t gti_record_most_total(const gti_record *record) {
    return !record ? 0
           : record->had_large_count
               ? GT_MAX_COUNT
               : (int64_t)gti_container_explicit(&record->tags) * GTI_SMALL_COUNT;
}

/* The holding of exactly this tag, or NULL. `record` may be NULL. */
const gti_holding *gti_record_holding(const gti_record *record, gt_tag tag);

/* A tag's count, with its descendants'. */
uint32_t gti_record_count(const gt_registry *registry, const gti_record *record, uint16_t id);

/* The step that takes away what was added and granted of one holding, or with `kept_too` all. */
static inline gti_change gti_record_loss(const gti_record *record, size_t position, bool kept_too) {
    const gti_holding *holding = &gti_holdings(record)[position];
    return (gti_change){gti_container_ids(&record->tags)[position], (int8_t)-holding->added,
                        -holding->granted,
                        kept_too ? -holding->count : -holding->added - holding->granted};
}

/* Puts the tags that these steps name first, in their order. */
void gti_record_reorder(gti_record *record, const gti_change *steps, size_t count);

/* These keep the record and the index in step, and check nothing. */

/* Brings an entity to life, or returns NULL with nothing changed. */
gti_record *gti_record_create(gt_world *world, gt_entity entity);

/* Takes away all of a living entity's tags. */
void gti_record_clear(gt_world *world, gt_entity entity, gti_record *record);

/* Forgets a living entity, with its tags and its parts. */
void gti_record_destroy(gt_world *world, gt_entity entity);

/* Applies one step to a living entity, or returns false with nothing changed. Taking away never
 * fails. */
bool gti_record_change(gt_world *world, gt_entity entity, gti_record *record, gti_change change);

/* The same, given the tag's place. */
bool gti_record_change_at(gt_world *world, gt_entity entity, gti_record *record, gti_place place,
                          gti_change change);

/* Adds a container's tags to an entity that has none, or returns false with nothing changed. */
bool gti_record_fill(gt_world *world, gt_entity entity, const gt_container *tags);

#endif
