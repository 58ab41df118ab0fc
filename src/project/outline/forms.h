/* How a scenario's lines are written, as its parser's tables have it.
 *
 * In a form, a word in small letters stands for itself, and one in capitals for what the user
 * writes. Parts in brackets come last, in any order. `...` repeats the word before it, and so does
 * `,...` with commas. What follows a comma and a space is for people. The words in capitals are
 * listed in scenario.c; COMMAND is a whole line of any form. */
#ifndef GTI_PROJECT_OUTLINE_FORMS_H
#define GTI_PROJECT_OUTLINE_FORMS_H

#include <gametags/scenario.h>

/* Static text, or NULL past the last. It is exported for the command alone. */
GT_PROJECT_API const char *gt_private_scenario_form(size_t index);

#endif
