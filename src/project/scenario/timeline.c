#include "project/scenario/timeline.h"

bool gti_timeline_check_memory(gti_timeline *timeline, bool succeeded) {
    if (!succeeded && gti_timeline_is_ok(timeline)) {
        gti_fail_memory(&timeline->failure);
    }
    return succeeded;
}

static bool skips_text(const gti_timeline *timeline) {
    return timeline->scenario->variation.skips_text && timeline->statement->verb != GTI_VERB_EXPECT;
}

void gti_timeline_printf(gti_timeline *timeline, const char *format, ...) {
    if (skips_text(timeline)) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    gti_text_vprintf(&timeline->text, format, arguments);
    va_end(arguments);
}

const char *gti_timeline_take_text(gti_timeline *timeline) {
    gt_scenario *scenario = timeline->scenario;
    const char *copy = timeline->text.length == 0 || skips_text(timeline)
                           ? ""
                           : gti_arena_copy(scenario->allocator, &scenario->entry_text,
                                            gti_text_span(&timeline->text));
    timeline->text.length = 0;
    gti_timeline_check_memory(timeline, copy && !timeline->text.failed);
    return copy ? copy : "";
}

/* The ids in a client's world have more digits than JavaScript and spreadsheets keep. */
static uint64_t number_of(gti_timeline *timeline, uint64_t id) {
    if (timeline->first_instance == 0 || id == 0) {
        return id;
    }
    uint64_t number = gti_map_get(&timeline->instances, id);
    if (number == 0) {
        number = timeline->first_instance + timeline->instances.count + 1;
        gti_timeline_check_memory(
            timeline, gti_map_put(timeline->scenario->allocator, &timeline->instances, id, number));
    }
    return number;
}

gt_timeline_entry *gti_timeline_add(gti_timeline *timeline, gt_entity entity,
                                    gt_timeline_entry entry) {
    gt_scenario *scenario = timeline->scenario;
    if (gti_timeline_is_ok(timeline) && scenario->entries.count >= scenario->max_entries) {
        gti_error_set(&timeline->failure, GT_ERROR_LIMIT,
                      "the timeline passes its limit of %u entries; wait less, or tick less often",
                      (unsigned)scenario->max_entries);
    }
    if (!gti_timeline_is_ok(timeline)) {
        timeline->text.length = 0;
        return NULL;
    }
    entry.time = gt_world_time(timeline->clock);
    entry.client = timeline->client;
    entry.instance = number_of(timeline, entry.instance);
    entry.line = timeline->statement->place.line;
    entry.entity =
        entity < scenario->entity_names.count ? scenario->entity_names.items[entity] : "";
    entry.text = gti_timeline_take_text(timeline);
    entry.explanation = "";
    entry.ability = entry.ability ? entry.ability : "";
    return gti_timeline_check_memory(timeline,
                                     GTI_PUSH(scenario->allocator, &scenario->entries, entry))
               ? &scenario->entries.items[scenario->entries.count - 1]
               : NULL;
}

void gti_timeline_add_number(gti_timeline *timeline, double number) {
    if (skips_text(timeline)) {
        return;
    }
    double size = number < 0 ? -number : number;
    if (size > 0 && (size < 1 || size >= 1e12)) {
        gti_text_printf(&timeline->text, "%g", number);
        return;
    }
    unsigned long long thousandths = (unsigned long long)(size * 1000 + 0.5);
    gti_text_printf(&timeline->text, "%s%llu%s", number < 0 ? "-" : "", thousandths / 1000,
                    thousandths % 1000 > 0 ? "." : "");
    for (unsigned unit = 1000; thousandths % unit > 0; unit /= 10) {
        gti_text_add_char(&timeline->text, (char)('0' + thousandths % unit / (unit / 10)));
    }
}

void gti_timeline_add_time(gti_timeline *timeline, gt_time time) {
    if (skips_text(timeline)) {
        return;
    }
    char text[32];
    gt_time_to_text(time, text, sizeof text);
    gti_text_add(&timeline->text, time == GT_TIME_NEVER ? "infinite" : text);
}

gti_text *gti_timeline_clause(gti_timeline *timeline) {
    gti_text_add(&timeline->text, timeline->text.length > 0 ? ", " : "");
    return &timeline->text;
}

void gti_timeline_add_with_names(gti_timeline *timeline, const char *text) {
    static const char marker[] = "entity ";
    const gt_scenario *scenario = timeline->scenario;
    for (const char *at = strstr(text, marker); at; at = strstr(text, marker)) {
        gti_span digits = {at + strlen(marker), strspn(at + strlen(marker), "0123456789")};
        uint32_t entity = 0;
        bool is_named =
            (at == text || at[-1] == ' ') &&
            gti_span_to_u32(digits, (uint32_t)scenario->entity_names.count - 1, &entity);
        gti_text_add_span(&timeline->text,
                          gti_span_between(text, is_named ? at : gti_span_end(digits)));
        gti_text_add(&timeline->text, is_named ? scenario->entity_names.items[entity] : "");
        text = gti_span_end(digits);
    }
    gti_text_add(&timeline->text, text);
}

void gti_timeline_add_reason(gti_timeline *timeline, const char *reason) {
    gti_text_add(&timeline->text, timeline->text.length > 0 && *reason ? ": " : "");
    gti_timeline_add_with_names(timeline, reason);
}

void gti_timeline_settle(gti_timeline *timeline, gt_status status) {
    timeline->scenario->summary.call++;
    timeline->scenario->summary.unclaimed.count = 0;
    if (status == GT_ERROR_LOOP || (status != GT_OK && gti_timeline_is_ok(timeline))) {
        timeline->failure = *gt_world_error(timeline->world);
    }
}

void gti_timeline_open(gti_timeline *timeline, gt_scenario *scenario) {
    *timeline = (gti_timeline){.scenario = scenario,
                               .client = "",
                               .text = gti_text_growing(scenario->allocator),
                               .spawning = GT_ENTITY_NONE,
                               .tag_slots = gt_registry_count(scenario->registry) + 1};
    timeline->inherited =
        gti_alloc_zeroed(scenario->allocator, timeline->tag_slots * sizeof(int64_t));
    gt_error *error = &timeline->failure;
    gt_world *world = timeline->world = gt_world_create(scenario->registry, NULL, error);
    timeline->clock = world;
    if (!world || !gti_timeline_check_memory(timeline, timeline->inherited != NULL)) {
        return;
    }
    gti_timeline_settle(timeline, gt_world_enable_effects(world, scenario->library, NULL));
    gti_timeline_listen(timeline);
}

void gti_timeline_close(gti_timeline *timeline) {
    const gt_allocator *allocator = timeline->scenario->allocator;
    gt_world_destroy(timeline->world);
    gti_text_free(&timeline->text);
    gti_map_free(allocator, &timeline->stacks);
    gti_map_free(allocator, &timeline->announced);
    gti_map_free(allocator, &timeline->instances);
    gti_free(allocator, timeline->inherited, timeline->tag_slots * sizeof(int64_t));
    gti_map_free(allocator, &timeline->tally_places);
    gti_map_free(allocator, &timeline->starts);
    GTI_ARRAY_FREE(allocator, &timeline->tallies);
}
