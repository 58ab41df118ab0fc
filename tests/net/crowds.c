/* What senders cost: work follows what changed, and memory what lives. */
#include "match.h"

static bool count_looks(gt_entity entity, void *count) {
    (void)entity;
    return ++*(int *)count > 0;
}

static void a_sender_looks_only_at_what_changed_however_often_it_did(void **state) {
    match *m = *state;
    fight *f = m->f;
    player *p =
        join(m, 0, &GT_DESC(gt_net_sender_desc, .is_relevant = count_looks, .user = &f->count));
    for (gt_entity entity = 0; entity < 10000; entity++) {
        assert_ok(gt_world_spawn_at(f->world, entity));
    }
    play_ms(m, 1000);
    assert_true(gt_net_sender_is_idle(p->sender));
    for (uint32_t writes = 100; writes <= 100000; writes *= 10) {
        f->count = 0;
        for (uint32_t i = 0; i < writes; i++) {
            set_base(f, i % 100 * 97, "Score", (float)(writes + i));
        }
        play_ms(m, 100);
        assert_int_equal(f->count, 100);
        assert_value(shown(p, "Score"), current(f, "Score"));
    }
}

enum {
    LIVING = 100,
    TAGS_USED = 2000
};

/* Entities come at new indices and go, and on the hero so do effects, cues and tags. */
static void churn(fight *f, uint32_t frame) {
    for (gt_entity newest = 1 + LIVING + frame * 20; newest < 1 + LIVING + (frame + 1) * 20;
         newest++) {
        apply_from(f, "Spark", newest, HERO);
        assert_ok(gt_world_despawn(f->world, newest - LIVING));
    }
    apply(f, "Spark");
    assert_ok(gt_world_clear(f->world, HERO));
    assert_ok(gt_world_add(f->world, HERO, numbered_tag(&f->s, "T", frame % TAGS_USED)));
}

static void a_silent_client_costs_bounded_memory_and_then_catches_up(void **state) {
    match *m = *state;
    fight *f = define(m->f, "Spark: {duration: 50ms, period: 20ms, components: {cues: Cue.Hit},"
                            "modifiers: [{attribute: Score, magnitude: 1}]}");
    player *p = join(m, 0, NULL);
    uint32_t frame = 0;
    size_t bytes = 0;
    for (; frame < 9000; frame++) {
        p->loss = frame < 50 ? 0 : 100;
        bytes = frame == 4500 ? f->s.heap.bytes : bytes;
        churn(f, frame);
        play_frame(m);
    }
    assert_in_range(f->s.heap.bytes, 0, bytes + bytes / 10);
    assert_in_range(f->s.heap.bytes, 0, 12 << 20);
    p->loss = 0;
    play_ms(m, 2000);
    assert_true(gt_net_sender_is_idle(p->sender));
    assert_int_equal(gt_world_entities(p->world, NULL, 0), LIVING + 1);
    assert_true(gt_world_is_alive(p->world, LIVING + frame * 20));
    assert_true(gt_container_equals(gt_world_tags(p->world, HERO), gt_world_tags(f->world, HERO)));
    assert_int_equal(gt_world_effects(p->world, HERO, NULL, 0), 0);
    assert_value(shown(p, "Score"), current(f, "Score"));
}

typedef struct seat {
    gt_world *world;
    gt_net_sender *sender;
    gt_net_receiver *receiver;
} seat;

static void exchange(const seat *s) {
    uint8_t bytes[PACKET_SIZE];
    gt_bit_writer writer = gt_bit_writer_over(bytes, sizeof bytes);
    assert_ok(gt_net_receiver_write_ack(s->receiver, &writer, NULL));
    assert_ok(gt_net_sender_read_ack(s->sender, &(gt_bit_reader){bytes, writer.position, 0}, NULL));
    writer.position = 0;
    assert_ok(gt_net_sender_write(s->sender, &writer, NULL));
    assert_ok(gt_net_receiver_read(s->receiver, &(gt_bit_reader){bytes, writer.position, 0}, NULL));
    assert_ok(gt_world_advance(s->world, FRAME));
}

static bool is_hero_or_own(gt_entity entity, void *own_entity) {
    return entity == HERO || entity == *(gt_entity *)own_entity;
}

static void each_of_1024_clients_acts_and_sees_what_all_did(void **state) {
    enum {
        SEATS = 1024
    };
    match *m = *state;
    fight *f = define_abilities(m->f, "Vote: {cost: {Mana: 1}, steps: [Tally]}");
    gt_net_link *link = gt_net_link_create(m->table, NULL, NULL);
    seat *seats = test_zeroed(SEATS, sizeof *seats);
    gt_entity *entities = test_zeroed(SEATS, sizeof *entities);
    assert_ok(gt_world_spawn_at(f->world, HERO));
    for (gt_entity i = 0; i < SEATS; i++) {
        entities[i] = i + 1;
        seats[i].world = gt_world_create(f->s.registry, NULL, NULL);
        assert_ok(gt_world_enable_effects(seats[i].world, f->library, NULL));
        seats[i].receiver = gt_net_receiver_create(seats[i].world, link, NULL, NULL);
        seats[i].sender = gt_net_sender_create(
            f->world, link,
            &GT_DESC(gt_net_sender_desc, .is_relevant = is_hero_or_own, .user = &entities[i]),
            NULL);
        assert_ok(gt_world_give_ability(f->world, entities[i], ability(f, "Vote"), 1));
        assert_ok(gt_net_sender_set_owned(seats[i].sender, entities[i], true, NULL));
    }
    for (int frame = 0; frame < 9; frame++) {
        for (size_t i = 0; i < SEATS; i++) {
            if (frame == 3) {
                assert_ok(gt_world_activate(
                    seats[i].world, entities[i], ability(f, "Vote"),
                    &GT_DESC(gt_activate_desc, .targets = &(gt_entity){HERO}, .target_count = 1),
                    NULL));
            }
            exchange(&seats[i]);
        }
        assert_ok(gt_world_advance(f->world, FRAME));
    }
    for (size_t i = 0; i < SEATS; i++) {
        assert_value(gt_world_attribute(seats[i].world, HERO, attribute(f, "Score")), SEATS);
        assert_value(gt_world_attribute(seats[i].world, entities[i], attribute(f, "Mana")), 99);
        assert_int_equal(gt_world_entities(seats[i].world, NULL, 0), 2);
        gt_net_sender_destroy(seats[i].sender);
        gt_net_receiver_destroy(seats[i].receiver);
        gt_world_destroy(seats[i].world);
    }
    gt_net_link_destroy(link);
    free(entities);
    free(seats);
}

static float by_index(gt_entity entity, void *user) {
    (void)user;
    return (float)entity + 1;
}

/* The last client's buffer is so small that the hero goes in parcels. */
static void a_steady_match_allocates_nothing(void **state) {
    match *m = *state;
    fight *f = learn(
        define(m->f,
               "Burn: {duration: 300ms, period: 100ms, components: {cues: Cue.Hit, target_tags: A},"
               "modifiers: [{attribute: Score, magnitude: 0.5}]}"),
        "Bolt: {cooldown: 100ms, steps: [{apply: Burn, to: source}, {wait: 50ms}, Burn]}");
    player *p = join_as_hero(m, 100);
    join(m, 60, &GT_DESC(gt_net_sender_desc, .priority = by_index));
    join(m, 30, NULL)->packet_size = 64;
    size_t calls = 0;
    for (gt_entity frame = 0; frame < 2400; frame++) {
        calls = frame == 1200 ? f->s.heap.calls : calls;
        for (size_t i = 0; i < m->count; i++) {
            m->players[i].loss = frame % 4 == 0 ? 100 : 0;
        }
        if (frame % 8 == 0) {
            press(p, "Bolt", ORC);
            assert_ok(gt_world_despawn(f->world, 10 + (frame / 8 + 2) % 4));
            apply_from(f, "Burn", 10 + frame / 8 % 4, ELF);
        }
        play_frame(m);
    }
    assert_int_equal(f->s.heap.calls, calls);
    assert_true(current(f, "Score") > 300);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MATCH_TEST(a_sender_looks_only_at_what_changed_however_often_it_did),
        MATCH_TEST(a_silent_client_costs_bounded_memory_and_then_catches_up),
        MATCH_TEST(each_of_1024_clients_acts_and_sees_what_all_did),
        MATCH_TEST(a_steady_match_allocates_nothing),
    };
    return TEST_RUN(tests, NULL, NULL);
}
