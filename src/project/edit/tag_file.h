/* Changing declarations, whatever kind of file they are in. */
#ifndef GTI_PROJECT_EDIT_TAG_FILE_H
#define GTI_PROJECT_EDIT_TAG_FILE_H

#include "base/props.h"
#include "format/ini.h"
#include "project/edit/placing.h"

/* `at` lies in a declaration's name. Each gives NULL or, as static text, why it cannot be done. */
typedef struct gti_tag_form {
    const char *(*add)(gt_edit *e, gti_document *file, gti_anchor anchor, const char *name,
                       const char *comment);
    const char *(*remove)(gt_edit *e, gti_document *file, const char *at);
    const char *(*set_name)(gt_edit *e, gti_document *file, const char *at, const char *name);
    const char *(*set_comment)(gt_edit *e, gti_document *file, const char *at, const char *comment);
} gti_tag_form;

#define GTI_FILE_MOVED_ON "this file changed while it was being read; try again"

extern const gti_tag_form gti_ini_form;
extern const gti_tag_form gti_json_form;
extern const gti_tag_form gti_csv_form;

static inline bool gti_format_is_ini(gti_file_format format) {
    return format >= GTI_FORMAT_MAIN_INI && format <= GTI_FORMAT_ENGINE_INI;
}

/* These refuse the edit if they cannot do it. The last two are for data, not code. */
void gti_tag_file_add(gt_edit *e, gti_document *file, const char *name, const char *comment);
void gti_declaration_set_name(gt_edit *e, const gt_declaration *at, const char *name);
void gti_declaration_set_comment(gt_edit *e, const gt_declaration *at, const char *comment);
void gti_declaration_remove(gt_edit *e, const gt_declaration *at);

/* Ends a run of removals. */
void gti_tag_files_finish(gt_edit *e);
void gti_json_finish(gti_document *file);

/* From ini_file.c. Whether its only section of tags is the restricted one, whoever lists it. */
bool gti_ini_is_restricted(const gti_document *file);

/* Replaces a value, with quotes if it had them or needs them. */
void gti_ini_set_value(gt_edit *e, gti_document *file, gti_span value, const char *text);

/* A kept copy of a value, without its quotes. */
const char *gti_ini_text(gt_edit *e, gti_span value);

/* Adds lines of redirects to the settings, one for each pair of names. */
void gti_ini_add_redirects(gt_edit *e, gti_document *file, const gt_redirect *list, size_t count);

/* Visits the lines with this key, in every ini file that holds tags. */
typedef void gti_ini_visit_fn(gt_edit *e, gti_document *file, const gti_ini_line *line);
void gti_ini_visit(gt_edit *e, const char *key, gti_ini_visit_fn *visit);

/* Visits the values in the RemapCategories of a line. */
void gti_ini_visit_roots(gt_edit *e, gti_document *file, const gti_ini_line *line,
                         void (*visit)(gt_edit *e, gti_document *file, gti_span value));

/* From literals.c. Replaces a name in the string at this place, and returns whether it is there. */
bool gti_literal_replace(gt_edit *e, const char *file, gti_place place, const char *old_name,
                         const char *new_name);

/* The same for a reference in any file. */
bool gti_reference_replace(gt_edit *e, const gt_reference *at, const char *new_name);

/* The same in the rest of a line of gametags.ini. */
void gti_config_replace(gt_edit *e, gti_document *file, gti_place place, const char *old_name,
                        const char *new_name);

#endif
