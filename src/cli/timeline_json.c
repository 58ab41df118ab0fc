#include "cli/timeline_json.h"

json_t *gti_json_from_timeline(const gt_scenario *scenario, const gt_error *error) {
    json_t *entries = json_array();
    for (size_t i = 0; i < gt_scenario_entry_count(scenario); i++) {
        const gt_timeline_entry *entry = gt_scenario_entry(scenario, i);
        entries = gti_json_append(
            entries, json_pack("{s:I, s:I, s:s, s:s, s:s, s:f, s:f, s:I, s:o, s:o}", "time_us",
                               (json_int_t)entry->time, "line", (json_int_t)entry->line, "entity",
                               entry->entity, "kind", gt_timeline_kind_text(entry->kind), "subject",
                               entry->subject, "value", entry->value, "previous_value",
                               entry->previous_value, "instance", (json_int_t)entry->instance,
                               "text", gti_json_from_bytes(entry->text), "explanation",
                               gti_json_from_bytes(entry->explanation)));
    }
    return json_pack("{s:I, s:I, s:o, s:o}", "passed",
                     (json_int_t)gt_scenario_entry_count_of(scenario, GT_TIMELINE_PASSED), "failed",
                     (json_int_t)gt_scenario_entry_count_of(scenario, GT_TIMELINE_FAILED), "error",
                     error ? gti_json_from_bytes(error->message) : json_null(), "timeline",
                     entries);
}
