#include "cli/ui/clock.h"

#include "format/spans.h"

typedef struct script_clock {
    gti_span rest;
    uint32_t line; /* the first of `rest` */
    gt_time now;
} script_clock;

/* Takes a word off the front of a line. At a comment there are no more. */
static gti_span take_word(gti_span *line) {
    const char *end = gti_span_end(*line);
    const char *start = line->text;
    while (start < end && (gti_is_space(*start) || *start == '"')) {
        start++;
    }
    const char *after = start;
    while (after < end && !gti_is_space(*after) && *after != '"' && *after != '#') {
        after++;
    }
    *line = gti_span_between(after, end);
    return gti_span_between(start, after);
}

static void wait_until_line(script_clock *clock, uint32_t line) {
    for (; clock->line < line && clock->rest.length > 0; clock->line++) {
        gti_span words = gti_take_line(&clock->rest);
        bool is_wait = gti_span_is(take_word(&words), "wait");
        gti_span length = take_word(&words);
        gt_time time = 0;
        if (is_wait && gt_time_parse_n(&time, length.text, length.length, NULL) == GT_OK) {
            clock->now += time < GT_TIME_NEVER - clock->now ? time : GT_TIME_NEVER - clock->now;
        }
    }
}

json_t *gti_json_clock(const gt_scenario *scenario, gti_span script, uint32_t end_line) {
    script_clock clock = {script, 1, 0};
    json_t *loads = json_array();
    gt_time last = 0;
    for (size_t i = 0; i < gt_scenario_entry_count(scenario); i++) {
        const gt_timeline_entry *entry = gt_scenario_entry(scenario, i);
        last = entry->time;
        if (entry->kind == GT_TIMELINE_LOADED) {
            wait_until_line(&clock, entry->line);
            loads = gti_json_append(loads, json_integer(clock.now));
            clock.now = entry->time;
        }
    }
    wait_until_line(&clock, end_line);
    /* A run that fails during a wait gets as far as its last entry. */
    return json_pack("{s:o, s:I}", "before_loads_us", loads, "end_us",
                     (json_int_t)(last > clock.now ? last : clock.now));
}
