#include "project/edit/tag_file.h"

/* NULL for a binary table. */
static const gti_tag_form *form_of(const gti_document *file) {
    if (file->format == GTI_FORMAT_LUMINA || file->format == GTI_FORMAT_JSON_TABLE) {
        return &gti_json_form;
    }
    if (file->format == GTI_FORMAT_CSV) {
        return &gti_csv_form;
    }
    return gti_format_is_ini(file->format) ? &gti_ini_form : NULL;
}

static void refuse_if(gt_edit *e, const gt_declaration *at, const char *cause) {
    if (cause) {
        gti_edit_report(e, gti_edit_at(e, GTI_CODE_NOT_EDITABLE, GT_SEVERITY_ERROR, at),
                        "cannot write %s here: %s", gti_quote_text(at->name).text, cause);
    }
}

static const char binary_table[] =
    "this table is a binary asset, which gametags never writes; change it in the editor, or export "
    "it as CSV";

void gti_tag_file_add(gt_edit *e, gti_document *file, const char *name, const char *comment) {
    gti_placing placing = {.name = gti_span_of(name)};
    for (size_t i = 0; i < e->declared.count; i++) {
        const gt_declaration *at = &e->declared.items[i].at;
        if (strcmp(at->file, file->path) == 0) {
            gti_placing_offer(&placing, at->name, (gti_place){at->line, at->column});
        }
    }
    const gti_tag_form *form = form_of(file);
    refuse_if(e, &(gt_declaration){name, .file = file->path},
              form ? form->add(e, file, gti_placing_anchor(&placing, file), name, comment)
                   : binary_table);
}

typedef struct site {
    gti_document *file;
    const gti_tag_form *form; /* NULL once the edit is refused */
    const char *at;
} site;

static site site_of(gt_edit *e, const gt_declaration *at) {
    site found = {.file = gti_edit_open(e, at->file)};
    if (found.file) {
        found.form = form_of(found.file);
        found.at = gti_document_at(found.file, (gti_place){at->line, at->column});
        refuse_if(e, at, found.form ? NULL : binary_table);
    }
    return found;
}

static const char *rename_in_code(gt_edit *e, const gt_declaration *at, const char *name) {
    if (gti_literal_replace(e, at->file, (gti_place){at->line, at->column}, at->name, name)) {
        return NULL;
    }
    gti_text *cause = gti_edit_scratch(e);
    gti_text_printf(cause,
                    "the code does not spell its name in a string. Change it there with your "
                    "editor's refactoring, and then rename again with %s, which does the rest",
                    e->options.labels.merge);
    return gti_text_span(cause).text;
}

void gti_declaration_set_name(gt_edit *e, const gt_declaration *at, const char *name) {
    if (at->flags & GT_DECLARED_IN_CODE) {
        refuse_if(e, at, rename_in_code(e, at, name));
        return;
    }
    site s = site_of(e, at);
    refuse_if(e, at, s.form ? s.form->set_name(e, s.file, s.at, name) : NULL);
}

void gti_declaration_set_comment(gt_edit *e, const gt_declaration *at, const char *comment) {
    site s = site_of(e, at);
    refuse_if(e, at, s.form ? s.form->set_comment(e, s.file, s.at, comment) : NULL);
}

void gti_declaration_remove(gt_edit *e, const gt_declaration *at) {
    site s = site_of(e, at);
    refuse_if(e, at, s.form ? s.form->remove(e, s.file, s.at) : NULL);
}

void gti_tag_files_finish(gt_edit *e) {
    for (size_t i = 0; i < e->documents.count; i++) {
        if (form_of(e->documents.items[i]) == &gti_json_form) {
            gti_json_finish(e->documents.items[i]);
        }
    }
}
