/* Facts: the things that a formula can read of an entity.
 *
 * A library numbers each one once, for good. So what one definition captured of a source can be
 * read by another, also after a reload. */
#ifndef GTI_LIBRARY_FACTS_H
#define GTI_LIBRARY_FACTS_H

#include "library/library.h"

/* The number of a fact, from 1, which is added if it is new. Or 0 after a failure. */
uint32_t gti_setup_fact(gt_setup *setup, gti_fact fact);

/* The same, but 0 if no formula has ever read it. Sets `lacks_memory` if it cannot tell. */
uint32_t gti_fact_find(const gt_effect_library *library, gti_fact fact, bool *lacks_memory);

static inline const gti_fact *gti_fact_at(const gt_effect_library *library, uint32_t number) {
    return &library->facts.items[number - 1];
}

static inline bool gti_is_about_tags(const gti_fact *fact) {
    return fact->kind >= GTI_FACT_COUNT;
}

/* The name of its attribute or tag, or the text of its query. */
const char *gti_fact_name(const gt_effect_library *library, const gti_fact *fact);

/* The same in every process. */
uint64_t gti_fact_digest(const gt_effect_library *library, const gti_fact *fact);

#endif
