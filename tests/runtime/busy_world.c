/* A world that changes so much that it indexes only what is asked, with many watchers. */
#include "scene.h"
#include "support/random.h"

enum {
    ENTITIES = 300,
    TAGS = 90,
    WATCHERS = 70
};

typedef struct watcher {
    gt_query *query;
    gt_listener listener;
    bool matches[ENTITIES];
} watcher;

typedef struct busy {
    scene *s;
    test_random random;
    gt_tag tags[TAGS];
    watcher watchers[WATCHERS];
} busy;

static gt_tag any_tag(busy *b) {
    return b->tags[test_random_below(&b->random, TAGS)];
}

static void make_tags(busy *b) {
    for (size_t i = 0; i < TAGS; i++) {
        size_t parent = i < 12 ? i - 1 : test_random_below(&b->random, (uint32_t)i * 5 / 4);
        test_text name = {0};
        test_text_add(&name, "%s%sT%zu",
                      parent < i ? gt_tag_name(b->s->registry, b->tags[parent]) : "",
                      parent < i ? "." : "", i);
        b->tags[i] = tag(b->s, test_text_get(&name));
        test_text_free(&name);
    }
}

static void churn(busy *b, size_t count) {
    for (; count > 0; count--) {
        gt_entity entity = test_random_below(&b->random, ENTITIES);
        const gt_container *held = gt_world_tags(b->s->world, entity);
        if (test_random_one_in(&b->random, 50)) {
            gt_container copy = {{0}};
            assert_ok(gt_container_copy(b->s->registry, &copy,
                                        gt_world_tags(b->s->world, (entity + 1) % ENTITIES)));
            assert_ok(gt_world_despawn(b->s->world, entity));
            assert_ok(gt_world_spawn_at(b->s->world, entity));
            assert_ok(gt_world_add_tags(b->s->world, entity, &copy));
            gt_container_free(b->s->registry, &copy);
        } else if (gt_container_count(held) > 3) {
            assert_ok(gt_world_remove(b->s->world, entity, gt_container_at(held, count % 4)));
        } else {
            assert_ok(gt_world_add(b->s->world, entity, any_tag(b)));
        }
    }
}

static gt_query *any_query(busy *b) {
    gt_query_builder *builder = gt_query_builder_create(b->s->registry, NULL);
    gt_query_builder_begin(builder, test_random_one_in(&b->random, 2) ? GT_QUERY_ANY_TAGS_EXACT
                                                                      : GT_QUERY_ANY_TAGS);
    gt_query_builder_add_tag(builder, any_tag(b));
    gt_query_builder_end(builder);
    gt_query *made = gt_query_builder_finish(builder, NULL);
    gt_query_builder_destroy(builder);
    return made;
}

static void assert_answers(busy *b, const gt_query *asked, const gt_container *filter) {
    gt_world *world = b->s->world;
    gt_entity selected[ENTITIES];
    size_t calls = b->s->heap.calls;
    size_t count = asked ? gt_world_select(world, asked, selected, ENTITIES)
                         : gt_world_select_passing(world, filter, selected, ENTITIES);
    size_t found = 0;
    gt_tag some = any_tag(b);
    for (gt_entity e = 0; e < ENTITIES; e++) {
        if (asked ? gt_world_matches(world, e, asked) : gt_world_passes(world, e, filter)) {
            assert_true(found < count && selected[found++] == e);
        }
        assert_int_equal(gt_world_has(world, e, some),
                         gt_container_has(gt_world_tags(world, e), some));
        assert_int_equal(gt_world_has_exact(world, e, some),
                         gt_container_has_exact(gt_world_tags(world, e), some));
    }
    assert_int_equal(found, count);
    assert_int_equal(b->s->heap.calls, calls);
}

static void
a_tag_that_is_first_asked_about_late_is_answered_before_and_after_the_next_change(void **state) {
    busy b = {.s = *state, .random = test_random_seeded(1)};
    make_tags(&b);
    churn(&b, 20000);
    for (int round = 0; round < 60; round++) {
        gt_query *asked = any_query(&b);
        gt_container filter = {{0}};
        assert_ok(gt_container_add(b.s->registry, &filter, any_tag(&b)));
        for (int pass = 0; pass < 2; pass++) {
            assert_answers(&b, asked, NULL);
            assert_answers(&b, NULL, &filter);
            churn(&b, 100);
        }
        gt_query_destroy(asked);
    }
}

static void note_match(const gt_watch_event *event, void *user) {
    watcher *w = user;
    assert_int_not_equal(w->matches[event->entity], event->matches);
    w->matches[event->entity] = event->matches;
}

static void watchers_that_come_and_go_hear_each_change_once_however_many_there_are(void **state) {
    busy *b = test_zeroed(1, sizeof *b);
    *b = (busy){.s = *state, .random = test_random_seeded(2)};
    make_tags(b);
    gt_world *world = b->s->world;
    for (size_t round = 0; round < WATCHERS * (size_t)3; round++) {
        watcher *w =
            &b->watchers[round < WATCHERS ? round : test_random_below(&b->random, WATCHERS)];
        gt_world_unlisten(world, w->listener);
        gt_query_destroy(w->query);
        w->query = any_query(b);
        w->listener = gt_world_watch(world, GT_ENTITY_ANY, w->query, NULL, note_match, w, NULL);
        for (gt_entity e = 0; e < ENTITIES; e++) {
            w->matches[e] = gt_world_matches(world, e, w->query);
        }
        churn(b, 100);
    }
    for (watcher *w = b->watchers; w < b->watchers + WATCHERS; w++) {
        for (gt_entity e = 0; e < ENTITIES; e++) {
            assert_int_equal(w->matches[e], gt_world_matches(world, e, w->query));
        }
        gt_query_destroy(w->query);
    }
    free(b);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(
            a_tag_that_is_first_asked_about_late_is_answered_before_and_after_the_next_change),
        SCENE_TEST(watchers_that_come_and_go_hear_each_change_once_however_many_there_are)};
    return TEST_RUN(tests, NULL, NULL);
}
