/* The kernels that search a container's ids. scan_portable.c states what each computes.
 *
 * `ids` can be read in whole blocks of GTI_BLOCK_IDS, at least one, whatever `count` is. */
#ifndef GTI_TAG_SCAN_H
#define GTI_TAG_SCAN_H

#include "base/cpu.h"
#include "tag/container.h"

/* Containers just over one block are common, so this many ids are read without a branch. */
enum {
    GTI_SHORT_IDS = GTI_BLOCK_IDS + GTI_BLOCK_IDS / 2
};

typedef struct gti_scan_kernels {
    /* These three look at the container's first `count` ids. */
    bool (*has)(const gt_container *container, gt_tag tag, size_t count);
    bool (*has_any)(const gt_container *container, const gt_container *wanted, size_t count);
    bool (*has_all)(const gt_container *container, const gt_container *wanted, size_t count);
    /* The position of `id`, or `count`. */
    size_t (*find)(const uint16_t *ids, size_t count, uint16_t id);
    /* Bit i is set if `wanted[i]` is present. There are at most 64 of them. */
    uint64_t (*gather)(const uint16_t *ids, size_t count, const uint16_t *wanted,
                       size_t wanted_count);
    /* A tag's place among the ids, as far as rows tell. This one reads no further than `count`. */
    gti_place (*locate)(const gti_row *rows, uint16_t id, const uint16_t *ids, size_t count);
    /* Takes the ids of a row from level `first` on out of the one block of a container, keeping the
     * order of the rest. It may write over the whole block. */
    void (*drop_levels)(uint16_t *ids, size_t count, const gti_row *row, unsigned first);
} gti_scan_kernels;

/* The portable one, which paths with nothing better use too. */
void gti_drop_levels(uint16_t *ids, size_t count, const gti_row *row, unsigned first);

extern const gti_scan_kernels gti_scan_portable;
extern const gti_scan_kernels gti_scan_sse2;
extern const gti_scan_kernels gti_scan_avx2;
extern const gti_scan_kernels gti_scan_avx512;
extern const gti_scan_kernels gti_scan_neon;

/* Never NULL: it starts as kernels that make the choice, so callers need no test. */
extern gti_shared_ptr gti_scan_in_use;

static inline const gti_scan_kernels *gti_scan(void) {
    return gti_load_ptr(&gti_scan_in_use);
}

#endif
