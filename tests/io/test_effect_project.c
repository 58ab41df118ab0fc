/* Loading all the effect files that a project lists. */
#include "effect_files.h"
#include "support/sweep.h"

static const char haste[] =
    "{\"curves\": [\"../boost.csv\"], \"effects\": {\"Haste\": {\"duration\": \"10s\",\n"
    " \"modifiers\": [{\"attribute\": \"Speed\", \"magnitude\": {\"curve\": \"Boost\"}}]}}}";
static const char speed[] =
    "{\"curves\": [\"../boost.csv\"], \"attributes\": {\"Speed\": {\"base\": 500}}}";
static const char boost[] = "---,1\nBoost,10\n";
static const char config[] = "[project]\neffects = Data/*.json\n";

static void write_game(void) {
    test_write("Game/gametags.ini", config);
    test_write("Game/Data/haste.json", haste);
    test_write("Game/Data/speed.json", speed);
    test_write("Game/boost.csv", boost);
}

static gt_status load_game(test_stage *stage, const gt_project_desc *desc) {
    gt_project *project = gt_project_load(stage->registry, "Game", desc, &stage->error);
    assert_non_null(project);
    gt_status status = gt_effect_library_load_project(stage->library, project, NULL, &stage->error);
    gt_project_destroy(project);
    return status;
}

static void expect_speed(const gt_project_desc *desc, float expected) {
    test_stage stage;
    test_stage_open(&stage, (gt_allocator){0});
    assert_that(load_game(&stage, desc) == GT_OK, "%s", stage.error.message);
    test_stage_apply(&stage, "Haste", 1);
    assert_same_float(test_stage_value(&stage, "Speed"), expected);
    test_stage_close(&stage);
}

static void files_use_each_others_names_and_share_tables(void **state) {
    (void)state;
    write_game();
    expect_speed(NULL, 510);
}

static void a_folder_gives_its_json_files_which_may_repeat_each_other(void **state) {
    (void)state;
    write_game();
    test_write("Game/gametags.ini",
               "[project]\neffects = Data/Tuned, Data, Data/speed.json\nignore = Data/Old\n");
    test_write("Game/Data/Tuned/s.jsonc", "{\"attributes\": {\"SPEED\": {\"base\": 500}}}");
    test_write("Game/Data/Old/broken.json", "{");
    test_write("Game/Data/notes.txt", "{");
    expect_speed(NULL, 510);
}

static const char *host_path(size_t index, void *user) {
    (void)user;
    static const char *const paths[] = {"Game/gametags.ini", "Game/Data/h.json", "Game/Data/s.json",
                                        "Game/boost.csv", NULL};
    return paths[index];
}

static gt_status host_read(size_t index, const void **bytes, size_t *size, void *user) {
    (void)user;
    static const char *const contents[] = {config, haste, speed, boost};
    *bytes = contents[index];
    *size = strlen(contents[index]);
    return GT_OK;
}

static void they_are_found_among_the_hosts_files_if_the_project_was(void **state) {
    (void)state;
    expect_speed(&GT_DESC(gt_project_desc, .files = {.path = host_path, .read = host_read}), 510);
}

static void one_wrong_file_loads_none(void **state) {
    (void)state;
    static const struct {
        const char *text;
        gt_status status;
        const char *message;
    } rows[] = {
        {"{\n \"effect\": {}}", GT_ERROR_UNKNOWN_NAME, "Game/Data/more.json:2:2: "},
        {"{\"effects\": []}", GT_ERROR_SYNTAX, "Game/Data/more.json:1:2: "},
        {"{\"effects\": null}", GT_ERROR_SYNTAX, "Game/Data/more.json:1:2: "},
        {"{\"effects\": {\"Slow\": {}, \"slow\": {}}}", GT_ERROR_SYNTAX, "is defined twice"},
        {"{\"effects\": {\"Slow\": {\"duration\": \"soon\"}}}", GT_ERROR_SYNTAX,
         "Game/Data/more.json:1:23: "},
        {"{\"effects\": {\"HASTE\": {}}}", GT_ERROR_SYNTAX,
         "more.json:1:14: \"HASTE\" is defined differently at Game/Data/haste.json:1:42"},
        {"{\"curves\": {\"Boost\": [[1, 11]]}}", GT_ERROR_SYNTAX,
         "defined differently at Game/Data/../boost.csv:2:1"},
        {"{", GT_ERROR_SYNTAX, "Game/Data/more.json:1:"},
    };
    write_game();
    test_stage stage;
    test_stage_open(&stage, (gt_allocator){0});
    for (size_t i = 0; i < TEST_COUNT(rows); i++) {
        test_write("Game/Data/more.json", rows[i].text);
        assert_int_equal(load_game(&stage, NULL), rows[i].status);
        assert_error(&stage.error, rows[i].status, rows[i].message);
        assert_int_equal(gt_effect_library_attribute_count(stage.library), 0);
        assert_int_equal(gt_effect_library_effect_count(stage.library), 0);
    }
    test_stage_close(&stage);
}

static void a_path_must_match_but_a_project_need_not_list_any(void **state) {
    (void)state;
    write_game();
    test_stage stage;
    test_stage_open(&stage, (gt_allocator){0});
    test_write("Game/gametags.ini", "[project]\neffects = Data/*.json, Date/*.json\n");
    assert_int_equal(load_game(&stage, NULL), GT_ERROR_FILE);
    assert_error(&stage.error, GT_ERROR_FILE, "Game/gametags.ini:2:24: no .json file");
    test_write("Game/gametags.ini", "[project]\n");
    assert_ok(load_game(&stage, NULL));
    assert_int_equal(gt_effect_library_effect_count(stage.library), 0);
    assert_int_equal(gt_effect_library_load_project(stage.library, NULL, NULL, NULL),
                     GT_ERROR_ARGUMENT);
    test_stage_close(&stage);
}

typedef struct game {
    test_stage stage;
    gt_project *project;
} game;

static void open_game(void *state, gt_allocator allocator) {
    game *g = state;
    test_stage_open(&g->stage, allocator);
    g->project = gt_project_load(g->stage.registry, "Game", NULL, NULL);
}

static gt_status load_effects(void *state, gt_error *error) {
    game *g = state;
    return gt_effect_library_load_project(g->stage.library, g->project, NULL, error);
}

static void describe_game(void *state, test_text *out) {
    const gt_effect_library *library = ((game *)state)->stage.library;
    test_text_add(out, "%zu attributes, %zu effects", gt_effect_library_attribute_count(library),
                  gt_effect_library_effect_count(library));
}

static void close_game(void *state) {
    game *g = state;
    gt_project_destroy(g->project);
    test_stage_close(&g->stage);
}

static void exhausted_memory_loads_nothing(void **state) {
    (void)state;
    game g;
    write_game();
    test_sweep_run(&(test_sweep){&g, open_game, load_effects, describe_game, close_game, false});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(files_use_each_others_names_and_share_tables),
        TEST_IN_FOLDER(a_folder_gives_its_json_files_which_may_repeat_each_other),
        TEST_IN_FOLDER(they_are_found_among_the_hosts_files_if_the_project_was),
        TEST_IN_FOLDER(one_wrong_file_loads_none),
        TEST_IN_FOLDER(a_path_must_match_but_a_project_need_not_list_any),
        TEST_IN_FOLDER(exhausted_memory_loads_nothing)};
    return TEST_RUN(tests, NULL, NULL);
}
