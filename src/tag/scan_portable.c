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

static gti_place locate_portable(const gti_row *rows, uint16_t id, const uint16_t *ids,
                                 size_t count) {
    gti_place place = {(uint32_t)count, 0};
    const uint16_t *path = rows[id].ids;
    for (size_t i = 0; i < count; i++) {
        place.position = ids[i] == id ? (uint32_t)i : place.position;
        while (ids[i] != id && place.shared < GTI_ROW_LEVELS && path[place.shared] != 0 &&
               rows[ids[i]].ids[place.shared] == path[place.shared]) {
            place.shared++;
        }
    }
    return place;
}

void gti_drop_levels(uint16_t *ids, size_t count, const gti_row *row, unsigned first) {
    gti_row dropped = {{0}};
    memcpy(&dropped, row->ids + first, (GTI_ROW_LEVELS - first) * sizeof *ids);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        unsigned hits = 0;
        for (size_t level = 0; level < GTI_ROW_LEVELS; level++) {
            hits |= dropped.ids[level] == ids[i];
        }
        ids[kept] = ids[i];
        kept += !hits;
    }
}

const gti_scan_kernels gti_scan_portable = {has_portable,   has_any_portable, has_all_portable,
                                            find_portable,  gather_portable,  locate_portable,
                                            gti_drop_levels};
