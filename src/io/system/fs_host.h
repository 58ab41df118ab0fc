/* The host's numbered list of files, seen as a tree of folders. */
#ifndef GTI_IO_SYSTEM_FS_HOST_H
#define GTI_IO_SYSTEM_FS_HOST_H

#include "base/arena.h"
#include "base/array.h"
#include "io/system/fs.h"

#include <gametags/project.h>

typedef struct gti_host_file {
    const char *path; /* with a `/` before each name, and no `.` or needless `..` */
    size_t index;     /* the host's */
} gti_host_file;

typedef struct gti_host_fs {
    gti_fs fs; /* first, so that its calls can find the rest */
    const gt_allocator *allocator;
    gt_files files;
    GTI_ARRAY(gti_host_file) sorted;
    gti_arena text;
} gti_host_fs;

/* Gives false when memory is exhausted. Either way, end with gti_host_fs_close. */
bool gti_host_fs_open(gti_host_fs *host, const gt_allocator *allocator, const gt_files *files);

void gti_host_fs_close(gti_host_fs *host);

#endif
