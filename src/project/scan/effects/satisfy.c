/* Whether any tags could match a query. Each set of the tags that it names is tried. */
#include "project/scan/effects/abilities.h"

#include <gametags/name.h>
#include <gametags/tag.h>

#include <stdio.h>

enum {
    MOST_TAGS = 12,
    MOST_NODES = 256
};

static bool has_exact_part(const gt_query *query) {
    gt_query_node nodes[MOST_NODES];
    size_t count = gt_query_nodes(query, nodes, MOST_NODES);
    bool found = count > MOST_NODES;
    for (size_t i = 0; !found && i < count; i++) {
        found =
            nodes[i].type == GT_QUERY_ANY_TAGS_EXACT || nodes[i].type == GT_QUERY_ALL_TAGS_EXACT;
    }
    return found;
}

/* An exact match tells a tag from those below it, so each tag gets a child that no query names.
 * Returns more than MOST_TAGS if they cannot all be listed. */
static size_t list_tags(gt_scan *scan, gt_registry *registry, const gt_query *query,
                        gt_tag tags[MOST_TAGS]) {
    size_t count = gt_query_tags(query, tags, MOST_TAGS);
    if (!has_exact_part(query)) {
        return count;
    }
    for (size_t i = 0; 2 * count <= MOST_TAGS && i < count; i++) {
        char name[GT_MAX_NAME_LENGTH + 32];
        gt_error error;
        snprintf(name, sizeof name, "%s.UnnamedInAnyQuery", gt_tag_name(registry, tags[i]));
        tags[count + i] = gt_tag_request(registry, name, &error);
        if (!gt_tag_is_valid(tags[count + i])) {
            scan->failed |= error.status == GT_ERROR_MEMORY;
            return SIZE_MAX;
        }
    }
    return 2 * count;
}

bool gti_query_may_match(gt_scan *scan, gt_registry *registry, const gt_query *query,
                         const gt_container *held) {
    gt_tag tags[MOST_TAGS];
    size_t count = list_tags(scan, registry, query, tags);
    bool may_match = count > MOST_TAGS;
    gt_container trial = {0};
    for (uint32_t set = 0; !may_match && set < 1U << count; set++) {
        gt_container_clear(&trial);
        scan->failed |= held && gt_container_union(registry, &trial, held) != GT_OK;
        for (size_t i = 0; i < count; i++) {
            scan->failed |= (set >> i & 1) && gt_container_add(registry, &trial, tags[i]) != GT_OK;
        }
        may_match = scan->failed || gt_query_matches(query, &trial);
    }
    gt_container_free(registry, &trial);
    return may_match;
}
