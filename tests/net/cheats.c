/* Inputs that an honest client would never send. They are written here bit by bit. */
#include "match.h"

enum {
    ACTIVATE,
    RELEASE,
    CANCEL
};

typedef struct forged {
    uint64_t number;
    uint64_t time;
    uint64_t kind;
    gt_entity entity;
    uint64_t name;
    gt_entity target;
    size_t target_count;  /* copies of it */
    const char *spelling; /* if it has no name */
} forged;

static void put_number(gt_bit_writer *writer, uint64_t value, uint32_t group) {
    do {
        assert_ok(gt_bits_write(writer, value % (1U << group), group));
        value >>= group;
        assert_ok(gt_bits_write(writer, value != 0, 1));
    } while (value != 0);
}

static void put_forged(gt_bit_writer *writer, forged input) {
    put_number(writer, input.number, 7);
    put_number(writer, UINT32_MAX, 7);
    put_number(writer, input.time, 7);
    assert_ok(gt_bits_write(writer, input.kind, 2));
    put_number(writer, input.entity, 5);
    put_number(writer, input.name, 5);
    if (input.name == 0) {
        put_number(writer, strlen(input.spelling), 7);
    }
    for (const char *letter = input.spelling; letter && *letter; letter++) {
        assert_ok(gt_bits_write(writer, (uint8_t)*letter, 8));
    }
    put_number(writer, input.target_count, 1);
    for (size_t i = 0; i < input.target_count; i++) {
        put_number(writer, input.target, 5);
    }
    assert_ok(gt_bits_write(writer, 0, 1));
}

/* In an acknowledgement of nothing, for the world's first sender. */
static gt_status send_forged(player *p, forged input) {
    uint8_t bytes[PACKET_SIZE];
    gt_bit_writer writer = gt_bit_writer_over(bytes, sizeof bytes);
    gt_bit_writer measure = gt_bit_writer_over(NULL, sizeof bytes);
    put_forged(&measure, input);
    put_number(&writer, 1, 3);
    assert_ok(gt_bits_write(&writer, 1, 1));
    put_number(&writer, 0, 7);
    assert_ok(gt_bits_write(&writer, 1, 1));
    put_number(&writer, 7, 3);
    put_number(&writer, measure.position, 7);
    put_forged(&writer, input);
    put_number(&writer, 0, 3);
    return gt_net_sender_read_ack(p->sender, &(gt_bit_reader){bytes, writer.position, 0}, NULL);
}

/* The hero's abilities are the first names that its owner is told. */
enum {
    SHOT = 1,
    SPAM,
    BOSS,
    PASSIVE,
    SOMETHING_ELSE
};

static bool is_in_sight(gt_entity entity, void *user) {
    return entity != ELF && (entity != ORC || !((fight *)user)->user);
}

static bool is_in_range(const gt_net_input *input, void *user) {
    assert_true(input->entity == HERO && input->ability.id != 0);
    return ((fight *)user)->count == 0;
}

static player *join_as_cheat(match *m) {
    fight *f =
        learn(m->f, "Shot: {cooldown: 100ms, steps: [{apply: Tally, to: source}, Hit]},"
                    "Spam: {again: parallel, steps: {wait: infinite}},"
                    "Boss: {net: server, steps: [{apply: Tally, to: source}, {wait: infinite}]},"
                    "Passive: {trigger: given, net: predicted, again: parallel, steps: {wait: "
                    "infinite, until: release}}");
    assert_ok(gt_world_give_ability(f->world, ORC, ability(f, "Shot"), 1));
    player *p = join(
        m, 0,
        &GT_DESC(gt_net_sender_desc, .is_relevant = is_in_sight, .allows = is_in_range, .user = f));
    own(p, HERO, true);
    play_ms(m, 100);
    apply_from(f, "Haste", ORC, ORC);
    play_ms(m, 100);
    return p;
}

static void the_server_ignores_what_a_client_may_not_ask_for(void **state) {
    match *m = *state;
    player *p = join_as_cheat(m);
    fight *f = m->f;
    cast(f, "Boss");
    const forged inputs[] = {{.entity = ORC, .name = SHOT},
                             {.entity = 77, .name = SHOT},
                             {.name = BOSS},
                             {.name = BOSS, .kind = CANCEL},
                             {.name = PASSIVE},
                             {.name = PASSIVE, .kind = RELEASE},
                             {.name = PASSIVE, .kind = CANCEL},
                             {.name = SOMETHING_ELSE},
                             {.spelling = "Boss"},
                             {.spelling = "Nonsense"},
                             {.name = 9999},
                             {.name = SHOT, .target = ELF, .target_count = 1},
                             {.name = SHOT, .target = 77, .target_count = 1}};
    uint64_t hash = gt_world_hash(f->world);
    forged honest = {TEST_COUNT(inputs) + 2, .name = SHOT, .target = ORC, .target_count = 64};
    for (size_t i = 0; i < TEST_COUNT(inputs); i++) {
        forged input = inputs[i];
        input.number = i + 1;
        assert_ok(send_forged(p, honest));
        assert_ok(send_forged(p, input));
        assert_that(gt_world_hash(f->world) == hash, "input %d did something", (int)i);
    }
    f->count = 1;
    assert_ok(send_forged(p, (forged){honest.number - 1, .name = SHOT}));
    assert_int_equal(gt_world_hash(f->world), hash);
    f->count = 0;
    for (int i = 0; i < 3; i++) {
        assert_ok(send_forged(p, honest));
        wait_ms(f, 300);
    }
    assert_true(current(f, "Score") == 2 && value_of(f, ORC, "Health") == 90);
    assert_int_equal(send_forged(p, (forged){honest.number + 1, .kind = 3, .name = SHOT}),
                     GT_ERROR_DAMAGED);
    assert_int_equal(send_forged(p, (forged){honest.number + 1, .name = SHOT, .target_count = 65}),
                     GT_ERROR_DAMAGED);
}

static void an_input_does_not_tell_whether_one_out_of_sight_still_lives(void **state) {
    match *m = *state;
    player *p = join_as_cheat(m);
    fight *f = m->f;
    p->loss = 100;
    f->user = f;
    gt_net_sender_refresh(p->sender, ORC);
    for (uint64_t number = 1; number <= 2; number++) {
        play_ms(m, 200);
        assert_ok(send_forged(p, (forged){number, .name = SHOT, .target = ORC, .target_count = 1}));
        assert_value(current(f, "Score"), 0);
        assert_ok(gt_world_despawn(f->world, ORC));
    }
}

static void no_claim_of_time_beats_the_cooldown(void **state) {
    match *m = *state;
    player *p = join_as_cheat(m);
    uint64_t number = 0;
    for (int frame = 0; frame < 625; frame++) {
        for (int i = 0; i < 4; i++) {
            uint64_t times[] = {0, (uint64_t)m->now, (uint64_t)m->now + 90000, (uint64_t)1 << 50};
            assert_ok(send_forged(
                p, (forged){++number, times[test_random_below(&m->random, 4)], .name = SHOT}));
        }
        play_frame(m);
    }
    assert_in_range(current(m->f, "Score"), 60, 101);
}

static void an_input_waits_for_a_cooldown_but_at_most_250_ms(void **state) {
    match *m = *state;
    player *p = join_as_cheat(m);
    fight *f = m->f;
    for (uint64_t number = 1; number <= 4; number++) {
        assert_ok(send_forged(p, (forged){number, .name = SHOT}));
    }
    assert_ok(send_forged(p, (forged){5, .name = SPAM}));
    wait_ms(f, 199);
    assert_true(current(f, "Score") == 2 && running(f, "Spam") == 0);
    wait_ms(f, 1);
    assert_true(current(f, "Score") == 3 && running(f, "Spam") == 1);
    assert_ok(send_forged(p, (forged){6, (uint64_t)1 << 50, .name = SPAM}));
    wait_ms(f, 250);
    assert_true(current(f, "Score") == 3 && running(f, "Spam") == 2);
}

static void a_flood_costs_bounded_memory_and_fails_no_call(void **state) {
    match *m = *state;
    player *p = join_as_cheat(m);
    fight *f = m->f;
    size_t bytes = 0;
    for (uint64_t number = 1; number <= 30000; number++) {
        assert_ok(send_forged(p, (forged){number, (uint64_t)1 << 50, .name = SPAM, .target = ORC,
                                          .target_count = 64}));
        bytes = number == 10000 ? f->s.heap.bytes : bytes;
    }
    assert_int_equal(f->s.heap.bytes, bytes);
    wait_ms(f, 300);
    assert_int_equal(gt_world_runs(f->world, HERO, NULL, 0), GT_MAX_RUNS);
}

static void kick(const gt_ability_event *event, void *user) {
    player *p = user;
    (void)event;
    gt_net_sender_destroy(p->sender);
    p->sender = NULL;
}

static void a_listener_may_destroy_the_sender_of_the_input(void **state) {
    match *m = *state;
    player *p = join_as_cheat(m);
    assert_ok(send_forged(p, (forged){2, .name = SPAM}));
    gt_world_listen_abilities(m->f->world, HERO, NULL, kick, p, NULL);
    assert_ok(send_forged(p, (forged){1, .name = SPAM}));
    wait_ms(m->f, 300);
    assert_true(!p->sender && running(m->f, "Spam") == 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MATCH_TEST(the_server_ignores_what_a_client_may_not_ask_for),
        MATCH_TEST(an_input_does_not_tell_whether_one_out_of_sight_still_lives),
        MATCH_TEST(no_claim_of_time_beats_the_cooldown),
        MATCH_TEST(an_input_waits_for_a_cooldown_but_at_most_250_ms),
        MATCH_TEST(a_flood_costs_bounded_memory_and_fails_no_call),
        MATCH_TEST(a_listener_may_destroy_the_sender_of_the_input),
    };
    return TEST_RUN(tests, NULL, NULL);
}
