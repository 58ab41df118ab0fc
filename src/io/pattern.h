/* Paths inside a project, and patterns for them.
 *
 * Paths are relative to the root. In a pattern, `*` stands for any part of one name and `**` for
 * any number of folders. Names match in any case. */
#ifndef GTI_IO_PATTERN_H
#define GTI_IO_PATTERN_H

#include "io/config.h"

/* The order of loading: by lower-cased bytes, and then by bytes. */
int gti_path_compare(const char *a, const char *b);

/* Whether a folder of this name holds only what the engine or a tool makes. */
bool gti_folder_is_generated(gti_span name);

/* The names in a path or a pattern, passing over `.`. They are empty at the end. */
gti_span gti_first_name(const char *path);
gti_span gti_name_after(gti_span name);

/* Whether a path leads out of the project's folder. */
static inline bool gti_path_is_outside(const char *path) {
    return gti_span_is(gti_first_name(path), "..");
}

bool gti_name_matches(gti_span pattern, gti_span name);

/* Whether the pattern matches this path, or a folder that it is in. */
bool gti_glob_covers(const char *pattern, const char *path);

/* Whether a pattern of `ignore` covers it. */
bool gti_path_is_ignored(const gti_config *config, const char *path);

#endif
