/* What a save means when it is loaded somewhere else. */
#include "save_support.h"
#include "support/sweep.h"

typedef struct pair {
    game *from;
    game *to;
} pair;

static void a_gone_tag_differs_from_a_wrong_root_and_the_rest_loads(void **state) {
    const pair *p = *state;
    game_fill(p->from);
    set(&p->to->scene, "D, A.B");
    const gt_container *roots = set(&p->to->scene, "A");
    game_transfer(p->from, p->to, SAVE_CONTAINER, roots);
    assert_game(p->to, SAVE_CONTAINER, "A.B");
    assert_heard(p->to, "wrong root D; unknown \xC3\x89.F; ");
    game_transfer(p->from, p->to, SAVE_QUERY, roots);
    assert_game(p->to, SAVE_QUERY, "5(1(A.B,None),3(A),8(None)) [A.B, None, A] Can act");
    assert_heard(p->to, "wrong root D; ");
    game_transfer(p->from, p->to, SAVE_TAG, roots);
    assert_game(p->to, SAVE_TAG, "A.B");

    game_redirect(p->to, "A.B", NULL);
    game_transfer(p->from, p->to, SAVE_TAG, NULL);
    assert_game(p->to, SAVE_TAG, "None");
    assert_heard(p->to, "unknown A.B; ");
    game_transfer(p->from, p->to, SAVE_WORLD, NULL);
    assert_game(p->to, SAVE_WORLD, "0: D 300; 1:; 67108863:; ");
    assert_heard(p->to, "unknown A.B; ");
}

static void names_that_became_one_tag_merge(void **state) {
    const pair *p = *state;
    game_fill(p->from);
    assert_ok(gt_world_add(p->from->scene.world, 0, tag(&p->from->scene, "D")));
    set(&p->to->scene, "New, A, \xC3\x89.F");
    game_redirect(p->to, "A.B", "New");
    game_redirect(p->to, "D", "New");
    for (save_kind kind = SAVE_TAG; kind <= SAVE_WORLD; kind++) {
        game_transfer(p->from, p->to, kind, NULL);
    }
    assert_game(p->to, SAVE_TAG, "New");
    assert_game(p->to, SAVE_CONTAINER, "New, \xC3\x89.F");
    assert_game(p->to, SAVE_QUERY, "5(1(New,New),3(A),8(New)) [New, New, A] Can act");
    assert_game(p->to, SAVE_WORLD, "0: New+ 302; 1:; 67108863: New+ 1; ");
    assert_heard(p->to, "");
}

static void a_merge_past_the_count_limit_loads_nothing(void **state) {
    const pair *p = *state;
    scene *s = &p->from->scene;
    assert_ok(gt_world_add(s->world, 0, tag(s, "Gone")));
    assert_ok(gt_world_grant(s->world, 1, tag(s, "Old"), GT_MAX_COUNT));
    assert_ok(gt_world_add(s->world, 1, tag(s, "New")));
    tag(&p->to->scene, "New");
    game_redirect(p->to, "Old", "New");
    saved save = game_save(p->from, SAVE_WORLD);
    assert_int_equal(game_load(p->to, SAVE_WORLD, save, NULL), GT_ERROR_LIMIT);
    assert_error(gt_world_error(p->to->scene.world), GT_ERROR_LIMIT, "on entity 1");
    assert_game(p->to, SAVE_WORLD, "");
    assert_heard(p->to, "");
    assert_ok(game_load(p->from, SAVE_WORLD, save, NULL));
    assert_game(p->from, SAVE_WORLD, "0: Gone+ 1; 1: Old 65535, New+ 1; ");
    free(save.bytes);
}

static void expect_the_loaded_world(const gt_tag_event *event, void *g) {
    (void)event;
    assert_game(g, SAVE_WORLD, "1: B 2, A+ 1; 3: C+ 1; ");
}

static void a_load_fires_only_what_differs_and_survivors_keep_their_listeners(void **state) {
    const pair *p = *state;
    scene *from = &p->from->scene;
    scene *to = &p->to->scene;
    assert_ok(gt_world_grant(from->world, 1, tag(from, "B"), 2));
    assert_ok(gt_world_add(from->world, 1, tag(from, "A")));
    assert_ok(gt_world_set_tags(from->world, 3, set(from, "C, Gone")));
    assert_ok(gt_world_grant(to->world, 1, tag(to, "A"), 1));
    assert_ok(gt_world_add(to->world, 1, tag(to, "B")));
    assert_ok(gt_world_add(to->world, 2, tag(to, "C")));
    gt_listener listeners[] = {game_listen(p->to, 1), game_listen(p->to, 2), game_listen(p->to, 3)};
    gt_world_listen(to->world, GT_ENTITY_ANY, tag(to, "C"), NULL, expect_the_loaded_world, p->to,
                    NULL);
    game_transfer(p->from, p->to, SAVE_WORLD, NULL);
    assert_heard(p->to, "unknown Gone; 1 B 1>2; 2 C 1>0; 3 C 0>1; ");
    assert_true(gt_world_is_listening(to->world, listeners[0]));
    assert_false(gt_world_is_listening(to->world, listeners[1]));
    assert_true(gt_world_is_listening(to->world, listeners[2]));
    game_transfer(p->to, p->to, SAVE_WORLD, NULL);
    assert_heard(p->to, "");
}

static void what_a_receiver_put_there_is_neither_saved_nor_taken_away(void **state) {
    const pair *p = *state;
    scene *server = &p->from->scene;
    scene *client = &p->to->scene;
    assert_ok(gt_world_set_tags(server->world, 4, set(server, "A, B")));
    assert_ok(gt_world_grant(client->world, 4, tag(client, "B"), 2));
    tag(client, "A");
    gt_net_table *table = gt_net_table_create(server->registry, NULL, NULL);
    gt_net_table *its_table = gt_net_table_create(client->registry, NULL, NULL);
    gt_net_link_desc by_name = GT_DESC(gt_net_link_desc, .mode = GT_NET_BY_NAME);
    gt_net_link *link = gt_net_link_create(table, &by_name, NULL);
    gt_net_link *its_link = gt_net_link_create(its_table, &by_name, NULL);
    gt_net_sender *sender = gt_net_sender_create(server->world, link, NULL, NULL);
    gt_net_receiver *receiver = gt_net_receiver_create(client->world, its_link, NULL, NULL);
    uint8_t packet[64] = {0};
    gt_bit_writer writer = gt_bit_writer_over(packet, sizeof packet);
    gt_bit_reader reader = gt_bit_reader_over(packet, sizeof packet);
    assert_ok(gt_net_sender_write(sender, &writer, NULL));
    assert_ok(gt_net_receiver_read(receiver, &reader, NULL));

    game_transfer(p->to, p->to, SAVE_WORLD, NULL);
    assert_game(p->to, SAVE_WORLD, "4: B 3, A 1; ");
    game_transfer(p->to, p->from, SAVE_WORLD, NULL);
    assert_game(p->from, SAVE_WORLD, "4: B 2; ");
    gt_net_receiver_destroy(receiver);
    gt_net_sender_destroy(sender);
    gt_net_link_destroy(its_link);
    gt_net_link_destroy(link);
    gt_net_table_destroy(its_table);
    gt_net_table_destroy(table);
}

static void empty_things_replace_full_ones(void **state) {
    const pair *p = *state;
    game_fill(p->to);
    for (save_kind kind = SAVE_TAG; kind <= SAVE_WORLD; kind++) {
        game_transfer(p->from, p->to, kind, NULL);
    }
    assert_game(p->to, SAVE_TAG, "None");
    assert_game(p->to, SAVE_CONTAINER, "");
    assert_game(p->to, SAVE_WORLD, "");
    assert_heard(p->to, "");
    for (size_t count = 0; count <= 2; count += 2) {
        gt_query_destroy(p->from->query);
        p->from->query = gt_query_from_tokens(p->from->scene.registry, (const uint8_t[]){0, 0},
                                              count, NULL, 0, NULL, NULL);
        game_transfer(p->from, p->to, SAVE_QUERY, NULL);
        size_t loaded = gt_query_to_tokens(p->to->query, NULL, 0, NULL);
        assert_int_equal(loaded, count);
        assert_true(gt_query_is_empty(p->to->query));
    }
}

static void a_small_buffer_gives_the_size_and_is_not_overrun(void **state) {
    game *g = ((pair *)*state)->from;
    game_fill(g);
    for (save_kind kind = SAVE_TAG; kind <= SAVE_WORLD; kind++) {
        size_t size = game_write(g, kind, NULL, 0);
        for (size_t capacity = 0; capacity <= size; capacity++) {
            uint8_t buffer[256];
            memset(buffer, 0xAA, sizeof buffer);
            assert_int_equal(game_write(g, kind, buffer, capacity), size);
            assert_int_equal(buffer[capacity], 0xAA);
        }
    }
}

static void bad_arguments_are_errors(void **state) {
    game *g = ((pair *)*state)->from;
    game_fill(g);
    /* The first is none, which can be saved. */
    for (size_t i = 1; i < FOREIGN_TAG_COUNT; i++) {
        g->tag = foreign_tags[i];
        assert_int_equal(game_write(g, SAVE_TAG, NULL, 0), 0);
        assert_int_equal(g->scene.error.status, GT_ERROR_ARGUMENT);
    }
    for (save_kind kind = SAVE_TAG; kind <= SAVE_WORLD; kind++) {
        assert_int_equal(game_load(g, kind, (saved){NULL, 30}, NULL), GT_ERROR_ARGUMENT);
    }
}

typedef struct sweep_state {
    game game;
    save_kind kind;
    saved save;
    uint8_t written[1024];
    size_t size;
} sweep_state;

static void sweep_set_up(void *state, gt_allocator allocator) {
    sweep_state *s = state;
    s->size = 0;
    game_open(&s->game, allocator);
    game_fill_otherwise(&s->game);
    numbered_set(&s->game.scene, "T", 70);
}

static gt_status sweep_load(void *state, gt_error *error) {
    sweep_state *s = state;
    gt_status status = game_load(&s->game, s->kind, s->save, NULL);
    *error = s->game.scene.error;
    return status;
}

static gt_status sweep_save(void *state, gt_error *error) {
    sweep_state *s = state;
    s->size = game_write(&s->game, s->kind, s->written, sizeof s->written);
    *error = s->game.scene.error;
    return s->size > 0 ? GT_OK : error->status;
}

static void sweep_describe(void *state, test_text *out) {
    sweep_state *s = state;
    game_describe(&s->game, s->kind, out);
    test_text_add(out, "%s", test_text_get(&s->game.heard));
    for (size_t i = 0; i < s->size; i++) {
        test_text_add(out, "%02x", s->written[i]);
    }
}

static void sweep_tear_down(void *state) {
    game_close(&((sweep_state *)state)->game);
}

static void running_out_of_memory_changes_nothing(void **state) {
    game *g = ((pair *)*state)->from;
    scene *from = &g->scene;
    game_fill(g);
    assert_ok(gt_container_union(from->registry, &g->container, numbered_set(from, "T", 72)));
    assert_ok(gt_world_set_tags(from->world, 5, &g->container));
    sweep_state *s = test_zeroed(1, sizeof *s);
    for (s->kind = SAVE_TAG; s->kind <= SAVE_WORLD; s->kind++) {
        s->save = game_save(g, s->kind);
        test_sweep sweep = {s, sweep_set_up, sweep_load, sweep_describe, sweep_tear_down, false};
        test_sweep_run(&sweep);
        sweep.act = sweep_save;
        test_sweep_run(&sweep);
        free(s->save.bytes);
    }
    free(s);
}

static int set_up(void **state) {
    static pair games;
    games = (pair){game_make(), game_make()};
    *state = &games;
    return 0;
}

static int tear_down(void **state) {
    const pair *p = *state;
    game_free(p->from);
    game_free(p->to);
    return 0;
}

#define PAIR_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        PAIR_TEST(a_gone_tag_differs_from_a_wrong_root_and_the_rest_loads),
        PAIR_TEST(names_that_became_one_tag_merge),
        PAIR_TEST(a_merge_past_the_count_limit_loads_nothing),
        PAIR_TEST(a_load_fires_only_what_differs_and_survivors_keep_their_listeners),
        PAIR_TEST(what_a_receiver_put_there_is_neither_saved_nor_taken_away),
        PAIR_TEST(empty_things_replace_full_ones),
        PAIR_TEST(a_small_buffer_gives_the_size_and_is_not_overrun),
        PAIR_TEST(bad_arguments_are_errors),
        PAIR_TEST(running_out_of_memory_changes_nothing)};
    return TEST_RUN(tests, NULL, NULL);
}
