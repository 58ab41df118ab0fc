/* A static library's tags, which are linked only if its register call is. */
#include <gametags/gametags.h>

gt_status archived_register(gt_error *error);

GT_DEFINE_TAG_STATIC(TAG_Archived, "Module.Archived");

gt_status archived_register(gt_error *error) {
    gt_native_tag *const tags[] = {GT_NATIVE(TAG_Archived)};
    return gt_native_register(tags, 1, error);
}
