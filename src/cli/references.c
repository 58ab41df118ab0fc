#include "cli/references.h"

#include "format/spans.h"

#include <stdlib.h>

typedef enum group {
    DECLARED,
    USED,
    POSSIBLY_USED,
    GROUP_COUNT
} group;

typedef struct search {
    const gt_registry *registry;
    const char *name;
    bool is_subtree;
    json_t *groups[GROUP_COUNT];
} search;

static bool is_wanted(const search *s, const char *name) {
    if (!name || !gti_starts_with_folded(gti_span_of(name), s->name)) {
        return false;
    }
    char next = name[strlen(s->name)];
    return next == '\0' || (s->is_subtree && next == '.');
}

static void add(search *s, group in, const gt_reference *at) {
    s->groups[in] = gti_json_append(
        s->groups[in],
        json_pack("{s:o, s:o, s:I, s:I, s:b}", "tag", gti_json_from_bytes(at->name), "file",
                  gti_json_from_bytes(at->file), "line", (json_int_t)at->line, "column",
                  (json_int_t)at->column, "prefix", at->kind == GT_REFERENCE_BUILDS));
}

static bool add_declarations(search *s, gt_tag tag) {
    size_t count = gt_tag_declarations(s->registry, tag, NULL, 0);
    gt_declaration *list = calloc(count + 1, sizeof *list);
    for (size_t i = 0, n = list ? gt_tag_declarations(s->registry, tag, list, count) : 0; i < n;
         i++) {
        add(s, DECLARED,
            &(gt_reference){GT_REFERENCE_DECLARES, 0, list[i].name, list[i].file,
                            .line = list[i].line, .column = list[i].column});
    }
    bool is_added = list != NULL;
    free(list);
    return is_added;
}

/* A use of an old name is a use of the tag that it became. */
static group group_of(const search *s, const gt_reference *at) {
    if (at->kind == GT_REFERENCE_BUILDS) {
        return gti_starts_with_folded(gti_span_of(s->name), at->name) ||
                       (s->is_subtree && is_wanted(s, at->name))
                   ? POSSIBLY_USED
                   : GROUP_COUNT;
    }
    if (at->kind == GT_REFERENCE_DECLARES || at->kind == GT_REFERENCE_MIRRORS ||
        !(is_wanted(s, at->name) || is_wanted(s, gt_tag_redirect_target(s->registry, at->name)))) {
        return GROUP_COUNT;
    }
    return at->kind == GT_REFERENCE_POSSIBLY_USES ? POSSIBLY_USED : USED;
}

json_t *gti_json_references(const gti_workspace *workspace, const char *name, bool is_subtree) {
    search s = {workspace->registry, name, is_subtree, {json_array(), json_array(), json_array()}};
    for (gt_tag tag = {1}; tag.id <= gt_registry_count(s.registry); tag.id++) {
        if (is_wanted(&s, gt_tag_name(s.registry, tag)) && !add_declarations(&s, tag)) {
            s.groups[DECLARED] = gti_json_append(s.groups[DECLARED], NULL);
        }
    }
    for (size_t i = 0; i < gt_scan_reference_count(workspace->scan); i++) {
        const gt_reference *at = gt_scan_reference(workspace->scan, i);
        group in = group_of(&s, at);
        if (in != GROUP_COUNT) {
            add(&s, in, at);
        }
    }
    return json_pack("{s:o, s:o, s:o}", "declared", s.groups[DECLARED], "used", s.groups[USED],
                     "possibly_used", s.groups[POSSIBLY_USED]);
}
