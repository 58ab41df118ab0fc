/* "Did you mean": picks, from words offered one by one, the nearest to a misspelt one. */
#ifndef GTI_BASE_NEAREST_H
#define GTI_BASE_NEAREST_H

#include "base/span.h"

typedef struct gti_nearest {
    gti_span wanted;
    gti_span best;   /* its text is NULL until a word is near enough */
    size_t distance; /* of the best word, or the most that is accepted */
} gti_nearest;

gti_nearest gti_nearest_to(gti_span wanted);

/* Returns whether this word is now the best. Case is ignored, a swap of neighbours is one edit,
 * and the order of the offers does not matter. */
bool gti_nearest_offer(gti_nearest *nearest, gti_span word);

#endif
