#include "loading.h"

#include "support/sweep.h"

/* A file with no text cannot be read. */
static const char *const packed[][2] = {
    {"Game/Plugins/P/Config/Tags/P.ini", LIST_HEADER "GameplayTags=P"},
    {"Game/Content/Huge.umap", NULL},
    {"Game\\Config\\DefaultGameplayTags.ini", SETTINGS_HEADER "GameplayTags=Main"},
    {"Game2/Config/Tags/B.ini", LIST_HEADER "GameplayTags=Other"},
    {"Game/Config/Tags/Bad.ini", NULL},
    {"./Game/gametags.ini", "[project]\ntables = **/*.csv"},
    {"/Game/Design/T.csv", "Name,Tag\n0,Row"}};

typedef struct host {
    size_t reads;
    size_t releases;
    gt_registry *registry;
    gt_project *project;
} host;

static const char *path_at(size_t index, void *user) {
    (void)user;
    return index < TEST_COUNT(packed) ? packed[index][0] : NULL;
}

static gt_status read_at(size_t index, const void **bytes, size_t *size, void *user) {
    ((host *)user)->reads++;
    const char *text = packed[index][1];
    *bytes = text;
    *size = text ? strlen(text) : 0;
    return text ? GT_OK : GT_ERROR_FILE;
}

static void release(void *user) {
    ((host *)user)->releases++;
}

static gt_project *load(host *it, const char *path, gt_error *error) {
    return gt_project_load(it->registry, path,
                           &GT_DESC(gt_project_desc, .files = {path_at, read_at, it, release}),
                           error);
}

static void set_up(void *state, gt_allocator allocator) {
    *(host *)state = (host){
        .registry = gt_registry_create(&GT_DESC(gt_registry_desc, .allocator = allocator), NULL)};
}

static gt_status act(void *state, gt_error *error) {
    host *it = state;
    it->project = load(it, "Game", error);
    return it->project ? GT_OK : error->status;
}

static void describe(void *state, test_text *out) {
    test_describe_tags(((host *)state)->registry, out, out);
}

static void tear_down(void *state) {
    host *it = state;
    assert_int_equal(it->releases, 0);
    gt_project_destroy(it->project);
    assert_int_equal(it->releases, it->project != NULL);
    gt_registry_destroy(it->registry);
}

static void a_packed_project_loads_like_a_folder(void **state) {
    (void)state;
    host it = {.registry = gt_registry_create(NULL, NULL)};
    it.project = load(&it, "Game", NULL);
    test_text out = {0};
    describe(&it, &out);
    assert_text(out, "Main Config/DefaultGameplayTags.ini:2:14 P Plugins/P/Config/Tags/P.ini:2:14 "
                     "Row Design/T.csv:2:3");
    assert_int_equal(it.reads, 5);
    assert_int_equal(gt_project_finding_count(it.project), 1);
    assert_string_equal(gt_project_finding(it.project, 0)->file, "Config/Tags/Bad.ini");
    test_text_free(&out);
    tear_down(&it);
}

static void any_spelling_of_the_path_reloads(void **state) {
    (void)state;
    host it = {.registry = gt_registry_create(NULL, NULL)};
    gt_project_destroy(load(&it, "Game", NULL));
    gt_project_destroy(load(&it, "./Game2/../Game/", NULL));
    gt_project_destroy(load(&it, "Game2/Config/Tags/B.ini", NULL));
    assert_int_equal(it.releases, 3);
    assert_int_equal(gt_tag_declarations(it.registry, gt_tag_find(it.registry, "P"), NULL, 0), 1);
    gt_registry_destroy(it.registry);
}

static void a_failed_load_releases_nothing(void **state) {
    (void)state;
    host it = {.registry = gt_registry_create(NULL, NULL)};
    gt_error error;
    assert_null(load(&it, "Gam", &error));
    assert_error(&error, GT_ERROR_FILE, "not among the host's files");
    assert_null(gt_project_load(it.registry, ".",
                                &GT_DESC(gt_project_desc, .files = {.path = path_at}), &error));
    assert_error(&error, GT_ERROR_ARGUMENT, "both path and read");
    tear_down(&it);
}

static void each_failed_allocation_gives_an_error_and_no_change(void **state) {
    (void)state;
    host it;
    test_sweep_run(&(test_sweep){&it, set_up, act, describe, tear_down, false});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(a_packed_project_loads_like_a_folder),
        TEST_IN_FOLDER(any_spelling_of_the_path_reloads),
        TEST_IN_FOLDER(a_failed_load_releases_nothing),
        TEST_IN_FOLDER(each_failed_allocation_gives_an_error_and_no_change)};
    return TEST_RUN(tests, NULL, NULL);
}
