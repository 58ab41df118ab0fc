/* Memory from the host's allocator. */
#ifndef GTI_BASE_ALLOC_H
#define GTI_BASE_ALLOC_H

#include <gametags/base.h>

/* Fills in malloc and free if the host gave no callbacks. Giving only one of the two fails. */
gt_status gti_allocator_complete(gt_allocator *allocator, gt_error *error);

/* Frees the object that holds `allocator`, and then releases the allocator. */
void gti_allocator_close(const gt_allocator *allocator, void *owner, size_t size);

/* These return NULL when memory is exhausted. `size` is not 0. */
void *gti_alloc(const gt_allocator *allocator, size_t size);
void *gti_alloc_zeroed(const gt_allocator *allocator, size_t size);

/* `block` may be NULL. */
void gti_free(const gt_allocator *allocator, void *block, size_t size);

#endif
