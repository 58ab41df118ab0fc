/* How one figure is spread over runs, in bounded memory.
 *
 * Each different value has a bucket, until there are too many. Then values share one if they differ
 * only in their lowest bits, and as few bits as possible are given up. */
#ifndef GTI_PROJECT_SCENARIO_BALANCE_SPREAD_H
#define GTI_PROJECT_SCENARIO_BALANCE_SPREAD_H

#include "base/array.h"

#include <gametags/balance.h>

typedef struct gti_bucket {
    double low;
    double high;
    uint32_t count;
} gti_bucket;

/* All zero is empty. */
typedef struct gti_spread {
    GTI_ARRAY(gti_bucket) buckets; /* in rising order */
    unsigned lost_bits;
    uint32_t count;
    double sum;
} gti_spread;

/* Adds a value so many times, or returns false when memory is exhausted. */
bool gti_spread_add(const gt_allocator *allocator, gti_spread *spread, double value,
                    uint32_t times);

/* Fills in a figure from `count` on. */
void gti_spread_describe(const gti_spread *spread, gt_figure *figure);

#endif
