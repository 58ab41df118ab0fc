/* A text file and the changes planned for it. Bytes that no change covers are copied, never encoded
 * again, which is what keeps even a damaged file as it was. */
#ifndef GTI_PROJECT_EDIT_DOCUMENT_H
#define GTI_PROJECT_EDIT_DOCUMENT_H

#include "base/arena.h"
#include "format/json.h"
#include "io/record.h"
#include "project/scan/code/tokenizer.h"

#include <gametags/edit.h>

typedef struct gti_splice {
    gti_span old; /* in the decoded text */
    gti_span text;
    size_t order;  /* of those at one place */
    bool is_lines; /* it inserts or deletes whole lines, as if the last one had an end too */
} gti_splice;

/* An item of a JSON list, or a row of a table. */
typedef struct gti_item {
    gti_span text;
    const char *comma;     /* the one after it, or NULL */
    const gti_json *value; /* in JSON */

    bool is_removed;
} gti_item;

typedef struct gti_document {
    const gt_allocator *allocator;
    const char *path; /* spelt as by gt_project_file() */
    gti_file_format format;
    bool is_new;
    bool is_unusual; /* the engine may not read the tags in it */

    gti_text bytes;
    gti_decoded decoded;
    gti_cursor cursor;             /* for finding the places of text, best in rising order */
    GTI_ARRAY(gti_splice) splices; /* once rendered, in order and apart */
    GTI_ARRAY(gt_replacement) replacements; /* the same by place, once the plan stands */
    gti_arena text;
    gti_text result; /* the new bytes, once rendered */
    /* These are filled in by whoever first needs them. */
    GTI_ARRAY(gti_cursor) marks; /* at even steps through the text */
    GTI_ARRAY(gti_item) items;
    gti_token_list tokens;
    gti_json json;
    bool failed;
} gti_document;

void gti_document_free(gti_document *document);

/* The text at a line and column, or as near as there is. Places may come in any order. */
const char *gti_document_at(gti_document *document, gti_place place);

/* The line that holds `at`, with its end. */
gti_span gti_document_line(const gti_document *document, const char *at);

/* The end that a line has, or else the first in the file. */
const char *gti_document_line_end(const gti_document *document, gti_span line);

/* The spaces and tabs that a line starts with. */
gti_span gti_indent_of(gti_span line);

/* The item that holds `at`, or NULL. */
gti_item *gti_document_item(const gti_document *document, const char *at);

/* These copy the text. Of changes that overlap, the first in the file counts. */
void gti_document_replace(gti_document *document, gti_span old, gti_span text);
void gti_document_replace_lines(gti_document *document, gti_span old, gti_span text);

/* Fills in `result`. If it cannot, it gives false, and sets `misfit` to a character that the file's
 * encoding cannot hold, or to 0 if the text cannot be traced back to the bytes. */
bool gti_document_render(gti_document *document, uint32_t *misfit);

/* Whether it was rendered, and to other bytes. */
bool gti_document_is_changed(gti_document *document);

/* Fills in the replacements of a rendered document. */
void gti_document_list_replacements(gti_document *document);

/* Appends the unified diff of a rendered document. From patch.c. */
void gti_text_add_patch(gti_text *out, const gti_document *document);

#endif
