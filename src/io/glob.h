/* Paths inside a project, and patterns for them.
 *
 * Paths are relative to the root. In a pattern, `*` stands for any part of one name and `**` for
 * any number of folders. Names match in any case. */
#ifndef GTI_IO_GLOB_H
#define GTI_IO_GLOB_H

#include "io/fs.h"
#include "io/load.h"

typedef GTI_ARRAY(const char *) gti_paths;

/* The order of loading: by lower-cased bytes, and then by bytes. */
int gti_path_compare(const char *a, const char *b);

/* A path that lasts for the load. */
const char *gti_path_join(gti_load *load, const char *folder, gti_span name);

/* The path to give the file system. It lives in `buffer`. */
const char *gti_full_path(gti_load *load, gti_text *buffer, const char *path);

/* Whether a folder of this name holds only what the engine makes. */
bool gti_folder_is_generated(gti_span name);

/* Replaces `names` with those in a folder, sorted. They last for the load. */
gt_status gti_folder_list(gti_load *load, const gti_fs *fs, const char *path, gti_paths *names,
                          gt_error *error);

/* Whether the pattern matches this path, or a folder that it is in. */
bool gti_glob_covers(const char *pattern, const char *path);

/* Whether a pattern of `ignore` covers it. */
bool gti_path_is_ignored(const gti_config *config, const char *path);

/* Appends the files that match and are not ignored; their paths live in the project. Returns
 * whether it met any, or met an ignored path in their place. Wildcards pass over hidden names, and
 * `**` over generated folders. */
bool gti_glob_find(gti_load *load, const gti_fs *fs, const char *pattern, gti_paths *found);

#endif
