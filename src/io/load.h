/* A load in progress: what the readers gather before anything touches the registry.
 *
 * A failure that ends the load sticks in `status`. Calls made after it are harmless, so a reader
 * need only look at it to stop early. */
#ifndef GTI_IO_LOAD_H
#define GTI_IO_LOAD_H

#include "format/decode.h"
#include "io/record.h"

/* Why a file is read, in the order that files load. Its content decides its format. */
typedef enum gti_source_role {
    GTI_SOURCE_CONFIG,     /* gametags.ini */
    GTI_SOURCE_MAIN,       /* Config/DefaultGameplayTags.ini */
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

    const char *file;                       /* what findings are about; it lives in the project */
    const char *owner;                      /* of the restricted tags in that file, or NULL */
    size_t reported[GT_SEVERITY_ERROR + 1]; /* about that file, by severity */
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

/* Adds a finding. `tag` may be NULL. */
GTI_PRINTF(6, 7)
void gti_load_report(gti_load *load, gt_severity severity, const char *code, gti_place place,
                     const char *tag, const char *format, ...);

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
