/* As GT_LIST and GT_OBJECT, for deep trees. Those name their items twice, once to count them, so
 * what analysers have to read multiplies with each level. */
#ifndef TEST_RUNTIME_SHORT_VALUES_H
#define TEST_RUNTIME_SHORT_VALUES_H

#include <gametags/value.h>

static inline gt_value value_with_items(const char *key, gt_value_kind kind,
                                        const gt_value *items) {
    gt_value value = {.key = key, .kind = kind, .items = items};
    while (items[value.count].kind != GT_VALUE_NULL) {
        value.count++;
    }
    return value;
}

#define LIST(key, ...) value_with_items(key, GT_VALUE_LIST, (const gt_value[]){__VA_ARGS__, {0}})
#define OBJECT(key, ...)                                                                           \
    value_with_items(key, GT_VALUE_OBJECT, (const gt_value[]){__VA_ARGS__, {0}})

#endif
