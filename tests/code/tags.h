/* Tags that several of these tests' files share. */
#ifndef TEST_CODE_TAGS_H
#define TEST_CODE_TAGS_H

#include <gametags/gametags.h>

GT_DECLARE_TAG(TAG_Stunned);

GT_ROOT_TAG(Bar, "The root", 0);
GT_CHILD_TAGS(TAG_Bar, (Alpha, "First", 0), (Beta, "Second", GT_DECLARED_ALLOWS_CHILDREN),
              (Gamma, "", 0));
GT_CHILD_TAGS(TAG_Bar_Alpha, (One, "", 0), (Two, "", 0));

#ifndef __cplusplus
GT_TAG_TYPE(BarTag, GT_ROOT(TAG_Bar_Alpha), GT_ROOT(TAG_Bar_Beta));
#endif

#endif
