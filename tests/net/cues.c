/* Cues and replicas on a client. */
#include "match.h"

#define EFFECTS                                                                                    \
    "Glow: {duration: 'level', components: {cues: Cue.Hit}},"                                      \
    "Bang: {components: {additional_effects: {on_apply: {cue: Cue.Hit, amount: 'caller(A, 5)'}}}}"

static void a_cue_arrives_once_whatever_is_lost_or_repeated(void **state) {
    match *m = *state;
    fight *f = learn(define(m->f, EFFECTS), "");
    player *p = join(m, 100, NULL);
    play_ms(m, 300);
    log_player(p, LOG_CUES);
    p->loss = p->repeats = 30;
    p->jitter_ms = 80;
    test_text expected = {0};
    for (int i = 0; i < 200; i++) {
        gt_caller_value amount = {tag(&f->s, "A"), (float)i};
        assert_ok(try_apply(f, "Bang", ORC, HERO,
                            &GT_DESC(gt_apply_desc, .values = &amount, .value_count = 1)));
        test_text_add(&expected, i > 0 ? " cue=%d" : "cue=%d", i);
        play_frame(m);
    }
    play_ms(m, 1000);
    assert_heard(p, test_text_get(&expected));
    test_text_free(&expected);
}

static void a_cue_that_is_500_ms_old_is_not_played(void **state) {
    match *m = *state;
    fight *f = learn(define(m->f, EFFECTS), "");
    player *p = join(m, 0, NULL);
    log_player(p, LOG_CUES);
    for (int outage = 400; outage <= 500; outage += 100) {
        play_ms(m, 100);
        p->loss = 100;
        apply(f, "Bang");
        gt_active_effect glow = apply(f, "Glow");
        play_ms(m, outage + 16);
        p->loss = 0;
        play_ms(m, 100);
        assert_ok(gt_world_remove_effect(f->world, glow));
        play_ms(m, 100);
        assert_heard(p, outage == 400 ? "begins cue=5 stops" : "playing stops");
    }
}

static void it_tells_a_start_from_what_was_running_and_an_expiry_from_a_removal(void **state) {
    match *m = *state;
    fight *f = learn(define(m->f, EFFECTS), "");
    apply(f, "Glow");
    apply(f, "Bang");
    player *p = join(m, 100, NULL);
    log_player(p, LOG_CUES | LOG_EFFECTS);
    play_ms(m, 1200);
    assert_heard(p, "added:Glow playing expired:Glow fades");
    gt_active_effect glow = apply_from(f, "Glow", 9, HERO);
    play_ms(m, 992);
    assert_ok(gt_world_remove_effect(f->world, glow));
    play_ms(m, 200);
    assert_heard(p, "added:Glow begins removed:Glow stops");
}

static bool check_cue(const gt_message *message, void *user) {
    fight *f = user;
    const gt_cue *cue = GT_MESSAGE_AS(gt_cue, message);
    assert_true(cue->target == ORC && cue->source == HERO && cue->level == 3 && cue->amount == 5);
    assert_true(cue->effect.id == effect(f, "Bang").id &&
                cue->context.type.size == sizeof(uint32_t));
    assert_int_equal(*(const uint32_t *)cue->context.data, 77);
    f->count++;
    return false;
}

static void the_last_cue_of_the_despawned_has_its_amount_and_context(void **state) {
    match *m = *state;
    fight *f = learn(define(m->f, EFFECTS), "");
    set_base(f, HERO, "Health", 1);
    player *p = join(m, 100, NULL);
    play_ms(m, 300);
    gt_world_subscribe(p->world, tag(&f->s, "Cue"), NULL, check_cue, f, NULL);
    uint32_t where = 77;
    assert_ok(try_apply(
        f, "Bang", ORC, HERO,
        &GT_DESC(gt_apply_desc, .level = 3, .context = {GT_PAYLOAD_TYPE(uint32_t), &where})));
    assert_ok(gt_world_despawn(f->world, ORC));
    play_ms(m, 300);
    assert_true(f->count == 1 && !gt_world_is_alive(p->world, ORC));
}

static void a_servers_replay_plays_no_cue_again(void **state) {
    match *m = *state;
    fight *f = learn(define(m->f, EFFECTS), "");
    player *p = join(m, 0, NULL);
    gt_snapshot *before = gt_snapshot_create(f->s.registry, NULL);
    log_player(p, LOG_CUES);
    assert_ok(gt_world_snapshot(f->world, before, NULL));
    apply_from(f, "Bang", ORC, ORC);
    play_ms(m, 32);
    assert_ok(gt_world_restore(f->world, before));
    apply_from(f, "Bang", ORC, ORC);
    play_ms(m, 100);
    assert_heard(p, "cue=5");
    gt_snapshot_destroy(before);
}

static bool read_caller(fight *f, const char *name, const gt_hook *hook) {
    f->count += hook->is_replica && strcmp(name, "a.added") == 0 &&
                gt_hook_caller_value(hook, tag(&f->s, "A"), 0) == 4;
    return true;
}

static void a_replica_knows_its_source_level_duration_and_values(void **state) {
    match *m = *state;
    fight *f =
        learn(define(m->f, "Mark: {duration: 'level * caller(A)', components: {a: {}}}"), "");
    f->probe = read_caller;
    gt_caller_value value = {tag(&f->s, "A"), 4};
    assert_ok(try_apply(f, "Mark", ORC, ELF,
                        &GT_DESC(gt_apply_desc, .level = 2, .values = &value, .value_count = 1)));
    wait_ms(f, 3000);
    player *p = join(m, 0, NULL);
    p->packet_size = 64;
    play_ms(m, 496);
    gt_effect_info mark;
    assert_int_equal(gt_world_effects(p->world, ORC, &mark, 1), 1);
    assert_true(mark.is_replica && mark.source == ELF && mark.level == 2 &&
                mark.duration == 8000000);
    assert_in_range(mark.time_left, 4504000, 4504000 + 4 * FRAME);
    assert_true(gt_world_caller_value(p->world, mark.active, value.tag, 0) == 4 && f->count == 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MATCH_TEST(a_cue_arrives_once_whatever_is_lost_or_repeated),
        MATCH_TEST(a_cue_that_is_500_ms_old_is_not_played),
        MATCH_TEST(it_tells_a_start_from_what_was_running_and_an_expiry_from_a_removal),
        MATCH_TEST(the_last_cue_of_the_despawned_has_its_amount_and_context),
        MATCH_TEST(a_servers_replay_plays_no_cue_again),
        MATCH_TEST(a_replica_knows_its_source_level_duration_and_values),
    };
    return TEST_RUN(tests, NULL, NULL);
}
