#include "loading.h"

#include "support/allocator.h"

#define MAIN "Game/Config/DefaultGameplayTags.ini"

static const char before[] =
    SETTINGS_HEADER "+GameplayTagList=(Tag=A.Kept,DevComment=old)\nGameplayTags=A.Dropped\n"
                    "+GameplayTagRedirects=(OldTagName=X,NewTagName=A.Kept)\n"
                    "+CategoryRemapping=(BaseCategory=C,RemapCategories=(A))";

static void load(gt_registry *registry, const char *path) {
    gt_project *project = gt_project_load(registry, path, NULL, NULL);
    assert_non_null(project);
    gt_project_destroy(project);
}

static void check_reload(bool sealed) {
    gt_registry *registry = gt_registry_create(NULL, NULL);
    test_write(MAIN, before);
    load(registry, "Game");
    if (sealed) {
        gt_registry_seal(registry);
    }
    gt_tag kept = gt_tag_find(registry, "X");
    gt_tag dropped = gt_tag_find(registry, "A.Dropped");
    gt_container held = {0};
    assert_ok(gt_container_add(registry, &held, dropped));
    gt_query *query = gt_query_parse(registry, "A && !A.Kept", NULL);
    gt_world *world = gt_world_create(registry, NULL, NULL);
    assert_ok(gt_world_add(world, 1, dropped));
    assert_ok(gt_world_add(world, 2, kept));

    test_write(MAIN, SETTINGS_HEADER
               "GameplayTags=A.Added\n+GameplayTagList=(Tag=A.Kept,DevComment=new)\n"
               "+GameplayTagRedirects=(OldTagName=Y,NewTagName=A.Added)");
    load(registry, "./Game/Config/../");
    assert_int_equal(gt_tag_find(registry, "A.Kept").id, kept.id);
    assert_string_equal(gt_tag_comment(registry, kept), "new");
    assert_int_equal(gt_tag_find(registry, "A.Dropped").id, dropped.id);
    assert_false(gt_tag_is_explicit(registry, dropped));
    assert_false(gt_tag_is_valid(gt_tag_find(registry, "X")));
    assert_int_equal(gt_registry_categories(registry, NULL, 0), 0);
    assert_true(gt_container_has_exact(&held, dropped));
    assert_true(gt_query_matches(query, &held));
    assert_ok(gt_world_add(world, 3, gt_tag_find(registry, "Y")));
    gt_entity found[3];
    assert_int_equal(gt_world_select(world, query, found, 3), 2);
    assert_int_equal(found[0], 1);
    assert_int_equal(found[1], 3);

    gt_world_destroy(world);
    gt_query_destroy(query);
    gt_container_free(registry, &held);
    gt_registry_destroy(registry);
}

static void a_reload_replaces_declarations_and_keeps_every_meaning(void **state) {
    (void)state;
    check_reload(false);
    check_reload(true);
}

static void an_unchanged_project_costs_no_memory_however_its_path_is_spelt(void **state) {
    (void)state;
    test_heap heap = {0};
    gt_registry *registry = gt_registry_create(
        &GT_DESC(gt_registry_desc, .allocator = test_heap_allocator(&heap)), NULL);
    test_write(MAIN, before);
    test_link("Link", "Game");
    load(registry, "Game");
    size_t bytes = heap.bytes;
    const char *paths[] = {"Game", "Game/", "./Game//.", "Link"};
    for (size_t i = 0; i < 1000; i++) {
        load(registry, paths[i % TEST_COUNT(paths)]);
    }
    assert_int_equal(heap.bytes, bytes);
    assert_int_equal(gt_tag_declarations(registry, gt_tag_find(registry, "X"), NULL, 0), 1);
    gt_registry_destroy(registry);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(a_reload_replaces_declarations_and_keeps_every_meaning),
        TEST_IN_FOLDER(an_unchanged_project_costs_no_memory_however_its_path_is_spelt)};
    return TEST_RUN(tests, NULL, NULL);
}
