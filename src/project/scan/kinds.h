/* What a scan takes a file for, going by its name. */
#ifndef GTI_PROJECT_SCAN_KINDS_H
#define GTI_PROJECT_SCAN_KINDS_H

#include "project/scan/code/tokenizer.h"

#define GTI_BUILD_FOLDER_MARK "CMakeCache.txt"

typedef enum gti_scan_kind {
    GTI_SCAN_CODE,
    GTI_SCAN_BUILT_HEADER, /* in a build folder, where only generated tags matter */
    GTI_SCAN_EFFECTS,
    GTI_SCAN_INI,
    GTI_SCAN_TABLE,
    GTI_SCAN_SCENARIO,
    GTI_SCAN_GDSCRIPT,
    GTI_SCAN_SCENE, /* a scene or a resource of Godot's, in text */
    GTI_SCAN_TEXT,  /* a script, or data */
    GTI_SCAN_NOTES, /* plain text, which is prose unless a name stands by itself */
    GTI_SCAN_PAGE,  /* HTML, which is prose outside its tags and scripts */
    GTI_SCAN_OTHER, /* as text, unless it turns out to be binary */
    GTI_SCAN_ASSET,
    GTI_SCAN_NOTHING /* prose, binary data, or a copy that a tool left */
} gti_scan_kind;

/* As much of a language as it takes to tell its comments and strings. Each may be NULL. */
typedef struct gti_text_syntax {
    const char *comment; /* these two run to the end of the line */
    const char *other_comment;
    const char *block_start;
    const char *block_end;
    bool is_script; /* a word outside quotes is an identifier */
    bool has_prose; /* text outside quotes may be a sentence */
} gti_text_syntax;

typedef struct gti_file_type {
    const char *extensions; /* with spaces between them */
    gti_scan_kind kind;
    gti_language language; /* of code */
    bool is_header;
    gti_text_syntax syntax; /* of other text */
} gti_file_type;

/* Static data, and never NULL. */
const gti_file_type *gti_file_type_of(const char *path);

#endif
