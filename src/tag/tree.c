/* Matching tags, and walking their tree. */
#include "name/spelling.h"
#include "tag/container.h"
#include "tag/tag_name.h"

static const gti_node *node_of(const gt_registry *registry, gt_tag tag) {
    return gti_node_at(registry, gti_tag_id(registry, tag));
}

bool gt_tag_is_valid(gt_tag tag) {
    return tag.id != 0;
}

const char *gt_tag_name(const gt_registry *registry, gt_tag tag) {
    return node_of(registry, tag)->name.text;
}

const char *gt_tag_leaf_name(const gt_registry *registry, gt_tag tag) {
    gti_span name = node_of(registry, tag)->name;
    size_t parent_length = gti_tag_name_parent(name).length;
    return name.text + (parent_length > 0 ? parent_length + 1 : 0);
}

int gt_tag_compare(const gt_registry *registry, gt_tag a, gt_tag b) {
    return gti_name_parts_compare(gti_name_split(node_of(registry, a)->name),
                                  gti_name_split(node_of(registry, b)->name));
}

GTI_NOINLINE bool gti_matches_deep(const gt_registry *registry, uint16_t id, uint16_t query) {
    unsigned wanted = gti_depth(registry, query);
    for (unsigned depth = gti_depth(registry, id); query != 0 && depth > wanted; depth--) {
        id = gti_node_at(registry, id)->parent;
    }
    return query != 0 && id == query;
}

/* The brackets keep the header's inline form out. */
bool(gt_tag_matches)(const gt_registry *registry, gt_tag tag, gt_tag query) {
    if (GTI_UNLIKELY((tag.id | query.id) > GT_MAX_TAGS)) {
        return false;
    }
    return gti_matches(registry, (uint16_t)tag.id, (uint16_t)query.id);
}

bool gt_tag_matches_exact(gt_tag tag, gt_tag query) {
    return tag.id == query.id && tag.id != 0;
}

gt_tag gt_tag_parent(const gt_registry *registry, gt_tag tag) {
    return (gt_tag){node_of(registry, tag)->parent};
}

static size_t list_tag(uint32_t id, gt_tag *out, size_t capacity, size_t count) {
    if (count < capacity) {
        out[count].id = id;
    }
    return count + 1;
}

size_t gt_tag_ancestors(const gt_registry *registry, gt_tag tag, gt_tag *out, size_t capacity) {
    size_t count = 0;
    for (tag = gt_tag_parent(registry, tag); tag.id != 0; tag = gt_tag_parent(registry, tag)) {
        count = list_tag(tag.id, out, capacity, count);
    }
    return count;
}

static size_t list_below(const gt_registry *registry, uint16_t parent, bool all_levels, gt_tag *out,
                         size_t capacity, size_t count) {
    uint32_t id = gti_load_u32(&gti_node_at(registry, parent)->first_child);
    for (; id != 0; id = gti_load_u32(&gti_node_at(registry, (uint16_t)id)->next_sibling)) {
        count = list_tag(id, out, capacity, count);
        if (all_levels) {
            count = list_below(registry, (uint16_t)id, true, out, capacity, count);
        }
    }
    return count;
}

size_t gt_registry_roots(const gt_registry *registry, gt_tag *out, size_t capacity) {
    return list_below(registry, 0, false, out, capacity, 0);
}

size_t gt_tag_children(const gt_registry *registry, gt_tag tag, gt_tag *out, size_t capacity) {
    uint16_t id = gti_tag_id(registry, tag);
    return id != 0 ? list_below(registry, id, false, out, capacity, 0) : 0;
}

size_t gt_tag_descendants(const gt_registry *registry, gt_tag tag, gt_tag *out, size_t capacity) {
    uint16_t id = gti_tag_id(registry, tag);
    return id != 0 ? list_below(registry, id, true, out, capacity, 0) : 0;
}

uint32_t gt_tag_depth(const gt_registry *registry, gt_tag tag) {
    return gti_depth(registry, gti_tag_id(registry, tag));
}

uint32_t gt_tag_shared_depth(const gt_registry *registry, gt_tag a, gt_tag b) {
    gti_path path;
    gti_path_of(registry, gti_tag_id(registry, a), &path);
    uint16_t other = gti_tag_id(registry, b);
    uint32_t shared = 0;
    while (shared < path.depth && gti_matches(registry, other, path.ids[shared])) {
        shared++;
    }
    return shared;
}
