/* The route that runs a scenario. It and its effect files see only the files that the scan found,
 * and of those only the ones that really lie inside the project. */
#include "cli/timeline_json.h"
#include "cli/ui/routes.h"
#include "io/system/fs.h"

enum {
    MOST_ENTRIES = 20000
};

typedef struct project_files {
    const gti_manager *manager;
    gti_text script; /* the first file that is read */
    gti_text bytes;  /* any other */
} project_files;

static const char *path_of(size_t index, void *user) {
    return gt_scan_file(((const project_files *)user)->manager->view.scan, index);
}

static gt_status read_inside(size_t index, const void **bytes, size_t *size, void *user) {
    project_files *files = user;
    gti_text *text = files->script.length == 0 ? &files->script : &files->bytes;
    text->length = 0;
    gt_status status = gti_manager_read(files->manager, path_of(index, user), text);
    *bytes = gti_text_span(text).text;
    *size = gti_text_span(text).length;
    return status;
}

/* So that a failure can show what was written. */
static json_t *lines_to_json(gti_span script) {
    json_t *lines = json_array();
    while (script.length > 0) {
        gti_span line = gti_take_line(&script);
        lines = gti_json_append(lines, json_stringn(line.text, line.length));
    }
    return lines;
}

static json_t *clock_to_json(const gt_scenario *scenario) {
    json_t *loads = json_array();
    for (size_t i = 0; i < gt_scenario_entry_count(scenario); i++) {
        const gt_timeline_entry *entry = gt_scenario_entry(scenario, i);
        if (entry->kind == GT_TIMELINE_LOADED) {
            loads = gti_json_append(loads, json_integer(entry->previous_time));
        }
    }
    return json_pack("{s:o, s:I}", "before_loads_us", loads, "end_us",
                     (json_int_t)gt_scenario_end_time(scenario));
}

static json_t *run_to_json(gt_scenario *scenario, gti_span script) {
    gt_error error = {.status = GT_OK};
    bool has_finished = gt_scenario_run(scenario, &error) == GT_OK;
    json_t *body = gti_json_extend(gti_json_from_timeline(scenario, has_finished ? NULL : &error),
                                   json_pack("{s:o, s:I}", "lines", lines_to_json(script),
                                             "error_line", (json_int_t)error.line));
    return gti_json_extend(body, clock_to_json(scenario));
}

gti_reply gti_route_scenario(gti_manager *manager, const json_t *request) {
    /* With no `resolve`, a scenario adds no tag to it. */
    gt_registry *registry = (gt_registry *)manager->view.registry;
    const gt_allocator *allocator = gt_registry_allocator(registry);
    const char *path = gti_text_field(request, "file");
    project_files files = {manager, gti_text_growing(allocator), gti_text_growing(allocator)};
    if (!gti_path_has_extension(gti_span_of(path), ".sim")) {
        return gti_reply_error(GTI_HTTP_NOT_FOUND, "the project has no such scenario");
    }
    gt_error error;
    gt_scenario *scenario =
        gt_scenario_load(registry, path,
                         &GT_DESC(gt_scenario_desc, .files = {path_of, read_inside, &files, NULL},
                                  .max_entries = MOST_ENTRIES),
                         &error);
    gti_decoded script;
    bool is_decoded = gti_decode(allocator, gti_text_span(&files.script), NULL, &script);
    gti_reply reply = scenario
                          ? gti_reply_with(is_decoded ? run_to_json(scenario, script.text) : NULL)
                          : gti_reply_error(GTI_HTTP_BAD_REQUEST, error.message);
    gti_decoded_free(&script);
    gti_text_free(&files.script);
    gti_text_free(&files.bytes);
    gt_scenario_destroy(scenario);
    return reply;
}
