/* The routes that edit. What is applied is the very plan whose diff the page was given. */
#include "cli/editing.h"
#include "cli/ui/routes.h"

static gt_edit *plan(const gt_project *project, const json_t *request, gt_error *error) {
    const char *action = gti_text_field(request, "action");
    const char *tag = gti_text_field(request, "tag");
    gt_edit_desc desc = GT_DESC(
        gt_edit_desc, .comment = gti_text_field(request, "comment"),
        .file = gti_text_field(request, "file"), .merge = gti_bool_field(request, "merge"),
        .subtree = gti_bool_field(request, "subtree"), .force = gti_bool_field(request, "force"));
    if (strcmp(action, "add") == 0) {
        return gt_edit_add(project, tag, &desc, error);
    }
    if (strcmp(action, "comment") == 0) {
        return gt_edit_comment(project, tag, desc.comment, &desc, error);
    }
    if (strcmp(action, "rename") == 0) {
        return gt_edit_rename(project, tag, gti_text_field(request, "new_name"), &desc, error);
    }
    return strcmp(action, "remove") == 0 ? gt_edit_remove(project, tag, &desc, error) : NULL;
}

gti_reply gti_route_plan(gti_manager *manager, const json_t *request) {
    gt_error error = {GT_ERROR_ARGUMENT,
                      .message = "the action must be add, comment, rename or remove"};
    gt_edit *edit = plan(manager->anchor, request, &error);
    if (!edit) {
        return gti_reply_error(error.status == GT_ERROR_ARGUMENT ? GTI_HTTP_BAD_REQUEST
                                                                 : GTI_HTTP_FAILED,
                               error.message);
    }
    /* Its diff would show that file's lines. */
    for (size_t i = 0; i < gt_edit_file_count(edit); i++) {
        char real[GTI_MAX_PATH];
        if (!gti_manager_holds(manager, gt_edit_file(edit, i), real)) {
            snprintf(
                error.message, sizeof error.message,
                "%s lies outside the project's folder, so only the command line can make this edit",
                gt_edit_file(edit, i));
            gt_edit_destroy(edit);
            return gti_reply_error(GTI_HTTP_FORBIDDEN, error.message);
        }
    }
    json_t *body = gti_json_from_edit(edit);
    json_object_set_new(body, "id", json_integer((json_int_t)gti_manager_keep_plan(manager, edit)));
    return gti_reply_with(body);
}

gti_reply gti_route_apply(gti_manager *manager, const json_t *request) {
    gt_edit *edit = gti_manager_take_plan(manager, gti_count_field(request, "id"));
    gt_error error = {GT_ERROR_REFUSED, .message = "this plan was applied already, or is too old"};
    gt_status status = edit ? gt_edit_apply(edit, &error) : error.status;
    gt_edit_destroy(edit);
    gti_manager_follow(manager);
    if (status != GT_OK) {
        return gti_reply_error(status == GT_ERROR_REFUSED ? GTI_HTTP_CONFLICT : GTI_HTTP_FAILED,
                               error.message);
    }
    return gti_reply_with(json_object());
}
