/* A scene with effects, and short ways to define, apply and observe them.
 *
 * It has the attributes Health (100, from 0 to MaxHealth), MaxHealth (100), Speed (500), Power (10)
 * and Score (0), the tags listed in fight.c, and the probe components `a` and `b`. */
#ifndef TEST_EFFECT_FIGHT_H
#define TEST_EFFECT_FIGHT_H

#include "runtime/scene.h"

enum {
    HERO,
    ORC,
    ELF
};

typedef struct fight fight;

/* Called from each hook of a probe, with a name such as "a.added". It gives the hook's answer. */
typedef bool probe_fn(fight *f, const char *name, const gt_hook *hook);

struct fight {
    scene s;
    gt_effect_library *library;
    gt_world *world;
    test_text log; /* of probes and listeners, each entry followed by a space */
    probe_fn *probe;
    void *user;
    gt_application last; /* of the latest try_apply() */
    int count;           /* for a test's own use */
};

/* A test whose state is a fresh fight. It fails if anything leaks. */
#define FIGHT_TEST(test) cmocka_unit_test_setup_teardown(test, fight_set_up, fight_tear_down)

int fight_set_up(void **state);
int fight_tear_down(void **state);

void fight_open(fight *f, gt_allocator allocator);
void fight_close(fight *f);

/* Defines a whole document in the form of notation.h. Any error goes to `f->s.error`. */
gt_status try_define(fight *f, const char *text);

/* Defines what would be inside `effects`, and returns the fight. */
fight *define(fight *f, const char *effects);

/* The text must be refused, with this in the message, and define nothing. */
void assert_not_defined(fight *f, const char *text, const char *message);

/* The call must have failed in this way. */
#define assert_failed(f, call, status, message)                                                    \
    (assert_int_equal(call, status), assert_error(gt_world_error((f)->world), status, message))

/* Saves the world and loads it again, which must change nothing. */
void save_and_load(fight *f);

gt_effect effect(fight *f, const char *name);
gt_attribute attribute(fight *f, const char *name);

gt_status try_apply(fight *f, const char *name, gt_entity target, gt_entity source,
                    const gt_apply_desc *desc);

/* These must be applied. The first is to the hero, with no source. */
gt_active_effect apply(fight *f, const char *name);
gt_active_effect apply_from(fight *f, const char *name, gt_entity target, gt_entity source);

/* Applies to the hero, which must be refused in this way. */
void assert_refused(fight *f, const char *name, gt_outcome outcome, const char *reason);

void wait_ms(fight *f, int milliseconds);
void set_base(fight *f, gt_entity entity, const char *name, float value);

float value_of(fight *f, gt_entity entity, const char *name);

/* These are about the hero. */
void add_tag(fight *f, const char *name);
void remove_tag(fight *f, const char *name);
float current(fight *f, const char *name);
float base(fight *f, const char *name);
uint32_t count(fight *f, const char *name);
uint32_t stacks(fight *f, const char *name);

gt_effect_info info(fight *f, gt_active_effect active);

/* Logs every event about effects, as `added:Burn`, `refused:Burn(why)` or `Health:100>95`. */
void log_events(fight *f);

/* The log is this, without its last space. It is then emptied. */
#define assert_log(f, expected)                                                                    \
    (assert_string_equal(fight_log(f), expected), test_text_free(&(f)->log))
const char *fight_log(fight *f);

/* Exactly, since every platform must agree. */
#define assert_value(actual, expected) fight_check_value(actual, expected, __FILE__, __LINE__)
void fight_check_value(double actual, double expected, const char *file, int line);

#endif
