/* Finding what would stop a game from loading a project's effect files. */
#ifndef GTI_PROJECT_SCAN_EFFECTS_LOADS_H
#define GTI_PROJECT_SCAN_EFFECTS_LOADS_H

#include "project/scan/state.h"

#include <gametags/effect_file.h>

/* Reports the patterns that match no file, and the files that cannot be opened. */
void gti_scan_report_missing_effects(gt_scan *scan);

/* Defines as much as it can of the files, which it reorders, and reports their faults. */
void gti_scan_load_effects(gt_scan *scan, gt_effect_library *library,
                           const gt_effect_file_desc *desc, gti_scan_file **files, size_t count);

#endif
