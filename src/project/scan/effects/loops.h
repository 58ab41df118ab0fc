/* Finding effects that would switch or apply each other without end. */
#ifndef GTI_PROJECT_SCAN_EFFECTS_LOOPS_H
#define GTI_PROJECT_SCAN_EFFECTS_LOOPS_H

#include "project/scan/state.h"

#include <gametags/effect_library.h>
#include <gametags/query.h>

/* What a file says about one effect, beyond what the library tells. */
typedef struct gti_effect_facts {
    const char *name;
    const char *file;
    gti_range range;     /* of its name */
    const char *ongoing; /* the text of that query, or NULL */
    bool can_refuse;     /* something can stop an application */
} gti_effect_facts;

/* Applying one effect applies another. */
typedef struct gti_effect_link {
    size_t from; /* the position of its facts */
    const char *to;
} gti_effect_link;

typedef struct gti_effect_survey {
    GTI_ARRAY(gti_effect_facts) effects;
    GTI_ARRAY(gti_effect_link) links;
} gti_effect_survey;

/* Reports each loop once. `parse` is how the library's tags were resolved. */
void gti_report_effect_loops(gt_scan *scan, const gt_effect_library *library,
                             const gti_effect_survey *survey, const gt_parse_desc *parse);

#endif
