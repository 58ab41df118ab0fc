/* The scan kernels, for any instruction set that can compare a block of 64 ids with one id.
 *
 * The including file defines SCAN(name), which adds its suffix, SCAN_TARGET, the kernel
 * locate_vector, and these:
 *   SCAN(block)              a block in registers
 *   SCAN(load)(ids)          loads one
 *   SCAN(lanes)(block, id)   a mask with bit i set if lane i holds the id
 *   SCAN(half_lanes)(ids, id)  not 0 if one of 32 ids is the id
 *   SCAN(valid)(count)       a mask of the first `count` lanes, for a count of at most 64
 *   SCAN(count_bits)(mask)   how many bits are set
 * For up to GTI_SHORT_IDS, it may define SCAN_COUNT_SHORT, a faster count_wanted, and
 * SCAN_HAS_SHORT(ids, count, id), which makes half_lanes unneeded.
 *
 * Within a block nothing exits early: a branch on the data costs more than the compares. */

SCAN_TARGET static size_t SCAN(find)(const uint16_t *ids, size_t count, uint16_t id) {
    for (size_t start = 0; start < count; start += GTI_BLOCK_IDS) {
        uint64_t lanes = SCAN(lanes)(SCAN(load)(ids + start), id);
        if (lanes != 0) {
            return gti_min(start + gti_lowest_bit(lanes), count);
        }
    }
    return count;
}

SCAN_TARGET GTI_INLINE uint64_t SCAN(gather_block)(const uint16_t *ids, size_t count,
                                                   const uint16_t *wanted, size_t wanted_count) {
    SCAN(block) block = SCAN(load)(ids);
    uint64_t valid = SCAN(valid)(count);
    uint64_t present = 0;
    while (wanted_count > 0) {
        present += present + ((SCAN(lanes)(block, wanted[--wanted_count]) & valid) != 0);
    }
    return present;
}

SCAN_TARGET static uint64_t SCAN(gather)(const uint16_t *ids, size_t count, const uint16_t *wanted,
                                         size_t wanted_count) {
    uint64_t present = 0;
#ifdef SCAN_HAS_SHORT
    if (GTI_LIKELY(count <= GTI_SHORT_IDS)) {
        while (wanted_count > 0) {
            present += present + SCAN_HAS_SHORT(ids, count, wanted[--wanted_count]);
        }
        return present;
    }
#endif
    for (; GTI_UNLIKELY(count > GTI_BLOCK_IDS); ids += GTI_BLOCK_IDS, count -= GTI_BLOCK_IDS) {
        present |= SCAN(gather_block)(ids, GTI_BLOCK_IDS, wanted, wanted_count);
    }
    return present | SCAN(gather_block)(ids, count, wanted, wanted_count);
}

SCAN_TARGET static bool SCAN(has)(const gt_container *container, gt_tag tag, size_t count) {
    if (GTI_UNLIKELY(tag.id > GT_MAX_TAGS)) {
        return false;
    }
    const uint16_t *ids = gti_container_ids(container);
    uint16_t id = (uint16_t)tag.id;
    if (GTI_UNLIKELY(count > GTI_SHORT_IDS)) {
        return SCAN(find)(ids, count, id) < count;
    }
#ifdef SCAN_HAS_SHORT
    return SCAN_HAS_SHORT(ids, count, id);
#else
    size_t first = gti_min(count, GTI_BLOCK_IDS);
    uint64_t last = SCAN(half_lanes)(ids + GTI_BLOCK_IDS / 2 + (count - first), id);
    return ((SCAN(lanes)(SCAN(load)(ids), id) & SCAN(valid)(first)) |
            (last & (0 - (uint64_t)(count > first)))) != 0;
#endif
}

/* How many of the wanted explicit ids are present. Ids are distinct, so none counts twice. */
SCAN_TARGET GTI_INLINE size_t SCAN(count_wanted)(const gt_container *container,
                                                 const gt_container *wanted, size_t count) {
    const uint16_t *ids = gti_container_ids(container);
    const uint16_t *wanted_ids = gti_container_ids(wanted);
    size_t wanted_count = gti_container_explicit(wanted);
#ifdef SCAN_COUNT_SHORT
    if (GTI_LIKELY(count <= GTI_SHORT_IDS)) {
        return SCAN_COUNT_SHORT(ids, count, wanted_ids, wanted_count);
    }
#endif
    size_t found = 0;
    for (;; ids += GTI_BLOCK_IDS, count -= GTI_BLOCK_IDS) {
        SCAN(block) block = SCAN(load)(ids);
        uint64_t lanes = 0;
        for (size_t i = 0; i < wanted_count; i++) {
            lanes |= SCAN(lanes)(block, wanted_ids[i]);
        }
        if (GTI_LIKELY(count <= GTI_BLOCK_IDS)) {
            return found + SCAN(count_bits)(lanes & SCAN(valid)(count));
        }
        found += SCAN(count_bits)(lanes);
    }
}

SCAN_TARGET static bool SCAN(has_any)(const gt_container *container, const gt_container *wanted,
                                      size_t count) {
    return SCAN(count_wanted)(container, wanted, count) > 0;
}

SCAN_TARGET static bool SCAN(has_all)(const gt_container *container, const gt_container *wanted,
                                      size_t count) {
    return SCAN(count_wanted)(container, wanted, count) == gti_container_explicit(wanted);
}

#ifndef SCAN_DROP_LEVELS
#define SCAN_DROP_LEVELS gti_drop_levels
#endif

const gti_scan_kernels SCAN(gti_scan) = {SCAN(has),  SCAN(has_any), SCAN(has_all),
                                         SCAN(find), SCAN(gather),  locate_vector,
                                         SCAN_DROP_LEVELS};

#undef SCAN
#undef SCAN_TARGET
#undef SCAN_COUNT_SHORT
#undef SCAN_HAS_SHORT
#undef SCAN_DROP_LEVELS
