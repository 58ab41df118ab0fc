/* Effect files: finding their tables, the places of errors, reloading and exhausted memory. */
#include "effect_files.h"
#include "support/sweep.h"

static const char haste[] =
    "{\"attributes\": {\"Speed\": {\"base\": 500}}, // walking\n"
    " \"curves\": [\"tables\\\\a.csv\", \"../b.json\"],\n"
    " \"effects\": {\"Haste\": {\"duration\": \"10s\",\n"
    "  \"modifiers\": [{\"attribute\": \"Speed\", \"magnitude\": {\"curve\": \"Boost\"}}],\n"
    "  \"components\": {\"target_tags\": [\"Status.Burning\"]}}}}";
static const char boost[] = "---,1,3\nBoost,10,30\n";
static const char drag[] = "[{\"Name\": \"Drag\", \"1\": -4}]";

static void write_haste(void) {
    test_write("data/e.json", haste);
    test_write("data/tables/a.csv", boost);
    test_write("b.json", drag);
}

static gt_status load_haste(void *state, gt_error *error) {
    return gt_effect_library_load(((test_stage *)state)->library, "data/e.json", NULL, error);
}

static void tables_are_found_relative_to_the_file(void **state) {
    (void)state;
    test_stage stage;
    test_stage_open(&stage, (gt_allocator){0});
    write_haste();
    assert_ok(load_haste(&stage, NULL));
    test_stage_apply(&stage, "Haste", 2);
    assert_same_float(test_stage_value(&stage, "Speed"), 520);
    assert_same_float(test_stage_curve(&stage, "Drag", 1), -4);
    test_stage_close(&stage);
}

static const char *host_path(size_t index, void *user) {
    (void)user;
    static const char *const paths[] = {"pak/e.json", "pak/tables/a.csv", "b.json", NULL};
    return paths[index];
}

static gt_status host_read(size_t index, const void **bytes, size_t *size, void *user) {
    (void)user;
    static const char *const contents[] = {haste, boost, drag};
    *bytes = contents[index];
    *size = strlen(contents[index]);
    return GT_OK;
}

static void the_hosts_files_stand_in_for_the_disk(void **state) {
    (void)state;
    test_stage stage;
    test_stage_open(&stage, (gt_allocator){0});
    gt_effect_file_desc desc =
        GT_DESC(gt_effect_file_desc, .files = {.path = host_path, .read = host_read});
    assert_ok(gt_effect_library_load(stage.library, "pak/e.json", &desc, NULL));
    test_stage_apply(&stage, "Haste", 3);
    assert_same_float(test_stage_value(&stage, "Speed"), 530);
    gt_effect_library_load(stage.library, "e.json", &desc, &stage.error);
    assert_error(&stage.error, GT_ERROR_FILE, "e.json: cannot be read");
    desc.files.read = NULL;
    assert_int_equal(gt_effect_library_load(stage.library, "pak/e.json", &desc, NULL),
                     GT_ERROR_ARGUMENT);
    test_stage_close(&stage);
}

static gt_status resolve_as_wet(const char *name, size_t length, gt_tag *tag, void *user,
                                gt_error *error) {
    (void)name;
    (void)length;
    (void)error;
    *tag = gt_tag_find(user, "Status.Wet");
    return GT_OK;
}

static void the_host_may_resolve_tags(void **state) {
    (void)state;
    static const char text[] = "{\"effects\": {\"A\": {\"components\": {\"asset_tags\": \"X\"}}}}";
    test_stage stage;
    test_stage_open(&stage, (gt_allocator){0});
    assert_int_equal(test_stage_load(&stage, text), GT_ERROR_UNKNOWN_TAG);
    assert_ok(gt_effect_library_load_memory(
        stage.library, "e", text, strlen(text),
        &GT_DESC(gt_effect_file_desc, .resolve = resolve_as_wet, .user = stage.registry), NULL));
    assert_int_equal(gt_container_at(gt_effect_asset_tags(stage.library, (gt_effect){1}), 0).id,
                     gt_tag_find(stage.registry, "Status.Wet").id);
    test_stage_close(&stage);
}

/* What follows starts on line 2. */
#define EFFECT(members)                                                                            \
    "{\"attributes\": {\"Health\": {}}, \"curves\": \"a.csv\", \"effects\": {\"Burn\": "           \
    "{\r\n" members "}}}"

static void a_fault_has_its_place_and_loads_nothing(void **state) {
    (void)state;
    static const struct {
        const char *text;
        const char *place;
        const char *words;
    } faults[] = {
        {" \n", "e.json: ", "it is empty"},
        {"[]", "e.json:1:1: ", "not an effect file"},
        {"{\"efects\": {}}", "e.json:1:2: ", "did you mean \"effects\"?"},
        {EFFECT("  \"durration\": \"1s\""), "e.json:2:3: ", "did you mean \"duration\"?"},
        {EFFECT("\"duration\": \"1s\", \"period\": \"0s\""), "e.json:2:19: ", "must be positive"},
        {EFFECT("\"modifiers\": [{\"magnitude\": 1, \"attribute\": \"Helth\"}]"),
         "e.json:2:32: ", "did you mean \"Health\"?"},
        {EFFECT("\"components\": {\"chance_to_apply\": {\"curve\": \"Bost\"}}"),
         "e.json:2:36: ", "did you mean \"Boost\"?"},
        {EFFECT("\"components\": {\"asset_tag\": []}"), "e.json:2:16: ", "\"asset_tags\"?"},
        {EFFECT("\"components\": {\"cues\": [\"Status.Wet\", \"Status.Wett\"]}"),
         "e.json:2:39: ", "\"Status.Wet\"?"},
        {EFFECT("\"components\": {\"additional_effects\": {\"on_apply\": [\"Burm\"]}}"),
         "e.json:2:52: ", "did you mean \"Burn\"?"},
        {"{\"attributes\": {\"\xC3\xA9\\\"{\": {}, \"B\": {\"base\": 1e39}}}",
         "e.json:1:35: ", "finite"},
        {EFFECT("\"period\": 1, \"period\": 2"), "e.json:2:21: ", "duplicate object key"},
        {EFFECT("\"period\" 1"), "e.json:2:10: ", "not valid JSON"},
        {"{\"curves\": [\"a.csv\",\n \"gone.csv\"]}",
         "e.json:2:2: ", "\"gone.csv\" cannot be read"},
        {"{\"curves\": [\".\"]}", "e.json:1:13: ", "it is a folder"},
        {"{\"curves\": [5]}", "e.json:1:13: ", "must list the paths"},
        {"{\"curves\": [\"a.csv\", \"b.json\"]}", "b.json:1:3: ", "defined already, at a.csv:2:1"}};
    test_write("a.csv", boost);
    test_write("b.json", "[{\"Name\": \"Boost\", \"1\": 1}]");
    test_stage stage;
    test_stage_open(&stage, (gt_allocator){0});
    for (size_t i = 0; i < TEST_COUNT(faults); i++) {
        assert_int_not_equal(test_stage_load(&stage, faults[i].text), GT_OK);
        assert_contains(stage.error.message, faults[i].place);
        assert_contains(stage.error.message, faults[i].words);
        assert_int_equal(gt_effect_library_attribute_count(stage.library), 0);
        assert_int_equal(gt_effect_library_effect_count(stage.library), 0);
    }
    test_stage_close(&stage);
}

static void deep_nesting_is_refused(void **state) {
    (void)state;
    test_stage stage;
    test_stage_open(&stage, (gt_allocator){0});
    for (size_t depth = 100; depth <= 100000; depth *= 1000) {
        test_text text = {0};
        test_text_repeat(&text, "[", depth);
        test_text_repeat(&text, "]", depth);
        assert_int_not_equal(test_stage_load(&stage, test_text_get(&text)), GT_OK);
        assert_contains(stage.error.message, depth == 100 ? "e.json:1:66: " : "depth");
        test_text_free(&text);
    }
    test_stage_close(&stage);
}

static void a_file_at_the_limit_loads_and_one_past_it_is_refused(void **state) {
    (void)state;
    test_stage stage;
    test_stage_open(&stage, (gt_allocator){0});
    size_t size = (size_t)GT_MAX_FILE_SIZE + 1;
    char *bytes = test_zeroed(size, 1);
    memset(bytes, ' ', size);
    bytes[0] = '{';
    bytes[1] = '}';
    assert_ok(gt_effect_library_load_memory(stage.library, "m", bytes, size - 1, NULL, NULL));
    test_write_bytes("big", bytes, size);
    gt_effect_library_load_memory(stage.library, "m", bytes, size, NULL, &stage.error);
    test_write_bytes("full", bytes, size - 1);
    assert_ok(gt_effect_library_load(stage.library, "full", NULL, NULL));
    bytes[0] = '[';
    bytes[1] = ']';
    test_write_bytes("full", bytes, size - 1);
    free(bytes);
    assert_error(&stage.error, GT_ERROR_LIMIT, "m: cannot be read: the file is larger");
    gt_effect_library_load(stage.library, "big", NULL, &stage.error);
    assert_error(&stage.error, GT_ERROR_LIMIT, "big: cannot be read: the file is larger");
    test_stage_load_table(&stage, "big");
    assert_error_at(&stage.error, GT_ERROR_LIMIT, 1, 13, "64 MiB");
    assert_ok(test_stage_load_table(&stage, "full"));
    test_stage_close(&stage);
}

static void count_change(const gt_hook *hook) {
    ++*(int *)hook->user;
}

static void a_reload_changes_running_effects_unless_it_is_wrong(void **state) {
    (void)state;
    static const char changed[] =
        "{\"curves\": [\"data/tables/a.csv\"], \"effects\": {\"Haste\": {\"duration\": \"10s\","
        "\"modifiers\": [{\"attribute\": \"Speed\", \"magnitude\": {\"curve\": \"Boost\"}}],"
        "\"components\": {\"target_tags\": \"Status.Wet\", \"spy\": {}}}}}";
    int changes = 0;
    test_stage stage;
    test_stage_open(&stage, (gt_allocator){0});
    assert_ok(gt_effect_library_add_component(
        stage.library,
        &GT_DESC(gt_component_desc, .name = "spy", .changed = count_change, .user = &changes),
        NULL));
    write_haste();
    assert_ok(test_stage_load(&stage, "{\"attributes\": {\"Speed\": {\"base\": 500}}}"));
    assert_ok(test_stage_load(&stage, changed));
    test_stage_apply(&stage, "Haste", 1);
    assert_ok(gt_world_advance(stage.world, 4000000));

    test_write("data/tables/a.csv", "---,1\nBoost,70\nOther,x\n");
    assert_int_equal(test_stage_load(&stage, changed), GT_ERROR_SYNTAX);
    assert_same_float(test_stage_value(&stage, "Speed"), 510);
    assert_int_equal(changes, 0);

    test_write("data/tables/a.csv", "---,1\nBoost,70\n");
    assert_ok(test_stage_load(&stage, changed));
    assert_same_float(test_stage_value(&stage, "Speed"), 570);
    assert_int_equal(changes, 1);

    assert_ok(load_haste(&stage, NULL));
    const gt_container *tags = gt_world_tags(stage.world, stage.hero);
    assert_int_equal(gt_container_count(tags), 1);
    assert_string_equal(gt_tag_name(stage.registry, gt_container_at(tags, 0)), "Status.Burning");
    assert_ok(gt_world_advance(stage.world, 6000000));
    assert_same_float(test_stage_value(&stage, "Speed"), 500);
    test_stage_close(&stage);
}

static void open_stage(void *state, gt_allocator allocator) {
    test_stage_open(state, allocator);
}

static void close_stage(void *state) {
    test_stage_close(state);
}

static void describe_stage(void *state, test_text *out) {
    const test_stage *stage = state;
    test_text_add(out, "%zu %zu %g", gt_effect_library_attribute_count(stage->library),
                  gt_effect_library_effect_count(stage->library),
                  (double)gt_world_attribute(stage->world, stage->hero, (gt_attribute){1}));
}

static void exhausted_memory_loads_nothing(void **state) {
    (void)state;
    test_stage stage;
    write_haste();
    test_sweep_run(
        &(test_sweep){&stage, open_stage, load_haste, describe_stage, close_stage, false});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(tables_are_found_relative_to_the_file),
        TEST_IN_FOLDER(the_hosts_files_stand_in_for_the_disk),
        TEST_IN_FOLDER(the_host_may_resolve_tags),
        TEST_IN_FOLDER(a_fault_has_its_place_and_loads_nothing),
        TEST_IN_FOLDER(deep_nesting_is_refused),
        TEST_IN_FOLDER(a_file_at_the_limit_loads_and_one_past_it_is_refused),
        TEST_IN_FOLDER(a_reload_changes_running_effects_unless_it_is_wrong),
        TEST_IN_FOLDER(exhausted_memory_loads_nothing)};
    return TEST_RUN(tests, NULL, NULL);
}
