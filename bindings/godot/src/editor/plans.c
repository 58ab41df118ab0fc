/* Adding, renaming and removing tags. A plan is a dictionary with `is_refused`, `findings`, `paths`
 * and `diff`. */
#include "editor/project.h"

#define NOT_LOADED "The project did not load."

/* As the dialog's check boxes are labelled. */
#define LABELS .labels = {"\"Merge\"", "\"With the tags below it\"", "\"Even if in use\""}

/* Drops the last plan. NULL if there is no project. */
static const gt_project *begin_plan(const gd_frame *in) {
    editor_project *project = in->self;
    project_drop_plan(project);
    return project->workspace ? gt_workspace_project(project->workspace) : NULL;
}

static const gd_value *keep_plan(const gd_frame *in, gt_edit *plan, const gt_error *error) {
    ((editor_project *)in->self)->plan = plan;
    const gd_value *findings = gd_array_of(GD_TYPE(DICTIONARY), "", 0);
    const gd_value *paths = gd_new(GD_TYPE(PACKED_STRING_ARRAY));
    size_t size = plan ? gt_edit_to_diff(plan, NULL, 0) + 1 : 1;
    char *diff = gd_scratch(size);
    if (plan) {
        gt_edit_to_diff(plan, diff, size);
        for (size_t i = 0; i < gt_edit_finding_count(plan); i++) {
            gd_append(findings, project_finding(gt_edit_finding(plan, i)));
        }
        for (size_t i = 0; i < gt_edit_file_count(plan); i++) {
            gd_append(paths, project_path(gt_edit_file(plan, i)));
        }
    } else {
        gd_append(findings, project_finding(&(gt_finding){.code = "unreadable",
                                                          .severity = GT_SEVERITY_ERROR,
                                                          .file = "",
                                                          .message = error->message}));
    }
    const gd_value *fields = gd_new(GD_TYPE(DICTIONARY));
    gd_set_field(fields, "is_refused", gd_bool(!plan || gt_edit_is_refused(plan)));
    gd_set_field(fields, "findings", findings);
    gd_set_field(fields, "paths", paths);
    gd_set_field(fields, "diff", gd_string(diff));
    return fields;
}

static const gd_value *plan_add(const gd_frame *in) {
    gt_error error = {.message = NOT_LOADED};
    const gt_project *loaded = begin_plan(in);
    const char *name = gd_to_text(in->at[0].value);
    gt_edit_desc desc = GT_DESC(gt_edit_desc, .comment = gd_to_text(in->at[1].value), LABELS);
    return keep_plan(in, loaded ? gt_edit_add(loaded, name, &desc, &error) : NULL, &error);
}

static const gd_value *plan_rename(const gd_frame *in) {
    gt_error error = {.message = NOT_LOADED};
    const gt_project *loaded = begin_plan(in);
    const char *from = gd_to_text(in->at[0].value);
    const char *to = gd_to_text(in->at[1].value);
    gt_edit_desc desc = GT_DESC(gt_edit_desc, .merge = in->at[2].truth, LABELS);
    return keep_plan(in, loaded ? gt_edit_rename(loaded, from, to, &desc, &error) : NULL, &error);
}

static const gd_value *plan_remove(const gd_frame *in) {
    gt_error error = {.message = NOT_LOADED};
    const gt_project *loaded = begin_plan(in);
    const char *name = gd_to_text(in->at[0].value);
    gt_edit_desc desc =
        GT_DESC(gt_edit_desc, .subtree = in->at[1].truth, .force = in->at[2].truth, LABELS);
    return keep_plan(in, loaded ? gt_edit_remove(loaded, name, &desc, &error) : NULL, &error);
}

/* Applies the last plan. Returns why it could not, or empty text. */
static const gd_value *apply_plan(const gd_frame *in) {
    editor_project *project = in->self;
    gt_error error = {.message = "The project has changed since the plan was made."};
    bool is_done = project->plan && gt_edit_apply(project->plan, &error) == GT_OK;
    project_drop_plan(project);
    return is_done ? NULL : gd_string(error.message);
}

const gd_method plan_methods[] = {
    {"plan_add(tag: String, comment: String) -> Dictionary", .fn = plan_add},
    {"plan_rename(tag: String, new_name: String, merge: bool) -> Dictionary", .fn = plan_rename},
    {"plan_remove(tag: String, subtree: bool, force: bool) -> Dictionary", .fn = plan_remove},
    {"apply_plan() -> String", .fn = apply_plan},
    {0},
};
