#include "tags.h"

GT_DEFINE_TAG_COMMENT(TAG_Stunned, "Status.Stunned", "Cannot act");
GT_DEFINE_TAG(TAG_NeverUsed, "Status.NeverUsed");

/* Another module's part of the tree. */
GT_CHILD_TAGS(TAG_Bar_Alpha, (Three, "", 0));
