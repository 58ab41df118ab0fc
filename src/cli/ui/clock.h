/* How far a scenario's clock ran. A timeline has no entry for a wait, so that is read from the
 * script. */
#ifndef GTI_CLI_UI_CLOCK_H
#define GTI_CLI_UI_CLOCK_H

#include "base/span.h"
#include "cli/json_output.h"

#include <gametags/scenario.h>

/* "before_loads_us" has the clock just before each load, and "end_us" has it at the end. The script
 * is one that has loaded, and its run stopped at `end_line`, which may be past the last. */
json_t *gti_json_clock(const gt_scenario *scenario, gti_span script, uint32_t end_line);

#endif
