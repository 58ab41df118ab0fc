/* Running a scenario many times, on all cores.
 *
 * The runs go in batches. Threads take those of a batch in any order, and the calling thread then
 * adds them up in order of value and seed. So no sum depends on the threads, and only one batch is
 * ever kept. */
#include "base/sync.h"
#include "project/scenario/balance/figures.h"
#include "project/scenario/balance/sweep.h"
#include "project/threads.h"

enum {
    RUNS_PER_THREAD = 32, /* in a batch */
    MOST_THREADS = 256
};

typedef struct measurement measurement;

typedef struct worker {
    measurement *shared;
    gt_scenario copy; /* it has the original's statements, and results of its own */
    gti_thread thread;
    bool is_started;
} worker;

struct measurement {
    gt_balance *balance;
    gt_balance_desc desc;
    gti_sweep sweep;
    uint32_t runs; /* for each point */
    GTI_ARRAY(worker) workers;
    GTI_ARRAY(gti_outcome) outcomes;
    uint64_t first; /* the number of the batch's first run, among all */
    size_t count;   /* of the runs in the batch */
    gti_shared_u32 taken;
    gti_shared_u32 has_failed;
};

static gti_point *point_of(const measurement *m, uint64_t run) {
    return &m->balance->points.items[run / m->runs];
}

/* Runs are taken in order, so all those before one that fails are done. */
static void work(void *argument) {
    worker *self = argument;
    measurement *m = self->shared;
    while (gti_load_u32(&m->has_failed) == 0) {
        size_t index = gti_add_u32(&m->taken, 1) - 1;
        if (index >= m->count) {
            return;
        }
        gti_outcome *outcome = &m->outcomes.items[index];
        const gti_point *point = point_of(m, m->first + index);
        gti_variation variation = m->sweep.variation;
        variation.value = (float)point->shown.value;
        variation.skips_text = true;
        variation.has_seed = m->desc.runs > 0;
        variation.seed = (m->first + index) % m->runs;
        gt_status status = gti_scenario_run_varied(&self->copy, variation, &outcome->error);
        if (status == GT_OK && !gti_outcome_take(outcome, &self->copy, point)) {
            status = gti_fail_memory(&outcome->error);
        }
        outcome->error.status = status;
        if (status != GT_OK) {
            gti_store_u32(&m->has_failed, 1);
        }
    }
}

/* The share of a thread that cannot be started goes to the others. */
static void run_batch(measurement *m) {
    gti_store_u32(&m->taken, 0);
    for (size_t i = 1; i < m->workers.count; i++) {
        worker *other = &m->workers.items[i];
        other->is_started = i < m->count && gti_thread_start(&other->thread, work, other);
    }
    work(&m->workers.items[0]);
    for (size_t i = 1; i < m->workers.count; i++) {
        if (m->workers.items[i].is_started) {
            gti_thread_join(&m->workers.items[i].thread);
        }
    }
}

static gt_status fail_run(const measurement *m, size_t index, gt_error *error) {
    *error = m->outcomes.items[index].error;
    if (m->desc.vary) {
        gti_error_append(error, " (with %s=%.12g)", m->balance->varied,
                         point_of(m, m->first + index)->shown.value);
    }
    if (m->desc.runs > 0) {
        gti_error_append(error, " (with seed %u)", (unsigned)((m->first + index) % m->runs));
    }
    return error->status;
}

static gt_status fail_unused(const measurement *m, gt_error *error) {
    gti_error_set(error, GT_ERROR_ARGUMENT, "cannot vary %s: %s",
                  gti_quote(gti_span_of(m->balance->varied)).text,
                  m->sweep.variation.ability.id != 0
                      ? "no line or archetype gives that ability; add a give line, or vary the "
                        "effect that grants it"
                      : "no line applies or prepares that effect; add one, or vary the ability or "
                        "the effect that applies it");
    return GT_ERROR_ARGUMENT;
}

static gt_status add_batch(measurement *m, gt_error *error) {
    for (size_t i = 0; i < m->count; i++) {
        const gti_outcome *outcome = &m->outcomes.items[i];
        gti_point *point = point_of(m, m->first + i);
        if (outcome->error.status != GT_OK) {
            return fail_run(m, i, error);
        }
        if (m->desc.vary && !outcome->variation.was_used) {
            return fail_unused(m, error);
        }
        if (!gti_balance_add_run(m->balance, point, outcome) ||
            (point->shown.runs == m->runs && !gti_balance_close_point(m->balance, point))) {
            return gti_fail_memory(error);
        }
    }
    return GT_OK;
}

static bool add_points(measurement *m) {
    gt_balance *balance = m->balance;
    if (!m->desc.vary) {
        return gti_balance_add_point(balance, 0);
    }
    gti_text name = gti_text_growing(balance->scenario->allocator);
    gti_text_printf(&name, "%s.%s", m->sweep.owner, m->sweep.property);
    balance->varied =
        gti_arena_copy(balance->scenario->allocator, &balance->text, gti_text_span(&name));
    bool ok = balance->varied && !name.failed;
    gti_text_free(&name);
    for (size_t i = 0; ok && i < m->sweep.count; i++) {
        ok = gti_balance_add_point(balance, gti_sweep_value(&m->sweep, i));
    }
    return ok;
}

static bool add_workers(measurement *m, uint64_t total) {
    const gt_scenario *scenario = m->balance->scenario;
    size_t threads =
        gti_min(m->desc.threads > 0 ? m->desc.threads : gti_core_count(), MOST_THREADS);
    bool ok = true;
    while (ok && m->workers.count < threads && m->workers.count < total) {
        ok = GTI_PUSH(scenario->allocator, &m->workers,
                      (worker){.shared = m, .copy = gti_scenario_without_results(scenario)});
    }
    while (ok && m->outcomes.count < threads * RUNS_PER_THREAD && m->outcomes.count < total) {
        ok = GTI_PUSH(scenario->allocator, &m->outcomes,
                      (gti_outcome){.failures = gti_text_growing(scenario->allocator)});
    }
    return ok;
}

/* Batches start small, so that slow runs can be stopped in time. */
static size_t batch_size(const measurement *m, uint64_t total) {
    uint64_t size = m->workers.count * (1 + m->first / (8 * m->workers.count));
    size = size < m->outcomes.count ? size : m->outcomes.count;
    return (size_t)(size < total - m->first ? size : total - m->first);
}

static gt_status measure(measurement *m, gt_error *error) {
    if (m->desc.vary &&
        gti_sweep_read(m->balance->scenario, m->desc.vary, &m->sweep, error) != GT_OK) {
        return error->status;
    }
    uint64_t total = (uint64_t)m->runs * (m->desc.vary ? m->sweep.count : 1);
    if (!add_points(m) || !add_workers(m, total)) {
        return gti_fail_memory(error);
    }
    for (; m->first < total; m->first += m->count) {
        m->count = batch_size(m, total);
        run_batch(m);
        if (add_batch(m, error) != GT_OK) {
            return error->status;
        }
        if (m->desc.progress && !m->desc.progress(m->first + m->count, total, m->desc.user)) {
            return gti_fail(error, GT_ERROR_REFUSED, "the runs were stopped");
        }
    }
    return gti_balance_finish(m->balance) ? GT_OK : gti_fail_memory(error);
}

static void free_measurement(const gt_allocator *allocator, measurement *m) {
    for (size_t i = 0; i < m->workers.count; i++) {
        gti_scenario_free_results(&m->workers.items[i].copy);
    }
    for (size_t i = 0; i < m->outcomes.count; i++) {
        gti_summary_free(allocator, &m->outcomes.items[i].summary);
        GTI_ARRAY_FREE(allocator, &m->outcomes.items[i].verdicts);
        gti_text_free(&m->outcomes.items[i].failures);
    }
    GTI_ARRAY_FREE(allocator, &m->workers);
    GTI_ARRAY_FREE(allocator, &m->outcomes);
}

gt_balance *gt_balance_measure(const gt_scenario *scenario, const gt_balance_desc *desc,
                               gt_error *error) {
    measurement m = {0};
    if (GTI_DESC_READ(gt_balance_desc, &m.desc, desc, error) != GT_OK) {
        return NULL;
    }
    m.runs = m.desc.runs > 0 ? m.desc.runs : 1;
    m.balance = gti_alloc(scenario->allocator, sizeof *m.balance);
    if (!m.balance) {
        gti_fail_memory(error);
        return NULL;
    }
    *m.balance = (gt_balance){.scenario = scenario, .varied = ""};
    gt_error failure;
    gt_status status = measure(&m, &failure);
    free_measurement(scenario->allocator, &m);
    if (status == GT_OK) {
        return m.balance;
    }
    if (error) {
        *error = failure;
    }
    gt_balance_destroy(m.balance);
    return NULL;
}
