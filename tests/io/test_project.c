#define _XOPEN_SOURCE 700

#include "loading.h"

#include "support/sweep.h"

#define LUMINA(tag) "{\"GameplayTagsSettings\": {\"Tags\": [\"" tag "\"]}}"

static void files_load_by_kind_and_then_by_path(void **state) {
    (void)state;
    test_write("Config/GameplayTags.json", LUMINA("Json"));
    test_write_tag("Plugins/Content/Cold/config/tags/Cold.INI", "Plugin");
    test_write_tag("Config/Tags/B.ini", "B");
    test_write_tag("Config/Tags/a/Deep.ini", "A");
    test_write("Config/Tags/Empty.ini", "\r\n");
    test_write("Config/DefaultGameplayTags.ini", SETTINGS_HEADER "+GameplayTagList=(Tag=Main)");
    const test_loaded *loaded = test_load_path("./");
    assert_loaded(loaded, "Main A B Plugin Json", "");
    assert_text(loaded->files,
                "Config/DefaultGameplayTags.ini Config/Tags/a/Deep.ini "
                "Config/Tags/B.ini Config/Tags/Empty.ini "
                "Plugins/Content/Cold/config/tags/Cold.INI Config/GameplayTags.json");
}

static void copies_and_generated_folders_are_left_alone(void **state) {
    (void)state;
    test_write_tag("Config/Tags/A.ini", "A");
    test_write_tag("Config/Tags/A.ini.bak", "Backup");
    test_write_tag("Config/Tags/._A.ini", "Hidden");
    test_write_tag("Saved/Config/Tags/A.ini", "Saved");
    test_write_tag("Plugins/P/Intermediate/Config/Tags/A.ini", "Built");
    test_write_tag("Plugins/P/Content/Config/Tags/A.ini", "Content");
    test_write("Plugins/P/P.uplugin", "{}");
    assert_loaded(test_load_path("."), "A", "");
}

static void content_decides_the_format(void **state) {
    (void)state;
    test_write("Config/Tags/A.ini", LUMINA("A"));
    test_write_tag("tags.json", "B");
    assert_loaded(test_load_path("."), "A", "");
    assert_loaded(test_load_path("tags.json"), "B", "");
}

static void settings_reach_every_file_but_operators_do_not(void **state) {
    (void)state;
    test_write("Config/DefaultGameplayTags.ini",
               SETTINGS_HEADER "InvalidTagCharacters=?\n+GameplayTagList=(Tag=A)");
    test_write("Config/Tags/B.ini", LIST_HEADER "!GameplayTagList=\nGameplayTagList=(Tag=B?)");
    assert_loaded(test_load_path("."), "A B_", "3:22:warning:invalid-name");
}

static void a_list_in_the_main_files_form_loads_with_one_warning(void **state) {
    (void)state;
    test_write("Config/Tags/A.ini", SETTINGS_HEADER "+GameplayTagList=(Tag=A)");
    test_write("Config/Tags/B.ini", LIST_HEADER "+GameplayTags=B\n+GameplayTags=C");
    assert_loaded(test_load_path("."), "A B C",
                  "1:1:warning:unusual-form 2:1:warning:unusual-form");
}

static void an_unreadable_file_is_a_finding_and_the_rest_loads(void **state) {
    (void)state;
    test_write_tag("Config/Tags/A.ini", "A");
    test_write("Config/Tags/Notes.ini", "Remember the milk");
    test_pipe("Config/Tags/Pipe.ini");
    const test_loaded *loaded = test_load_path(".");
    assert_loaded(loaded, "A", "0:0:error:unreadable-source 0:0:error:unreadable-source");
    assert_message(loaded, "Config/Tags/Notes.ini: error: not a tag file");
    assert_text(loaded->files, "Config/Tags/A.ini");
}

static void links_are_followed_and_loops_end(void **state) {
    (void)state;
    test_write_tag("Game/Config/Tags/A.ini", "A");
    test_write_tag("Elsewhere/Config/Tags/B.ini", "B");
    test_link("Game/Plugins/Linked", "../../Elsewhere");
    test_link("Game/Plugins/Again", ".");
    test_link("Game/Plugins/Root", "..");
    test_link("Game/Config/Tags/Up", "..");
    test_link("Game/Config/Tags/Self.ini", "Self.ini");
    const test_loaded *loaded = test_load_path("Game");
    assert_loaded(loaded, "A B", "0:0:error:unreadable-source");
    assert_text(loaded->files, "Config/Tags/A.ini Plugins/Linked/Config/Tags/B.ini");
}

static void a_path_with_no_tags_is_an_error(void **state) {
    (void)state;
    assert_error(&test_load_path("Missing")->error, GT_ERROR_FILE, "Missing: cannot be read: ");
    assert_error(&test_load_path(".")->error, GT_ERROR_FILE, "no tag files");
    assert_error(&test_load_path("")->error, GT_ERROR_FILE, "empty");
}

static void a_project_is_located_from_inside_its_plugin(void **state) {
    test_write_tag("Game/Config/Tags/A.ini", "A");
    test_write_tag("Game/Plugins/Group/P/Config/Tags/B.ini", "B");
    test_write_tag("Game/Samples/S/Config/Tags/C.ini", "C");
    char found[1024];
    assert_true(gt_project_locate("Game/Plugins/Group/P/Config", found, sizeof found) > 2);
    size_t skipped = (found[1] == ':' ? 2 : 0) + strlen(*state); /* a drive, and the folder */
    assert_string_equal(found + skipped, "/Game");
    assert_true(gt_project_locate("Game/Samples/S", found, sizeof found) > skipped);
    assert_string_equal(found + skipped, "/Game/Samples/S");
    assert_int_equal(gt_project_locate("Missing", found, sizeof found), 0);
}

static void loads_add_up_unless_they_share_a_group(void **state) {
    (void)state;
    test_write_tag("a", "A");
    test_write_tag("b", "B");
    test_write_tag("c", "C");
    gt_registry *registry = gt_registry_create(NULL, NULL);
    gt_project_destroy(gt_project_load(registry, "a", NULL, NULL));
    gt_project_destroy(
        gt_project_load(registry, "b", &GT_DESC(gt_project_desc, .group = "b"), NULL));
    gt_project_destroy(
        gt_project_load(registry, "c", &GT_DESC(gt_project_desc, .group = "b"), NULL));
    assert_true(gt_tag_is_explicit(registry, gt_tag_find(registry, "A")));
    assert_false(gt_tag_is_explicit(registry, gt_tag_find(registry, "B")));
    assert_true(gt_tag_is_explicit(registry, gt_tag_find(registry, "C")));
    gt_registry_destroy(registry);
}

typedef struct swept {
    gt_registry *registry;
    gt_project *project;
} swept;

static void sweep_set_up(void *state, gt_allocator allocator) {
    *(swept *)state =
        (swept){gt_registry_create(&GT_DESC(gt_registry_desc, .allocator = allocator), NULL), NULL};
}

static gt_status sweep_load(void *state, gt_error *error) {
    swept *it = state;
    it->project = gt_project_load(it->registry, ".", NULL, error);
    return it->project ? GT_OK : error->status;
}

static void sweep_describe(void *state, test_text *out) {
    const swept *it = state;
    test_text_add(out, "%zu tags, %zu findings, no %s", gt_registry_count(it->registry),
                  it->project ? gt_project_finding_count(it->project) : 0,
                  gt_registry_invalid_characters(it->registry));
    test_text_add(out, "%zu redirects, %zu categories, %zu common",
                  gt_registry_redirects(it->registry, NULL, 0),
                  gt_registry_categories(it->registry, NULL, 0),
                  it->project ? gt_project_common_tags(it->project, NULL, 0) : 0);
    test_describe_tags(it->registry, out, out);
}

static void sweep_tear_down(void *state) {
    swept *it = state;
    gt_project_destroy(it->project);
    gt_registry_destroy(it->registry);
}

static void each_failed_allocation_gives_an_error_and_no_change(void **state) {
    (void)state;
    test_text text = {0};
    test_text_add(&text, SETTINGS_HEADER "InvalidTagCharacters=?\n-GameplayTags=X\n+Broken\n");
    test_text_add(&text, "+GameplayTagRedirects=(OldTagName=Old,NewTagName=P?)\n"
                         "+CategoryRemapping=(BaseCategory=C,RemapCategories=(A,P))\n"
                         "+RestrictedConfigFiles=(RestrictedConfigName=R.ini,Owners=(x,y))\n"
                         "+GameplayTagTableList=/P/T.T\n+GameplayTagTableList=/Game/Gone.Gone\n"
                         "+CommonlyReplicatedTags=P\nNumBitsForContainerSize=7\n");
    test_write("Config/Tags/R.ini", LIST_HEADER "RestrictedGameplayTagList=(Tag=R)");
    test_write("Plugins/P/P.uplugin", "{}");
    test_write("Plugins/P/Content/T.uasset", "[{\"Tag\": \"Row\"}]");
    test_write("Design/Deep/T.csv", "Name,Tag\n0,Csv\n");
    test_write("gametags.ini", "[project]\ntables=Design/**/*.csv\nignore=X\n[type T]\nroots=A\n"
                               "[rules]\nmax_depth=3\nstlye=x");
    for (int i = 0; i < 100; i++) {
        test_text_add(&text, "+GameplayTagList=(Tag=\"A.B%d?\",DevComment=\"caf\xE9 %0*d\")\n", i,
                      i * 3, 0);
    }
    test_write("Config/DefaultGameplayTags.ini", test_text_get(&text));
    test_text_free(&text);
    test_write("Config/GameplayTags.json", LUMINA("Json"));
    test_write_tag("Plugins/P/Config/Tags/P.ini", "P");
    test_link("Config/Tags/Gone.ini", "Nowhere");
    swept it;
    test_sweep_run(
        &(test_sweep){&it, sweep_set_up, sweep_load, sweep_describe, sweep_tear_down, false});
}

static void sweep_set_up_loaded(void *state, gt_allocator allocator) {
    gt_error error;
    sweep_set_up(state, allocator);
    assert_ok(sweep_load(state, &error));
}

static gt_status sweep_make_net_table(void *state, gt_error *error) {
    const swept *it = state;
    gt_net_table *table = gt_project_net_table(it->project, error);
    if (!table) {
        return error->status;
    }
    assert_string_equal(gt_tag_name(it->registry, gt_net_table_tag(table, 0)), "B");
    gt_net_table_destroy(table);
    return GT_OK;
}

static void a_net_table_is_whole_or_not_given(void **state) {
    (void)state;
    test_write("Config/DefaultGameplayTags.ini",
               SETTINGS_HEADER "+GameplayTags=A\n+GameplayTags=B\n+CommonlyReplicatedTags=B\n");
    swept it;
    test_sweep_run(&(test_sweep){&it, sweep_set_up_loaded, sweep_make_net_table, sweep_describe,
                                 sweep_tear_down, false});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(files_load_by_kind_and_then_by_path),
        TEST_IN_FOLDER(copies_and_generated_folders_are_left_alone),
        TEST_IN_FOLDER(content_decides_the_format),
        TEST_IN_FOLDER(settings_reach_every_file_but_operators_do_not),
        TEST_IN_FOLDER(a_list_in_the_main_files_form_loads_with_one_warning),
        TEST_IN_FOLDER(an_unreadable_file_is_a_finding_and_the_rest_loads),
        TEST_IN_FOLDER(links_are_followed_and_loops_end),
        TEST_IN_FOLDER(a_path_with_no_tags_is_an_error),
        TEST_IN_FOLDER(a_project_is_located_from_inside_its_plugin),
        TEST_IN_FOLDER(loads_add_up_unless_they_share_a_group),
        TEST_IN_FOLDER(each_failed_allocation_gives_an_error_and_no_change),
        TEST_IN_FOLDER(a_net_table_is_whole_or_not_given)};
    return TEST_RUN(tests, NULL, NULL);
}
