#include "base/compiler.h"

#include <gametags/scenario.h>

const char *gt_timeline_kind_text(gt_timeline_kind kind) {
    static const char *const words[] = {[GT_TIMELINE_SPAWNED] = "spawned",
                                        [GT_TIMELINE_APPLIED] = "applied",
                                        [GT_TIMELINE_REFUSED] = "refused",
                                        [GT_TIMELINE_STACKED] = "stacked",
                                        [GT_TIMELINE_UNSTACKED] = "unstacked",
                                        [GT_TIMELINE_TICK] = "tick",
                                        [GT_TIMELINE_OFF] = "off",
                                        [GT_TIMELINE_ON] = "on",
                                        [GT_TIMELINE_EXPIRED] = "expired",
                                        [GT_TIMELINE_REMOVED] = "removed",
                                        [GT_TIMELINE_CHANGED] = "changed",
                                        [GT_TIMELINE_GAINED] = "gained",
                                        [GT_TIMELINE_LOST] = "lost",
                                        [GT_TIMELINE_CUE] = "cue",
                                        [GT_TIMELINE_SAVED] = "saved",
                                        [GT_TIMELINE_LOADED] = "loaded",
                                        [GT_TIMELINE_RESUMED] = "resumed",
                                        [GT_TIMELINE_IGNORED] = "ignored",
                                        [GT_TIMELINE_PASSED] = "passed",
                                        [GT_TIMELINE_FAILED] = "failed"};
    return (size_t)kind < GTI_COUNT_OF(words) && words[kind] ? words[kind] : "unknown";
}
