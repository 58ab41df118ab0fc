/* Finding abilities that can never start. Where it cannot tell, it says nothing. */
#ifndef GTI_PROJECT_SCAN_EFFECTS_ABILITIES_H
#define GTI_PROJECT_SCAN_EFFECTS_ABILITIES_H

#include "project/scan/effects/files.h"

#include <gametags/effect_library.h>
#include <gametags/query.h>

/* `registry` is the library's, and may gain tags. `parse` is how its tags were resolved. */
void gti_report_unusable_abilities(gt_scan *scan, gt_registry *registry,
                                   const gt_effect_library *library, gti_effect_files *files,
                                   const gt_parse_desc *parse);

/* From satisfy.c. False only if nothing that has the `held` tags, which may be NULL, matches. */
bool gti_query_may_match(gt_scan *scan, gt_registry *registry, const gt_query *query,
                         const gt_container *held);

/* From constant.c. Whether a number, truth value or formula always has the one `result`. `value`
 * may be NULL. */
bool gti_constant_value(gt_scan *scan, gt_registry *registry, const gti_json *value, float *result);

#endif
