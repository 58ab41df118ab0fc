/* Redirects and categories: names that stand for other names.
 *
 * All of them live in one immutable table, which a writer replaces whole. */
#ifndef GTI_TAG_ALIASES_H
#define GTI_TAG_ALIASES_H

#include "base/map.h"
#include "tag/registry.h"

typedef struct gti_alias {
    gt_redirect names; /* kept texts; for a category, its name and its root */
    uint32_t group;
    bool is_category;
} gti_alias;

typedef struct gti_aliases {
    gti_map targets; /* from an old name's entry to the entry at the end of its chain */
    size_t count;
    gti_alias items[]; /* by group */
} gti_aliases;

/* Never NULL. */
const gti_aliases *gti_aliases_of(const gt_registry *registry);

/* Where a name's redirects end. */
typedef struct gti_target {
    const gti_entry *entry; /* NULL if they end nowhere */
    bool is_redirected;
    bool is_cycle;
} gti_target;

gti_target gti_follow_redirects(const gt_registry *registry, gti_span name);

/* The name in `TypedTag{Name}`, or NULL text for anything else. */
gti_span gti_type_in_filter(gti_span filter);

/* Fails, suggesting the nearest type. */
gt_status gti_fail_unknown_type(const gt_registry *registry, gti_span type, gt_error *error);

/* For the writer: prepares the table in which the desc replaces its group, and then puts it in. */
gt_status gti_aliases_plan(gt_registry *registry, const gt_declare_desc *desc, uint32_t group,
                           const gti_aliases **planned, gt_error *error);
void gti_aliases_commit(gt_registry *registry, const gti_aliases *planned);

/* Whether a redirect says that the name was deleted, as opposed to leading nowhere. */
static inline bool gti_is_deleted_by_redirect(const gt_registry *registry, gti_span name) {
    gti_target target = gti_follow_redirects(registry, name);
    return target.is_redirected && !target.entry && !target.is_cycle;
}

#endif
