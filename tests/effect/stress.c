/* Hooks and listeners that apply, remove and despawn anything, at random. */
#include "fight.h"

#include "support/random.h"

enum {
    ENTITIES = 4,
    MOST_EFFECTS = 512
};

/* Each stack of a lasting effect adds 1 to Speed. Bond adds its source's Power to Score. */
#define LASTING(name, fields, components)                                                          \
    name ": {" fields                                                                              \
         ", modifiers: [{attribute: Speed, magnitude: 1}], components: {a: {}, " components        \
         ", b: {}}},"

static const char *const definitions[] = {
    LASTING("Plain", "duration: 5ms", "target_tags: [A, Status.Slow], asset_tags: Debuff") LASTING(
        "Stack",
        "duration: 3ms, stacking: {by: source, limit: 2, expiry: one, overflow: {apply: Hit, deny: "
        "true, clear: true}}",
        "target_tags: B, cues: Cue") LASTING("Shy", "duration: 9ms",
                                             "target_tags: C, target_tag_requirements: {ongoing: "
                                             "!A, removal: Status.Wet}")
        LASTING(
            "Ward", "duration: 2ms",
            "immunity: {asset_tags: Debuff}, remove_other: {target_tags: A}, additional_effects: "
            "{on_end: [Hit, Tick]}") "Tick: {duration: 6ms, period: 1ms, on_uninhibit: execute, "
                                     "modifiers: [{attribute: Power, magnitude: 1}], components: "
                                     "{a: {}, target_tags: Status.Slow, target_tag_requirements: "
                                     "{ongoing: !B}}},"
                                     "Bond: {duration: 7ms, modifiers: [{attribute: Score, "
                                     "magnitude: {attribute: Power, snapshot: false}}], "
                                     "components: {a: {}}},"
                                     "Hit: {modifiers: [{attribute: Power, magnitude: 2}], "
                                     "components: {a: {}, additional_effects: {on_apply: Shy}, b: "
                                     "{}}}",
    LASTING("Plain", "duration: 4ms, stacking: {}", "target_tags: [A, B]") LASTING(
        "Shy", "duration: infinite", "target_tags: C, target_tag_requirements: {ongoing: !A}")};

static const char *const names[] = {"Plain", "Stack", "Shy", "Ward", "Tick", "Bond", "Hit"};

typedef struct chaos {
    test_random random;
    int budget; /* of actions from callbacks, so that none runs away */
    int open;   /* calls of a.added, less those of a.removed */
} chaos;

static void act(fight *f, const gt_hook *hook) {
    test_random *r = &((chaos *)f->user)->random;
    gt_entity entity =
        hook && test_random_one_in(r, 2) ? hook->target : test_random_below(r, ENTITIES);
    gt_entity other = test_random_below(r, ENTITIES);
    gt_effect some = effect(f, names[test_random_below(r, TEST_COUNT(names))]);
    uint32_t action = test_random_below(r, 14);
    gt_status status = GT_OK;
    if (action == 0) {
        status = gt_world_despawn(f->world, entity);
    } else if (action == 1) {
        status = gt_world_dispel(f->world, entity, some);
    } else if (action < 4) {
        status = (other == 0 ? gt_world_add : gt_world_remove)(f->world, entity,
                                                               tag(&f->s, "Status.Wet"));
    } else if (action == 4) {
        status = gt_world_set_attribute_base(f->world, entity, attribute(f, "Power"), (float)other);
    } else if (action == 5 && hook) {
        gt_hook_remove(hook);
    } else if (action < 9 && hook) {
        gt_hook_set_on(hook, other != 0);
    } else {
        status = gt_world_apply_effect(f->world, entity, some, other, NULL, NULL);
    }
    if (status == GT_ERROR_ARGUMENT && some.id == effect(f, "Bond").id) {
        assert_error(gt_world_error(f->world), status, "its source, which was despawned");
        return;
    }
    assert_that(status == GT_OK, "%s", gt_world_error(f->world)->message);
}

static void maybe_act(fight *f, const gt_hook *hook) {
    chaos *c = f->user;
    while (c->budget > 0 && test_random_one_in(&c->random, 4)) {
        c->budget--;
        act(f, hook);
    }
}

static bool on_hook(fight *f, const char *name, const gt_hook *hook) {
    ((chaos *)f->user)->open += (strcmp(name, "a.added") == 0) - (strcmp(name, "a.removed") == 0);
    maybe_act(f, hook);
    return true;
}

static void on_effect(const gt_effect_event *event, void *user) {
    (void)event;
    maybe_act(user, NULL);
}

static void on_tag(const gt_tag_event *event, void *user) {
    (void)event;
    maybe_act(user, NULL);
}

static bool on_cue(const gt_message *message, void *user) {
    (void)message;
    maybe_act(user, NULL);
    return true;
}

static void check_grants(fight *f, gt_entity entity, const gt_effect_info *all, size_t total) {
    static const char *const granted[] = {"A", "B", "C", "Status.Slow"};
    for (size_t t = 0; t < TEST_COUNT(granted); t++) {
        gt_tag which = tag(&f->s, granted[t]);
        uint32_t grants = 0;
        for (size_t i = 0; i < total; i++) {
            grants += all[i].is_on && gt_container_has_exact(
                                          gt_effect_target_tags(f->library, all[i].effect), which);
        }
        assert_int_equal(gt_world_count(f->world, entity, which), grants);
    }
}

/* Returns how many effects it has. */
static int check_entity(fight *f, gt_entity entity) {
    gt_effect_info all[MOST_EFFECTS];
    size_t total = gt_world_effects(f->world, entity, all, MOST_EFFECTS);
    assert_that(total <= MOST_EFFECTS, "too many effects");
    check_grants(f, entity, all, total);
    float speed = 500;
    float score = 0;
    bool is_frozen = false;
    for (const gt_effect_info *e = all; e < all + total; e++) {
        assert_true(gt_world_is_alive(f->world, entity));
        assert_true(e->source == GT_ENTITY_NONE || gt_world_is_alive(f->world, e->source));
        if (e->is_on && e->effect.id == effect(f, "Bond").id) {
            is_frozen = is_frozen || e->source == GT_ENTITY_NONE;
            score += gt_world_attribute(f->world, e->source, attribute(f, "Power"));
        } else if (e->is_on && e->effect.id != effect(f, "Tick").id) {
            speed += (float)e->stacks;
        }
        assert_false(e->is_on && e->effect.id == effect(f, "Shy").id &&
                     gt_world_has(f->world, entity, tag(&f->s, "A")));
    }
    assert_value(gt_world_attribute(f->world, entity, attribute(f, "Speed")), speed);
    assert_true(is_frozen || gt_world_attribute(f->world, entity, attribute(f, "Score")) == score);
    return (int)total;
}

static void run_chaos(fight *f, chaos *c) {
    f->user = c;
    f->probe = on_hook;
    define(f, definitions[0]);
    gt_world_listen_effects(f->world, GT_ENTITY_ANY, NULL, on_effect, f, NULL);
    gt_world_listen(f->world, GT_ENTITY_ANY, GT_TAG_NONE, &GT_DESC(gt_listen_desc, .any_tag = true),
                    on_tag, f, NULL);
    gt_world_subscribe(f->world, tag(&f->s, "Cue"), NULL, on_cue, f, NULL);
    for (int turn = 0; turn < 500; turn++) {
        uint32_t choice = test_random_below(&c->random, 40);
        c->budget = 12;
        if (choice < 2) {
            define(f, definitions[choice]);
        } else if (choice < 16) {
            wait_ms(f, 1);
        } else if (choice < 20) {
            gt_world_begin_batch(f->world);
            act(f, NULL);
            act(f, NULL);
            assert_ok(gt_world_end_batch(f->world));
        } else {
            act(f, NULL);
        }
        int total = 0;
        for (gt_entity entity = 0; entity < ENTITIES; entity++) {
            total += check_entity(f, entity);
        }
        assert_int_equal(total, c->open);
        test_text_free(&f->log);
    }
}

static void counts_and_values_stay_right_whatever_callbacks_do(void **state) {
    fight *f = *state;
    for (uint64_t seed = 0; seed < 30; seed++) {
        run_chaos(f, &(chaos){.random = test_random_seeded(seed)});
        fight_close(f);
        fight_open(f, test_heap_allocator(&f->s.heap));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIGHT_TEST(counts_and_values_stay_right_whatever_callbacks_do),
    };
    return TEST_RUN(tests, NULL, NULL);
}
