/* The scan kernels in plain C. */
#include "tag/scan.h"

static size_t find_portable(const uint16_t *ids, size_t count, uint16_t id) {
    size_t position = 0;
    while (position < count && ids[position] != id) {
        position++;
    }
    return position;
}

static bool has_portable(const gt_container *container, gt_tag tag, size_t count) {
    return tag.id <= GT_MAX_TAGS &&
           find_portable(gti_container_ids(container), count, (uint16_t)tag.id) < count;
}

static size_t count_wanted(const gt_container *container, const gt_container *wanted,
                           size_t count) {
    size_t found = 0;
    for (size_t i = 0; i < gti_container_explicit(wanted); i++) {
        found += has_portable(container, (gt_tag){gti_container_ids(wanted)[i]}, count);
    }
    return found;
}

static bool has_any_portable(const gt_container *container, const gt_container *wanted,
                             size_t count) {
    return count_wanted(container, wanted, count) > 0;
}

static bool has_all_portable(const gt_container *container, const gt_container *wanted,
                             size_t count) {
    return count_wanted(container, wanted, count) == gti_container_explicit(wanted);
}

static uint64_t gather_portable(const uint16_t *ids, size_t count, const uint16_t *wanted,
                                size_t wanted_count) {
    uint64_t present = 0;
    for (size_t i = 0; i < wanted_count; i++) {
        present |= (uint64_t)(find_portable(ids, count, wanted[i]) < count) << i;
    }
    return present;
}

static unsigned shared_levels_portable(const gti_row *rows, const uint16_t *path,
                                       const uint16_t *ids, size_t count) {
    unsigned shared = 0;
    for (size_t i = 0; i < count; i++) {
        while (shared < GTI_ROW_LEVELS && path[shared] != 0 &&
               rows[ids[i]].ids[shared] == path[shared]) {
            shared++;
        }
    }
    return shared;
}

const gti_scan_kernels gti_scan_portable = {has_portable,     has_any_portable,
                                            has_all_portable, find_portable,
                                            gather_portable,  shared_levels_portable};
