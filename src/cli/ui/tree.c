/* The route that gives rows of the tag tree. */
#include "cli/ui/routes.h"

#include <stdlib.h>

/* The worst findings of a row. */
typedef struct severities {
    uint8_t own;
    uint8_t below;
} severities;

/* `toggles` is what the user did, in order: [name, is open], where an empty name is every row. */
static void restore_tree(gt_picker *picker, const gt_registry *registry, const json_t *request) {
    const json_t *toggles = json_object_get(request, "toggles");
    gt_container roots = {0};
    gt_container_parse_filter(registry, &roots, gti_text_field(request, "filter"), NULL);
    for (size_t i = 0; i < gt_container_count(&roots); i++) {
        gt_picker_reveal(picker, gt_container_at(&roots, i));
        gt_picker_set_open(picker, gt_container_at(&roots, i), true);
    }
    gt_container_free(registry, &roots);
    gt_picker_set_search(picker, gti_text_field(request, "search"));
    for (size_t i = 0; i < json_array_size(toggles); i++) {
        const json_t *toggle = json_array_get(toggles, i);
        const char *name = json_string_value(json_array_get(toggle, 0));
        gt_tag tag = gt_tag_find_unredirected(registry, name);
        if (gt_tag_is_valid(tag) || (i == 0 && name && !*name)) {
            gt_picker_set_open(picker, tag, json_is_true(json_array_get(toggle, 1)));
        }
    }
}

/* By id. For free(), or NULL. */
static severities *severities_of(const gti_view *view) {
    size_t count = gt_registry_count(view->registry);
    severities *worst = calloc(count + 1, sizeof *worst);
    for (size_t i = 0; worst && i < gt_report_finding_count(view->reports[0]); i++) {
        const gt_finding *finding = gt_report_finding(view->reports[0], i);
        for (size_t n = 0; n < finding->count; n++) {
            const gt_finding *at = gti_merged_at(finding, n);
            gt_tag tag = gt_tag_find_unredirected(view->registry, at->tag);
            uint8_t *own =
                &worst[gt_tag_is_valid(tag) ? tag.id : gt_tag_find(view->registry, at->tag).id].own;
            *own = (uint8_t)gti_max(*own, at->severity);
        }
    }
    /* A parent is registered before its children. */
    for (gt_tag tag = {(uint32_t)count}; worst && tag.id > 0; tag.id--) {
        uint8_t *below = &worst[gt_tag_parent(view->registry, tag).id].below;
        *below = (uint8_t)gti_max(*below, gti_max(worst[tag.id].own, worst[tag.id].below));
    }
    return worst;
}

static const char *severity_text(uint8_t severity) {
    return severity ? gt_severity_text((gt_severity)severity) : "";
}

static json_t *row_to_json(const gti_view *view, const gt_picker_row *row, const char *search,
                           severities worst) {
    const gt_registry *registry = view->registry;
    const char *leaf = gt_tag_leaf_name(registry, row->tag);
    const char *after = leaf + row->found_start + row->found_length;
    return json_pack(
        "{s:s, s:[s#, s#, s], s:i, s:b, s:b, s:i, s:b, s:o, s:o, s:s, s:s}", "tag",
        gt_tag_name(registry, row->tag), "leaf", leaf, (int)row->found_start,
        leaf + row->found_start, (int)row->found_length, after, "depth", (int)row->depth, "open",
        (row->flags & GT_PICKER_OPEN) != 0, "matches", (row->flags & GT_PICKER_MATCHES) != 0,
        "below", (int)row->match_count, "explicit", gt_tag_is_explicit(registry, row->tag),
        "comment", gti_json_from_bytes(gt_tag_comment(registry, row->tag)), "old_name",
        gti_json_from_bytes(gti_search_found_old_name(view->search, row->tag, search)), "severity",
        severity_text(worst.own), "severity_below", severity_text(worst.below));
}

static json_t *rows_to_json(const gti_view *view, const json_t *request) {
    gt_picker_row rows[GTI_MOST_ITEMS];
    size_t count =
        gt_picker_rows(gti_search_picker(view->search), gti_count_field(request, "first"), rows,
                       gti_min(gti_count_field(request, "count"), GTI_MOST_ITEMS));
    severities *worst = severities_of(view);
    json_t *list = worst ? json_array() : NULL;
    for (size_t i = 0; worst && i < count; i++) {
        list = gti_json_append(list, row_to_json(view, &rows[i], gti_text_field(request, "search"),
                                                 worst[rows[i].tag.id]));
    }
    free(worst);
    return list;
}

/* Each request brings the whole state of its tree, so any number of pages can share the picker. */
gti_reply gti_route_rows(gti_manager *manager, const json_t *request) {
    const gt_registry *registry = manager->view.registry;
    gt_picker *picker = gti_search_picker(manager->view.search);
    gt_error error;
    gt_picker_set_search(picker, "");
    gt_picker_set_open(picker, GT_TAG_NONE, false);
    if (gt_picker_set_filter(picker, gti_text_field(request, "filter"), &error) != GT_OK) {
        return gti_reply_error(GTI_HTTP_BAD_REQUEST, error.message);
    }
    restore_tree(picker, registry, request);
    gt_tag wanted = gti_bool_field(request, "best")
                        ? gt_picker_best_match(picker)
                        : gt_tag_find_unredirected(registry, gti_text_field(request, "find"));
    size_t total = gt_picker_row_count(picker);
    size_t position = gt_picker_row_of(picker, wanted);
    return gti_reply_with(json_pack("{s:I, s:I, s:I, s:s, s:o}", "total", (json_int_t)total,
                                    "matches", (json_int_t)gt_picker_match_count(picker),
                                    "position", position < total ? (json_int_t)position : -1,
                                    "found", position < total ? gt_tag_name(registry, wanted) : "",
                                    "rows", rows_to_json(&manager->view, request)));
}
