/* Keeping a generated file up to date on disk. */
#ifndef GTI_PROJECT_GENERATE_FILE_H
#define GTI_PROJECT_GENERATE_FILE_H

#include "base/text.h"

/* As gt_generate_file(), given the content. */
gt_status gti_gen_update_file(const gt_allocator *allocator, const char *path, gti_span content,
                              bool check_only, bool *was_stale, gt_error *error);

#endif
