/* Printing a run's timeline and its verdicts. */
#include "cli/output.h"
#include "cli/sim/sim.h"
#include "cli/sim/table.h"

enum {
    COLUMN_TIME,
    COLUMN_CLIENT, /* left out if no client heard anything */
    COLUMN_WHO,
    COLUMN_WHAT,
    COLUMN_SUBJECT,
    COLUMN_COUNT
};

enum {
    GAP = 2,
    WIDEST_COLUMN = 32, /* a longer cell pushes the rest of its own line along */
    SECOND = 1000000
};

typedef struct layout {
    size_t widths[COLUMN_COUNT];
    int decimals; /* that the finest time needs, so that the points line up */
    bool has_clients;
    char time[32];
    size_t owed; /* spaces, which are printed only if something follows on the line */
} layout;

static gt_time unit_of(int decimals) {
    gt_time unit = SECOND;
    while (decimals-- > 0) {
        unit /= 10;
    }
    return unit;
}

static void format_time(layout *page, gt_time time) {
    gti_text text = gti_text_over(page->time, sizeof page->time);
    gti_text_printf(&text, "%lld", (long long)(time / SECOND));
    if (page->decimals > 0) {
        gti_text_printf(&text, ".%0*lld", page->decimals,
                        (long long)(time % SECOND / unit_of(page->decimals)));
    }
    gti_text_add_char(&text, 's');
    gti_text_finish(&text);
}

static void widen(layout *page, size_t column, const char *text) {
    size_t width = gti_printed_width(text);
    page->widths[column] = gti_max(page->widths[column], width <= WIDEST_COLUMN ? width : 0);
}

static layout lay_out(const gt_scenario *scenario) {
    layout page = {0};
    gt_time latest = 0;
    for (size_t i = 0; i < gt_scenario_entry_count(scenario); i++) {
        const gt_timeline_entry *entry = gt_scenario_entry(scenario, i);
        while (entry->time % unit_of(page.decimals) != 0) {
            page.decimals++;
        }
        latest = entry->time > latest ? entry->time : latest;
        page.has_clients = page.has_clients || *entry->client;
        widen(&page, COLUMN_CLIENT, entry->client);
        widen(&page, COLUMN_WHO, entry->entity);
        widen(&page, COLUMN_WHAT, gt_timeline_kind_text(entry->kind));
        widen(&page, COLUMN_SUBJECT, entry->subject);
    }
    format_time(&page, latest);
    widen(&page, COLUMN_TIME, page.time);
    return page;
}

static void print_cell(layout *page, size_t width, gti_style style, const char *text) {
    size_t used = gti_printed_width(text);
    if (*text) {
        printf("%*s", (int)page->owed, "");
        gti_print_styled(stdout, style, text);
        page->owed = 0;
    }
    page->owed += gti_max(width, used) - used + GAP;
}

static gti_style style_of(gt_timeline_kind kind) {
    switch (kind) {
    case GT_TIMELINE_PASSED:
        return GTI_STYLE_GOOD;
    case GT_TIMELINE_FAILED:
        return GTI_STYLE_BAD;
    case GT_TIMELINE_REFUSED:
    case GT_TIMELINE_REJECTED:
    case GT_TIMELINE_CANCELLED:
    case GT_TIMELINE_OFF:
    case GT_TIMELINE_IGNORED:
        return GTI_STYLE_WARNING;
    case GT_TIMELINE_CHANGED:
    case GT_TIMELINE_GAINED:
    case GT_TIMELINE_LOST:
    case GT_TIMELINE_CUE:
    case GT_TIMELINE_EVENT:
    case GT_TIMELINE_COMMITTED:
    case GT_TIMELINE_RECHARGED:
        return GTI_STYLE_FAINT;
    default:
        return GTI_STYLE_STRONG;
    }
}

/* The time shows only where it changes. */
static void print_entry(layout *page, const gt_timeline_entry *entry, bool shows_time) {
    format_time(page, entry->time);
    const char *time = shows_time ? page->time : "";
    page->owed = page->widths[COLUMN_TIME] - strlen(time);
    print_cell(page, 0, GTI_STYLE_PLAIN, time);
    if (page->has_clients) {
        print_cell(page, page->widths[COLUMN_CLIENT], GTI_STYLE_PLAIN, entry->client);
    }
    print_cell(page, page->widths[COLUMN_WHO], GTI_STYLE_PLAIN, entry->entity);
    print_cell(page, page->widths[COLUMN_WHAT], style_of(entry->kind),
               gt_timeline_kind_text(entry->kind));
    print_cell(page, *entry->subject ? page->widths[COLUMN_SUBJECT] : 0, GTI_STYLE_PLAIN,
               entry->subject);
    page->owed -= *entry->subject ? 0 : GAP;
    print_cell(page, 0, GTI_STYLE_PLAIN, entry->text);
    if (entry->kind == GT_TIMELINE_FAILED) {
        printf(" (line %u)", (unsigned)entry->line);
    }
}

static void print_explanation(const layout *page, const char *text) {
    size_t indent = 0;
    for (size_t column = 0; column < COLUMN_SUBJECT; column++) {
        indent += column != COLUMN_CLIENT || page->has_clients ? page->widths[column] + GAP : 0;
    }
    while (*text) {
        gti_span line = {text, strcspn(text, "\n")};
        printf("%*s", (int)indent + GAP, "");
        gti_print_span(stdout, line);
        putchar('\n');
        text = gti_span_end(line) + (text[line.length] == '\n');
    }
}

/* A tick and the first change that it made share a line. */
static bool continues_tick(const gt_timeline_entry *tick, const gt_timeline_entry *next) {
    return tick->kind == GT_TIMELINE_TICK && next && next->kind == GT_TIMELINE_CHANGED &&
           next->time == tick->time && strcmp(next->entity, tick->entity) == 0 &&
           strcmp(next->client, tick->client) == 0;
}

void gti_print_timeline(const gt_scenario *scenario) {
    layout page = lay_out(scenario);
    gt_time shown = -1;
    for (size_t i = 0; i < gt_scenario_entry_count(scenario); i++) {
        const gt_timeline_entry *entry = gt_scenario_entry(scenario, i);
        const gt_timeline_entry *next = gt_scenario_entry(scenario, i + 1);
        print_entry(&page, entry, entry->time != shown || entry->kind == GT_TIMELINE_LOADED);
        shown = entry->time;
        if (continues_tick(entry, next)) {
            page.owed -= GAP;
            print_cell(&page, 0, GTI_STYLE_PLAIN, next->subject);
            page.owed = 1;
            print_cell(&page, 0, GTI_STYLE_PLAIN, next->text);
            i++;
        }
        putchar('\n');
        print_explanation(&page, entry->explanation);
    }
}

void gti_print_verdicts(FILE *stream, const gt_scenario *scenario, const char *path) {
    size_t failed = gt_scenario_entry_count_of(scenario, GT_TIMELINE_FAILED);
    size_t passed = gt_scenario_entry_count_of(scenario, GT_TIMELINE_PASSED);
    if (failed + passed == 0) {
        return;
    }
    fputs(stream == stdout ? "\n" : "", stream);
    for (size_t i = 0; i < gt_scenario_entry_count(scenario); i++) {
        const gt_timeline_entry *entry = gt_scenario_entry(scenario, i);
        const char *parts[] = {entry->client, entry->entity, entry->subject, entry->text};
        if (entry->kind == GT_TIMELINE_FAILED) {
            gti_print_styled(stream, GTI_STYLE_PLAIN, path);
            fprintf(stream, ":%u:%s", (unsigned)entry->line, *entry->client ? " on" : "");
            for (size_t part = *entry->client ? 0 : 1; part < GTI_COUNT_OF(parts); part++) {
                fputc(' ', stream);
                gti_print_styled(stream, GTI_STYLE_PLAIN, parts[part]);
            }
            fputc('\n', stream);
        }
    }
    gti_print_tally(stream, passed, failed);
}

void gti_print_tally(FILE *stream, uint64_t passed, uint64_t failed) {
    char line[64];
    snprintf(line, sizeof line, "%llu passed, %llu failed", (unsigned long long)passed,
             (unsigned long long)failed);
    gti_print_styled(stream, failed > 0 ? GTI_STYLE_BAD : GTI_STYLE_GOOD, line);
    fputc('\n', stream);
}

bool gti_print_timeline_csv(const gt_scenario *scenario) {
    gti_table table;
    gti_table_open(&table, true,
                   "#time,#line,client,entity,kind,subject,#value,#previous_value,"
                   "#instance,ability,text");
    for (size_t i = 0; i < gt_scenario_entry_count(scenario); i++) {
        const gt_timeline_entry *entry = gt_scenario_entry(scenario, i);
        gti_table_number(&table, (double)entry->time / SECOND, "");
        gti_table_number(&table, entry->line, "");
        gti_table_text(&table, entry->client);
        gti_table_text(&table, entry->entity);
        gti_table_text(&table, gt_timeline_kind_text(entry->kind));
        gti_table_text(&table, entry->subject);
        gti_table_number(&table, entry->value, "");
        gti_table_number(&table, entry->previous_value, "");
        gti_table_number(&table, (double)entry->instance, "");
        gti_table_text(&table, entry->ability);
        gti_table_text(&table, entry->text);
    }
    return gti_table_print(&table);
}
