/* Printing the figures of many runs, or of a sweep. */
#include "cli/output.h"
#include "cli/sim/sim.h"
#include "cli/sim/table.h"

#define STATISTICS "#min,#p5,#p25,#p50,#p75,#p95,#max"

enum {
    POINTS_ACROSS = 11 /* a longer sweep goes on in another table */
};

static const char *unit_of(const gt_figure *figure) {
    return figure->kind == GT_FIGURE_TIME_TO_MINIMUM || figure->kind == GT_FIGURE_EFFECT_UPTIME ||
                   figure->kind == GT_FIGURE_ABILITY_UPTIME || figure->kind == GT_FIGURE_TAG_UPTIME
               ? "s"
               : "";
}

static void add_statistic(gti_table *table, const gt_figure *figure, double value) {
    if (figure->count > 0) {
        gti_table_number(table, value, unit_of(figure));
    } else {
        gti_table_text(table, table->is_csv ? "" : "never");
    }
}

static void add_statistics(gti_table *table, const gt_figure *f, const gt_balance_point *point) {
    bool has_rate = f->kind != GT_FIGURE_TIME_TO_MINIMUM && f->kind != GT_FIGURE_END;
    bool is_share = !table->is_csv && *unit_of(f);
    add_statistic(table, f, f->mean);
    gti_table_rate(table, is_share ? f->mean * 100 : f->mean, has_rate ? point->duration : 0,
                   is_share ? "%" : "");
    const double values[] = {f->min, f->p5, f->p25, f->p50, f->p75, f->p95, f->max};
    for (size_t i = 0; i < GTI_COUNT_OF(values); i++) {
        gti_table_begin(
            table,
            table->is_csv || f->is_exact || i == 0 || i + 1 == GTI_COUNT_OF(values) ? "" : "~");
        add_statistic(table, f, values[i]);
    }
}

/* The first three cells, of which the last is left open. A name shows only where it changes. */
static void begin_label(gti_table *table, const gt_balance *balance, size_t index) {
    static const char *const words[] = {[GT_FIGURE_TIME_TO_MINIMUM] = "minimum at",
                                        [GT_FIGURE_END] = "end",
                                        [GT_FIGURE_CHANGE] = "change",
                                        [GT_FIGURE_PART] = "  ",
                                        [GT_FIGURE_EFFECT_UPTIME] = "effect on",
                                        [GT_FIGURE_ABILITY_UPTIME] = "running",
                                        [GT_FIGURE_TAG_UPTIME] = "has tag",
                                        [GT_FIGURE_STARTS] = "starts"};
    const gt_figure *figure = gt_balance_figure(balance, 0, index);
    const gt_figure *above = index > 0 ? gt_balance_figure(balance, 0, index - 1) : NULL;
    bool is_new = !above || strcmp(above->entity, figure->entity) != 0;
    gti_table_text(table, is_new ? figure->entity : "");
    gti_table_text(table,
                   is_new || strcmp(above->subject, figure->subject) != 0 ? figure->subject : "");
    gti_table_begin(table, words[figure->kind]);
    if (figure->kind == GT_FIGURE_PART) {
        gti_table_begin_credit(table, &figure->credit);
    }
}

static bool print_runs(const gt_balance *balance) {
    const gt_balance_point *point = gt_balance_point_at(balance, 0);
    bool is_exact = true;
    gti_table table;
    gti_table_open(&table, false, "entity,name,figure,#mean,#per second," STATISTICS);
    for (size_t i = 0; gt_balance_figure(balance, 0, i); i++) {
        const gt_figure *figure = gt_balance_figure(balance, 0, i);
        char share[48];
        snprintf(share, sizeof share, ", in %u of the runs", (unsigned)figure->count);
        begin_label(&table, balance, i);
        gti_table_text(&table, figure->count < point->runs ? share : "");
        add_statistics(&table, figure, point);
        is_exact = is_exact && figure->is_exact;
    }
    bool ok = gti_table_print(&table);
    fputs(is_exact ? "" : "~ is an estimate, since the runs gave over 1,024 different values\n",
          stdout);
    return ok;
}

static bool is_in_every_run(const gt_balance *balance, size_t index) {
    bool is_in_all = true;
    for (size_t i = 0; gt_balance_point_at(balance, i); i++) {
        uint32_t runs = gt_balance_point_at(balance, i)->runs;
        is_in_all = is_in_all && (runs == 1 || gt_balance_figure(balance, i, index)->count == runs);
    }
    return is_in_all;
}

static bool print_means(const gt_balance *balance, size_t first, size_t end) {
    char buffer[POINTS_ACROSS * 32 + 32];
    gti_text headings = gti_text_over(buffer, sizeof buffer);
    gti_text_add(&headings, "entity,name,figure");
    for (size_t point = first; point < end; point++) {
        gti_text_printf(&headings, ",#%.12g", gt_balance_point_at(balance, point)->value);
    }
    gti_table table;
    gti_table_open(&table, false, gti_text_span(&headings).text);
    for (size_t i = 0; gt_balance_figure(balance, 0, i); i++) {
        begin_label(&table, balance, i);
        gti_table_text(&table, "");
        for (size_t point = first; point < end; point++) {
            const gt_figure *figure = gt_balance_figure(balance, point, i);
            add_statistic(&table, figure, figure->mean);
        }
        if (is_in_every_run(balance, i)) {
            continue;
        }
        gti_table_text(&table, "");
        gti_table_text(&table, "");
        gti_table_text(&table, "  in so many runs");
        for (size_t point = first; point < end; point++) {
            gti_table_number(&table, gt_balance_figure(balance, point, i)->count, "");
        }
    }
    return gti_table_print(&table);
}

static bool print_sweep(const gt_balance *balance) {
    bool ok = true;
    for (size_t first = 0, end = 0; ok && gt_balance_point_at(balance, first); first = end) {
        while (end < first + POINTS_ACROSS && gt_balance_point_at(balance, end)) {
            end++;
        }
        ok = print_means(balance, first, end);
    }
    return ok;
}

/* The rows of one figure stay together, so that they can be charted as they are. */
static bool print_csv(const gt_balance *balance) {
    static const char headings[] = "varied,#value,kind,entity,subject,cause,effect,ability,source,"
                                   "#runs,#count,#mean,#per_second," STATISTICS ",#exact";
    const char *varied = gt_balance_varied(balance);
    gti_table table;
    gti_table_open(&table, true, *varied ? headings : strstr(headings, "kind"));
    for (size_t i = 0; gt_balance_figure(balance, 0, i); i++) {
        for (size_t at = 0; gt_balance_point_at(balance, at); at++) {
            const gt_balance_point *point = gt_balance_point_at(balance, at);
            const gt_figure *figure = gt_balance_figure(balance, at, i);
            if (*varied) {
                char value[32];
                snprintf(value, sizeof value, "%.12g", point->value);
                gti_table_text(&table, varied);
                gti_table_text(&table, value);
            }
            gti_table_text(&table, gt_figure_kind_text(figure->kind));
            gti_table_text(&table, figure->entity);
            gti_table_text(&table, figure->subject);
            gti_table_credit(&table, &figure->credit);
            gti_table_number(&table, point->runs, "");
            gti_table_number(&table, figure->count, "");
            add_statistics(&table, figure, point);
            gti_table_number(&table, figure->is_exact, "");
        }
    }
    return gti_table_print(&table);
}

static void print_value(FILE *stream, const gt_balance *balance, size_t point) {
    gti_print_styled(stream, GTI_STYLE_PLAIN, gt_balance_varied(balance));
    fprintf(stream, "=%.12g", gt_balance_point_at(balance, point)->value);
}

void gti_print_failures(FILE *stream, const gt_balance *balance, size_t point, const char *path,
                        bool has_seeds) {
    for (size_t i = 0; gt_balance_expectation(balance, point, i); i++) {
        const gt_expectation *e = gt_balance_expectation(balance, point, i);
        if (e->failed == 0) {
            continue;
        }
        gti_print_styled(stream, GTI_STYLE_PLAIN, path);
        fprintf(stream, ":%u: ", (unsigned)e->line);
        if (*gt_balance_varied(balance)) {
            fputs("with ", stream);
            print_value(stream, balance, point);
            fputs(", ", stream);
        }
        if (e->passed + e->failed > 1) {
            fprintf(stream, "failed %llu of %llu times, first", (unsigned long long)e->failed,
                    (unsigned long long)e->passed + e->failed);
            if (has_seeds) {
                fprintf(stream, " with --seed %u", (unsigned)e->seed);
            }
            fputs(": ", stream);
        }
        gti_print_styled(stream, GTI_STYLE_PLAIN, e->failure);
        fputc('\n', stream);
    }
}

static void print_verdicts(FILE *stream, const gt_balance *balance,
                           const gti_sim_request *request) {
    uint64_t passed = 0;
    uint64_t failed = 0;
    for (size_t i = 0; gt_balance_point_at(balance, i); i++) {
        if (gt_balance_point_at(balance, i)->is_clamped) {
            print_value(stream, balance, i);
            fputs(" is past its limits, so it started at the limit\n", stream);
        }
    }
    fputs(stream == stdout && gt_balance_expectation(balance, 0, 0) ? "\n" : "", stream);
    for (size_t i = 0; gt_balance_point_at(balance, i); i++) {
        gti_print_failures(stream, balance, i, request->path, request->runs.runs > 0);
        passed += gt_balance_point_at(balance, i)->passed;
        failed += gt_balance_point_at(balance, i)->failed;
    }
    if (passed + failed > 0) {
        gti_print_tally(stream, passed, failed);
    }
}

static bool print_text(const gt_balance *balance) {
    const gt_balance_point *point = gt_balance_point_at(balance, 0);
    const char *varied = gt_balance_varied(balance);
    printf("%s%u run%s of %.12gs%s", *varied && point->runs > 1 ? "means of " : "",
           (unsigned)point->runs, point->runs > 1 ? "s" : "", (double)point->duration / 1e6,
           *varied ? " for each value of " : "");
    gti_print_styled(stdout, GTI_STYLE_PLAIN, varied);
    puts(gt_balance_figure(balance, 0, 0) ? "" : ", in which nothing changed");
    return *varied ? print_sweep(balance) : print_runs(balance);
}

bool gti_print_balance(const gt_balance *balance, const gti_sim_request *request) {
    bool ok = request->is_csv ? print_csv(balance) : print_text(balance);
    fflush(stdout);
    print_verdicts(request->is_csv ? stderr : stdout, balance, request);
    return ok;
}
