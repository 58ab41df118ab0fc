/* A file system with other bytes in place of some files': an editor's unsaved text, or what an edit
 * would write. Any number of threads may read it while none changes it. */
#ifndef GTI_PROJECT_OVERLAY_H
#define GTI_PROJECT_OVERLAY_H

#include "base/array.h"
#include "base/intern.h"
#include "base/map.h"
#include "io/system/fs.h"

typedef struct gti_overlay_file {
    const char *path; /* for the file system */
    gti_text bytes;
    bool is_set;
} gti_overlay_file;

typedef struct gti_overlay {
    gti_fs fs; /* first, so that its calls can find the rest */
    const gti_fs *below;
    const gt_allocator *allocator;
    GTI_ARRAY(gti_overlay_file) files;
    gti_intern by_path; /* these two give a position in `files`, plus 1 */
    gti_map by_identity;
} gti_overlay;

/* It must not move from here on. End with gti_overlay_free. */
void gti_overlay_start(gti_overlay *overlay, const gt_allocator *allocator, const gti_fs *below);
void gti_overlay_free(gti_overlay *overlay);

/* Copies the bytes for a file, which need not exist below. With `through_links`, every path that
 * now leads to that file has them. Gives false, and changes nothing, when memory is exhausted. */
bool gti_overlay_set(gti_overlay *overlay, const char *path, gti_span bytes, bool through_links);

/* Lets the file below show again. */
void gti_overlay_drop(gti_overlay *overlay, const char *path);

#endif
