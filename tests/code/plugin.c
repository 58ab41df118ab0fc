/* A shared library with tags of its own. */
#include "tags.h"

GT_DEFINE_TAG_STATIC(TAG_Plugged, "Module.Plugged");
GT_DATA_TAG(TAG_Lazy, , "Module.Lazy");

gt_status plugin_stop(void);

gt_status plugin_stop(void) {
    return gt_tag_is_valid(GT_TAG(TAG_Lazy)) ? gt_native_unregister(GT_THIS_MODULE, NULL)
                                             : GT_ERROR_REFUSED;
}
