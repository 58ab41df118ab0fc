/* Printing the totals of one run. */
#include "cli/output.h"
#include "cli/sim/sim.h"
#include "cli/sim/table.h"

static void add_blanks(gti_table *table, size_t count) {
    while (count-- > 0) {
        gti_table_text(table, "");
    }
}

static void add_change(gti_table *table, double change, gt_time duration) {
    gti_table_number(table, change, "");
    gti_table_rate(table, change, duration, "");
}

static void add_time_to_minimum(gti_table *table, const gt_attribute_total *total) {
    if (total->time_to_minimum != GT_TIME_NEVER) {
        gti_table_number(table, (double)total->time_to_minimum / 1e6, "s");
    } else {
        add_blanks(table, 1);
    }
}

static bool print_totals(const gt_scenario *scenario) {
    gti_table table;
    gti_table_open(&table, false, "entity,attribute,#start,#end,#change,#per second,#minimum at");
    for (size_t i = 0; gt_scenario_total(scenario, i); i++) {
        const gt_attribute_total *total = gt_scenario_total(scenario, i);
        gti_table_text(&table, total->entity);
        gti_table_text(&table, total->attribute);
        gti_table_number(&table, total->start, "");
        gti_table_number(&table, total->end, "");
        add_change(&table, total->end - total->start, gt_scenario_duration(scenario));
        add_time_to_minimum(&table, total);
    }
    return gti_table_print(&table);
}

static bool print_parts(const gt_scenario *scenario) {
    gti_table table;
    gti_table_open(&table, false,
                   "entity,attribute,changed by,#times,#gained,#lost,#change,#per second");
    for (size_t i = 0; gt_scenario_total(scenario, i); i++) {
        const gt_attribute_total *total = gt_scenario_total(scenario, i);
        for (size_t at = 0; at < total->part_count; at++) {
            const gt_change_part *part = gt_scenario_part(scenario, i, at);
            gti_table_text(&table, at == 0 ? total->entity : "");
            gti_table_text(&table, at == 0 ? total->attribute : "");
            gti_table_begin_credit(&table, &part->credit);
            gti_table_text(&table, "");
            gti_table_number(&table, (double)part->count, "");
            gti_table_number(&table, part->gained, "");
            gti_table_number(&table, part->lost, "");
            add_change(&table, part->gained - part->lost, gt_scenario_duration(scenario));
        }
    }
    return gti_table_print(&table);
}

static bool print_uptimes(const gt_scenario *scenario) {
    gti_table table;
    gti_table_open(&table, false, "entity,kind,name,#times,#uptime,#share");
    for (size_t i = 0; gt_scenario_uptime(scenario, i); i++) {
        const gt_uptime *uptime = gt_scenario_uptime(scenario, i);
        gti_table_text(&table, uptime->entity);
        gti_table_text(&table, uptime->kind == GT_FIGURE_EFFECT_UPTIME    ? "effect"
                               : uptime->kind == GT_FIGURE_ABILITY_UPTIME ? "ability"
                                                                          : "tag");
        gti_table_text(&table, uptime->subject);
        gti_table_number(&table, (double)uptime->count, "");
        gti_table_number(&table, (double)uptime->time / 1e6, "s");
        gti_table_rate(&table, (double)uptime->time / 1e4, gt_scenario_duration(scenario), "%");
    }
    return gti_table_print(&table);
}

/* The cells up to `value`. `credit` may be NULL. */
static void begin_row(gti_table *table, gt_figure_kind kind, const char *entity,
                      const char *subject, const gt_change_credit *credit, double value) {
    gti_table_text(table, gt_figure_kind_text(kind));
    gti_table_text(table, entity);
    gti_table_text(table, subject);
    gti_table_credit(table, credit ? credit : &(gt_change_credit){GT_CHANGE_NONE, "", "", ""});
    gti_table_number(table, value, "");
}

static void add_total_rows(gti_table *table, const gt_scenario *scenario, size_t index) {
    const gt_attribute_total *total = gt_scenario_total(scenario, index);
    gt_time duration = gt_scenario_duration(scenario);
    if (total->time_to_minimum != GT_TIME_NEVER) {
        begin_row(table, GT_FIGURE_TIME_TO_MINIMUM, total->entity, total->attribute, NULL,
                  (double)total->time_to_minimum / 1e6);
        add_blanks(table, 4);
    }
    begin_row(table, GT_FIGURE_END, total->entity, total->attribute, NULL, total->end);
    add_blanks(table, 4);
    begin_row(table, GT_FIGURE_CHANGE, total->entity, total->attribute, NULL,
              total->end - total->start);
    gti_table_rate(table, total->end - total->start, duration, "");
    add_blanks(table, 3);
    for (size_t at = 0; at < total->part_count; at++) {
        const gt_change_part *part = gt_scenario_part(scenario, index, at);
        begin_row(table, GT_FIGURE_PART, total->entity, total->attribute, &part->credit,
                  part->gained - part->lost);
        gti_table_rate(table, part->gained - part->lost, duration, "");
        gti_table_number(table, (double)part->count, "");
        gti_table_number(table, part->gained, "");
        gti_table_number(table, part->lost, "");
    }
}

static bool print_csv(const gt_scenario *scenario) {
    gti_table table;
    gti_table_open(&table, true,
                   "kind,entity,subject,cause,effect,ability,source,#value,#per_second,#count,"
                   "#gained,#lost");
    for (size_t i = 0; gt_scenario_total(scenario, i); i++) {
        add_total_rows(&table, scenario, i);
    }
    for (size_t i = 0; gt_scenario_uptime(scenario, i); i++) {
        const gt_uptime *uptime = gt_scenario_uptime(scenario, i);
        double seconds = (double)uptime->time / 1e6;
        begin_row(&table, uptime->kind, uptime->entity, uptime->subject, NULL, seconds);
        gti_table_rate(&table, seconds, gt_scenario_duration(scenario), "");
        gti_table_number(&table, (double)uptime->count, "");
        add_blanks(&table, 2);
    }
    return gti_table_print(&table);
}

bool gti_print_summary(const gt_scenario *scenario, bool is_csv) {
    if (is_csv) {
        return print_csv(scenario);
    }
    printf("1 run of %.12gs%s\n", (double)gt_scenario_duration(scenario) / 1e6,
           gt_scenario_total(scenario, 0) ? "" : ", in which no attribute changed");
    return print_totals(scenario) && print_parts(scenario) && print_uptimes(scenario);
}
