/* What a picker offers, and what is wrong with a value. */
#include "editor/project.h"

#include <gametags/ability.h>
#include <gametags/archetype.h>
#include <gametags/picker.h>
#include <gametags/query.h>
#include <string.h>

static const gd_value *tag_row(const gt_registry *registry, gt_picker_row row) {
    gt_declaration declaration = {.file = ""};
    gt_tag_declarations(registry, row.tag, &declaration, 1);
    const gd_value *fields = gd_new(GD_TYPE(DICTIONARY));
    gd_set_field(fields, "name", gd_string(gt_tag_name(registry, row.tag)));
    gd_set_field(fields, "comment", gd_string(gt_tag_comment(registry, row.tag)));
    gd_set_field(fields, "depth", gd_int(row.depth));
    gd_set_field(fields, "is_selectable", gd_bool(row.flags & GT_PICKER_SELECTABLE));
    gd_set_field(fields, "path", project_path(declaration.file));
    gd_set_field(fields, "line", gd_int(declaration.line));
    return fields;
}

/* Each row comes before its children. The one that the search most likely means has `is_best`. */
static const gd_value *find_tags(const gd_frame *in) {
    const editor_project *project = in->self;
    const gd_value *rows = gd_array_of(GD_TYPE(DICTIONARY), "", 0);
    const gt_registry *registry =
        project->workspace ? gt_workspace_registry(project->workspace) : NULL;
    gt_picker *picker = registry ? gt_picker_create(registry, NULL, NULL) : NULL;
    if (picker && gt_picker_set_filter(picker, gd_to_text(in->at[1].value), NULL) == GT_OK) {
        gt_picker_set_search(picker, gd_to_text(in->at[0].value));
        gt_picker_set_open(picker, (gt_tag){0}, true);
        gt_tag best = gt_picker_best_match(picker);
        gt_picker_row row;
        for (size_t i = 0; gt_picker_rows(picker, i, &row, 1) == 1; i++) {
            gd_scope scope = gd_begin();
            const gd_value *fields = tag_row(registry, row);
            gd_set_field(fields, "is_best", gd_bool(row.tag.id == best.id));
            gd_append(rows, fields);
            gd_end(scope);
        }
    }
    gt_picker_destroy(picker);
    return rows;
}

/* The kinds of definition differ only in their types. */
#define DEFINITION_KINDS(X) X(ability) X(archetype) X(attribute) X(effect)

static const gd_value *get_names(const gd_frame *in) {
    const gt_effect_library *library = ((const editor_project *)in->self)->library;
    const char *wanted = library ? gd_to_text(in->at[0].value) : "";
    const gd_value *names = gd_new(GD_TYPE(PACKED_STRING_ARRAY));
#define APPEND_NAMES(kind)                                                                         \
    if (strcmp(wanted, #kind) == 0) {                                                              \
        for (uint32_t id = 1; id <= gt_effect_library_##kind##_count(library); id++) {             \
            gd_append(names, gd_string(gt_##kind##_name(library, (gt_##kind){id})));               \
        }                                                                                          \
    }
    DEFINITION_KINDS(APPEND_NAMES)
#undef APPEND_NAMES
    return names;
}

static const gd_value *definition_problem(const gt_effect_library *library, const char *wanted,
                                          const char *name) {
    gt_error error;
    if (!library) {
        return gd_string("The effect files did not load. The Tags dock says why.");
    }
#define REQUIRE(kind)                                                                              \
    if (strcmp(wanted, #kind) == 0 && gt_##kind##_require(library, name, &error).id == 0) {        \
        return gd_string(error.message);                                                           \
    }
    DEFINITION_KINDS(REQUIRE)
#undef REQUIRE
    return NULL;
}

static const gd_value *query_problem(const gt_registry *registry, const char *text) {
    gt_error error;
    gt_query *query = gt_query_parse(registry, text, &error);
    const gd_value *problem = query ? NULL : gd_string(error.message);
    gt_query_destroy(query);
    return problem;
}

static const gd_value *tag_problem(const gt_registry *registry, const char *name,
                                   const gd_value *filter) {
    gt_error error;
    gt_picker *picker = gt_picker_create(registry, NULL, &error);
    const gd_value *problem = NULL;
    gt_tag tag = {0};
    if (!picker || gt_picker_set_filter(picker, gd_to_text(filter), &error) != GT_OK) {
        problem = gd_call(gd_string(error.message), "insert", gd_int(0),
                          gd_string("The property's filter is wrong: "));
    } else if (name[0] && (tag = gt_tag_require(registry, name, &error)).id == 0) {
        problem = gd_string(error.message);
    } else if (name[0] && gt_picker_select(picker, tag, true) != GT_OK && gd_is_true(filter)) {
        problem = gd_call(filter, "insert", gd_int(0), gd_string("It is not under "));
    }
    gt_picker_destroy(picker);
    return problem;
}

/* Empty text if the value is right. */
static const gd_value *get_problem(const gd_frame *in) {
    const editor_project *project = in->self;
    const char *kind = gd_to_text(in->at[0].value);
    const char *value = gd_to_text(in->at[1].value);
    if (!project->workspace) {
        return value[0] ? gd_string("The project did not load. The Tags dock says why.") : NULL;
    }
    const gt_registry *registry = gt_workspace_registry(project->workspace);
    if (strcmp(kind, "tag") == 0) {
        return tag_problem(registry, value, in->at[2].value);
    }
    if (!value[0]) {
        return NULL;
    }
    return strcmp(kind, "query") == 0 ? query_problem(registry, value)
                                      : definition_problem(project->library, kind, value);
}

const gd_method choice_methods[] = {
    {"find_tags(search: String, filter: String) -> Array[Dictionary]", .fn = find_tags},
    {"get_names(kind: String) -> PackedStringArray", .fn = get_names},
    {"get_problem(kind: String, value: String, filter: String) -> String", .fn = get_problem},
    {0},
};
