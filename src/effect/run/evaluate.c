#include "effect/run/evaluate.h"

#include "effect/run/hooks.h"
#include "formula/curve.h"
#include "library/facts.h"

typedef struct evaluation {
    gti_scope scope; /* first, so that its answers find the rest */
    gt_world *world;
    const gti_running *running;
    float *slots;
    const gt_magnitude *magnitude; /* that is being run */
    bool follows;
    bool has_captured_target;
    bool is_only_shown;
    const gti_step *unanswered;
    /* By gti_side, the entries of those whose current values can just be looked up; or NULL. */
    const gti_values *values[2];
} evaluation;

static inline float captured_value(const gti_running *running, uint32_t fact,
                                   gti_capture_kind kind) {
    const gti_inputs *inputs = running->inputs;
    return inputs ? gti_find_capture(gti_captures_in(inputs), inputs->capture_count,
                                     gti_capture_key(fact, kind))
                  : gti_unset_float();
}

/* What was not captured is read from the source while that lives. */
static inline float fact_of_source(const gt_world *world, const gti_running *running, uint32_t fact,
                                   bool prefers_capture) {
    float value =
        prefers_capture ? captured_value(running, fact, GTI_OF_SOURCE) : gti_unset_float();
    if (gti_is_set(value)) {
        return value;
    }
    gt_entity source = gti_source_of(world, running);
    if (source != GT_ENTITY_NONE) {
        return gti_read_fact(world, source, gti_fact_at(gti_library_of(world), fact));
    }
    value = captured_value(running, fact, GTI_OF_LOST_SOURCE);
    return gti_is_set(value) ? value : captured_value(running, fact, GTI_OF_SOURCE);
}

static inline bool outlived_target(const gt_world *world, const gti_running *running) {
    return running->is_removed && gti_lost_target(world, running);
}

static float fact_of_lost_target(const gt_world *world, const gti_running *running, uint32_t fact) {
    float value = captured_value(running, fact, GTI_OF_LOST_TARGET);
    return gti_is_set(value)
               ? value
               : gti_read_fact(world, GT_ENTITY_NONE, gti_fact_at(gti_library_of(world), fact));
}

static inline float answer_fact(const evaluation *e, const gti_step *step) {
    const gti_running *running = e->running;
    if (step->side == GTI_SOURCE) {
        return fact_of_source(e->world, running, step->id, !e->follows);
    }
    const gti_fact *fact = gti_fact_at(e->scope.library, step->id);
    if (step->side == GTI_LABELS) {
        return (float)gti_has_labels(running, fact->query);
    }
    float value = e->has_captured_target && !e->follows
                      ? captured_value(running, step->id, GTI_OF_TARGET)
                      : gti_unset_float();
    return gti_is_set(value)                    ? value
           : outlived_target(e->world, running) ? fact_of_lost_target(e->world, running, step->id)
                                                : gti_read_fact(e->world, running->target, fact);
}

static GTI_NOINLINE float ask_host(gt_world *world, const gti_running *running, uint32_t id) {
    const gti_host_def *host = gti_def(gti_library_of(world), GTI_MAGNITUDES, id);
    gti_call call;
    gti_call_open_plain(&call, world, running, host->hosted.user);
    float value = world->rehearsed == 0 ? host->magnitude(&call.hook) : gti_unset_float();
    return gti_is_finite(value) ? value : gti_unset_float();
}

static float answer_draw(const evaluation *e, const gti_step *step) {
    bool is_kept = e->magnitude->first_draw != 0 && !(e->follows && step->op == GTI_DO_CUSTOM);
    float *kept = is_kept ? &e->slots[e->magnitude->first_draw - 1 + step->b] : NULL;
    if ((kept && gti_is_set(*kept)) || e->is_only_shown) {
        return kept ? *kept : gti_unset_float();
    }
    float value = step->op == GTI_DO_RANDOM ? gti_clock_random(&e->world->clock)
                                            : ask_host(e->world, e->running, step->id);
    if (kept) {
        *kept = value;
    }
    return value;
}

static GTI_NOINLINE float answer_step(gti_scope *scope, const gti_step *step) {
    evaluation *e = (evaluation *)scope;
    e->unanswered = step;
    return step->op == GTI_DO_FACT     ? answer_fact(e, step)
           : step->op == GTI_DO_CALLER ? gti_caller_value_in(e->running->inputs, step->id)
                                       : answer_draw(e, step);
}

/* Most facts are an attribute's entry, or a capture. */
static bool read_facts(gti_scope *scope, const gti_step *steps, size_t count, float *answers) {
    const evaluation *e = (evaluation *)scope;
    for (const gti_step *step = steps; step < steps + count; step++) {
        const gti_value *value =
            step->attribute != 0 ? gti_value_in(e->values[step->side], step->attribute) : NULL;
        float answer = value ? value->current
                       : step->side == GTI_SOURCE && !e->follows
                           ? captured_value(e->running, step->id, GTI_OF_SOURCE)
                           : gti_unset_float();
        if (!value && !gti_is_set(answer) && !gti_is_set(answer = answer_step(scope, step))) {
            return false;
        }
        *answers++ = answer;
    }
    return true;
}

GTI_INLINE void open_evaluation(evaluation *e, const gt_world *world, const gti_running *running,
                                float *slots) {
    const gti_effect_def *def = running->def;
    gti_moment moment = gti_moment_of(running);
    e->scope.answer = answer_step;
    e->scope.read = read_facts;
    e->scope.library = gti_library_of(world);
    e->scope.lets = slots + def->modifier_count;
    e->scope.numbers[GTI_LEVEL] = running->state.level;
    e->scope.numbers[GTI_STACKS] = (float)running->state.stacks;
    e->scope.numbers[GTI_AMOUNT] = moment.amount;
    e->scope.numbers[GTI_ELAPSED] = moment.elapsed;
    e->world = (gt_world *)world;
    e->running = running;
    e->slots = slots;
    e->follows = e->has_captured_target = e->is_only_shown = false;
    bool reads_source = def->mentions & GTI_MENTIONS_SOURCE && world->rehearsed == 0 &&
                        (!running->inputs || running->inputs->capture_count == 0);
    e->values[GTI_SOURCE] =
        reads_source ? gti_values_of(world, gti_source_of(world, running)) : NULL;
    e->values[GTI_TARGET] = def->is_lasting || running->is_removed || world->rehearsed != 0
                                ? NULL
                                : gti_values_of(world, running->target);
}

static gt_status fail_no_source(gt_world *world, const gti_running *running) {
    return gti_fail(&world->error, GT_ERROR_ARGUMENT,
                    "%s has to read its source, which was despawned",
                    gti_quote_def(running->def).text);
}

static gt_status fail_no_value(gt_world *world, const gti_running *running, uint32_t tag) {
    return gti_fail(&world->error, GT_ERROR_ARGUMENT, "%s needs the caller to set %s",
                    gti_quote_def(running->def).text,
                    gti_quote_tag(world->registry, (uint16_t)tag).text);
}

static GTI_NOINLINE gt_status fail_formula(const evaluation *e) {
    const gti_step *step = e->scope.fault ? NULL : e->unanswered;
    if (step && step->op != GTI_DO_CUSTOM) {
        return step->op == GTI_DO_CALLER ? fail_no_value(e->world, e->running, step->id)
                                         : fail_no_source(e->world, e->running);
    }
    return gti_fail(&e->world->error, GT_ERROR_NOT_FINITE, "the formula %s of %s %s",
                    gti_quote(gti_span_of(e->magnitude->formula->text)).text,
                    gti_quote_def(e->running->def).text,
                    step ? "has a custom value that is not a finite number" : e->scope.fault);
}

static inline gt_status run_formula(evaluation *e, const gt_magnitude *magnitude, float *value) {
    e->magnitude = magnitude;
    return GTI_LIKELY(gti_formula_run(magnitude->formula, &e->scope, value)) ? GT_OK
                                                                             : fail_formula(e);
}

/* Works out the values of `let` that a formula uses from both sides as they are now. */
static gt_status follow_lets(evaluation *e, const gti_formula *formula, float *lets) {
    gt_status status = GT_OK;
    e->follows = true;
    e->scope.lets = lets;
    for (uint64_t left = formula->lets; left != 0 && status == GT_OK; left &= left - 1) {
        status = run_formula(e, &e->running->def->let_magnitudes[gti_lowest_bit(left)],
                             &lets[gti_lowest_bit(left)]);
    }
    return status;
}

static GTI_NOINLINE gt_status run_follower(const evaluation *e, const gt_magnitude *magnitude,
                                           float *value) {
    float lets[GTI_MAX_LETS];
    evaluation live = *e;
    gt_status status = follow_lets(&live, magnitude->formula, lets);
    return status != GT_OK ? status : run_formula(&live, magnitude, value);
}

static inline gt_status evaluate_formula(evaluation *e, const gt_magnitude *magnitude,
                                         float *value) {
    return magnitude->follows ? run_follower(e, magnitude, value)
                              : run_formula(e, magnitude, value);
}

static gt_status read_object_form(gt_world *world, const gti_running *running,
                                  const gt_magnitude *magnitude, float *value) {
    float result = 0;
    if (magnitude->kind == GTI_FROM_CALLER) {
        result = gti_caller_value_in(running->inputs, magnitude->id);
        if (!gti_is_set(result)) {
            return fail_no_value(world, running, magnitude->id);
        }
    } else if (magnitude->kind == GTI_FROM_CURVE) {
        result = magnitude->value *
                 gti_curve_at(gti_def(gti_library_of(world), GTI_CURVES, magnitude->id),
                              running->state.level);
    } else if (magnitude->kind == GTI_FROM_HOST) {
        result = ask_host(world, running, magnitude->id);
    } else {
        bool prefers_capture =
            magnitude->is_captured || (running->inputs && running->inputs->is_from_spec);
        result = !magnitude->from_target ? fact_of_source(world, running, magnitude->fact,
                                                          !magnitude->follows && prefers_capture)
                 : magnitude->fact != 0 && outlived_target(world, running)
                     ? fact_of_lost_target(world, running, magnitude->fact)
                     : gti_read_fact(world, running->target,
                                     &(gti_fact){GTI_FACT_VALUE, .id = magnitude->id});
        if (!gti_is_set(result)) {
            return fail_no_source(world, running);
        }
        result = magnitude->kind == GTI_FROM_ATTRIBUTE
                     ? magnitude->value * (magnitude->pre + result) + magnitude->post
                     : result;
    }
    if (!gti_is_finite(result)) {
        return gti_fail(&world->error, GT_ERROR_NOT_FINITE,
                        "a magnitude of %s is not a finite number",
                        gti_quote_def(running->def).text);
    }
    *value = result;
    return GT_OK;
}

gt_status gti_magnitude_worked_out(gt_world *world, const gti_running *running,
                                   const gt_magnitude *magnitude, float *value) {
    if (magnitude->kind != GTI_FROM_FORMULA) {
        return read_object_form(world, running, magnitude, value);
    }
    evaluation e;
    open_evaluation(&e, world, running, gti_slots_of(running));
    return evaluate_formula(&e, magnitude, value);
}

/* With `only_unset`, the others stand. */
static inline gt_status evaluate_lets(evaluation *e, bool only_unset) {
    const gti_effect_def *def = e->running->def;
    float *lets = e->slots + def->modifier_count;
    gt_status status = GT_OK;
    e->has_captured_target = def->is_lasting;
    for (size_t i = 0; status == GT_OK && i < def->let_count; i++) {
        status = only_unset && gti_is_set(lets[i])
                     ? GT_OK
                     : run_formula(e, &def->let_magnitudes[i], &lets[i]);
    }
    return status;
}

static inline void forget_rolls(const gti_effect_def *def, float *slots) {
    for (size_t i = def->modifier_count + def->let_count; i < def->slot_count; i++) {
        slots[i] =
            (def->times[0] && i == def->time_slots[0]) || (def->times[1] && i == def->time_slots[1])
                ? slots[i]
                : gti_unset_float();
    }
}

gt_status gti_evaluate_lets(gt_world *world, gti_running *application) {
    evaluation e;
    open_evaluation(&e, world, application, gti_slots_of(application));
    forget_rolls(application->def, e.slots);
    return evaluate_lets(&e, false);
}

static gt_status evaluate_times(evaluation *e, bool only_unset) {
    const gti_effect_def *def = e->running->def;
    gt_status status = GT_OK;
    e->has_captured_target = false;
    for (size_t i = 0; status == GT_OK && i < 2; i++) {
        float *seconds = &e->slots[def->time_slots[i]];
        if (def->times[i] && !(only_unset && gti_is_set(*seconds))) {
            status = def->times[i]->formula
                         ? run_formula(e, def->times[i], seconds)
                         : read_object_form(e->world, e->running, def->times[i], seconds);
        }
        /* An application that has no time is refused. */
        if (status == GT_OK && def->times[i] && gti_time_of_seconds(*seconds) == 0) {
            return i == 0 && !only_unset
                       ? GT_OK
                       : gti_fail(&e->world->error, GT_ERROR_ARGUMENT,
                                  "the %s of %s comes to %gs, but has to be at least 1ms",
                                  i == 0 ? "duration" : "period", gti_quote_def(def).text,
                                  (double)*seconds);
        }
    }
    return status;
}

gt_status gti_evaluate_times(gt_world *world, gti_running *application) {
    evaluation e;
    open_evaluation(&e, world, application, gti_slots_of(application));
    return evaluate_times(&e, false);
}

/* A lasting modifier that follows is not worked out while `when` leaves it out, so that `when` can
 * guard it. One that does not follow has to be ready. */
static inline gt_status evaluate_modifier(evaluation *e, const gti_modifier *modifier,
                                          float *magnitude) {
    float when = 1;
    e->has_captured_target = e->running->def->is_lasting;
    gt_status status = modifier->when ? evaluate_formula(e, modifier->when, &when) : GT_OK;
    if (status == GT_OK && when == 0 &&
        (modifier->when_slot == 0 ||
         (modifier->magnitude.follows && modifier->magnitude.formula))) {
        *magnitude = modifier->when_slot == 0 ? gti_unset_float() : 0;
    } else if (status == GT_OK && modifier->magnitude.formula) {
        status = evaluate_formula(e, &modifier->magnitude, magnitude);
    }
    if (status == GT_OK && modifier->when_slot != 0) {
        e->slots[modifier->when_slot] = (float)(when != 0);
    }
    return status;
}

static inline gt_status evaluate_modifiers(evaluation *e, float *magnitudes) {
    const gti_effect_def *def = e->running->def;
    gt_status status = GT_OK;
    for (size_t i = 0; status == GT_OK && i < def->modifier_count; i++) {
        status = evaluate_modifier(e, &def->modifiers[i], &magnitudes[i]);
    }
    return status;
}

gt_status gti_evaluate_modifiers(gt_world *world, gti_running *application) {
    evaluation e;
    open_evaluation(&e, world, application, gti_slots_of(application));
    return evaluate_modifiers(&e, e.slots);
}

gt_status gti_evaluate_at_once(gt_world *world, gti_running *application) {
    evaluation e;
    open_evaluation(&e, world, application, gti_slots_of(application));
    forget_rolls(application->def, e.slots);
    gt_status status = evaluate_lets(&e, false);
    return status != GT_OK ? status : evaluate_modifiers(&e, e.slots);
}

/* The rest work on a copy of the slots, so that a failure changes nothing. */

static gt_status keep_slots(evaluation *e, gt_status status, uint64_t random) {
    if (status == GT_OK) {
        memcpy(gti_slots_of(e->running), e->slots, e->running->def->slot_count * sizeof(float));
    } else {
        e->world->clock.state.random = random;
    }
    return status;
}

#define OPEN_ON_COPY(e, world, running)                                                            \
    float copy[GTI_MAX_SLOTS];                                                                     \
    uint64_t random = (world)->clock.state.random;                                                 \
    evaluation e;                                                                                  \
    open_evaluation(                                                                               \
        &(e), world, running,                                                                      \
        memcpy(copy, gti_slots_of(running), (running)->def->slot_count * sizeof(float)))

gt_status gti_evaluate_tick(gt_world *world, gti_running *running, float *magnitudes) {
    OPEN_ON_COPY(e, world, running);
    memcpy(magnitudes, copy, running->def->modifier_count * sizeof(float));
    forget_rolls(running->def, copy);
    gt_status status = evaluate_lets(&e, false);
    return keep_slots(&e, status != GT_OK ? status : evaluate_modifiers(&e, magnitudes), random);
}

gt_status gti_evaluate_follower(gt_world *world, gti_running *running, size_t modifier) {
    const gti_modifier *own = &running->def->modifiers[modifier];
    float *slots = gti_slots_of(running);
    gt_status status = GT_OK;
    if (own->magnitude.follows && !own->magnitude.formula &&
        (own->magnitude.from_target || gti_source_of(world, running) != GT_ENTITY_NONE)) {
        status = read_object_form(world, running, &own->magnitude, &slots[modifier]);
    }
    if (status != GT_OK || !running->def->is_lasting || !running->def->has_formulas) {
        return status;
    }
    evaluation e;
    open_evaluation(&e, world, running, slots);
    return evaluate_modifier(&e, own, &slots[modifier]);
}

gt_status gti_evaluate_again(gt_world *world, gti_running *running) {
    const gti_effect_def *def = running->def;
    OPEN_ON_COPY(e, world, running);
    gt_status status = GT_OK;
    for (size_t i = 0; status == GT_OK && i < def->modifier_count; i++) {
        const gt_magnitude *magnitude = &def->modifiers[i].magnitude;
        bool is_captured =
            (magnitude->kind == GTI_FROM_ATTRIBUTE || magnitude->kind == GTI_FROM_HOST) &&
            gti_is_set(copy[i]);
        if (magnitude->formula) {
            copy[i] = 0;
        } else if (!is_captured) {
            status = gti_magnitude_of(world, running, magnitude, &copy[i]);
        }
    }
    status = status != GT_OK ? status : evaluate_lets(&e, !def->is_lasting);
    status = status != GT_OK ? status : evaluate_times(&e, true);
    return keep_slots(
        &e, status != GT_OK || !def->is_lasting ? status : evaluate_modifiers(&e, copy), random);
}

void gti_text_add_filled(gti_text *text, const gt_world *world, const gti_running *running,
                         const gt_magnitude *magnitude) {
    float lets[GTI_MAX_LETS];
    evaluation e;
    open_evaluation(&e, world, running, gti_slots_of(running));
    e.is_only_shown = true;
    e.has_captured_target = running->def->is_lasting && magnitude != running->def->times[0];
    e.follows = magnitude->follows;
    /* A tick reads the target afresh, also through `let`. */
    for (size_t i = 0; (e.follows || running->def->period != 0) && i < running->def->let_count;
         i++) {
        lets[i] = gti_slots_of(running)[running->def->modifier_count + i];
        e.scope.lets = lets;
        e.magnitude = &running->def->let_magnitudes[i];
        gti_formula_run(e.magnitude->formula, &e.scope, &lets[i]);
    }
    e.magnitude = magnitude;
    gti_formula_fill_in(magnitude->formula, &e.scope, text);
}
