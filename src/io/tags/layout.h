/* Where a project keeps its tag files. Names match in any case, as they do on Windows. */
#ifndef GTI_IO_TAGS_LAYOUT_H
#define GTI_IO_TAGS_LAYOUT_H

#include "io/load.h"
#include "io/system/fs.h"

typedef struct gti_source {
    const char *path; /* relative to the root; it lives in the project */
    gti_source_role role;
    const char *owner; /* of a restricted file, or NULL */
} gti_source;

typedef struct gti_plugin {
    gti_span name; /* which is also its mount point */
    const char *folder;
} gti_plugin;

/* All zero is empty. */
typedef struct gti_layout {
    GTI_ARRAY(gti_source) sources;
    GTI_ARRAY(gti_plugin) plugins;
} gti_layout;

/* Finds the plugins, and the tag files that have fixed places, in the order that they load. */
void gti_layout_find(gti_load *load, const gti_fs *fs, gti_layout *layout);

/* Restores that order after roles have changed. */
void gti_layout_sort(gti_layout *layout);

void gti_layout_free(const gt_allocator *allocator, gti_layout *layout);

#endif
