/* A fight that uses every kind of state that an effect can have. */
#ifndef TEST_RUNTIME_ROLLBACK_FIGHT_H
#define TEST_RUNTIME_ROLLBACK_FIGHT_H

#include "short_values.h"
#include "support/random.h"
#include "support/test.h"
#include "support/text.h"

#define MS(count) ((gt_time)(count)*1000)

enum {
    FIGHTERS = 5
};

typedef struct fight {
    gt_registry *registry;
    gt_effect_library *library;
    gt_world *world;
    unsigned hooks; /* calls of the custom component's hooks, but for `watched` */
} fight;

typedef struct fight_save {
    void *bytes; /* the caller frees it */
    size_t size;
} fight_save;

/* Reversed, it has the same tags, attributes, effects and components, and more tags, all under
 * other ids. The golden save depends on these definitions. `allocator` may be NULL. */
void fight_open(fight *f, bool is_reversed, const gt_allocator *allocator);
void fight_close(fight *f);

/* Defines one effect or attribute, or defines it again. */
void fight_define(fight *f, const char *section, gt_value definition);

gt_tag fight_tag(const fight *f, const char *name);
float fight_value(const fight *f, gt_entity entity, const char *attribute);
uint32_t fight_stacks(const fight *f, gt_entity entity, const char *effect);
void fight_set(fight *f, gt_entity entity, const char *attribute, float value);
gt_active_effect fight_apply(fight *f, gt_entity target, const char *effect, gt_entity source);

/* Plays random moves, with waits between them in steps of `step`, or whole for 0. */
void fight_play(fight *f, test_random *random, unsigned moves, gt_time step);

/* The fight of the golden save. It ends with three stacks of Poison on 0, 20 ms before a tick. */
void fight_stage(fight *f);

/* All that the public calls show, in an order that does not depend on ids. */
void fight_describe(const fight *f, test_text *out);
void fight_assert_same(const fight *a, const fight *b);

fight_save fight_save_of(const fight *f);

#endif
