#include "fight.h"

#include "notation.h"

static bool probe(const gt_hook *hook, const char *which) {
    fight *f = hook->user;
    char name[32];
    snprintf(name, sizeof name, "%s.%s", (const char *)hook->data, which);
    test_text_add(&f->log, "%s ", name);
    return !f->probe || f->probe(f, name, hook);
}

static const void *probe_setup(gt_setup *setup, const gt_value *settings, void *user) {
    (void)setup;
    (void)user;
    return settings->key[0] == 'a' ? "a" : "b";
}

static bool probe_can_apply(const gt_hook *hook) {
    return probe(hook, "can_apply");
}

static bool probe_added(const gt_hook *hook) {
    return probe(hook, "added");
}

static void probe_applied(const gt_hook *hook) {
    probe(hook, "applied");
}

static void probe_executed(const gt_hook *hook) {
    probe(hook, "executed");
}

static void probe_changed(const gt_hook *hook) {
    probe(hook, "changed");
}

static void probe_removed(const gt_hook *hook) {
    probe(hook, "removed");
}

void fight_open(fight *f, gt_allocator allocator) {
    static const char *const tags[] = {"Status.Slow",
                                       "Status.Wet",
                                       "Status.Stunned",
                                       "Debuff.Burn",
                                       "Debuff.Poison",
                                       "Cue.Hit",
                                       "Data.Damage",
                                       "Spell.Fire",
                                       "A",
                                       "B",
                                       "C"};
    scene_open(&f->s, allocator);
    f->world = f->s.world;
    for (size_t i = 0; i < TEST_COUNT(tags); i++) {
        tag(&f->s, tags[i]);
    }
    f->library = gt_effect_library_create(f->s.registry, &f->s.error);
    assert_that(f->library, "%s", f->s.error.message);
    for (size_t i = 0; i < 2; i++) {
        assert_ok(gt_effect_library_add_component(
            f->library,
            &GT_DESC(gt_component_desc, .name = i == 0 ? "a" : "b", .state_size = sizeof(int),
                     .setup = probe_setup, .can_apply = probe_can_apply, .added = probe_added,
                     .applied = probe_applied, .executed = probe_executed, .changed = probe_changed,
                     .removed = probe_removed, .user = f),
            NULL));
    }
    assert_ok(try_define(f, "{attributes: {Health: {base: 100, min: 0, max: MaxHealth},"
                            "MaxHealth: {base: 100}, Speed: {base: 500}, Power: {base: 10},"
                            "Score: {}}}"));
    assert_ok(gt_world_enable_effects(f->world, f->library, NULL));
}

void fight_close(fight *f) {
    gt_world_destroy(f->world);
    f->s.world = NULL;
    gt_effect_library_destroy(f->library);
    scene_close(&f->s);
    test_text_free(&f->log);
}

int fight_set_up(void **state) {
    fight *f = test_zeroed(1, sizeof *f);
    fight_open(f, test_heap_allocator(&f->s.heap));
    *state = f;
    return 0;
}

int fight_tear_down(void **state) {
    fight *f = *state;
    fight_close(f);
    size_t bytes = f->s.heap.bytes;
    free(f);
    assert_int_equal(bytes, 0);
    return 0;
}

gt_status try_define(fight *f, const char *text) {
    gt_value value = notation_read(text);
    gt_status status = gt_effect_library_define(f->library, &value, NULL, &f->s.error);
    notation_free(&value);
    return status;
}

fight *define(fight *f, const char *effects) {
    test_text text = {0};
    test_text_add(&text, "{effects: {%s}}", effects);
    gt_status status = try_define(f, test_text_get(&text));
    test_text_free(&text);
    assert_that(status == GT_OK, "%s", f->s.error.message);
    return f;
}

void assert_not_defined(fight *f, const char *text, const char *message) {
    size_t effects = gt_effect_library_effect_count(f->library);
    assert_that(try_define(f, text) != GT_OK, "this was defined: %s", text);
    assert_contains(f->s.error.message, message);
    assert_int_equal(gt_effect_library_effect_count(f->library), effects);
}

void save_and_load(fight *f) {
    uint64_t hash = gt_world_hash(f->world);
    size_t size = gt_world_save(f->world, NULL, 0, NULL);
    char *save = test_zeroed(size, 1);
    assert_int_equal(gt_world_save(f->world, save, size, NULL), size);
    assert_that(gt_world_load(f->world, save, size, NULL, &f->s.error) == GT_OK, "%s",
                f->s.error.message);
    free(save);
    assert_int_equal(gt_world_hash(f->world), hash);
}

gt_effect effect(fight *f, const char *name) {
    gt_effect found = gt_effect_require(f->library, name, &f->s.error);
    assert_that(found.id != 0, "%s", f->s.error.message);
    return found;
}

gt_attribute attribute(fight *f, const char *name) {
    gt_attribute found = gt_attribute_require(f->library, name, &f->s.error);
    assert_that(found.id != 0, "%s", f->s.error.message);
    return found;
}

gt_status try_apply(fight *f, const char *name, gt_entity target, gt_entity source,
                    const gt_apply_desc *desc) {
    gt_application result;
    gt_status status =
        gt_world_apply_effect(f->world, target, effect(f, name), source, desc, &result);
    f->last = result;
    return status;
}

gt_active_effect apply_from(fight *f, const char *name, gt_entity target, gt_entity source) {
    assert_that(try_apply(f, name, target, source, NULL) == GT_OK, "%s",
                gt_world_error(f->world)->message);
    assert_that(f->last.outcome == GT_APPLIED, "%s was refused: %s", name, f->last.reason);
    return f->last.active;
}

gt_active_effect apply(fight *f, const char *name) {
    return apply_from(f, name, HERO, GT_ENTITY_NONE);
}

void assert_refused(fight *f, const char *name, gt_outcome outcome, const char *reason) {
    assert_ok(try_apply(f, name, HERO, GT_ENTITY_NONE, NULL));
    assert_int_equal(f->last.outcome, outcome);
    assert_string_equal(f->last.reason, reason);
}

void wait_ms(fight *f, int milliseconds) {
    assert_that(gt_world_advance(f->world, (gt_time)milliseconds * 1000) == GT_OK, "%s",
                gt_world_error(f->world)->message);
}

void set_base(fight *f, gt_entity entity, const char *name, float value) {
    assert_ok(gt_world_set_attribute_base(f->world, entity, attribute(f, name), value));
}

void add_tag(fight *f, const char *name) {
    assert_ok(gt_world_add(f->world, HERO, tag(&f->s, name)));
}

void remove_tag(fight *f, const char *name) {
    assert_ok(gt_world_remove(f->world, HERO, tag(&f->s, name)));
}

float value_of(fight *f, gt_entity entity, const char *name) {
    return gt_world_attribute(f->world, entity, attribute(f, name));
}

float current(fight *f, const char *name) {
    return value_of(f, HERO, name);
}

float base(fight *f, const char *name) {
    return gt_world_attribute_base(f->world, HERO, attribute(f, name));
}

uint32_t count(fight *f, const char *name) {
    return gt_world_count(f->world, HERO, tag(&f->s, name));
}

uint32_t stacks(fight *f, const char *name) {
    return gt_world_stacks(f->world, HERO, effect(f, name));
}

gt_effect_info info(fight *f, gt_active_effect active) {
    gt_effect_info found = {0};
    assert_true(gt_world_effect_info(f->world, active, &found));
    return found;
}

static void log_event(const gt_effect_event *event, void *user) {
    static const char *const kinds[] = {"",       "applied", "added",   "executed", "off",   "on",
                                        "stacks", "expired", "removed", "refused",  "immune"};
    fight *f = user;
    if (event->kind == GT_EFFECT_ATTRIBUTE_CHANGED) {
        test_text_add(&f->log, "%s:%g>%g ", gt_attribute_name(f->library, event->attribute),
                      (double)event->previous_value, (double)event->value);
        return;
    }
    assert_that((size_t)event->kind < TEST_COUNT(kinds), "an event of kind %d", (int)event->kind);
    test_text_add(&f->log, "%s:%s", kinds[event->kind], gt_effect_name(f->library, event->effect));
    if (event->kind == GT_EFFECT_STACKS_CHANGED) {
        test_text_add(&f->log, "=%u", (unsigned)event->stacks);
    }
    test_text_add(&f->log, "%s%s%s ", event->reason[0] ? "(" : "", event->reason,
                  event->reason[0] ? ")" : "");
}

void log_events(fight *f) {
    assert_true(gt_world_listen_effects(f->world, GT_ENTITY_ANY, NULL, log_event, f, NULL).id != 0);
}

const char *fight_log(fight *f) {
    if (f->log.length > 0) {
        f->log.bytes[--f->log.length] = '\0';
    }
    return test_text_get(&f->log);
}

void fight_check_value(double actual, double expected, const char *file, int line) {
    assert_that((float)actual == (float)expected, "%s:%d: the value is %.9g, not %.9g", file, line,
                actual, expected);
}
