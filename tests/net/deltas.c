/* What a delta holds, and who gets its room when there is too little. */
#include "match.h"

enum {
    STATS = 110,
    MARKS = 80,
    SMALLEST_BUFFER = 64
};

static gt_attribute stat(fight *f, int number) {
    char name[16];
    snprintf(name, sizeof name, "Stat%d", number);
    return attribute(f, name);
}

static fight *define_stats(fight *f) {
    test_text text = {0};
    test_text_add(&text, "{effects: {Mark: {duration: infinite}}, attributes: {");
    for (int i = 0; i < STATS; i++) {
        test_text_add(&text, "Stat%d: {} ", i);
    }
    test_text_add(&text, "}}");
    assert_ok(try_define(f, test_text_get(&text)));
    test_text_free(&text);
    return f;
}

/* Every part of such an entity tells which edition it is of. */
static void make_large(fight *f, gt_entity entity, uint32_t edition) {
    assert_ok(gt_world_dispel(f->world, entity, effect(f, "Mark")));
    for (int i = 0; i < STATS; i++) {
        assert_ok(gt_world_set_attribute_base(f->world, entity, stat(f, i), (float)edition + 0.5F));
    }
    for (int i = 0; i < MARKS; i++) {
        assert_ok(try_apply(f, "Mark", entity, GT_ENTITY_NONE,
                            &GT_DESC(gt_apply_desc, .level = (float)edition)));
    }
    assert_ok(gt_world_grant(f->world, entity, tag(&f->s, "Outside.The.Table"), 1));
}

/* The edition that a client shows, all of which it has to show; or 0. */
static uint32_t edition_shown(player *p, gt_entity entity) {
    fight *f = p->match->f;
    gt_effect_info marks[MARKS];
    if (!gt_world_is_alive(p->world, entity)) {
        return 0;
    }
    assert_int_equal(gt_world_effects(p->world, entity, marks, MARKS), MARKS);
    for (int i = 0; i < STATS; i++) {
        assert_value(gt_world_attribute(p->world, entity, stat(f, i)),
                     marks[i % MARKS].level + 0.5F);
    }
    assert_true(gt_world_has(p->world, entity, tag(&f->s, "Outside.The.Table")));
    return (uint32_t)marks[0].level;
}

static void settle(player *p) {
    for (int frame = 0; !gt_net_sender_is_idle(p->sender); frame++) {
        assert_that(frame < 20000, "the server never becomes idle");
        play_frame(p->match);
    }
}

static void a_large_entity_shows_only_when_whole_and_holds_up_no_other(void **state) {
    match *m = *state;
    make_large(define_stats(m->f), HERO, 1);
    for (unsigned i = 0; i < MOST_PLAYERS; i++) {
        player *p = join(m, 60, NULL);
        p->packet_size = i % 2 ? SMALLEST_BUFFER : PACKET_SIZE;
        p->loss = p->repeats = i / 2 * 40;
        p->jitter_ms = (int)i / 2 * 50;
        own(p, HERO, i == 3);
    }
    play_ms(m, 100);
    set_base(m->f, ORC, "Health", 7);
    play_ms(m, 500);
    for (player *p = m->players; p < m->players + m->count; p++) {
        assert_value(gt_world_attribute(p->world, ORC, attribute(m->f, "Health")), 7);
        assert_true(p->packet_size > SMALLEST_BUFFER || edition_shown(p, HERO) == 0);
    }
    for (player *p = m->players; p < m->players + m->count; p++) {
        for (int frame = 0; edition_shown(p, HERO) == 0; frame++) {
            assert_true(frame < 2000);
            play_frame(m);
        }
        settle(p);
    }
}

static void a_parcel_arrives_however_its_entity_changes_meanwhile(void **state) {
    match *m = *state;
    fight *f = define_stats(m->f);
    player *p = join(m, 40, NULL);
    uint32_t edition = 0;
    uint32_t last = 0;
    unsigned arrivals = 0;
    p->packet_size = 300;
    p->loss = p->repeats = 25;
    p->jitter_ms = 40;
    for (int frame = 0; frame < 1500; frame++) {
        if (frame % 500 == 110 || frame % 500 == 114) {
            assert_ok(gt_world_despawn(f->world, HERO));
        } else if (frame % 3 == 0) {
            make_large(f, HERO, ++edition);
        }
        own(p, HERO, frame % 400 > 300 && gt_world_is_alive(f->world, HERO));
        play_frame(m);
        uint32_t now = edition_shown(p, HERO);
        assert_true(now == 0 || now >= last);
        arrivals += now > last;
        last = now > last ? now : last;
    }
    assert_true(arrivals > 15);
    settle(p);
    assert_int_equal(edition_shown(p, HERO), edition);
}

static void many_large_entities_all_arrive(void **state) {
    match *m = *state;
    fight *f = define_stats(m->f);
    player *p = join(m, 100, NULL);
    p->packet_size = 500;
    p->loss = 10;
    for (gt_entity entity = 0; entity < 70; entity++) {
        make_large(f, entity, entity + 1);
    }
    settle(p);
    for (gt_entity entity = 0; entity < 70; entity++) {
        assert_int_equal(edition_shown(p, entity), entity + 1);
    }
}

static void a_name_of_the_greatest_length_fits_the_smallest_buffer(void **state) {
    match *m = *state;
    char name[GT_MAX_NAME_LENGTH + 1] = {0};
    memset(name, 'x', GT_MAX_NAME_LENGTH);
    player *p = join(m, 0, NULL);
    p->packet_size = SMALLEST_BUFFER;
    assert_ok(gt_world_add(m->f->world, GT_MAX_ENTITIES - 1, tag(&m->f->s, name)));
    settle(p);
    assert_true(gt_world_has(p->world, GT_MAX_ENTITIES - 1, tag(&m->f->s, name)));
}

enum {
    CROWD = 120,
    OWNED = CROWD - 1
};

static float by_index(gt_entity entity, void *user) {
    (void)user;
    return entity < 10 ? 4.0F : entity == 10 ? 0.0F : 1.0F;
}

/* Changes everything in every frame, and counts how often each entity's change arrives at once. */
static void count_arrivals(player *p, int frames, unsigned arrivals[CROWD]) {
    fight *f = p->match->f;
    p->packet_size = SMALLEST_BUFFER;
    for (int frame = 1; frame <= frames; frame++) {
        gt_time played = p->match->now / FRAME;
        float score = (float)played + 0.5F;
        for (gt_entity entity = 0; entity < CROWD; entity++) {
            set_base(f, entity, "Score", score);
        }
        own(p, OWNED, true);
        play_frame(p->match);
        for (gt_entity entity = 0; entity < CROWD; entity++) {
            arrivals[entity] +=
                gt_world_attribute(p->world, entity, attribute(f, "Score")) == score;
        }
    }
}

static void the_owned_go_first_and_the_rest_take_turns(void **state) {
    unsigned arrivals[CROWD] = {0};
    count_arrivals(join(*state, 0, NULL), 600, arrivals);
    assert_in_range(arrivals[OWNED], 595, 600);
    assert_in_range(arrivals[0], 10, 100);
    for (gt_entity entity = 1; entity < OWNED; entity++) {
        assert_in_range(arrivals[entity], arrivals[0] - 1, arrivals[0] + 1);
    }
}

static void room_is_shared_by_priority_and_none_starves(void **state) {
    unsigned arrivals[CROWD] = {0};
    player *p = join(*state, 0, &GT_DESC(gt_net_sender_desc, .priority = by_index));
    count_arrivals(p, 600, arrivals);
    assert_in_range(arrivals[OWNED], 595, 600);
    assert_in_range(arrivals[11], 10, 100);
    for (gt_entity entity = 0; entity < OWNED; entity++) {
        unsigned share = (unsigned)by_index(entity, NULL);
        assert_in_range(arrivals[entity], (arrivals[11] - 1) * share, (arrivals[11] + 1) * share);
    }
}

static float nothing_but_the_hero(gt_entity entity, void *user) {
    (void)user;
    return entity == HERO ? 1.0F : -1.0F;
}

/* The order of turns is kept in 32 bits, which this passes many times. */
static void the_lowest_priority_still_gets_its_turns(void **state) {
    unsigned arrivals[CROWD] = {0};
    count_arrivals(join(*state, 0, &GT_DESC(gt_net_sender_desc, .priority = nothing_but_the_hero)),
                   900, arrivals);
    assert_in_range(arrivals[HERO], 850, 900);
    for (gt_entity entity = 1; entity < OWNED; entity++) {
        assert_in_range(arrivals[entity], 10, arrivals[1] + 1);
    }
}

static void a_high_priority_holds_up_no_large_entity(void **state) {
    match *m = *state;
    player *p = join(m, 0, &GT_DESC(gt_net_sender_desc, .priority = nothing_but_the_hero));
    make_large(define_stats(m->f), ORC, 1);
    for (int frame = 0; frame < 30; frame++) {
        set_base(m->f, HERO, "Score", (float)frame);
        play_frame(m);
    }
    assert_int_equal(edition_shown(p, ORC), 1);
}

static void an_owner_that_fills_every_delta_starves_no_other(void **state) {
    match *m = *state;
    player *p = join(m, 0, NULL);
    p->packet_size = SMALLEST_BUFFER;
    for (int frame = 0; frame < 60; frame++) {
        for (gt_entity entity = 0; entity <= CROWD; entity++) {
            set_base(m->f, entity, "Score", (float)frame + 0.5F);
            own(p, entity, entity < CROWD);
        }
        play_frame(m);
    }
    assert_true(gt_world_attribute(p->world, CROWD, attribute(m->f, "Score")) > 55);
}

static bool delta_spells(const player *p, const char *name) {
    for (size_t start = 0; start < p->last_delta.bits; start++) {
        gt_bit_reader reader = {p->last_delta.bytes, p->last_delta.bits, start};
        size_t length = 0;
        for (uint64_t byte; name[length] && gt_bits_read(&reader, &byte, 8) == GT_OK &&
                            byte == (uint8_t)name[length];) {
            length++;
        }
        if (!name[length]) {
            return true;
        }
    }
    return false;
}

static void a_name_is_spelt_until_it_is_acknowledged_and_never_again(void **state) {
    static const char *const names[] = {"Speed", "Haste", "Status.Wet", "Dash"};
    match *m = *state;
    fight *f = learn(m->f, "Dash: {cooldown: 1s}");
    player *p = join(m, 0, NULL);
    own(p, HERO, true);
    for (gt_entity frame = 0; frame < 8; frame++) {
        p->loss = frame < 2 ? 100 : 0;
        apply_from(f, "Haste", frame, HERO);
        assert_ok(gt_world_add(f->world, frame, tag(&f->s, "Status.Wet")));
        assert_ok(gt_world_give_ability(f->world, frame, ability(f, "Dash"), 1));
        own(p, frame, true);
        play_frame(m);
        for (size_t i = 0; i < TEST_COUNT(names); i++) {
            assert_int_equal(delta_spells(p, names[i]), frame <= 2);
        }
        assert_int_equal(gt_world_stacks(p->world, frame, effect(f, "Haste")), frame >= 2);
    }
}

static size_t bits_for_a_frame(player *p) {
    play_frame(p->match);
    size_t bits = p->last_delta.bits;
    settle(p);
    play_frame(p->match);
    return bits - p->last_delta.bits;
}

static void a_change_costs_the_same_bits_however_much_else_there_is(void **state) {
    match *m = *state;
    fight *f = define_stats(m->f);
    player *p = join(m, 0, NULL);
    size_t bits[2];
    set_base(f, ORC, "Score", 1);
    make_large(f, ELF, 1);
    set_base(f, ELF, "Score", 1);
    settle(p);
    for (int round = 2; round < 5; round++) {
        for (gt_entity entity = ORC; entity <= ELF; entity++) {
            set_base(f, entity, "Score", (float)round + 0.25F);
            bits[entity - ORC] = bits_for_a_frame(p);
        }
        assert_int_equal(bits[0], bits[1]);
        assert_in_range(bits[0], 32, 64);
    }
    set_base(f, ELF, "Score", 9);
    set_base(f, ELF, "Score", 4.25F);
    assert_int_equal(bits_for_a_frame(p), 0);
}

static void a_starting_value_is_sent_only_as_a_way_back(void **state) {
    match *m = *state;
    fight *f = define_abilities(m->f, "");
    assert_ok(try_define(
        f, "{archetypes: {Troll: {attributes: {Speed: 300}, tags: [A], effects: [Haste]}}}"));
    gt_archetype troll = gt_archetype_require(f->library, "Troll", NULL);
    player *p = join(m, 0, NULL);
    assert_ok(gt_world_give_archetype(f->world, HERO, troll));
    assert_ok(gt_world_dispel(f->world, HERO, effect(f, "Haste")));
    remove_tag(f, "A");
    set_base(f, HERO, "Power", 10);
    play_frame(m);
    assert_true(delta_spells(p, "Troll") && !delta_spells(p, "Speed") && !delta_spells(p, "Power"));
    assert_true(gt_world_archetype(p->world, HERO).id == troll.id && shown(p, "Speed") == 300);
    assert_false(gt_world_has(p->world, HERO, tag(&f->s, "A")));
    assert_int_equal(gt_world_effects(p->world, HERO, NULL, 0), 0);
    static const float speeds[] = {500, 300};
    for (size_t i = 0; i < TEST_COUNT(speeds); i++) {
        set_base(f, HERO, "Speed", speeds[i]);
        settle(p);
        assert_value(shown(p, "Speed"), speeds[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MATCH_TEST(a_large_entity_shows_only_when_whole_and_holds_up_no_other),
        MATCH_TEST(a_parcel_arrives_however_its_entity_changes_meanwhile),
        MATCH_TEST(many_large_entities_all_arrive),
        MATCH_TEST(a_name_of_the_greatest_length_fits_the_smallest_buffer),
        MATCH_TEST(the_owned_go_first_and_the_rest_take_turns),
        MATCH_TEST(room_is_shared_by_priority_and_none_starves),
        MATCH_TEST(the_lowest_priority_still_gets_its_turns),
        MATCH_TEST(a_high_priority_holds_up_no_large_entity),
        MATCH_TEST(an_owner_that_fills_every_delta_starves_no_other),
        MATCH_TEST(a_name_is_spelt_until_it_is_acknowledged_and_never_again),
        MATCH_TEST(a_change_costs_the_same_bits_however_much_else_there_is),
        MATCH_TEST(a_starting_value_is_sent_only_as_a_way_back),
    };
    return TEST_RUN(tests, NULL, NULL);
}
