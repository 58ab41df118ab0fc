/* A load in progress: what the readers gather before anything touches the registry.
 *
 * A failure that ends the load sticks in `status`. Calls made after it are harmless, so a reader
 * need only look at it to stop early. */
#ifndef GTI_IO_LOAD_H
#define GTI_IO_LOAD_H

#include "io/decode.h"
#include "io/findings.h"

struct gt_project {
    const gt_allocator *allocator;
    const char *root;
    GTI_ARRAY(const char *) files;
    gti_findings findings;
    gti_arena paths;
};

/* Why a file is read, in the order that files load. Its content decides its format. */
typedef enum gti_source_role {
    GTI_SOURCE_MAIN,   /* Config/DefaultGameplayTags.ini */
    GTI_SOURCE_LIST,   /* under a Config/Tags */
    GTI_SOURCE_LUMINA, /* Config/GameplayTags.json */
    GTI_SOURCE_SINGLE  /* named by the caller */
} gti_source_role;

/* A tag as a file spells it. Names are checked only when all settings are known. */
typedef struct gti_raw_tag {
    gti_span name; /* terminated */
    const char *comment;
    const char *file;
    gti_place place;
} gti_raw_tag;

typedef struct gti_load {
    const gt_allocator *allocator;
    gt_project *project;
    gt_status status;
    gt_error *error; /* the caller's, so it may be NULL */
    gti_arena scratch;
    GTI_ARRAY(gti_raw_tag) tags;
    const char *invalid_characters; /* NULL unless a file sets them */

    const char *file;                       /* what findings are about; it lives in the project */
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

/* Adds a tag. Its text must last as long as `scratch`. */
void gti_load_add_tag(gti_load *load, gti_span name, const char *comment, gti_place place);

#endif
