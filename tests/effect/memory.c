/* Running out of memory, and needing none in a steady frame. */
#include "fight.h"

#include "support/sweep.h"

#define EFFECTS                                                                                    \
    "Hit: {modifiers: [{attribute: Health, magnitude: -1}], components: {cues: Cue.Hit}},"         \
    "Burn: {duration: 50ms, period: 10ms, stacking: {limit: 2}, modifiers: [{attribute: Score, "   \
    "magnitude: 1}], components: {target_tags: [A, Status.Slow], asset_tags: Debuff.Burn, "        \
    "additional_effects: {on_end: Hit}}},"                                                         \
    "Bond: {duration: 30ms, modifiers: [{attribute: Speed, magnitude: {attribute: Power, "         \
    "snapshot: false}}], components: {target_tags: [B, Status.Wet], immunity: {asset_tags: "       \
    "Debuff.Poison}, target_tag_requirements: {ongoing: !A, removal: C}}}"

typedef struct trial {
    fight f;
    const char *name; /* of the effect to apply */
    gt_effect_library *library;
    gt_world *world;
    gt_snapshot *snapshot;
    gt_listener listener;
} trial;

static void ignore(const gt_effect_event *event, void *user) {
    (void)event;
    (void)user;
}

static void set_up(void *state, gt_allocator allocator) {
    trial *t = state;
    fight_open(&t->f, allocator);
    define(&t->f, EFFECTS);
    t->library = NULL;
    t->snapshot = NULL;
    t->listener = (gt_listener){0};
    t->world = gt_world_create(t->f.s.registry, NULL, NULL);
    if (t->f.count > 0) {
        log_events(&t->f);
    }
}

static void tear_down(void *state) {
    trial *t = state;
    gt_snapshot_destroy(t->snapshot);
    gt_world_destroy(t->world);
    gt_effect_library_destroy(t->library);
    fight_close(&t->f);
}

static void describe(void *state, test_text *out) {
    trial *t = state;
    fight *f = &t->f;
    size_t attributes = gt_effect_library_attribute_count(f->library);
    test_text_add(out, "%d %d %zu %zu %zu %s", t->library != NULL,
                  gt_world_effect_library(t->world) != NULL,
                  gt_effect_library_effect_count(f->library), gt_world_entities(f->world, NULL, 0),
                  gt_world_effects(f->world, HERO, NULL, 0), test_text_get(&f->log));
    test_text_add(out, "%d %d ", t->snapshot != NULL, gt_world_is_listening(t->world, t->listener));
    describe_container(&f->s, gt_world_tags(f->world, HERO), out);
    for (uint32_t id = 1; id <= attributes; id++) {
        test_text_add(out, " %g", (double)gt_world_attribute(f->world, HERO, (gt_attribute){id}));
    }
}

static gt_status reported(const gt_world *world, gt_status status, gt_error *error) {
    *error = *gt_world_error(world);
    return status;
}

static gt_status create_library(void *state, gt_error *error) {
    trial *t = state;
    t->library = gt_effect_library_create(t->f.s.registry, error);
    return t->library ? GT_OK : error->status;
}

static gt_status create_snapshot(void *state, gt_error *error) {
    trial *t = state;
    t->snapshot = gt_snapshot_create(t->f.s.registry, error);
    return t->snapshot ? GT_OK : error->status;
}

static gt_status start_listening(void *state, gt_error *error) {
    trial *t = state;
    t->listener = gt_world_listen_effects(t->world, HERO, NULL, ignore, NULL, error);
    return t->listener.id != 0 ? GT_OK : error->status;
}

static bool agree(const gt_hook *hook) {
    return hook != NULL;
}

static float level_of(const gt_hook *hook) {
    return hook->level;
}

/* A name can be added only once, so the sweep's second try shows that a failure left none. */
static gt_status add_predicate(void *state, gt_error *error) {
    return gt_effect_library_add_predicate(((fight *)state)->library, "agree", agree, NULL, NULL,
                                           error);
}

static gt_status add_magnitude(void *state, gt_error *error) {
    return gt_effect_library_add_magnitude(((fight *)state)->library, "level", level_of, NULL, NULL,
                                           error);
}

static gt_status define_more(void *state, gt_error *error) {
    fight *f = state;
    gt_status status = try_define(
        f,
        "{attributes: {Mana: {base: 3}}, curves: {Row: [[1, 2]]}, effects: {New: {}," EFFECTS "}}");
    *error = f->s.error;
    return status;
}

static gt_status enable(void *state, gt_error *error) {
    trial *t = state;
    return reported(t->world, gt_world_enable_effects(t->world, t->f.library, NULL), error);
}

static gt_status set_speed(void *state, gt_error *error) {
    fight *f = state;
    return reported(f->world, gt_world_set_attribute_base(f->world, HERO, attribute(f, "Speed"), 7),
                    error);
}

static gt_status apply_one(void *state, gt_error *error) {
    trial *t = state;
    return reported(t->f.world, try_apply(&t->f, t->name, HERO, 1 << 20, NULL), error);
}

/* Once with nobody listening, and once with a listener. */
static void sweep(gt_status (*act)(void *state, gt_error *error), const char *name) {
    trial *t = test_zeroed(1, sizeof *t);
    t->name = name;
    for (; t->f.count < 2; t->f.count++) {
        /* The schedule has a slower way for an effect that it cannot make room for. */
        test_sweep_run(&(test_sweep){t, set_up, act, describe, tear_down, name != NULL});
    }
    free(t);
}

static void making_a_library_fails_cleanly(void **state) {
    (void)state;
    sweep(create_library, NULL);
}

static void making_a_snapshot_or_a_listener_fails_cleanly(void **state) {
    (void)state;
    sweep(create_snapshot, NULL);
    sweep(start_listening, NULL);
}

static void adding_a_function_fails_cleanly(void **state) {
    (void)state;
    sweep(add_predicate, NULL);
    sweep(add_magnitude, NULL);
}

static void defining_fails_cleanly(void **state) {
    (void)state;
    sweep(define_more, NULL);
}

static void enabling_fails_cleanly(void **state) {
    (void)state;
    sweep(enable, NULL);
}

static void setting_a_base_fails_cleanly(void **state) {
    (void)state;
    sweep(set_speed, NULL);
}

static void applying_fails_cleanly(void **state) {
    (void)state;
    sweep(apply_one, "Hit");
    sweep(apply_one, "Burn");
    sweep(apply_one, "Bond");
}

static void a_restored_effect_gives_up_its_tags_with_no_memory_at_all(void **state) {
    fight *f = define(*state, EFFECTS);
    gt_active_effect bond = apply(f, "Bond");
    gt_snapshot *snapshot = gt_snapshot_create(f->s.registry, NULL);
    assert_ok(gt_world_snapshot(f->world, snapshot, NULL));
    gt_world *fresh = gt_world_create(f->s.registry, NULL, NULL);
    assert_ok(gt_world_enable_effects(fresh, f->library, NULL));
    assert_ok(gt_world_restore(fresh, snapshot));
    assert_holds(&f->s, gt_world_tags(fresh, HERO), "B, Status.Wet");

    test_heap_fail_from(&f->s.heap, 1);
    gt_world_remove_effect(fresh, bond); /* its watchers' events may find no room */
    assert_int_equal(gt_world_effects(fresh, HERO, NULL, 0), 0);
    assert_holds(&f->s, gt_world_tags(fresh, HERO), "");
    gt_world_destroy(fresh);
    gt_snapshot_destroy(snapshot);
}

static void a_steady_frame_does_not_allocate(void **state) {
    fight *f = define(*state, EFFECTS);
    gt_world_listen_effects(f->world, GT_ENTITY_ANY, NULL, ignore, NULL, NULL);
    size_t calls = 0;
    for (uint32_t frame = 0; frame < 1200; frame++) {
        calls = frame == 200 ? f->s.heap.calls : calls;
        for (gt_entity entity = 0; entity < 20; entity++) {
            apply_from(f, (frame + entity) % 10 < 2 ? "Burn" : "Bond", entity, (entity + 1) % 20);
        }
        assert_ok(gt_world_despawn(f->world, frame % 20));
        assert_ok(gt_world_spawn_at(f->world, frame % 20));
        wait_ms(f, 16);
    }
    assert_int_equal(f->s.heap.calls, calls);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIGHT_TEST(making_a_library_fails_cleanly),
        FIGHT_TEST(defining_fails_cleanly),
        FIGHT_TEST(enabling_fails_cleanly),
        FIGHT_TEST(setting_a_base_fails_cleanly),
        FIGHT_TEST(applying_fails_cleanly),
        FIGHT_TEST(making_a_snapshot_or_a_listener_fails_cleanly),
        FIGHT_TEST(adding_a_function_fails_cleanly),
        FIGHT_TEST(a_restored_effect_gives_up_its_tags_with_no_memory_at_all),
        FIGHT_TEST(a_steady_frame_does_not_allocate),
    };
    return TEST_RUN(tests, NULL, NULL);
}
