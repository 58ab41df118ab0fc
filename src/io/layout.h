/* Where a project keeps its tag files. Names match in any case, as they do on Windows. */
#ifndef GTI_IO_LAYOUT_H
#define GTI_IO_LAYOUT_H

#include "io/fs.h"
#include "io/load.h"

typedef struct gti_source {
    const char *path; /* relative to the root; it lives in the project */
    gti_source_role role;
} gti_source;

typedef GTI_ARRAY(gti_source) gti_sources;

/* Appends the tag files under the project's root, in the order that they load. */
void gti_layout_find_sources(gti_load *load, const gti_fs *fs, gti_sources *sources);

/* The path to give the file system for one that is relative to the root. It lives in `buffer`. */
const char *gti_layout_full_path(gti_load *load, gti_text *buffer, const char *path);

#endif
