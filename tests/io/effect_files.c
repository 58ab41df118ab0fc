#include "effect_files.h"

void test_stage_open(test_stage *stage, gt_allocator allocator) {
    static const gt_declaration tags[] = {{.name = "Status.Burning"}, {.name = "Status.Wet"}};
    *stage = (test_stage){
        .registry = gt_registry_create(&GT_DESC(gt_registry_desc, .allocator = allocator), NULL)};
    assert_ok(gt_registry_declare(
        stage->registry,
        &GT_DESC(gt_declare_desc, .declarations = tags, .declaration_count = TEST_COUNT(tags)),
        NULL));
    stage->library = gt_effect_library_create(stage->registry, NULL);
    stage->world = gt_world_create(stage->registry, NULL, NULL);
    assert_ok(gt_world_enable_effects(stage->world, stage->library, NULL));
    stage->hero = gt_world_spawn(stage->world, NULL);
}

void test_stage_close(test_stage *stage) {
    gt_world_destroy(stage->world);
    gt_effect_library_destroy(stage->library);
    gt_registry_destroy(stage->registry);
}

gt_status test_stage_load(test_stage *stage, const char *text) {
    stage->error = (gt_error){0};
    return gt_effect_library_load_memory(stage->library, "e.json", text, strlen(text), NULL,
                                         &stage->error);
}

gt_status test_stage_load_table(test_stage *stage, const char *path) {
    test_text text = {0};
    test_text_add(&text, "{\"curves\": [\"%s\"]}", path);
    gt_status status = test_stage_load(stage, test_text_get(&text));
    test_text_free(&text);
    return status;
}

void test_stage_apply(test_stage *stage, const char *effect, float level) {
    assert_ok(gt_world_apply_effect(
        stage->world, stage->hero, gt_effect_require(stage->library, effect, NULL), stage->hero,
        &GT_DESC(gt_apply_desc, .level = level, .level_is_set = true), NULL));
}

float test_stage_value(const test_stage *stage, const char *attribute) {
    gt_attribute found = gt_attribute_require(stage->library, attribute, NULL);
    assert_that(found.id != 0, "there is no attribute %s", attribute);
    return gt_world_attribute(stage->world, stage->hero, found);
}

float test_stage_curve(test_stage *stage, const char *row, float level) {
    test_text text = {0};
    test_text_add(&text,
                  "{\"attributes\": {\"Dial\": {}}, \"effects\": {\"Probe\": {\"modifiers\": "
                  "[{\"attribute\": \"Dial\", \"op\": \"override\", \"magnitude\": "
                  "{\"curve\": \"%s\"}}]}}}",
                  row);
    assert_that(test_stage_load(stage, test_text_get(&text)) == GT_OK, "%s", stage->error.message);
    test_text_free(&text);
    test_stage_apply(stage, "Probe", level);
    return test_stage_value(stage, "Dial");
}
