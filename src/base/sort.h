/* Sorting. The C library's qsort takes no context, and may call malloc behind the host's back. */
#ifndef GTI_BASE_SORT_H
#define GTI_BASE_SORT_H

#include <stddef.h>

typedef int gti_compare_fn(const void *a, const void *b, const void *context);

/* In place and not stable, so give a total order. */
void gti_sort(void *items, size_t count, size_t item_size, gti_compare_fn *compare,
              const void *context);

#endif
