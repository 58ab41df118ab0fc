/* GameTagsProject: the project on the disk, for the editor's scripts. */
#ifndef GAMETAGS_GODOT_EDITOR_PROJECT_H
#define GAMETAGS_GODOT_EDITOR_PROJECT_H

#include "engine/classes.h"

#include <gametags/edit.h>
#include <gametags/effect_library.h>
#include <gametags/workspace.h>

typedef struct editor_project {
    GDExtensionObjectPtr object;
    gt_workspace *workspace; /* NULL if the project cannot be loaded */
    gt_edit *plan;           /* the last one, until the workspace changes */
    gd_value error;          /* why there is no workspace */
    gd_value stamps;         /* of each file, as the workspace has it */

    /* What the effect files defined when they last loaded. Each load starts afresh, so that no
     * dropped name stays. */
    gt_registry *registry;
    gt_effect_library *library;
    gd_value files; /* those that the last try read, as a dictionary's keys */
} editor_project;

extern const gd_class project_class;
extern const gd_method choice_methods[];
extern const gd_method plan_methods[];

void project_drop_plan(editor_project *project);

/* A file's path as Godot spells it. */
const gd_value *project_path(const char *file);

/* A dictionary with `is_error`, `code`, `message`, `path`, `line` and `column`. */
const gd_value *project_finding(const gt_finding *finding);

#endif
