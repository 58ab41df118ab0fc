/* Asking containers. */
#include "tag/scan.h"

bool gt_container_has(const gt_container *container, gt_tag tag) {
    return gti_scan()->has(container, tag, gti_container_size(container));
}

bool gt_container_has_exact(const gt_container *container, gt_tag tag) {
    return gti_scan()->has(container, tag, gti_container_explicit(container));
}

bool gt_container_has_any(const gt_container *container, const gt_container *wanted) {
    return gti_scan()->has_any(container, wanted, gti_container_size(container));
}

bool gt_container_has_all(const gt_container *container, const gt_container *wanted) {
    return gti_scan()->has_all(container, wanted, gti_container_size(container));
}

bool gt_container_has_any_exact(const gt_container *container, const gt_container *wanted) {
    return gti_scan()->has_any(container, wanted, gti_container_explicit(container));
}

bool gt_container_has_all_exact(const gt_container *container, const gt_container *wanted) {
    return gti_scan()->has_all(container, wanted, gti_container_explicit(container));
}

bool gt_container_passes(const gt_container *container, const gt_container *filter) {
    return gti_container_explicit(filter) == 0 || gt_container_has_any(container, filter);
}

bool gt_container_equals(const gt_container *a, const gt_container *b) {
    return gti_container_explicit(a) == gti_container_explicit(b) &&
           gt_container_has_all_exact(a, b);
}

bool gt_tag_matches_any(const gt_registry *registry, gt_tag tag, const gt_container *wanted) {
    gti_path path;
    gti_path_of(registry, gti_tag_id(registry, tag), &path);
    return gti_scan()->gather(gti_container_ids(wanted), gti_container_explicit(wanted), path.ids,
                              path.depth) != 0;
}

bool gt_tag_matches_any_exact(gt_tag tag, const gt_container *wanted) {
    return gt_container_has_exact(wanted, tag);
}
