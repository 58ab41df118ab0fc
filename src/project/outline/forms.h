/* How a scenario's lines are written, as its parser's tables have it.
 *
 * In a form, a word in small letters stands for itself, and one in capitals for what the user
 * writes. Parts in brackets come last, in any order. `...` repeats the word before it, and so does
 * `,...` with commas. What follows a comma and a space is for people. The words in capitals are
 * listed in scenario.c; COMMAND is a whole line that a client can run. */
#ifndef GTI_PROJECT_OUTLINE_FORMS_H
#define GTI_PROJECT_OUTLINE_FORMS_H

#include "base/span.h"

#include <gametags/scenario.h>

static inline bool gti_runs_on_client(gti_span command) {
    return gti_span_is(command, "activate") || gti_span_is(command, "release") ||
           gti_span_is(command, "cancel") || gti_span_is(command, "expect");
}

/* Static text, or NULL past the last. It is exported for the command alone. */
GT_PROJECT_API const char *gt_private_scenario_form(size_t index);

#endif
