/* A load in progress: what the readers gather before anything touches the registry.
 *
 * A failure that ends the load sticks in `status`. Calls made after it are harmless, so a reader
 * need only look at it to stop early. */
#ifndef GTI_IO_LOAD_H
#define GTI_IO_LOAD_H

#include "format/decode.h"
#include "format/json.h"
#include "io/record.h"

/* Why a file is read, in the order that files load. Its content decides its format. */
typedef enum gti_source_role {
    GTI_SOURCE_CONFIG,     /* gametags.ini */
    GTI_SOURCE_MAIN,       /* Config/DefaultGameplayTags.ini */
    GTI_SOURCE_ENGINE,     /* Config/DefaultEngine.ini, the older place of redirects */
    GTI_SOURCE_LIST,       /* under a Config/Tags */
    GTI_SOURCE_RESTRICTED, /* in Config/Tags, and named by RestrictedConfigFiles */
    GTI_SOURCE_LUMINA,     /* Config/GameplayTags.json */
    GTI_SOURCE_TABLE,      /* named by GameplayTagTableList or gametags.ini */
    GTI_SOURCE_SINGLE      /* named by the caller */
} gti_source_role;

/* A name and what a line pairs it with, as the file spells them. */
typedef struct gti_raw_pair {
    const char *name;
    const char *value;
    const char *file;
    gti_place place;
} gti_raw_pair;

typedef GTI_ARRAY(gti_raw_pair) gti_raw_pairs;

typedef struct gti_load {
    const gt_allocator *allocator;
    gt_project *project;
    gt_status status;
    gt_error *error; /* the caller's, so it may be NULL */
    gti_arena scratch;
    GTI_ARRAY(gt_declaration) tags; /* as spelt: names are checked once all settings are known */
    gti_raw_pairs redirects;        /* the old name, and the new */
    gti_raw_pairs categories;       /* a filter's name, and one root */
    gti_raw_pairs tables;           /* an asset's path in Unreal's form */
    gti_raw_pairs restricted_files; /* a file's name, and its owners */
    const char *invalid_characters; /* NULL unless a file sets them */
    gti_setting import_from_config;

    const char *file;                       /* what findings are about; it lives in the project */
    const char *owner;                      /* of the restricted tags in that file, or NULL */
    size_t reported[GT_SEVERITY_ERROR + 1]; /* about that file, by severity */
    bool is_damaged;                        /* some of that file's bytes are not text */
    bool is_conflicted;     /* it has an unresolved merge, which explains any fault in it */
    gti_project_file facts; /* what its reader has found out about it */
} gti_load;

/* Notes exhausted memory if `succeeded` is false, and returns whether the load goes on. */
bool gti_load_check(gti_load *load, bool succeeded);

/* Ends the load with an error at a place in the current file. */
GTI_PRINTF(4, 5)
void gti_load_fail(gti_load *load, gt_status status, gti_place place, const char *format, ...);

/* A terminated copy in `arena`, or empty text if the load has failed. */
const char *gti_load_copy(gti_load *load, gti_arena *arena, gti_span text);

/* Makes `file` the one that the calls below are about. */
void gti_load_enter(gti_load *load, const char *file);

static inline gt_finding gti_load_warning(const char *code, gti_range range) {
    return gti_finding(code, GT_SEVERITY_WARNING, NULL, NULL, range);
}

static inline gt_finding gti_load_error(const char *code, gti_range range) {
    return gti_finding(code, GT_SEVERITY_ERROR, NULL, NULL, range);
}

/* Adds a finding about the current file. */
GTI_PRINTF(3, 4) void gti_load_report(gti_load *load, gt_finding finding, const char *format, ...);

/* Reports a key, field or column that is ignored, and the one that was probably meant. */
void gti_load_report_misspelt(gti_load *load, const char *what, gti_span spelt, gti_range range,
                              const char *meant);

/* Decodes the current file's bytes in the project's encoding. Returns whether the load goes on;
 * either way, end with gti_decoded_free. */
bool gti_load_decode(gti_load *load, gti_span bytes, gti_decoded *decoded);

/* Whether a name from the current file came through decoding whole. */
static inline bool gti_load_is_text(const gti_load *load, gti_span name) {
    return !load->is_damaged || !gti_find_replacement(name);
}

/* The same, but it reports one that did not. */
bool gti_load_accept_name(gti_load *load, gti_span name, gti_place place);

/* For a format of a message, with the name in quotes. */
#define GTI_NOT_TEXT "%s holds bytes that are not text; " GTI_ENCODING_REMEDIES

/* Reads the current file as JSON into `scratch`, or reports why it cannot and gives false. */
bool gti_load_json(gti_load *load, gti_span text, gti_json *root);

/* The most tags that a text with one to a line is likely to hold. Making room for them at once
 * spares a large file the copies of a growing array. */
size_t gti_likely_tag_count(gti_span text);

/* Adds a tag. Its text must last as long as `scratch`. */
void gti_load_add_tag(gti_load *load, const char *name, const char *comment, gti_place place);

/* As gti_load_add_tag, for one of the lists of pairs. */
void gti_load_add_pair(gti_load *load, gti_raw_pairs *pairs, const char *name, const char *value,
                       gti_place place);

/* Frees what was gathered, but not the project. */
void gti_load_free(gti_load *load);

#endif
