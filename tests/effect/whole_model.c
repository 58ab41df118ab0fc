#include "whole_model.h"

static const being unborn = {.bases = {100, 100, 500}, .values = {100, 100, 500}};

#define FOR_RUNS(r, m, entity)                                                                     \
    for (run * (r) = (m)->is.runs; (r) < (m)->is.runs + (m)->is.run_count; (r)++)                  \
        if ((r)->stacks > 0 && (r)->target == (entity))

void model_start(model *m) {
    for (int e = 0; e < ENTITIES; e++) {
        m->is.beings[e] = unborn;
    }
}

static void queue(model *m, happening event) {
    assert_that(m->queued < MOST_EVENTS, "the model's queue is full");
    m->queue[m->queued++] = event;
}

static void tell(model *m, const run *r, int what_happened) {
    queue(m, (happening){what_happened, r->target, r->kind, r->source, r->id, r->stacks, 0});
}

static void bring_to_life(model *m, int e) {
    m->is.beings[e].lives = true;
    m->is.beings[e].is_gone = false;
}

static int within(int value, int most) {
    return value > most ? (most > 0 ? most : 0) : value < 0 ? 0 : value;
}

static int magnitude_of(const model *m, const run *r) {
    return (m->is.kinds[r->kind].magnitude + r->bonus) * r->stacks;
}

static int sum_of_modifiers(const model *m, int e, int attribute) {
    int sum = 0;
    int strongest = 0;
    for (const run *r = m->is.runs; r < m->is.runs + m->is.run_count; r++) {
        const kind *k = &m->is.kinds[r->kind];
        int own = r->target == e && r->is_on && k->period == 0 && k->attribute == attribute
                      ? magnitude_of(m, r)
                      : 0;
        sum += k->is_grouped ? 0 : own;
        strongest = k->is_grouped && abs(own) > abs(strongest) ? own : strongest;
    }
    return sum + strongest;
}

static bool should_be_on(const model *m, const run *r) {
    const kind *k = &m->is.kinds[r->kind];
    const being *b = &m->is.beings[r->target];
    return k->needs_hurt ? b->values[HEALTH] < HURT_BELOW
                         : k->off_with == NOBODY || b->counts[k->off_with] == 0;
}

static void check_condition(model *m, const run *r) {
    if (m->is.kinds[r->kind].needs_hurt && should_be_on(m, r) != r->is_on) {
        queue(m, (happening){.kind = REACTION, .entity = r->target});
    }
}

static void settle(model *m, int e, int health_base) {
    being *b = &m->is.beings[e];
    for (int a = 0; a < VALUES; a++) {
        int base = a == HEALTH ? health_base : b->bases[a];
        int value = base + sum_of_modifiers(m, e, a);
        value = a == HEALTH ? within(value, b->values[MAX_HEALTH]) : value;
        if (value != b->values[a] || base != b->bases[a]) {
            queue(m, (happening){GT_EFFECT_ATTRIBUTE_CHANGED, e, a, 0, 0, value, b->values[a]});
        }
        b->bases[a] = base;
        bool has_changed = b->values[a] != value;
        b->values[a] = value;
        FOR_RUNS(r, m, a == HEALTH && has_changed ? e : NOBODY) {
            check_condition(m, r);
        }
    }
    if (b->bases[HEALTH] != b->values[HEALTH]) {
        m->over_limit[m->over_count++] = e;
    }
}

static void resettle(model *m, int e) {
    settle(m, e, m->is.beings[e].bases[HEALTH]);
}

static void count_tag(model *m, int e, int tag, int step) {
    being *b = &m->is.beings[e];
    if (tag == NOBODY) {
        return;
    }
    int before = b->counts[tag];
    b->counts[tag] += step;
    b->order[tag] = before == 0 ? ++m->is.appearances : b->order[tag];
    queue(m, (happening){TAG_EVENT, e, tag, 0, 0, b->counts[tag], before});
    bool is_watched = false;
    FOR_RUNS(r, m, e) {
        is_watched = is_watched || m->is.kinds[r->kind].off_with != NOBODY ||
                     m->is.kinds[r->kind].needs_hurt;
    }
    if (is_watched && (before == 0 || b->counts[tag] == 0)) {
        queue(m, (happening){.kind = REACTION, .entity = e});
    }
}

void model_set_tag(model *m, int entity, int tag, bool is_added) {
    if (m->is.beings[entity].added[tag] != is_added) {
        bring_to_life(m, entity);
        m->is.beings[entity].added[tag] = is_added;
        count_tag(m, entity, tag, is_added ? 1 : -1);
    }
}

static void execute(model *m, const run *r) {
    const being *b = &m->is.beings[r->target];
    tell(m, r, GT_EFFECT_EXECUTED);
    bool is_handled = m->is.kinds[r->kind].is_handled;
    run handler = {.kind = HANDLER, .target = r->target, .source = r->source, .stacks = 1};
    if (is_handled) {
        tell(m, &handler, GT_EFFECT_EXECUTED);
    }
    int start = within(b->bases[HEALTH], b->values[MAX_HEALTH]);
    settle(m, r->target,
           within(start + magnitude_of(m, r) - (is_handled && b->counts[0] > 0),
                  b->values[MAX_HEALTH]));
    if (is_handled) {
        tell(m, &handler, GT_EFFECT_APPLIED);
    }
}

static void switch_run(model *m, run *r, bool is_new) {
    const kind *k = &m->is.kinds[r->kind];
    bool on = should_be_on(m, r);
    if (is_new ? !on : on != r->is_on) {
        tell(m, r, on ? GT_EFFECT_UNINHIBITED : GT_EFFECT_INHIBITED);
    }
    if (on != r->is_on) {
        count_tag(m, r->target, k->grants, on ? 1 : -1);
        r->is_on = on;
        resettle(m, r->target);
    }
}

static int apply_run(model *m, run fresh);

static int expiry_of(const model *m, const run *fresh) {
    return model_time_of(m, fresh->target) + m->is.kinds[fresh->kind].duration + 3 * fresh->bonus;
}

static int add_run(model *m, run fresh) {
    const kind *k = &m->is.kinds[fresh.kind];
    assert_that(m->is.run_count < MOST_RUNS, "the model has too many effects");
    run *r = &m->is.runs[m->is.run_count++];
    *r = fresh;
    r->id = ++m->is.last_id;
    r->expires = expiry_of(m, r);
    r->next = model_time_of(m, r->target) + k->period;
    tell(m, r, GT_EFFECT_ADDED);
    switch_run(m, r, true);
    tell(m, r, GT_EFFECT_APPLIED);
    r->tied = k->ties ? apply_run(m, (run){.kind = TIED_KIND,
                                           .target = r->target,
                                           .source = r->source,
                                           .stacks = 1,
                                           .is_tied = true})
                      : 0;
    if (k->period > 0 && r->is_on) {
        execute(m, r);
    }
    return r->id;
}

/* Returns the id of the effect or its stack, or 0 if it is instant. */
static int apply_run(model *m, run fresh) {
    const kind *k = &m->is.kinds[fresh.kind];
    if (k->duration == 0) {
        execute(m, &fresh);
        tell(m, &fresh, GT_EFFECT_APPLIED);
        return 0;
    }
    FOR_RUNS(r, m, fresh.target) {
        if (r->kind == fresh.kind && k->limit > 0) {
            bool grows = r->stacks < k->limit;
            r->source = fresh.source;
            r->bonus = fresh.bonus;
            r->expires = expiry_of(m, &fresh);
            if (grows) {
                r->stacks++;
                tell(m, r, GT_EFFECT_STACKS_CHANGED);
            }
            resettle(m, r->target);
            check_condition(m, r);
            tell(m, r, GT_EFFECT_APPLIED);
            r->spares += fresh.is_tied && !grows;
            return r->id;
        }
    }
    return add_run(m, fresh);
}

void model_apply(model *m, int number, int target, int source) {
    bring_to_life(m, target);
    source = m->is.beings[source].is_gone ? NOBODY : source;
    bring_to_life(m, source != NOBODY ? source : target);
    bool is_slowed = m->is.kinds[number].reads_source && m->is.beings[source].values[SPEED] < 500;
    apply_run(
        m,
        (run){.kind = number, .target = target, .source = source, .stacks = 1, .bonus = is_slowed});
}

void model_set_stasis(model *m, int entity, bool is_in_stasis) {
    bring_to_life(m, entity);
    m->is.beings[entity].is_in_stasis = is_in_stasis;
}

static void end_run(model *m, run *r, int how) {
    tell(m, r, how);
    r->stacks = 0;
    count_tag(m, r->target, r->is_on ? m->is.kinds[r->kind].grants : NOBODY, -1);
    resettle(m, r->target);
    FOR_RUNS(tied, m, r->target) {
        if (tied->id == r->tied && tied->spares > 0) {
            tied->spares--;
        } else if (tied->id == r->tied && tied->stacks == 1) {
            end_run(m, tied, GT_EFFECT_REMOVED);
        } else if (tied->id == r->tied) {
            tied->stacks--;
            tell(m, tied, GT_EFFECT_STACKS_CHANGED);
            resettle(m, r->target);
            check_condition(m, tied);
        }
    }
}

void model_dispel(model *m, int number, int target) {
    FOR_RUNS(r, m, target) {
        if (r->kind == number) {
            end_run(m, r, GT_EFFECT_REMOVED);
        }
    }
}

void model_despawn(model *m, int entity) {
    being *b = &m->is.beings[entity];
    for (int turn = 0; turn <= m->is.appearances; turn++) {
        for (int tag = 0; tag < TAGS; tag++) {
            if (b->counts[tag] > 0 && b->order[tag] == turn) {
                queue(m, (happening){TAG_EVENT, entity, tag, 0, 0, 0, b->counts[tag]});
            }
        }
    }
    FOR_RUNS(r, m, entity) {
        tell(m, r, GT_EFFECT_REMOVED);
        r->stacks = 0;
    }
    for (run *r = m->is.runs; r < m->is.runs + m->is.run_count; r++) {
        r->source = r->source == entity ? NOBODY : r->source;
    }
    m->alone = m->alone == entity ? NOBODY : m->alone;
    *b = unborn;
    b->is_gone = true;
}

/* Only durations, magnitudes and granted tags ever differ. */
void model_redefine(model *m, const kind *kinds) {
    kind old[KINDS];
    memcpy(old, m->is.kinds, sizeof old);
    memcpy(m->is.kinds, kinds, sizeof old);
    for (int e = 0; e < ENTITIES; e++) {
        FOR_RUNS(r, m, e) {
            if (r->is_on && old[r->kind].grants != kinds[r->kind].grants) {
                count_tag(m, e, kinds[r->kind].grants, 1);
                count_tag(m, e, old[r->kind].grants, -1);
            }
        }
        resettle(m, e);
    }
}

void model_restore(model *m, const whole *earlier) {
    kind today[KINDS];
    memcpy(today, m->is.kinds, sizeof today);
    for (int e = 0; e < ENTITIES; e++) {
        for (int tag = 0; tag < TAGS; tag++) {
            int before = m->is.beings[e].counts[tag];
            int after = earlier->beings[e].counts[tag];
            if (before != after) {
                queue(m, (happening){TAG_EVENT, e, tag, 0, 0, after, before});
            }
        }
    }
    m->is = *earlier;
    model_redefine(m, today);
}

void model_deliver(model *m) {
    for (int next = 0; next < m->queued || m->over_count > 0;) {
        for (; next < m->queued; next++) {
            happening event = m->queue[next];
            FOR_RUNS(r, m, event.kind == REACTION ? event.entity : NOBODY) {
                switch_run(m, r, false);
            }
            if (event.kind != REACTION) {
                m->listener(m, event);
            }
        }
        for (int i = 0; i < m->over_count; i++) {
            settle(m, m->over_limit[i], m->is.beings[m->over_limit[i]].values[HEALTH]);
        }
        m->over_count = 0;
    }
    m->queued = 0;
}

void model_wait(model *m, int milliseconds, int entity) {
    m->alone = entity != NOBODY && m->is.beings[entity].lives ? entity : NOBODY;
    for (; milliseconds > 0 && m->alone == entity; milliseconds--) {
        m->is.now += entity == NOBODY;
        for (int e = 0; e < ENTITIES; e++) {
            m->is.beings[e].lag += entity == NOBODY ? m->is.beings[e].is_in_stasis : -(e == entity);
        }
        for (run *r = m->is.runs; r < m->is.runs + m->is.run_count; r++) {
            int period = m->is.kinds[r->kind].period;
            if (r->stacks > 0 && period > 0 && r->next == model_time_of(m, r->target)) {
                r->next += period;
                if (r->is_on) {
                    execute(m, r);
                }
                model_deliver(m);
            }
            if (r->stacks > 0 && r->expires == model_time_of(m, r->target)) {
                end_run(m, r, GT_EFFECT_EXPIRED);
                model_deliver(m);
            }
        }
    }
    int kept = 0;
    for (int i = 0; i < m->is.run_count; i++) {
        m->is.runs[kept] = m->is.runs[i];
        kept += m->is.runs[i].stacks > 0;
    }
    m->is.run_count = kept;
}
