/* The registry's layout, and the reads that hot paths inline.
 *
 * A writer takes the lock, stages new tags past the published count, and then either publishes
 * them by raising the count or drops them. Readers load the count first and ignore the rest. */
#ifndef GTI_TAG_REGISTRY_H
#define GTI_TAG_REGISTRY_H

#include "base/array.h"
#include "base/error.h"
#include "base/intern.h"
#include "base/ledger.h"

#include <gametags/tag.h>

enum {
    GTI_ROW_LEVELS = 8
};

/* The ids on the path to a tag, root first and padded with 0. Deeper levels, which real projects
 * hardly have, are reached through parents. */
typedef struct gti_row {
    uint16_t ids[GTI_ROW_LEVELS];
} gti_row;

/* The rest of a tag. Node 0 is none, and the parent of every root. */
typedef struct gti_node {
    gti_span name;
    gti_entry *entry;
    uint64_t digest;             /* of its name, in any case */
    gti_shared_ptr declarations; /* see declare.c */
    gti_shared_u32 first_child;
    gti_shared_u32 next_sibling;
    uint16_t last_child; /* the writer's */
    uint16_t parent;
} gti_node;

typedef GTI_ARRAY(uint16_t) gti_id_list;

/* What a named set of declarations brought, so that the next one of that name can replace it. */
typedef struct gti_group {
    gti_id_list tags;
} gti_group;

/* One for each executable or shared library that has a copy of this code. */
typedef struct gti_binary {
    void (*shut_down)(void); /* its own gt_default_registry_shut_down */
    struct gti_binary *next; /* that has the same default registry */
} gti_binary;

extern gti_binary gti_this_binary;

struct gt_registry {
    /* By id, and zero where it is not in use. These take 1 MiB from the start, so that a match
     * follows no pointer. Programs have their places compiled in, by the inline match in tag.h. */
    uint8_t levels[GT_MAX_TAGS + 1]; /* the depth minus 1, and 255 for none */
    gti_row rows[GT_MAX_TAGS + 1];

    gti_shared_u32 count; /* the highest published id */
    gti_shared_u32 asks;  /* moves when worlds should look at `asked` */
    const gti_binary *made_by;
    gti_ledger nodes; /* of gti_node *, by id */
    gti_intern names; /* see gti_entry_id */
    gti_shared_ptr aliases;
    gti_shared_u32 sealed;
    gti_shared_ptr invalid_characters;
    gt_allocator allocator;

    /* A bit for each tag that a query has named. */
    gti_shared_u32 asked[(GT_MAX_TAGS + 1) / 32];

    gti_lock lock;
    uint32_t staged_count; /* the highest id, staged or published */
    gti_arena arena;
    gti_intern texts; /* comments, paths and the like; a group's name has its number as value */
    GTI_ARRAY(gti_group) groups;
    gti_binary *default_of;
};

/* A name's value is its tag's id, which may be only staged or 0, and this flag. The flag puts the
 * value above every id, so the usual look-up needs no test for it. */
#define GTI_REDIRECTED 0x10000U

static inline uint16_t gti_entry_id(const gti_entry *entry) {
    return (uint16_t)gti_load_u32(&entry->value);
}

/* Whether this binary's own default registry has another tag under an id of this one. */
bool gti_is_other_default_tag(const gt_registry *registry, uint32_t id);

/* The id of a handle, or 0 if this registry never gave it out, or if it may be a plug-in's own. */
static inline uint16_t gti_tag_id(const gt_registry *registry, gt_tag tag) {
    if (tag.id > gti_load_u32(&registry->count) ||
        (GTI_UNLIKELY(registry->made_by != &gti_this_binary) &&
         gti_is_other_default_tag(registry, tag.id))) {
        return 0;
    }
    return (uint16_t)tag.id;
}

static inline unsigned gti_depth(const gt_registry *registry, uint16_t id) {
    return (registry->levels[id] + 1U) & 255;
}

static inline gti_node *gti_node_at(const gt_registry *registry, uint16_t id) {
    return ((gti_node *const *)gti_ledger_items(&registry->nodes))[id];
}

static inline bool gti_is_asked(const gt_registry *registry, uint16_t id) {
    return gti_load_u32(&registry->asked[id / 32]) >> id % 32 & 1;
}

/* Tells worlds that a tag is worth a column in their index. Any thread may. */
static inline void gti_ask(const gt_registry *registry, uint16_t id) {
    gti_or_u32(&((gt_registry *)registry)->asked[id / 32], 1U << id % 32);
    gti_add_u32(&((gt_registry *)registry)->asks, 1);
}

bool gti_matches_deep(const gt_registry *registry, uint16_t id, uint16_t query);

static inline bool gti_matches(const gt_registry *registry, uint16_t id, uint16_t query) {
    unsigned level = registry->levels[query];
    if (GTI_UNLIKELY(level >= GTI_ROW_LEVELS)) {
        return gti_matches_deep(registry, id, query);
    }
    return registry->rows[id].ids[level] == query;
}

/* The whole path to a tag: root first, and the tag itself last. */
typedef struct gti_path {
    uint16_t ids[GT_MAX_DEPTH];
    unsigned depth;
} gti_path;

static inline void gti_path_of(const gt_registry *registry, uint16_t id, gti_path *path) {
    memcpy(path->ids, &registry->rows[id], sizeof(gti_row));
    memset(path->ids + GTI_ROW_LEVELS, 0, sizeof(gti_row));
    path->depth = gti_depth(registry, id);
    for (unsigned depth = path->depth; depth > GTI_ROW_LEVELS; depth--) {
        path->ids[depth - 1] = id;
        id = gti_node_at(registry, id)->parent;
    }
}

static inline gti_quoted gti_quote_tag(const gt_registry *registry, uint16_t id) {
    return gti_quote(gti_node_at(registry, id)->name);
}

/* Fails with GT_ERROR_ARGUMENT, saying why this is no tag of the registry. */
gt_status gti_fail_tag(const gt_registry *registry, gt_tag tag, gt_error *error);

/* For the writer, which holds the lock. */

/* Finds or stages a valid name and its parents. */
gt_status gti_registry_stage(gt_registry *registry, gti_span name, uint16_t *id, gt_error *error);
void gti_registry_publish(gt_registry *registry);
void gti_registry_drop_staged(gt_registry *registry);

/* A copy that lasts as long as the registry and is the same for the same text, or NULL. */
const char *gti_registry_keep_text(gt_registry *registry, const char *text);

#endif
