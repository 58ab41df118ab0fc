/* Plain data laid end to end, each piece aligned to 8. */
#ifndef GTI_BASE_BYTES_H
#define GTI_BASE_BYTES_H

#include "base/array.h"

#include <string.h>

static inline size_t gti_round_to_8(size_t size) {
    return (size + 7) & ~(size_t)7;
}

/* Pieces being written. A failure to grow sticks. All zero but for the allocator is empty. */
typedef struct gti_bytes {
    char *items;
    size_t count;
    size_t capacity;
    const gt_allocator *allocator;
    bool failed;
} gti_bytes;

/* Room for one more piece, whose padding is zero, or NULL. It is valid until the next. */
static inline void *gti_bytes_extend(gti_bytes *bytes, size_t size) {
    size_t padded = gti_round_to_8(size);
    if (bytes->failed || !GTI_RESERVE(bytes->allocator, bytes, padded + 1)) {
        bytes->failed = true;
        return NULL;
    }
    char *piece = bytes->items + bytes->count;
    bytes->count += padded;
    if (padded > 0) {
        memset(piece + padded - 8, 0, 8);
    }
    return piece;
}

static inline void gti_bytes_add(gti_bytes *bytes, const void *data, size_t size) {
    void *piece = size > 0 ? gti_bytes_extend(bytes, size) : NULL;
    if (piece) {
        memcpy(piece, data, size);
    }
}

static inline void gti_bytes_clear(gti_bytes *bytes) {
    bytes->count = 0;
    bytes->failed = false;
}

static inline void gti_bytes_free(gti_bytes *bytes) {
    GTI_ARRAY_FREE(bytes->allocator, bytes);
}

/* Pieces being read. */
typedef struct gti_image {
    const char *at;
    size_t size;
} gti_image;

/* The next piece, which is there. */
static inline const void *gti_image_take(gti_image *image, size_t size) {
    const void *piece = image->at;
    image->at += gti_round_to_8(size);
    image->size -= gti_round_to_8(size);
    return piece;
}

#endif
