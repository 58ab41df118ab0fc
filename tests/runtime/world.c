/* Tags on entities, rule by rule. */
#include "scene.h"

static void assert_selects(scene *s, const char *text, const char *expected) {
    gt_entity found[8];
    size_t count = gt_world_select(s->world, query(s, text), found, TEST_COUNT(found));
    assert_that(count <= TEST_COUNT(found), "%zu entities were selected", count);
    test_text list = {0};
    for (size_t i = 0; i < count; i++) {
        test_text_add(&list, "%s%u", i ? " " : "", (unsigned)found[i]);
    }
    assert_string_equal(test_text_get(&list), expected);
    test_text_free(&list);
}

static void assert_fails(scene *s, gt_status actual, gt_status status, const char *words) {
    assert_int_equal(actual, status);
    assert_error(gt_world_error(s->world), status, words);
}

static void count_release(void *count) {
    ++*(int *)count;
}

static void a_world_keeps_its_user_pointer_and_releases_it_once(void **state) {
    scene *s = *state;
    int releases = 0;
    gt_world_desc desc = GT_DESC(gt_world_desc, .user = &releases, .release = count_release);
    test_heap_fail_at(&s->heap, 1);
    assert_null(gt_world_create(s->registry, &desc, NULL));
    gt_world *world = gt_world_create(s->registry, &desc, NULL);
    assert_ptr_equal(gt_world_user(world), &releases);
    assert_ptr_equal(gt_world_registry(world), s->registry);
    assert_ok(gt_world_error(world)->status);
    assert_int_equal(releases, 0);
    gt_world_destroy(world);
    assert_int_equal(releases, 1);
}

static void add_and_remove_are_idempotent_and_exact(void **state) {
    scene *s = *state;
    assert_ok(gt_world_add(s->world, 0, tag(s, "A.B")));
    assert_ok(gt_world_add(s->world, 0, tag(s, "A.B")));
    assert_ok(gt_world_remove(s->world, 0, tag(s, "A")));
    assert_int_equal(gt_world_count(s->world, 0, tag(s, "A.B")), 1);
    assert_ok(gt_world_remove(s->world, 0, tag(s, "A.B")));
    assert_false(gt_world_has(s->world, 0, tag(s, "A")));
    assert_ok(gt_world_remove(s->world, 0, tag(s, "A.B")));
}

static void added_and_granted_are_kept_apart(void **state) {
    scene *s = *state;
    gt_tag slow = tag(s, "Status.Slow");
    assert_ok(gt_world_add(s->world, 0, slow));
    assert_fails(s, gt_world_revoke(s->world, 0, slow, 1), GT_ERROR_REFUSED, "Status.Slow");
    assert_ok(gt_world_grant(s->world, 0, slow, 2));
    assert_int_equal(gt_world_count_exact(s->world, 0, slow), 3);
    assert_fails(s, gt_world_revoke(s->world, 0, slow, 3), GT_ERROR_REFUSED, "Status.Slow");
    assert_fails(s, gt_world_revoke(s->world, 0, slow, 0x10001), GT_ERROR_REFUSED, "Status.Slow");
    assert_fails(s, gt_world_revoke(s->world, 0, tag(s, "Status"), 1), GT_ERROR_REFUSED, "Status");
    assert_ok(gt_world_remove(s->world, 0, slow));
    assert_ok(gt_world_remove(s->world, 0, slow));
    assert_ok(gt_world_clear(s->world, 0));
    assert_false(gt_world_has_added(s->world, 0, slow));
    assert_int_equal(gt_world_count_exact(s->world, 0, slow), 2);
}

static void a_tag_granted_twice_goes_with_the_second_revoke(void **state) {
    scene *s = *state;
    gt_tag slow = tag(s, "Status.Slow");
    assert_ok(gt_world_grant(s->world, 4, slow, 1));
    assert_ok(gt_world_grant(s->world, 4, slow, 1));
    assert_ok(gt_world_revoke(s->world, 4, slow, 1));
    assert_int_equal(gt_world_count(s->world, 4, slow), 1);
    assert_selects(s, "Status.Slow", "4");
    assert_ok(gt_world_revoke(s->world, 4, slow, 1));
    assert_int_equal(gt_world_count(s->world, 4, slow), 0);
    assert_selects(s, "Status", "");
}

static void a_count_includes_descendants(void **state) {
    scene *s = *state;
    assert_ok(gt_world_add_tags(s->world, 0, set(s, "A.B, A.C")));
    assert_int_equal(gt_world_count(s->world, 0, tag(s, "A")), 2);
    assert_int_equal(gt_world_count_exact(s->world, 0, tag(s, "A")), 0);
}

static void all_of_selects_through_the_hierarchy_unless_exact(void **state) {
    scene *s = *state;
    assert_ok(gt_world_add(s->world, 7, tag(s, "Door.Iron")));
    assert_selects(s, "ALL(Door)", "7");
    assert_selects(s, "ALL_EXACT(Door)", "");
    assert_selects(s, "ALL_EXACT(Door.Iron)", "7");
    assert_selects(s, "Door && !Newer.Than.The.World", "7");
}

static void an_entity_lives_from_its_first_add_grant_or_spawn_until_despawn(void **state) {
    scene *s = *state;
    gt_tag b = tag(s, "B");
    assert_ok(gt_world_add(s->world, 1, b));
    assert_ok(gt_world_grant(s->world, 2, b, 1));
    assert_ok(gt_world_spawn_at(s->world, 3));
    assert_ok(gt_world_set_tags(s->world, 4, set(s, "")));
    assert_ok(gt_world_remove(s->world, 5, b));
    assert_ok(gt_world_clear(s->world, 6));
    assert_ok(gt_world_grant(s->world, 7, b, 0));
    assert_ok(gt_world_revoke(s->world, 8, b, 0));
    assert_ok(gt_world_despawn(s->world, 9));
    assert_ok(gt_world_clear(s->world, 1));
    assert_selects(s, "!A", "1 2 3 4");
    assert_false(gt_world_matches(s->world, 5, query(s, "!A")));

    assert_ok(gt_world_despawn(s->world, 2));
    assert_selects(s, "!A", "1 3 4");
    assert_int_equal(gt_world_spawn(s->world, NULL), 0);
    assert_int_equal(gt_world_spawn(s->world, NULL), 2);
    assert_holds(s, gt_world_tags(s->world, 2), "");
    assert_int_equal(gt_world_spawn(s->world, NULL), 5);
}

static void spawn_gives_the_lowest_free_index(void **state) {
    scene *s = *state;
    static const gt_entity holes[] = {0, 63, 64, 4095, 4096, 65535, 65536, 69999};
    for (gt_entity entity = 0; entity < 70000; entity++) {
        assert_int_equal(gt_world_spawn(s->world, NULL), entity);
    }
    for (size_t i = 0; i < TEST_COUNT(holes); i++) {
        assert_ok(gt_world_despawn(s->world, holes[i * 3 % TEST_COUNT(holes)]));
    }
    assert_ok(gt_world_spawn_at(s->world, 70000));
    for (size_t i = 0; i < TEST_COUNT(holes); i++) {
        assert_int_equal(gt_world_spawn(s->world, NULL), holes[i]);
    }
    assert_int_equal(gt_world_spawn(s->world, NULL), 70001);
}

static void entity_indices_stop_below_two_to_the_26th(void **state) {
    scene *s = *state;
    static const gt_entity past[] = {GT_MAX_ENTITIES, GT_ENTITY_ANY, GT_ENTITY_NONE};
    gt_world *world = s->world;
    gt_tag a = tag(s, "A");
    const gt_container *tags = set(s, "A");
    assert_ok(gt_world_add(world, 0, a));
    assert_ok(gt_world_add(world, GT_MAX_ENTITIES - 1, a));
    assert_fails(s, gt_world_add(world, GT_MAX_ENTITIES, a), GT_ERROR_LIMIT, "67108864");
    for (size_t i = 0; i < TEST_COUNT(past); i++) {
        gt_entity entity = past[i];
        gt_status status = gt_world_add(world, entity, a);
        assert_true(status == GT_ERROR_LIMIT || status == GT_ERROR_ARGUMENT);
        assert_int_equal(gt_world_spawn_at(world, entity), status);
        assert_int_equal(gt_world_despawn(world, entity), status);
        assert_int_equal(gt_world_remove(world, entity, a), status);
        assert_int_equal(gt_world_grant(world, entity, a, 1), status);
        assert_int_equal(gt_world_revoke(world, entity, a, 1), status);
        assert_int_equal(gt_world_add_tags(world, entity, tags), status);
        assert_int_equal(gt_world_remove_tags(world, entity, tags), status);
        assert_int_equal(gt_world_set_tags(world, entity, tags), status);
        assert_int_equal(gt_world_clear(world, entity), status);
        assert_false(gt_world_is_alive(world, entity));
        assert_false(gt_world_has(world, entity, a));
        assert_false(gt_world_has_exact(world, entity, a));
        assert_false(gt_world_has_added(world, entity, a));
        assert_int_equal(gt_world_count(world, entity, a), 0);
        assert_int_equal(gt_world_count_exact(world, entity, a), 0);
        assert_false(gt_world_matches(world, entity, query(s, "ALL()")));
        assert_holds(s, gt_world_tags(world, entity), "");
    }
    assert_selects(s, "A", "0 67108863");
}

static void a_count_stops_at_65535_for_ancestors_too(void **state) {
    scene *s = *state;
    gt_world *world = s->world;
    gt_tag b = tag(s, "A.B");
    assert_fails(s, gt_world_grant(world, 0, b, GT_MAX_COUNT + 1), GT_ERROR_LIMIT, "65535");
    assert_false(gt_world_is_alive(world, 0));
    assert_ok(gt_world_grant(world, 0, b, GT_MAX_COUNT - 1));
    assert_fails(s, gt_world_grant(world, 0, b, UINT32_MAX), GT_ERROR_LIMIT, "65535");
    assert_fails(s, gt_world_add_tags(world, 0, set(s, "X, A.C, A.D")), GT_ERROR_LIMIT, "65535");
    assert_fails(s, gt_world_set_tags(world, 0, set(s, "X, A.C, A.D")), GT_ERROR_LIMIT, "65535");
    assert_holds(s, gt_world_tags(world, 0), "A.B");
    assert_selects(s, "X || A.C", "");

    assert_ok(gt_world_add(world, 0, tag(s, "A.C")));
    assert_ok(gt_world_add(world, 0, tag(s, "A.C")));
    assert_fails(s, gt_world_add(world, 0, b), GT_ERROR_LIMIT, "65535");
    assert_fails(s, gt_world_grant(world, 0, tag(s, "A.D"), 1), GT_ERROR_LIMIT, "65535");
    assert_int_equal(gt_world_count(world, 0, tag(s, "A")), GT_MAX_COUNT);

    assert_ok(gt_world_grant(world, 1, b, GT_MAX_COUNT));
    assert_false(gt_world_has_added(world, 1, b));
    assert_ok(gt_world_revoke(world, 1, b, GT_MAX_COUNT));
    assert_false(gt_world_has(world, 1, tag(s, "A")));
}

static void setting_tags_is_judged_by_the_counts_that_it_leaves(void **state) {
    scene *s = *state;
    assert_ok(gt_world_grant(s->world, 0, tag(s, "A.B"), GT_MAX_COUNT - 1));
    assert_ok(gt_world_add(s->world, 0, tag(s, "A.C")));
    assert_ok(gt_world_set_tags(s->world, 0, set(s, "A.D")));
    assert_holds(s, gt_world_tags(s->world, 0), "A.B, A.D");
    assert_int_equal(gt_world_count(s->world, 0, tag(s, "A")), GT_MAX_COUNT);
}

static void none_and_foreign_tags_are_refused_and_never_held(void **state) {
    scene *s = *state;
    gt_world *world = s->world;
    assert_ok(gt_world_add_tags(world, 0, set(s, "A, A.B")));
    for (size_t i = 0; i < FOREIGN_TAG_COUNT; i++) {
        gt_tag foreign = foreign_tags[i];
        assert_fails(s, gt_world_add(world, 1, foreign), GT_ERROR_ARGUMENT, "tag");
        assert_fails(s, gt_world_grant(world, 1, foreign, 1), GT_ERROR_ARGUMENT, "tag");
        assert_fails(s, gt_world_remove(world, 0, foreign), GT_ERROR_ARGUMENT, "tag");
        assert_fails(s, gt_world_revoke(world, 0, foreign, 1), GT_ERROR_ARGUMENT, "tag");
        assert_false(gt_world_has(world, 0, foreign));
        assert_false(gt_world_has_exact(world, 0, foreign));
        assert_false(gt_world_has_added(world, 0, foreign));
        assert_int_equal(gt_world_count(world, 0, foreign), 0);
        assert_int_equal(gt_world_count_exact(world, 0, foreign), 0);
    }
    assert_holds(s, gt_world_tags(world, 0), "A, A.B");
    assert_false(gt_world_is_alive(world, 1));
}

static void things_from_another_registry_do_not_pass_for_ours(void **state) {
    scene *s = *state;
    assert_ok(gt_world_add(s->world, 0, tag(s, "A")));
    scene other;
    scene_open(&other, (gt_allocator){0});
    const gt_query *foreign = query(&other, "X");
    assert_int_equal(gt_world_select(s->world, foreign, NULL, 0), 0);
    assert_int_equal(gt_world_select_count(s->world, foreign), 0);
    assert_false(gt_world_matches(s->world, 0, foreign));
    assert_int_equal(gt_world_add_tags(s->world, 1, set(&other, "X, Y.Z")), GT_ERROR_ARGUMENT);
    assert_int_equal(gt_world_set_tags(s->world, 1, set(&other, "X, Y.Z")), GT_ERROR_ARGUMENT);
    assert_false(gt_world_is_alive(s->world, 1));
    scene_close(&other);
}

static void an_entitys_tags_can_be_copied_to_new_entities_as_the_world_grows(void **state) {
    scene *s = *state;
    for (size_t count = 3; count < 200; count += 100) {
        const gt_container *tags = numbered_set(s, "A.", count);
        assert_ok(gt_world_set_tags(s->world, 0, tags));
        for (gt_entity entity = 0; entity < 300 * 37; entity += 37) {
            assert_ok(gt_world_set_tags(s->world, entity + 37, gt_world_tags(s->world, entity)));
        }
        assert_true(gt_container_equals(gt_world_tags(s->world, 300 * 37), tags));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_world_keeps_its_user_pointer_and_releases_it_once),
        SCENE_TEST(add_and_remove_are_idempotent_and_exact),
        SCENE_TEST(added_and_granted_are_kept_apart),
        SCENE_TEST(a_tag_granted_twice_goes_with_the_second_revoke),
        SCENE_TEST(a_count_includes_descendants),
        SCENE_TEST(all_of_selects_through_the_hierarchy_unless_exact),
        SCENE_TEST(an_entity_lives_from_its_first_add_grant_or_spawn_until_despawn),
        SCENE_TEST(spawn_gives_the_lowest_free_index),
        SCENE_TEST(entity_indices_stop_below_two_to_the_26th),
        SCENE_TEST(a_count_stops_at_65535_for_ancestors_too),
        SCENE_TEST(setting_tags_is_judged_by_the_counts_that_it_leaves),
        SCENE_TEST(none_and_foreign_tags_are_refused_and_never_held),
        SCENE_TEST(things_from_another_registry_do_not_pass_for_ours),
        SCENE_TEST(an_entitys_tags_can_be_copied_to_new_entities_as_the_world_grows),
    };
    return TEST_RUN(tests, NULL, NULL);
}
