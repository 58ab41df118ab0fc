/* Chooses the scan kernels on first use. */
#include "tag/scan.h"

static const gti_scan_kernels *choose_scan(void) {
    const gti_scan_kernels *kernels = GTI_SIMD_CHOOSE(gti_scan);
    gti_store_ptr(&gti_scan_in_use, kernels);
    return kernels;
}

static bool first_has(const gt_container *container, gt_tag tag, size_t count) {
    return choose_scan()->has(container, tag, count);
}

static bool first_has_any(const gt_container *container, const gt_container *wanted, size_t count) {
    return choose_scan()->has_any(container, wanted, count);
}

static bool first_has_all(const gt_container *container, const gt_container *wanted, size_t count) {
    return choose_scan()->has_all(container, wanted, count);
}

static size_t first_find(const uint16_t *ids, size_t count, uint16_t id) {
    return choose_scan()->find(ids, count, id);
}

static uint64_t first_gather(const uint16_t *ids, size_t count, const uint16_t *wanted,
                             size_t wanted_count) {
    return choose_scan()->gather(ids, count, wanted, wanted_count);
}

static gti_place first_locate(const gti_row *rows, uint16_t id, const uint16_t *ids, size_t count) {
    return choose_scan()->locate(rows, id, ids, count);
}

static void first_drop_levels(uint16_t *ids, size_t count, const gti_row *row, unsigned first) {
    choose_scan()->drop_levels(ids, count, row, first);
}

static const gti_scan_kernels first_scan = {first_has,        first_has_any, first_has_all,
                                            first_find,       first_gather,  first_locate,
                                            first_drop_levels};

gti_shared_ptr gti_scan_in_use = {(void *)&first_scan};
