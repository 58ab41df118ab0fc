/* Who sees what. */
#include "match.h"

#define RULES                                                                                      \
    "{attributes: {OwnGold: {base: 3, replicate: owner}, SecretKarma: {base: 4, replicate: none}," \
    "SecretCap: {base: 10, replicate: none}, Rage: {max: SecretCap}},"                             \
    "effects: {OwnQuest: {duration: 1s, replicate: owner, components: {cues: Cue.Hit}},"           \
    "SecretMark: {duration: 100ms, period: 30ms, replicate: none, components: {cues: Cue.Hit},"    \
    "modifiers: [{attribute: SecretKarma, magnitude: 'random()'}]},"                               \
    "SecretCurse: {duration: infinite, replicate: none, components: {target_tags: Status.Slow, "   \
    "cues: Cue.Hit, grant_abilities: Howl}, modifiers: [{attribute: Speed, magnitude: -100}]},"    \
    "SecretHex: {duration: infinite, replicate: none, components: {target_tags: Status.Slow, "     \
    "grant_abilities: Howl}, modifiers: [{attribute: Speed, op: multiply, magnitude: 0.8}]},"      \
    "SecretTraitor: {duration: 70ms, components: {target_tags: [Status.Wet, B], cues: Cue.Hit}},"  \
    "Traitor: {duration: 70ms, components: {target_tags: B, cues: Cue.Hit}},"                      \
    "Dot: {duration: 200ms, period: 50ms, components: {cues: Cue.Hit}, modifiers: [{attribute: "   \
    "Health, magnitude: '-1 - 0 * source.SecretKarma - 0 * source.OwnGold'}]},"                    \
    "Buff: {duration: 90ms, modifiers: [{attribute: Power, magnitude: 1}, {attribute: "            \
    "SecretKarma, magnitude: source.SecretKarma}]}},"                                              \
    "abilities: {Howl: {cooldown: 50ms, steps: [{wait: 20ms}, {apply: Buff, to: source}, "         \
    "{cue: Cue.Hit, to: source}]}}}"

static void each_client_sees_what_the_data_allows(void **state) {
    match *m = *state;
    fight *f = m->f;
    assert_ok(try_define(f, RULES));
    set_base(f, HERO, "OwnGold", 1234);
    set_base(f, HERO, "SecretKarma", 99);
    player *owner = join(m, 0, NULL);
    player *other = join(m, 0, NULL);
    own(owner, HERO, true);
    log_player(owner, LOG_CUES);
    log_player(other, LOG_CUES);
    play_frame(m);
    apply(f, "OwnQuest");
    apply(f, "SecretCurse");
    apply(f, "SecretMark");
    play_ms(m, 200);
    assert_heard(owner, "begins");
    assert_heard(other, "");
    assert_true(shown(owner, "OwnGold") == 1234 && shown(other, "OwnGold") == 3);
    for (player *p = owner; p <= other; p++) {
        assert_true(shown(p, "SecretKarma") == 4 && shown(p, "Speed") == 400);
        assert_true(gt_world_has(p->world, HERO, tag(&f->s, "Status.Slow")));
        assert_int_equal(gt_world_effects(p->world, HERO, NULL, 0), p == owner);
        assert_int_equal(gt_world_abilities(p->world, HERO, NULL, 0), p == owner);
    }
    own(owner, HERO, false);
    own(other, HERO, true);
    play_ms(m, 100);
    assert_true(shown(owner, "OwnGold") == 3 && shown(other, "OwnGold") == 1234);
    assert_heard(owner, "stops");
    assert_heard(other, "playing");
}

static void an_effect_that_grants_a_hidden_tag_is_not_sent(void **state) {
    match *m = *state;
    fight *f = m->f;
    assert_ok(try_define(f, RULES));
    player *p = join(m, 0, &GT_DESC(gt_net_sender_desc, .tags = set(&f->s, "Status")));
    log_player(p, LOG_CUES | LOG_EFFECTS);
    apply(f, "SecretTraitor");
    assert_ok(
        try_apply(f, "Buff", HERO, HERO, &GT_DESC(gt_apply_desc, .target_tags = set(&f->s, "C"))));
    own(p, HERO, true);
    play_ms(m, 32);
    assert_heard(p, "");
    assert_true(gt_world_has(p->world, HERO, tag(&f->s, "Status.Wet")) && shown(p, "Power") == 11);
    assert_false(gt_world_has(p->world, HERO, tag(&f->s, "B")));
}

static void a_hidden_limit_does_not_cut_a_value(void **state) {
    match *m = *state;
    fight *f = m->f;
    assert_ok(try_define(f, RULES));
    assert_ok(try_define(f, "{abilities: {Vent: {cost: {Rage: 5}}}}"));
    assert_ok(gt_world_give_ability(f->world, HERO, ability(f, "Vent"), 1));
    set_base(f, HERO, "SecretCap", 100);
    set_base(f, HERO, "Rage", 60);
    player *p = join_as_hero(m, 100);
    log_player(p, LOG_VALUES);
    press(p, "Vent", GT_ENTITY_NONE);
    play_ms(m, 500);
    assert_heard(p, "Rage:55");
}

static bool is_in_sight(gt_entity entity, void *user) {
    return entity < 3 || (entity == 3 && ((fight *)user)->count > 0);
}

static void do_in_secret(fight *f, test_random *random) {
    gt_entity entity = test_random_below(random, 3);
    gt_entity unseen = f->count > 0 ? 4 + test_random_below(random, 70) : 3;
    switch (test_random_below(random, 7)) {
    case 0:
        apply_from(f, "SecretMark", entity, entity);
        break;
    case 1:
        apply_from(f, "Traitor", entity, entity);
        break;
    case 2:
        set_base(f, 1 + entity % 2, "OwnGold", gt_world_random(f->world));
        apply_from(f, "OwnQuest", 1 + entity % 2, HERO);
        break;
    case 3:
        assert_ok(gt_world_grant(f->world, entity, tag(&f->s, "C"), 1));
        break;
    case 4:
        assert_ok(gt_world_despawn(f->world, 4 + test_random_below(random, 70)));
        break;
    default:
        apply_from(f, "Buff", unseen, unseen);
    }
}

static void do_in_the_open(player *p, int frame) {
    fight *f = p->match->f;
    gt_entity entity = (gt_entity)frame % 3;
    if (frame == 150) {
        f->count = 1;
        gt_net_sender_refresh(p->sender, 3);
    }
    if (frame % 7 == 0) {
        apply_from(f, frame % 2 ? "Dot" : "Buff", frame > 150 && frame % 4 == 0 ? 3 : entity,
                   (entity + 1) % 3);
    }
    if (frame % 5 == 0 && frame > 20) {
        press(p, "Howl", ORC);
    }
}

/* The second has more going on, a later clock, and other hidden modifiers that come to the same. */
static void two_servers_that_look_the_same_send_the_same_bytes(void **state) {
    match *twins[2] = {*state, NULL};
    void *second = NULL;
    match_set_up(&second);
    twins[1] = second;
    test_random secrets = test_random_seeded(3);
    for (size_t i = 0; i < 2; i++) {
        fight *f = twins[i]->f;
        assert_ok(try_define(f, RULES));
        wait_ms(f, i == 0 ? 0 : 123456);
        for (gt_entity entity = 0; entity < 4; entity++) {
            assert_ok(gt_world_spawn_at(f->world, entity));
            apply_from(f, i == 0 ? "SecretCurse" : "SecretHex", entity, entity);
        }
        player *p = join(twins[i], 60,
                         &GT_DESC(gt_net_sender_desc, .tags = set(&f->s, "Status"),
                                  .is_relevant = is_in_sight, .user = f));
        p->loss = 20;
        own(p, HERO, true);
        /* Another client, for whom all is kept that the first does not see. */
        join(twins[i], 0, &GT_DESC(gt_net_sender_desc, .tags = set(&f->s, "Status")));
    }
    for (int frame = 0; frame < 400; frame++) {
        for (int i = 0; i < 3 && (frame < 130 || frame > 150); i++) {
            do_in_secret(twins[1]->f, &secrets);
        }
        for (size_t i = 0; i < 2; i++) {
            do_in_the_open(twins[i]->players, frame);
            play_frame(twins[i]);
        }
        const packet *sent[2] = {&twins[0]->players->last_delta, &twins[1]->players->last_delta};
        assert_that(sent[0]->bits == sent[1]->bits &&
                        memcmp(sent[0]->bytes, sent[1]->bytes, (sent[0]->bits + 7) / 8) == 0,
                    "they differ in frame %d", frame);
    }
    assert_true(shown(twins[0]->players, "Health") < 100);
    assert_int_equal(match_tear_down(&second), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MATCH_TEST(each_client_sees_what_the_data_allows),
        MATCH_TEST(an_effect_that_grants_a_hidden_tag_is_not_sent),
        MATCH_TEST(a_hidden_limit_does_not_cut_a_value),
        MATCH_TEST(two_servers_that_look_the_same_send_the_same_bytes),
    };
    return TEST_RUN(tests, NULL, NULL);
}
