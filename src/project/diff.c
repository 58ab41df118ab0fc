/* Comparing two versions of a project. */
#include "base/error.h"
#include "base/intern.h"
#include "base/sort.h"
#include "io/record.h"
#include "project/registry_lists.h"

#include <gametags/diff.h>

struct gt_diff {
    const gt_allocator *allocator;
    GTI_ARRAY(gt_difference) list;
    bool breaks_saves;
    bool breaks_network;
};

typedef struct comparison {
    gt_diff *diff;
    const gt_registry *before;
    const gt_registry *after;
    gti_redirects later; /* those of `after` */
    gti_intern first;    /* by old name: the position of the one that counts, plus 1 */
    gti_intern targets;  /* of renames, which are not listed as added too */
    bool failed;
} comparison;

static void add(comparison *c, gt_difference difference) {
    c->failed |= !GTI_PUSH(c->diff->allocator, &c->diff->list, difference);
    c->diff->breaks_saves |= difference.kind == GT_DIFFERENCE_REMOVED && !difference.is_implied;
}

/* A cycle of redirects leads to no tag either, but nobody meant it to. */
static bool is_dropped(const comparison *c, const char *name) {
    const char *target = gt_tag_redirect_target(c->after, name);
    for (size_t hops = 0; target && !*target && hops <= c->later.count; hops++) {
        uint32_t position = gti_intern_value(&c->first, gti_span_of(name));
        if (position == 0) {
            return true;
        }
        name = c->later.items[position - 1].new_name;
    }
    return false;
}

static void compare_tag(comparison *c, gt_tag tag) {
    const char *name = gt_tag_name(c->before, tag);
    gt_tag now = gt_tag_find(c->after, name);
    gt_difference found = {GT_DIFFERENCE_RENAMED, name, gt_tag_name(c->after, now),
                           !gt_tag_is_explicit(c->before, tag)};
    if (!gt_tag_is_valid(now)) {
        found.kind = is_dropped(c, name) ? GT_DIFFERENCE_DROPPED : GT_DIFFERENCE_REMOVED;
        found.new_name = "";
        add(c, found);
    } else if (strcmp(found.new_name, name) != 0) {
        c->failed |= !gti_intern_add(c->diff->allocator, &c->targets, gti_span_of(found.new_name));
        add(c, found);
    }
}

/* Older saves hold the old name, which should still mean whatever its tag has become. */
static void compare_redirects(comparison *c) {
    gti_redirects earlier = {0};
    gti_intern seen = {0};
    c->failed |= !gti_list_redirects(c->diff->allocator, c->before, &earlier);
    for (size_t i = 0; i < earlier.count; i++) {
        const char *name = earlier.items[i].old_name;
        gt_tag meant = gt_tag_find(c->before, name);
        gt_tag now = gt_tag_find(c->after, name);
        gt_tag due = gt_tag_is_valid(meant) ? gt_tag_find(c->after, gt_tag_name(c->before, meant))
                                            : GT_TAG_NONE;
        size_t known = seen.count;
        c->failed |= !gti_intern_add(c->diff->allocator, &seen, gti_span_of(name));
        if (now.id != due.id && seen.count > known) {
            add(c, (gt_difference){GT_DIFFERENCE_REDIRECT_LOST, name,
                                   gt_tag_is_valid(now) ? gt_tag_name(c->after, now) : "", false});
        }
    }
    gti_intern_free(c->diff->allocator, &seen);
    GTI_ARRAY_FREE(c->diff->allocator, &earlier);
}

static int compare_differences(const void *left, const void *right, const void *context) {
    (void)context;
    const gt_difference *a = left;
    const gt_difference *b = right;
    int order = gti_span_compare_folded(gti_span_of(a->name), gti_span_of(b->name));
    return order != 0 ? order : (int)a->kind - (int)b->kind;
}

static void compare_names(comparison *c) {
    c->failed |= !gti_list_redirects(c->diff->allocator, c->after, &c->later) ||
                 !gti_index_redirects(c->diff->allocator, &c->later, &c->first);
    for (gt_tag tag = {1}; tag.id <= gt_registry_count(c->before); tag.id++) {
        if (gt_tag_find(c->before, gt_tag_name(c->before, tag)).id == tag.id) {
            compare_tag(c, tag);
        }
    }
    for (gt_tag tag = {1}; tag.id <= gt_registry_count(c->after); tag.id++) {
        const char *name = gt_tag_name(c->after, tag);
        if (!gt_tag_is_valid(gt_tag_find_unredirected(c->before, name)) &&
            !gti_intern_find(&c->targets, gti_span_of(name))) {
            add(c, (gt_difference){GT_DIFFERENCE_ADDED, name, name,
                                   !gt_tag_is_explicit(c->after, tag)});
        }
    }
    compare_redirects(c);
    gti_sort(c->diff->list.items, c->diff->list.count, sizeof(gt_difference), compare_differences,
             NULL);
}

/* Name by name, since different tables can have the same hash. */
static bool tables_differ(const comparison *c, const gt_net_table *a, const gt_net_table *b) {
    bool differ = gt_net_table_count(a) != gt_net_table_count(b) ||
                  gt_net_table_hash(a) != gt_net_table_hash(b) ||
                  gt_net_table_first_segment_bits(a) != gt_net_table_first_segment_bits(b) ||
                  gt_net_table_container_size_bits(a) != gt_net_table_container_size_bits(b);
    for (size_t i = 0; !differ && i < gt_net_table_count(a); i++) {
        differ = !gti_span_is(gti_span_of(gt_tag_name(c->before, gt_net_table_tag(a, i))),
                              gt_tag_name(c->after, gt_net_table_tag(b, i)));
    }
    return differ;
}

gt_diff *gt_project_diff(const gt_project *old_project, const gt_project *new_project,
                         gt_error *error) {
    if (!old_project || !new_project || old_project->registry == new_project->registry) {
        gti_error_set(error, GT_ERROR_ARGUMENT, "each project needs a registry of its own");
        return NULL;
    }
    const gt_allocator *allocator = new_project->allocator;
    gt_net_table *old_table = gt_project_net_table(old_project, error);
    gt_net_table *new_table = old_table ? gt_project_net_table(new_project, error) : NULL;
    comparison c = {new_table ? gti_alloc_zeroed(allocator, sizeof(gt_diff)) : NULL,
                    old_project->registry, .after = new_project->registry};
    if (c.diff) {
        c.diff->allocator = allocator;
        c.diff->breaks_network =
            tables_differ(&c, old_table, new_table) ||
            gt_project_fast_replication(old_project) != gt_project_fast_replication(new_project);
        compare_names(&c);
    }
    if (new_table && (!c.diff || c.failed)) {
        gti_fail_memory(error);
        gt_diff_destroy(c.diff);
        c.diff = NULL;
    }
    GTI_ARRAY_FREE(allocator, &c.later);
    gti_intern_free(allocator, &c.first);
    gti_intern_free(allocator, &c.targets);
    gt_net_table_destroy(old_table);
    gt_net_table_destroy(new_table);
    return c.diff;
}

void gt_diff_destroy(gt_diff *diff) {
    if (diff) {
        GTI_ARRAY_FREE(diff->allocator, &diff->list);
        gti_free(diff->allocator, diff, sizeof *diff);
    }
}

size_t gt_diff_difference_count(const gt_diff *diff) {
    return diff->list.count;
}

const gt_difference *gt_diff_difference(const gt_diff *diff, size_t index) {
    return index < diff->list.count ? &diff->list.items[index] : NULL;
}

bool gt_diff_breaks_saves(const gt_diff *diff) {
    return diff->breaks_saves;
}

bool gt_diff_breaks_network(const gt_diff *diff) {
    return diff->breaks_network;
}
