/* Telling which of a project's files have changed, without reading them. */
#ifndef GTI_CLI_STAMPS_H
#define GTI_CLI_STAMPS_H

#include "base/arena.h"
#include "base/array.h"

#include <gametags/scan.h>

enum {
    GTI_MOST_CHANGES = 8 /* past this, reading them one by one may cost more than reading all */
};

typedef struct gti_stamp {
    const char *file;
    uint64_t value;
} gti_stamp;

/* With an allocator and all else zero, it is empty. */
typedef struct gti_stamps {
    const gt_allocator *allocator;
    GTI_ARRAY(gti_stamp) list; /* in the order that the project gave them */
    gti_arena paths;
    bool failed;
} gti_stamps;

typedef struct gti_changes {
    bool needs_everything; /* files came or went, or many changed; the list is then incomplete */
    size_t count;
    const char *files[GTI_MOST_CHANGES]; /* until the next update */
} gti_changes;

/* Takes new stamps, and says how they differ from the old. Out of memory, it keeps the old. */
gti_changes gti_stamps_update(gti_stamps *stamps, const gt_project *project);

void gti_stamps_free(gti_stamps *stamps);

#endif
