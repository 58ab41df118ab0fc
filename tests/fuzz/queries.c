/* What holds for any query over the tags of fuzz_registry(). */
#include "fuzz.h"

enum {
    MOST_TEXT = 1 << 16
};

/* A bit for each set of the registry's five tags. */
static uint32_t truth_table(const gt_registry *registry, const gt_query *query) {
    uint32_t table = 0;
    gt_container held = {0};
    for (uint32_t set = 0; set < 32; set++) {
        gt_container_clear(&held);
        for (uint32_t bit = 0; bit < 5; bit++) {
            if (set >> bit & 1) {
                assert_ok(gt_container_add(registry, &held, (gt_tag){bit + 1}));
            }
        }
        table |= (uint32_t)gt_query_matches(query, &held) << set;
    }
    gt_container_free(registry, &held);
    return table;
}

static void check_text(const gt_registry *registry, const char *text, size_t length,
                       uint32_t expected) {
    if (length >= MOST_TEXT) {
        return;
    }
    gt_error error;
    gt_query *again = gt_query_parse(registry, text, &error);
    assert_that(again, "%s does not read back: %s", text, error.message);
    assert_that(truth_table(registry, again) == expected, "%s has changed its meaning", text);
    gt_query_destroy(again);
}

void fuzz_check_query(const gt_registry *registry, const gt_query *query) {
    static char text[MOST_TEXT];
    uint32_t expected = truth_table(registry, query);
    check_text(registry, text, gt_query_to_text(query, text, sizeof text), expected);
    check_text(registry, text, gt_query_to_description(query, text, sizeof text), expected);
    gt_error error;
    size_t length = gt_query_to_unreal(query, text, sizeof text, &error);
    if (length > 0) {
        check_text(registry, text, length, expected);
    } else {
        assert_error(&error, GT_ERROR_LIMIT, "255");
    }
}
