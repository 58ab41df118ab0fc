#include "project/scenario/balance/figures.h"

#include "base/sort.h"

static gt_entity entity_of(const gti_series *series) {
    return (gt_entity)(series->name.key >> 32);
}

static gt_figure_kind kind_of(const gti_series *series) {
    return (gt_figure_kind)(series->name.key >> 28 & 15);
}

static uint32_t subject_of(const gti_series *series) {
    return (uint32_t)series->name.key & ((1U << 28) - 1);
}

bool gti_balance_add_point(gt_balance *balance, double value) {
    const gt_scenario *scenario = balance->scenario;
    if (!GTI_PUSH(scenario->allocator, &balance->points, (gti_point){.shown.value = value})) {
        return false;
    }
    gti_point *point = &balance->points.items[balance->points.count - 1];
    bool ok = true;
    for (size_t i = 0; ok && i < scenario->statements.count; i++) {
        const gti_statement *s = &scenario->statements.items[i];
        ok = s->verb != GTI_VERB_EXPECT ||
             GTI_PUSH(scenario->allocator, &point->expectations,
                      (gt_expectation){.line = s->place.line, .failure = ""});
    }
    return ok;
}

static size_t index_of_line(const gti_point *point, uint32_t line) {
    size_t at = 0;
    for (size_t end = point->expectations.count; end - at > 1;) {
        size_t middle = (at + end) / 2;
        *(point->expectations.items[middle].line <= line ? &at : &end) = middle;
    }
    return at;
}

bool gti_outcome_take(gti_outcome *outcome, gt_scenario *copy, const gti_point *point) {
    gti_summary_free(copy->allocator, &outcome->summary);
    outcome->summary = copy->summary;
    copy->summary = (gti_summary){0};
    outcome->variation = copy->variation;
    outcome->failures.length = outcome->verdicts.count = 0;
    while (outcome->verdicts.count < point->expectations.count) {
        if (!GTI_PUSH(copy->allocator, &outcome->verdicts, (gti_verdict){0})) {
            return false;
        }
    }
    for (size_t i = 0; i < copy->entries.count; i++) {
        const gt_timeline_entry *entry = &copy->entries.items[i];
        if (entry->kind != GT_TIMELINE_PASSED && entry->kind != GT_TIMELINE_FAILED) {
            continue;
        }
        gti_verdict *verdict = &outcome->verdicts.items[index_of_line(point, entry->line)];
        if (entry->kind == GT_TIMELINE_PASSED) {
            verdict->passed++;
        } else if (verdict->failed++ == 0) {
            verdict->failure = outcome->failures.length;
            if (*entry->client) {
                gti_text_printf(&outcome->failures, "on %s ", entry->client);
            }
            gti_text_printf(&outcome->failures, "%s %s %s", entry->entity, entry->subject,
                            entry->text);
            gti_text_add_char(&outcome->failures, '\0');
        }
    }
    return !outcome->failures.failed;
}

static bool add_sample(gt_balance *balance, gti_figure_name name, const char *subject,
                       double value) {
    const gt_allocator *allocator = balance->scenario->allocator;
    size_t newest = (size_t)gti_map_get(&balance->newest_series, name.key);
    size_t at = newest;
    while (at != 0 && gti_credit_compare(balance->series.items[at - 1].name.credit, name.credit)) {
        at = balance->series.items[at - 1].older;
    }
    if (at == 0) {
        at = balance->series.count + 1;
        if (!GTI_PUSH(allocator, &balance->series,
                      (gti_series){.name = name, .subject = subject, .older = newest}) ||
            !gti_map_put(allocator, &balance->newest_series, name.key, at)) {
            return false;
        }
    }
    return gti_spread_add(allocator, &balance->series.items[at - 1].spread, value, 1);
}

static gti_figure_name name_of(gt_entity entity, gt_figure_kind kind, uint32_t subject) {
    return (gti_figure_name){gti_figure_key(entity, kind, subject), GTI_CREDIT(GT_CHANGE_NONE)};
}

/* Every attribute has an end, since a later run may be the first to change it. */
static bool add_attributes(gt_balance *balance, const gti_summary *summary) {
    bool ok = true;
    for (gt_entity entity = 0; entity < summary->entities.count; entity++) {
        for (gt_attribute a = {1}; ok && a.id <= summary->attribute_count; a.id++) {
            ok = add_sample(balance, name_of(entity, GT_FIGURE_END, a.id),
                            gt_attribute_name(balance->scenario->library, a),
                            summary->entities.items[entity].values[a.id]);
        }
    }
    for (size_t i = 0; ok && i < summary->totals.count; i++) {
        const gti_total *total = &summary->totals.items[i];
        const gt_attribute_total *shown = &total->shown;
        ok = add_sample(balance, name_of(total->entity, GT_FIGURE_CHANGE, total->attribute.id),
                        shown->attribute, shown->end - shown->start) &&
             (shown->time_to_minimum == GT_TIME_NEVER ||
              add_sample(balance,
                         name_of(total->entity, GT_FIGURE_TIME_TO_MINIMUM, total->attribute.id),
                         shown->attribute, (double)shown->time_to_minimum / 1e6));
        for (size_t at = total->part; ok && at < total->part + shown->part_count; at++) {
            const gti_total_part *part = &summary->parts.items[at];
            gti_figure_name name = {
                gti_figure_key(part->entity, GT_FIGURE_PART, part->attribute.id), part->credit};
            ok = add_sample(balance, name, shown->attribute, part->shown.gained - part->shown.lost);
        }
    }
    return ok;
}

static bool add_uptimes(gt_balance *balance, const gti_summary *summary) {
    bool ok = true;
    for (size_t i = 0; ok && i < summary->uptimes.count; i++) {
        const gti_uptime *uptime = &summary->uptimes.items[i];
        const gt_uptime *shown = &uptime->shown;
        ok = add_sample(balance, name_of(uptime->entity, shown->kind, uptime->subject),
                        shown->subject, (double)shown->time / 1e6) &&
             (shown->kind != GT_FIGURE_ABILITY_UPTIME ||
              add_sample(balance, name_of(uptime->entity, GT_FIGURE_STARTS, uptime->subject),
                         shown->subject, (double)shown->count));
    }
    return ok;
}

bool gti_balance_add_run(gt_balance *balance, gti_point *point, const gti_outcome *outcome) {
    for (size_t i = 0; i < outcome->verdicts.count; i++) {
        const gti_verdict *verdict = &outcome->verdicts.items[i];
        gt_expectation *expectation = &point->expectations.items[i];
        if (verdict->failed > 0 && expectation->failed == 0) {
            expectation->seed = point->shown.runs;
            expectation->failure =
                gti_arena_copy(balance->scenario->allocator, &balance->text,
                               gti_span_of(outcome->failures.data + verdict->failure));
        }
        if (!expectation->failure) {
            return false;
        }
        expectation->passed += verdict->passed;
        expectation->failed += verdict->failed;
        point->shown.passed += verdict->passed;
        point->shown.failed += verdict->failed;
    }
    point->shown.runs++;
    point->shown.duration = outcome->summary.duration;
    point->shown.is_clamped = point->shown.is_clamped || outcome->variation.was_clamped;
    return add_attributes(balance, &outcome->summary) && add_uptimes(balance, &outcome->summary);
}

/* It adds the figures that the point lacks, and empties their spreads. */
bool gti_balance_close_point(gt_balance *balance, gti_point *point) {
    const gt_scenario *scenario = balance->scenario;
    while (point->figures.count < balance->series.count) {
        gti_series *series = &balance->series.items[point->figures.count];
        gti_spread *spread = &series->spread;
        gt_figure figure = {.kind = kind_of(series),
                            .entity = scenario->entity_names.items[entity_of(series)],
                            .subject = series->subject,
                            .credit = gti_credit_names(scenario, series->name.credit)};
        uint32_t missing =
            figure.kind != GT_FIGURE_TIME_TO_MINIMUM ? point->shown.runs - spread->count : 0;
        if (missing > 0 && !gti_spread_add(scenario->allocator, spread, 0, missing)) {
            return false;
        }
        gti_spread_describe(spread, &figure);
        spread->sum = spread->count = spread->lost_bits = 0;
        spread->buckets.count = 0;
        if (!GTI_PUSH(scenario->allocator, &point->figures, figure)) {
            return false;
        }
    }
    return true;
}

/* An end is of interest if the attribute changed in a run, or differs between runs. */
static void weigh(gt_balance *balance, size_t index) {
    gti_series *series = &balance->series.items[index];
    series->is_shown =
        kind_of(series) != GT_FIGURE_END ||
        gti_map_get(&balance->newest_series,
                    gti_figure_key(entity_of(series), GT_FIGURE_CHANGE, subject_of(series))) != 0;
    double first = balance->points.items[0].figures.items[index].min;
    for (size_t i = 0; i < balance->points.count; i++) {
        const gt_figure *figure = &balance->points.items[i].figures.items[index];
        series->is_shown = series->is_shown || figure->min != first || figure->max != first;
        series->weight += figure->mean < 0 ? -figure->mean : figure->mean;
    }
}

/* By entity. The figures of one attribute stay together, and the rest follow by name. */
static int compare_series(const void *a, const void *b, const void *context) {
    const gti_series *x = (const gti_series *)context + *(const size_t *)a;
    const gti_series *y = (const gti_series *)context + *(const size_t *)b;
    if (entity_of(x) == entity_of(y) && kind_of(x) <= GT_FIGURE_PART &&
        kind_of(y) <= GT_FIGURE_PART && subject_of(x) != subject_of(y)) {
        return gti_order(subject_of(x), subject_of(y));
    }
    if (entity_of(x) != entity_of(y) || kind_of(x) != kind_of(y)) {
        return gti_order(x->name.key, y->name.key);
    }
    return kind_of(x) != GT_FIGURE_PART ? strcmp(x->subject, y->subject)
           : x->weight != y->weight     ? (y->weight > x->weight) - (y->weight < x->weight)
                                        : gti_credit_compare(x->name.credit, y->name.credit);
}

bool gti_balance_finish(gt_balance *balance) {
    bool ok = true;
    for (size_t i = 0; ok && i < balance->points.count; i++) {
        ok = gti_balance_close_point(balance, &balance->points.items[i]);
    }
    for (size_t i = 0; ok && i < balance->series.count; i++) {
        weigh(balance, i);
        ok = !balance->series.items[i].is_shown ||
             GTI_PUSH(balance->scenario->allocator, &balance->shown, i);
    }
    gti_sort(balance->shown.items, balance->shown.count, sizeof(size_t), compare_series,
             balance->series.items);
    return ok;
}

void gt_balance_destroy(gt_balance *balance) {
    if (!balance) {
        return;
    }
    const gt_allocator *allocator = balance->scenario->allocator;
    for (size_t i = 0; i < balance->points.count; i++) {
        GTI_ARRAY_FREE(allocator, &balance->points.items[i].figures);
        GTI_ARRAY_FREE(allocator, &balance->points.items[i].expectations);
    }
    for (size_t i = 0; i < balance->series.count; i++) {
        GTI_ARRAY_FREE(allocator, &balance->series.items[i].spread.buckets);
    }
    GTI_ARRAY_FREE(allocator, &balance->points);
    GTI_ARRAY_FREE(allocator, &balance->series);
    GTI_ARRAY_FREE(allocator, &balance->shown);
    gti_map_free(allocator, &balance->newest_series);
    gti_arena_free(allocator, &balance->text);
    gti_free(allocator, balance, sizeof *balance);
}

const char *gt_balance_varied(const gt_balance *balance) {
    return balance->varied;
}

const gt_balance_point *gt_balance_point_at(const gt_balance *balance, size_t point) {
    return point < balance->points.count ? &balance->points.items[point].shown : NULL;
}

const gt_figure *gt_balance_figure(const gt_balance *balance, size_t point, size_t index) {
    return point < balance->points.count && index < balance->shown.count
               ? &balance->points.items[point].figures.items[balance->shown.items[index]]
               : NULL;
}

const gt_expectation *gt_balance_expectation(const gt_balance *balance, size_t point,
                                             size_t index) {
    return point < balance->points.count && index < balance->points.items[point].expectations.count
               ? &balance->points.items[point].expectations.items[index]
               : NULL;
}

const char *gt_figure_kind_text(gt_figure_kind kind) {
    static const char *const words[] = {[GT_FIGURE_TIME_TO_MINIMUM] = "time_to_minimum",
                                        [GT_FIGURE_END] = "end",
                                        [GT_FIGURE_CHANGE] = "change",
                                        [GT_FIGURE_PART] = "part",
                                        [GT_FIGURE_EFFECT_UPTIME] = "effect_uptime",
                                        [GT_FIGURE_ABILITY_UPTIME] = "ability_uptime",
                                        [GT_FIGURE_TAG_UPTIME] = "tag_uptime",
                                        [GT_FIGURE_STARTS] = "starts"};
    return (size_t)kind < GTI_COUNT_OF(words) && words[kind] ? words[kind] : "unknown";
}
