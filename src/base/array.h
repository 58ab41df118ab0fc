/* The growable array. All zero is empty.
 *
 *     typedef GTI_ARRAY(gt_tag) tag_list;
 *     tag_list tags = {0};
 *     if (!GTI_PUSH(allocator, &tags, tag)) { ...out of memory, and nothing changed... }
 *     GTI_ARRAY_FREE(allocator, &tags);
 *
 * The macros evaluate `array` more than once. */
#ifndef GTI_BASE_ARRAY_H
#define GTI_BASE_ARRAY_H

#include "base/alloc.h"

#define GTI_ARRAY(type)                                                                            \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type cannot be in brackets */        \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

/* NOLINTNEXTLINE(bugprone-sizeof-expression): the items may be pointers */
#define GTI_ITEM_SIZE(array) sizeof(*(array)->items)

/* Makes room for `extra` more items, or gives false. */
#define GTI_RESERVE(allocator, array, extra)                                                       \
    ((array)->capacity - (array)->count >= (extra) ||                                              \
     gti_array_grow(allocator, &(array)->items, &(array)->capacity, (array)->count, extra,         \
                    GTI_ITEM_SIZE(array)))

/* The same for `total` items in all. */
#define GTI_RESERVE_TOTAL(allocator, array, total)                                                 \
    ((total) <= (array)->count || GTI_RESERVE(allocator, array, (total) - (array)->count))

/* Appends an item, or gives false. */
#define GTI_PUSH(allocator, array, ...)                                                            \
    (GTI_RESERVE(allocator, array, 1) &&                                                           \
     ((array)->items[(array)->count] = (__VA_ARGS__), (array)->count++, true))

/* Gives up the room for more than `spare` further items, unless memory is exhausted. */
#define GTI_SHRINK(allocator, array, spare)                                                        \
    gti_array_shrink(allocator, &(array)->items, &(array)->capacity, (array)->count, spare,        \
                     GTI_ITEM_SIZE(array))

#define GTI_ARRAY_FREE(allocator, array)                                                           \
    (gti_free(allocator, (void *)(array)->items, (array)->capacity * GTI_ITEM_SIZE(array)),        \
     (array)->items = NULL, (array)->count = 0, (void)((array)->capacity = 0))

/* `items` is the address of the array's pointer. */
bool gti_array_grow(const gt_allocator *allocator, void *items, size_t *capacity, size_t count,
                    size_t extra, size_t item_size);
void gti_array_shrink(const gt_allocator *allocator, void *items, size_t *capacity, size_t count,
                      size_t spare, size_t item_size);

#endif
