/* What does not allocate, and what memory grows with. */
#include "scene.h"

static void a_small_container_never_allocates(void **state) {
    scene *s = *state;
    const gt_container *full = numbered_set(s, "A.", GT_CONTAINER_INLINE_TAGS - 1);
    gt_tag one_more = tag(s, "B");
    gt_container *held = set(s, "");
    char text[1024];
    gt_container_to_text(s->registry, full, text, sizeof text);
    size_t calls = s->heap.calls;
    for (size_t i = 0; i < gt_container_count(full); i++) {
        assert_ok(gt_container_add(s->registry, held, gt_container_at(full, i)));
    }
    assert_ok(gt_container_add(s->registry, held, tag(s, "A")));
    assert_ok(gt_container_add_leaf(s->registry, held, tag(s, "A.1")));
    assert_ok(gt_container_union(s->registry, held, full));
    assert_ok(gt_container_copy(s->registry, held, full));
    assert_ok(gt_container_parse(s->registry, held, text, NULL));
    assert_int_equal(s->heap.calls, calls);
    assert_ok(gt_container_add(s->registry, held, one_more));
    assert_int_equal(s->heap.calls, calls + 1);
}

static void clear_keeps_memory_and_free_gives_it_back(void **state) {
    scene *s = *state;
    const gt_container *large = numbered_set(s, "A.", 500);
    gt_container *held = set(s, "");
    size_t bytes = s->heap.bytes;
    assert_ok(gt_container_copy(s->registry, held, large));
    size_t calls = s->heap.calls;
    gt_container_clear(held);
    assert_ok(gt_container_union(s->registry, held, large));
    gt_container_filter(s->registry, held, large);
    gt_container_filter_exact(s->registry, held, large);
    gt_container_difference(s->registry, held, large);
    assert_ok(gt_container_copy(s->registry, held, large));
    assert_int_equal(s->heap.calls, calls);
    gt_container_free(s->registry, held);
    assert_int_equal(s->heap.bytes, bytes);
}

static void readers_never_allocate(void **state) {
    scene *s = *state;
    const gt_container *large = numbered_set(s, "A.", 500);
    test_text text = {0};
    for (unsigned i = 0; i < 200; i++) {
        test_text_add(&text, "(A.%u && !=A) || ", i);
    }
    test_text_add(&text, "B");
    const gt_query *queries[] = {query(s, "A && !B"), query(s, test_text_get(&text))};
    test_text_free(&text);
    assert_ok(gt_world_set_tags(s->world, 100000, large));

    size_t calls = s->heap.calls;
    for (size_t i = 0; i < TEST_COUNT(queries); i++) {
        gt_entity found = 0;
        assert_true(gt_query_matches(queries[i], large));
        assert_true(gt_world_matches(s->world, 100000, queries[i]));
        assert_int_equal(gt_world_select(s->world, queries[i], &found, 1), 1);
        assert_int_equal(gt_world_select_count(s->world, queries[i]), 1);
        assert_int_not_equal(gt_query_explain(queries[i], large, NULL, 0), 0);
        assert_int_not_equal(gt_query_explain_text(queries[i], large, NULL, 0), 0);
        assert_int_not_equal(gt_query_to_text(queries[i], NULL, 0), 0);
    }
    assert_int_equal(gt_tag_require(s->registry, "A.5000", &s->error).id, 0);
    assert_int_equal(tag(s, "a.7").id, gt_tag_find(s->registry, "A.7").id);
    assert_int_equal(s->heap.calls, calls);
}

/* Entities come and go, and a tag sweeps from nobody to everybody and back. */
static void play_a_frame(scene *s, const gt_container *usual, const gt_container *large) {
    enum {
        CROWD = 5000
    };
    gt_tag burning = tag(s, "Status.Burning");
    for (gt_entity entity = 0; entity < CROWD; entity++) {
        assert_int_equal(gt_world_spawn(s->world, NULL), entity);
        assert_ok(gt_world_set_tags(s->world, entity, entity % 100 ? usual : large));
        assert_ok(gt_world_add(s->world, entity, burning));
        assert_ok(gt_world_grant(s->world, entity, burning, 2));
    }
    for (gt_entity entity = 0; entity < CROWD; entity++) {
        assert_ok(gt_world_remove(s->world, entity, burning));
        assert_ok(gt_world_revoke(s->world, entity, burning, 2));
    }
    for (gt_entity entity = 0; entity < CROWD; entity++) {
        assert_ok(gt_world_despawn(s->world, entity));
    }
}

static void expect_steady_frames(scene *s, size_t most_tags) {
    const gt_container *usual = set(s, "Team.Red, Unit.Undead.Archer");
    const gt_container *large = numbered_set(s, "A.", most_tags);
    play_a_frame(s, usual, large);
    play_a_frame(s, usual, large);
    size_t calls = s->heap.calls;
    for (int frame = 0; frame < 10; frame++) {
        play_a_frame(s, usual, large);
    }
    assert_int_equal(s->heap.calls, calls);
}

static void a_world_in_a_steady_state_allocates_nothing(void **state) {
    expect_steady_frames(*state, 30);
}

static void entities_past_the_inline_size_reuse_memory_too(void **state) {
    expect_steady_frames(*state, 100);
}

static void memory_follows_the_entities_in_use_and_not_the_highest_index(void **state) {
    scene *s = *state;
    const gt_container *tags = numbered_set(s, "A.", 20);
    const size_t one_bit_for_each_index = GT_MAX_ENTITIES / 8;
    size_t empty = s->heap.bytes;
    assert_ok(gt_world_add_tags(s->world, GT_MAX_ENTITIES - 1, tags));
    assert_in_range(s->heap.bytes - empty, 1, one_bit_for_each_index / 16);

    for (gt_entity entity = 0; entity < GT_MAX_ENTITIES; entity += GT_MAX_ENTITIES / 1000) {
        assert_ok(gt_world_add_tags(s->world, entity, tags));
    }
    assert_in_range(s->heap.bytes - empty, 1, one_bit_for_each_index);
}

static void memory_does_not_grow_when_indices_are_never_used_again(void **state) {
    scene *s = *state;
    const gt_container *tags = set(s, "A.B, C");
    const gt_entity stride = 4099;
    const gt_entity window = 100 * stride;
    size_t early = 0;
    for (gt_entity entity = 0; entity < GT_MAX_ENTITIES; entity += stride) {
        assert_ok(gt_world_add_tags(s->world, entity, tags));
        if (entity >= window) {
            assert_ok(gt_world_despawn(s->world, entity - window));
        }
        early = entity == 4 * window ? s->heap.bytes : early;
    }
    assert_in_range(s->heap.bytes, 1, early + (size_t)512 * 1024);
}

static void declare_comment(scene *s, const char *name, const char *comment) {
    gt_declaration declaration = {.name = name, .comment = comment};
    assert_ok(gt_registry_declare(s->registry,
                                  &GT_DESC(gt_declare_desc, .group = name,
                                           .declarations = &declaration, .declaration_count = 1),
                                  NULL));
}

static void a_comment_is_copied_once_and_again_only_when_it_changes(void **state) {
    scene *s = *state;
    char comment[] = "first";
    declare_comment(s, "A", comment);
    const char *kept = gt_tag_comment(s->registry, tag(s, "A"));
    declare_comment(s, "A", "first");
    assert_ptr_equal(gt_tag_comment(s->registry, tag(s, "A")), kept);
    comment[0] = 'F';
    declare_comment(s, "A", comment);
    comment[0] = '?';
    assert_string_equal(gt_tag_comment(s->registry, tag(s, "A")), "First");
    assert_string_equal(kept, "first");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_small_container_never_allocates),
        SCENE_TEST(clear_keeps_memory_and_free_gives_it_back),
        SCENE_TEST(a_comment_is_copied_once_and_again_only_when_it_changes),
        SCENE_TEST(readers_never_allocate),
        SCENE_TEST(a_world_in_a_steady_state_allocates_nothing),
        SCENE_TEST(entities_past_the_inline_size_reuse_memory_too),
        SCENE_TEST(memory_follows_the_entities_in_use_and_not_the_highest_index),
        SCENE_TEST(memory_does_not_grow_when_indices_are_never_used_again),
    };
    return TEST_RUN(tests, NULL, NULL);
}
