/* Random fights against a model that looks at every effect in every millisecond. */
#include "fight.h"

#include "support/random.h"

enum {
    KINDS = 12,
    MOST = 256,
    ENTITIES = 3
};
enum {
    ADD,
    MULTIPLY,
    DIVIDE,
    COMPOUND,
    FINAL,
    OVERRIDE
};

/* Policies are positions in the lists of words in make_kind(). A periodic kind adds to Score, and
 * the others modify Speed. */
typedef struct kind {
    char name[16];
    int duration, period, op, limit, renewal, expiry, resumption;
    bool executes, stacks, keeps_period, needs_calm;
    float magnitude;
} kind;

typedef struct running {
    const kind *is;
    gt_entity target;
    int left, next, stacks;
} running;

typedef struct model {
    kind kinds[KINDS];
    running all[MOST]; /* oldest first; one with no stacks is gone */
    size_t count;
    float score[ENTITIES];
    bool is_stunned[ENTITIES];
} model;

static int pick(test_random *r, int limit) {
    return (int)test_random_below(r, (uint32_t)limit);
}

static void make_kind(fight *f, test_random *r, kind *k, int number) {
    static const char *const ops[] = {"add",       "multiply", "divide", "multiply_compound",
                                      "add_final", "override"};
    static const char *const renewals[] = {"refresh", "keep", "extend"};
    static const char *const expiries[] = {"all", "one", "refresh"};
    static const char *const resumptions[] = {"keep", "restart", "execute"};
    snprintf(k->name, sizeof k->name, "K%d", number);
    k->duration = 1 + pick(r, 90);
    k->period = pick(r, 2) ? 1 + pick(r, 20) : 0;
    k->op = k->period ? ADD : pick(r, 6);
    k->magnitude = 0.75F + 0.25F * (float)pick(r, 5);
    k->limit = 1 + pick(r, 4);
    k->renewal = pick(r, 3);
    k->expiry = pick(r, 3);
    k->resumption = pick(r, 3);
    k->executes = pick(r, 2);
    k->stacks = pick(r, 2);
    k->keeps_period = pick(r, 2);
    k->needs_calm = pick(r, 2);
    test_text text = {0};
    test_text_add(
        &text, "%s: {duration: %dms, modifiers: [{attribute: %s, op: %s, magnitude: %g}],", k->name,
        k->duration, k->period ? "Score" : "Speed", ops[k->op], (double)k->magnitude);
    if (k->period) {
        test_text_add(&text, "period: %dms, execute_on_apply: %s, on_uninhibit: %s,", k->period,
                      k->executes ? "true" : "false", resumptions[k->resumption]);
    }
    if (k->stacks) {
        test_text_add(&text, "stacking: {limit: %d, duration: %s, period: %s, expiry: %s},",
                      k->limit, renewals[k->renewal], k->keeps_period ? "keep" : "restart",
                      expiries[k->expiry]);
    }
    test_text_add(&text, "%s}",
                  k->needs_calm ? "components: {target_tag_requirements: {ongoing: !A}}" : "");
    define(f, test_text_get(&text));
    test_text_free(&text);
}

static bool is_on(const model *m, const running *e) {
    return e->stacks > 0 && !(e->is->needs_calm && m->is_stunned[e->target]);
}

static void execute(model *m, const running *e) {
    m->score[e->target] += is_on(m, e) ? e->is->magnitude * (float)e->stacks : 0;
}

static void model_apply(model *m, const kind *k, gt_entity target) {
    for (running *e = m->all; k->stacks && e < m->all + m->count; e++) {
        if (e->is == k && e->target == target && e->stacks > 0) {
            e->left = k->renewal == 0 ? k->duration : e->left + (k->renewal == 2) * k->duration;
            e->next = k->keeps_period ? e->next : k->period;
            e->stacks += e->stacks < k->limit;
            return;
        }
    }
    m->all[m->count++] = (running){k, target, k->duration, k->period, 1};
    if (k->period && k->executes) {
        execute(m, &m->all[m->count - 1]);
    }
}

static void model_toggle(model *m, gt_entity target) {
    m->is_stunned[target] = !m->is_stunned[target];
    for (running *e = m->all; e < m->all + m->count; e++) {
        if (e->target == target && is_on(m, e) && e->is->needs_calm && e->is->period &&
            e->is->resumption > 0) {
            e->next = e->is->period;
            if (e->is->resumption == 2) {
                execute(m, e);
            }
        }
    }
}

/* Logs who ticks, as log_tick() does. */
static void model_millisecond(model *m, test_text *log, gt_time now) {
    for (running *e = m->all; e < m->all + m->count; e++) {
        if (e->stacks > 0 && e->is->period && --e->next == 0) {
            e->next = e->is->period;
            execute(m, e);
            if (is_on(m, e)) {
                test_text_add(log, "%d@%d ", (int)(e - m->all) + 1, (int)now);
            }
        }
        if (e->stacks > 0 && --e->left == 0) {
            e->left = e->is->duration;
            e->stacks = !e->is->stacks || e->is->expiry == 0 ? 0 : e->stacks - (e->is->expiry == 1);
        }
    }
}

static float model_speed(const model *m, gt_entity target) {
    float parts[] = {0, 1, 1, 1, 0};
    for (const running *e = m->all; e < m->all + m->count; e++) {
        float one = e->is->magnitude;
        float product = 1;
        if (e->target != target || !is_on(m, e) || e->is->period) {
            continue;
        }
        if (e->is->op == OVERRIDE) {
            return one;
        }
        for (int i = 0; i < e->stacks; i++) {
            product *= one;
        }
        if (e->is->op == COMPOUND) {
            parts[COMPOUND] *= product;
        } else {
            parts[e->is->op] +=
                (e->is->op == ADD || e->is->op == FINAL ? one : one - 1) * (float)e->stacks;
        }
    }
    return (500 + parts[ADD]) * parts[MULTIPLY] / (parts[DIVIDE] == 0 ? 1 : parts[DIVIDE]) *
               parts[COMPOUND] +
           parts[FINAL];
}

static void compare(fight *f, const model *m) {
    for (gt_entity e = 0; e < ENTITIES; e++) {
        assert_value(gt_world_attribute(f->world, e, attribute(f, "Score")), m->score[e]);
        assert_value(gt_world_attribute(f->world, e, attribute(f, "Speed")), model_speed(m, e));
    }
    for (size_t i = 0; i < m->count; i++) {
        gt_effect_info found = {0};
        gt_world_effect_info(f->world, (gt_active_effect){i + 1}, &found);
        assert_int_equal(found.stacks, m->all[i].stacks);
        assert_int_equal(found.is_on, is_on(m, &m->all[i]));
        assert_int_equal(found.time_left, found.stacks > 0 ? m->all[i].left * 1000 : 0);
    }
}

static void log_tick(const gt_effect_event *event, void *user) {
    test_text_add(&((fight *)user)->log, "%d@%d ", (int)event->active.id,
                  (int)gt_world_time(event->world));
}

static void pass_time(fight *f, model *m, test_random *r) {
    test_text expected = {0};
    gt_time end = gt_world_time(f->world);
    for (int left = pick(r, 40); left > 0; left--) {
        model_millisecond(m, &expected, end += 1000);
    }
    test_text_free(&f->log);
    for (gt_time step = 1 + pick(r, 1 << (8 + pick(r, 9))), left = 0;
         (left = end - gt_world_time(f->world)) > 0;) {
        assert_ok(gt_world_advance(f->world, step < left ? step : left));
    }
    assert_string_equal(test_text_get(&f->log), test_text_get(&expected));
    test_text_free(&expected);
}

static void run_fight(fight *f, test_random *r) {
    model m = {0};
    for (int i = 0; i < KINDS; i++) {
        make_kind(f, r, &m.kinds[i], i);
    }
    gt_world_listen_effects(f->world, GT_ENTITY_ANY,
                            &GT_DESC(gt_effect_listen_desc, .kinds = 1U << GT_EFFECT_EXECUTED),
                            log_tick, f, NULL);
    for (int turn = 0; turn < MOST; turn++) {
        gt_entity target = test_random_below(r, ENTITIES);
        int action = pick(r, 10);
        if (action < 6) {
            const kind *k = &m.kinds[pick(r, KINDS)];
            apply_from(f, k->name, target, target);
            model_apply(&m, k, target);
        } else if (action == 6) {
            model_toggle(&m, target);
            assert_ok((m.is_stunned[target] ? gt_world_add : gt_world_remove)(f->world, target,
                                                                              tag(&f->s, "A")));
        } else if (action == 7 && m.count > 0) {
            uint32_t which = test_random_below(r, (uint32_t)m.count);
            m.all[which].stacks = 0;
            assert_ok(gt_world_remove_effect(f->world, (gt_active_effect){which + 1}));
        } else {
            pass_time(f, &m, r);
        }
        compare(f, &m);
    }
}

static void values_and_tick_times_match_the_model_at_any_step_size(void **state) {
    fight *f = *state;
    for (uint64_t seed = 0; seed < 40; seed++) {
        test_random r = test_random_seeded(seed);
        run_fight(f, &r);
        fight_close(f);
        fight_open(f, test_heap_allocator(&f->s.heap));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIGHT_TEST(values_and_tick_times_match_the_model_at_any_step_size),
    };
    return TEST_RUN(tests, NULL, NULL);
}
