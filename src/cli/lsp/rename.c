/* Renaming the tag at the cursor, by the plan of `gametags rename`. */
#include "cli/lsp/edits.h"
#include "cli/lsp/tag_places.h"

/* An identifier is the language's own server's to rename. A possible use is one that the plan would
 * leave as it is. */
static bool can_rename(const gti_lsp_tag_place *found) {
    return found->kind != 0 && found->kind != GT_REFERENCE_POSSIBLY_USES &&
           !(found->flags & GT_REFERENCE_BY_VARIABLE);
}

static json_t *prepare(gti_lsp_cursor *cursor, const json_t *params) {
    (void)params;
    const gt_registry *registry = gt_workspace_registry(cursor->project->workspace);
    gti_lsp_tag_place found = gti_lsp_tag_at(&cursor->source, cursor->place);
    if (!can_rename(&found)) {
        return json_null();
    }
    gt_error error;
    gt_tag tag = gt_tag_require(registry, found.name, &error);
    if (!gt_tag_is_valid(tag)) {
        return gti_lsp_fail(cursor->source.server, GTI_LSP_REQUEST_FAILED, "%s", error.message);
    }
    const char *name = gt_tag_name(registry, tag);
    if (!gti_span_is(gti_span_of(found.name), name)) {
        return gti_lsp_fail(cursor->source.server, GTI_LSP_REQUEST_FAILED,
                            "%s is an old name; rename %s", gti_quote(gti_span_of(found.name)).text,
                            gti_quote(gti_span_of(name)).text);
    }
    return json_pack("{s:o, s:s}", "range",
                     gti_lsp_range(&cursor->source, cursor->file, found.range), "placeholder",
                     name);
}

json_t *gti_lsp_prepare_rename(gti_lsp *server, const json_t *params) {
    return gti_lsp_at_cursor(server, params, json_object_get(params, "position"), prepare);
}

static json_t *rename_tag(gti_lsp_cursor *cursor, const json_t *params) {
    gti_lsp *server = cursor->source.server;
    gti_lsp_tag_place found = gti_lsp_tag_at(&cursor->source, cursor->place);
    const char *name = NULL;
    if (!gti_lsp_unpack(server, params, "{s:s}", "newName", &name)) {
        return NULL;
    }
    if (!can_rename(&found)) {
        return json_null();
    }
    gt_error error;
    gt_edit *plan =
        gt_edit_rename(gt_workspace_project(cursor->project->workspace), found.name, name,
                       &GT_DESC(gt_edit_desc, .labels.merge = "`gametags rename --merge`"), &error);
    json_t *edit = gti_lsp_edit_from_plan(server, cursor->project, plan, &error);
    if (edit) {
        gti_lsp_tell_warnings(plan);
    }
    gt_edit_destroy(plan);
    return edit;
}

json_t *gti_lsp_rename(gti_lsp *server, const json_t *params) {
    return gti_lsp_at_cursor(server, params, json_object_get(params, "position"), rename_tag);
}
