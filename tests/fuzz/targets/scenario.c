/* The input is a scenario, which the host's callbacks serve beside an effect file. */
#include "fuzz.h"

#include "base/utf8.h"

#include <gametags/scenario.h>

static const gti_span seeds[] = {
    FUZZ_SEED("effects e\nseed 7\nspawn a H=8.5 # note\nspawn \"b c\"\n"
              "apply Dot to a from \"b c\" level 3 with D=-1\nwait 1500ms step 16ms\nsave s\n"
              "dispel Dot from a\nload s\nexpect a base H 1\nexpect a stacks Dot 1\n"),
    FUZZ_SEED(
        "spawn a\r\nadd a A.B\r\nremove a D\r\nexpect a matches A && !D\r\nexpect a count A 2"),
    FUZZ_SEED("effects e\nspawn a\nprepare Dot as s from a with D=1\nrepeat 2\nspawn b\napply s to "
              "b\npace b 0.5\nwait 1s for b\n"
              "send A to b from a amount 2\ndispel Dot from b stacks 1\ndespawn b\nend\nset a "
              "H=2\nexpect a left Dot <= 1s\nexpect b heard A != 1"),
    FUZZ_SEED(
        "effects e\nspawn a\nspawn b\ngive Cast to a level 2\nactivate a Cast at a,b\nsave s\n"
        "release a Cast\ncancel a Cast\nload s\nexpect a cannot Cast running,cost at b\nexpect b "
        "can Cast\n"
        "take Cast from a\nexpect a charges Cast 1\nexpect a cooldown Cast < 1s\nexpect a started "
        "Cast 1"),
    FUZZ_SEED("effects e\nspawn a\ngive Cast to a\nclient c owns a ping 20ms loss 9% jitter 5ms\n"
              "wait 99ms\non c activate a Cast at a\non c cancel a Cast\nwait 50ms\n"
              "on c expect a H 9")};

static const char effects[] =
    "{\"attributes\": {\"H\": {\"base\": 9, \"min\": 0}}, \"effects\": {\"Dot\": {"
    "\"duration\": \"2s\", \"period\": \"1s\", \"stacking\": {\"limit\": 2, \"expiry\": \"one\"},"
    "\"modifiers\": [{\"attribute\": \"H\", \"op\": \"add\", \"magnitude\": {\"set_by_caller\": "
    "\"D\"}}],"
    "\"components\": {\"target_tags\": [\"A.B.C\"], \"cues\": [\"A\"],"
    "\"target_tag_requirements\": {\"ongoing\": \"!D\"}}}},"
    "\"abilities\": {\"Cast\": {\"cost\": {\"H\": 5}, \"cooldown\": \"1s\", \"charges\": 2,"
    "\"steps\": [{\"wait\": \"1s\", \"until\": \"release\"}, {\"wait_for\": \"A\"}]}}}";

static const char *path_of(size_t index, void *input) {
    (void)input;
    return index == 0 ? "s" : index == 1 ? "e" : NULL;
}

static gt_status read_file(size_t index, const void **bytes, size_t *size, void *input) {
    gti_span content = index == 0 ? *(gti_span *)input : gti_span_of(effects);
    *bytes = content.text;
    *size = content.length;
    return GT_OK;
}

static void check_entry(const gt_timeline_entry *entry, size_t size) {
    const char *texts[] = {entry->entity, entry->subject, entry->text};
    for (size_t i = 0; i < TEST_COUNT(texts); i++) {
        assert_that(gti_utf8_valid_length(gti_span_of(texts[i])) == strlen(texts[i]) &&
                        !strpbrk(texts[i], "\r\n\x1B"),
                    "an entry is not fit to print: %s", texts[i]);
    }
    assert_true(entry->line >= 1 && entry->line <= size && entry->time >= 0);
    assert_true((entry->kind == GT_TIMELINE_FAILED) == (*entry->explanation != '\0'));
}

static bool run(const gt_allocator *allocator, gti_span input) {
    gt_registry *registry = fuzz_registry(allocator);
    gt_scenario_desc desc = GT_DESC(gt_scenario_desc, .max_entries = 200,
                                    .files = {.path = path_of, .read = read_file, .user = &input});
    gt_error error = {0};
    gt_scenario *scenario = gt_scenario_load(registry, "s", &desc, &error);
    bool is_clean = scenario && gt_scenario_run(scenario, &error) == GT_OK;
    if (!is_clean) {
        fuzz_check_error(&error);
        assert_true(error.line + (size_t)error.column <= input.length + 2);
    }
    for (size_t i = 0; scenario && i < gt_scenario_entry_count(scenario); i++) {
        check_entry(gt_scenario_entry(scenario, i), input.length);
    }
    gt_scenario_destroy(scenario);
    gt_registry_destroy(registry);
    return is_clean;
}

FUZZ_TARGET(scenario);
