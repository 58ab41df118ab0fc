/* The files of each scenario as they were before their last change, so that it can be run again
 * as it was. A change that leaves a scenario unreadable does not count. */
#ifndef GTI_CLI_UI_HISTORY_H
#define GTI_CLI_UI_HISTORY_H

#include "cli/ui/manager.h"

#include <gametags/scenario.h>

/* All of these need the manager's lock. */

/* Notes the scenarios whose files have changed. */
void gti_history_follow(gti_manager *manager);

/* The files of a scenario that its last change touched; none if it has had no change. */
json_t *gti_history_changed_files(const gti_manager *manager, const char *path);

/* Loads a scenario as it is now, or as it was before. It sees only the files that the scan found,
 * and of those only the ones that really lie inside the project. `script` may be NULL, or gets the
 * bytes of its own file, even if they are wrong. */
gt_scenario *gti_history_load(const gti_manager *manager, const char *path, bool is_before,
                              gti_text *script, gt_error *error);

#endif
