#include "query/builder.h"

static bool has_query(const gt_requirement *requirement) {
    return requirement->query && !gt_query_is_empty(requirement->query);
}

static bool has_tags(const gt_container *tags) {
    return tags && !gt_container_is_empty(tags);
}

bool gt_requirement_matches(const gt_requirement *requirement, const gt_container *container) {
    return (!requirement->required || gt_container_has_all(container, requirement->required)) &&
           (!requirement->ignored || !gt_container_has_any(container, requirement->ignored)) &&
           (!has_query(requirement) || gt_query_matches(requirement->query, container));
}

static void add_tag_list(gt_query_builder *builder, gt_query_type type, const gt_container *tags) {
    if (has_tags(tags)) {
        gt_query_builder_begin(builder, type);
        gt_query_builder_add_tags(builder, tags);
        gt_query_builder_end(builder);
    }
}

gt_query *gt_requirement_to_query(const gt_registry *registry, const gt_requirement *requirement,
                                  gt_error *error) {
    gt_query_builder builder;
    gti_builder_init(&builder, registry);
    bool needs_list =
        has_tags(requirement->required) + has_tags(requirement->ignored) + has_query(requirement) !=
        1;
    if (needs_list) {
        gt_query_builder_begin(&builder, GT_QUERY_ALL_EXPRS);
    }
    add_tag_list(&builder, GT_QUERY_ALL_TAGS, requirement->required);
    add_tag_list(&builder, GT_QUERY_NO_TAGS, requirement->ignored);
    if (has_query(requirement)) {
        gt_query_builder_add_query(&builder, requirement->query);
    }
    if (needs_list) {
        gt_query_builder_end(&builder);
    }
    return gt_query_builder_finish(&builder, error);
}
