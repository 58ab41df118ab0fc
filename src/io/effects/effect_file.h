/* Reading effect files into the definitions that gt_effect_library_define() takes. Those live in
 * the load's scratch memory, and both calls return whether the load goes on. */
#ifndef GTI_IO_EFFECTS_EFFECT_FILE_H
#define GTI_IO_EFFECTS_EFFECT_FILE_H

#include "io/effects/value_tree.h"

#include <gametags/effect_file.h>

/* The current file, from `bytes` unless that is NULL, with the rows of its curve tables. */
bool gti_read_effect_file(gti_load *load, const gti_fs *fs, const gti_span *bytes, gt_value *root);

/* All the files that the `effects` of the load's project lists, as one. */
bool gti_read_project_effects(gti_load *load, const gti_fs *fs, gt_value *root);

/* As gt_effect_library_load, through a project's file system and in its encoding. It is exported
 * for the gametags_project library alone. */
GT_IO_API gt_status gt_private_effects_load(gt_effect_library *library, const gt_project *project,
                                            const char *path, const gt_effect_file_desc *desc,
                                            gt_error *error);

#endif
