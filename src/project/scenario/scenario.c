/* Loading a scenario's file, and reading its timeline. */
#include "project/scenario/scenario.h"

#include "format/printable.h"
#include "io/system/fs_host.h"

enum {
    DEFAULT_MAX_ENTRIES = 1000000
};

void gti_scenario_locate(const gt_scenario *scenario, gti_place place, gt_error *error) {
    char buffer[sizeof error->message / 2];
    gti_text path = gti_text_over(buffer, sizeof buffer);
    gti_text_add_printable(&path, gti_span_of(scenario->path));
    if (place.line > 0) {
        gti_error_prepend(error, "%s:%u:%u: ", gti_text_span(&path).text, (unsigned)place.line,
                          (unsigned)place.column);
    } else {
        gti_error_prepend(error, "%s: ", gti_text_span(&path).text);
    }
    error->line = place.line;
    error->column = place.column;
}

static gt_status read_from(const gti_fs *fs, const char *path, gti_text *bytes, gt_error *error) {
    gti_file_info info;
    gt_status status = fs->inspect(fs, path, &info, error);
    if (status != GT_OK) {
        return status;
    }
    if (info.kind != GTI_FILE_REGULAR) {
        return gti_fail(error, GT_ERROR_FILE, "it is %s, not a scenario file",
                        info.kind == GTI_FILE_FOLDER ? "a folder" : "a pipe or a device");
    }
    status = fs->read(fs, path, GT_MAX_FILE_SIZE, bytes, error);
    if (status == GT_ERROR_LIMIT) {
        return gti_fail(error, status, "it is larger than the limit of %d bytes", GT_MAX_FILE_SIZE);
    }
    return status == GT_OK && bytes->failed ? gti_fail_memory(error) : status;
}

static gt_status read_bytes(const gt_scenario *scenario, const gt_files *files, gti_text *bytes,
                            gt_error *error) {
    if (!files->path != !files->read) {
        return gti_fail(error, GT_ERROR_ARGUMENT, "the files need both `path` and `read`");
    }
    if (!files->path) {
        return read_from(gti_fs_native(), scenario->path, bytes, error);
    }
    gti_host_fs host;
    gt_status status = gti_host_fs_open(&host, scenario->allocator, files)
                           ? read_from(&host.fs, scenario->path, bytes, error)
                           : gti_fail_memory(error);
    gti_host_fs_close(&host);
    return status;
}

static gt_status read_scenario(gt_scenario *scenario, const gt_scenario_desc *desc,
                               gt_error *error) {
    gti_text bytes = gti_text_growing(scenario->allocator);
    gt_status status = read_bytes(scenario, &desc->files, &bytes, error);
    if (status == GT_OK) {
        gti_decoded decoded;
        if (!gti_decode(scenario->allocator, gti_text_span(&bytes), NULL, &decoded)) {
            status = gti_fail_memory(error);
        } else if (decoded.fault) {
            status = gti_fail(error, GT_ERROR_SYNTAX, "it is not text; save it as UTF-8");
            gti_scenario_locate(scenario, (gti_place){0}, error);
        } else {
            status = gti_scenario_parse(scenario, decoded.text, desc, error);
        }
        gti_decoded_free(&decoded);
    } else {
        gti_scenario_locate(scenario, (gti_place){0}, error);
    }
    gti_text_free(&bytes);
    return status;
}

gt_scenario *gt_scenario_load(gt_registry *registry, const char *path, const gt_scenario_desc *desc,
                              gt_error *error) {
    gt_scenario_desc options;
    if (GTI_DESC_READ(gt_scenario_desc, &options, desc, error) != GT_OK) {
        return NULL;
    }
    if (options.library && gt_effect_library_registry(options.library) != registry) {
        gti_error_set(error, GT_ERROR_ARGUMENT, "the library is from another registry");
        return NULL;
    }
    const gt_allocator *allocator = gt_registry_allocator(registry);
    gt_scenario *scenario = gti_alloc_zeroed(allocator, sizeof *scenario);
    if (!scenario) {
        gti_fail_memory(error);
        return NULL;
    }
    scenario->allocator = allocator;
    scenario->registry = registry;
    scenario->max_entries = options.max_entries > 0 ? options.max_entries : DEFAULT_MAX_ENTRIES;
    scenario->path = gti_arena_copy(allocator, &scenario->names, gti_span_of(path));
    scenario->owns_library = !options.library;
    scenario->library =
        options.library ? options.library : gt_effect_library_create(registry, NULL);
    gt_error failure;
    gt_status status = scenario->path && scenario->library
                           ? read_scenario(scenario, &options, &failure)
                           : gti_fail_memory(&failure);
    if (status == GT_OK) {
        return scenario;
    }
    if (error) {
        *error = failure;
    }
    gt_scenario_destroy(scenario);
    return NULL;
}

gt_scenario gti_scenario_without_results(const gt_scenario *scenario) {
    gt_scenario copy = *scenario;
    memset(&copy.entries, 0, sizeof copy.entries);
    copy.entry_text = (gti_arena){0};
    copy.summary = (gti_summary){0};
    return copy;
}

void gti_scenario_free_results(gt_scenario *scenario) {
    GTI_ARRAY_FREE(scenario->allocator, &scenario->entries);
    gti_arena_free(scenario->allocator, &scenario->entry_text);
    gti_summary_free(scenario->allocator, &scenario->summary);
}

void gt_scenario_destroy(gt_scenario *scenario) {
    if (!scenario) {
        return;
    }
    const gt_allocator *allocator = scenario->allocator;
    for (size_t i = 0; i < scenario->statements.count; i++) {
        gt_query_destroy(scenario->statements.items[i].query);
    }
    gt_effect_library_destroy(scenario->owns_library ? scenario->library : NULL);
    GTI_ARRAY_FREE(allocator, &scenario->statements);
    GTI_ARRAY_FREE(allocator, &scenario->base_values);
    GTI_ARRAY_FREE(allocator, &scenario->caller_values);
    GTI_ARRAY_FREE(allocator, &scenario->targets);
    GTI_ARRAY_FREE(allocator, &scenario->entity_names);
    gti_arena_free(allocator, &scenario->names);
    gti_scenario_free_results(scenario);
    gti_free(allocator, scenario, sizeof *scenario);
}

const gt_timeline_entry *gt_scenario_entry(const gt_scenario *scenario, size_t index) {
    return index < scenario->entries.count ? &scenario->entries.items[index] : NULL;
}

size_t gt_scenario_entry_count(const gt_scenario *scenario) {
    return scenario->entries.count;
}

gt_time gt_scenario_end_time(const gt_scenario *scenario) {
    return scenario->end_time;
}

size_t gt_scenario_entry_count_of(const gt_scenario *scenario, gt_timeline_kind kind) {
    size_t count = 0;
    for (size_t i = 0; i < scenario->entries.count; i++) {
        count += scenario->entries.items[i].kind == kind;
    }
    return count;
}

const char *gt_timeline_kind_text(gt_timeline_kind kind) {
    static const char *const words[] = {[GT_TIMELINE_SPAWNED] = "spawned",
                                        [GT_TIMELINE_APPLIED] = "applied",
                                        [GT_TIMELINE_REFUSED] = "refused",
                                        [GT_TIMELINE_STACKED] = "stacked",
                                        [GT_TIMELINE_UNSTACKED] = "unstacked",
                                        [GT_TIMELINE_TICK] = "tick",
                                        [GT_TIMELINE_OFF] = "off",
                                        [GT_TIMELINE_ON] = "on",
                                        [GT_TIMELINE_EXPIRED] = "expired",
                                        [GT_TIMELINE_REMOVED] = "removed",
                                        [GT_TIMELINE_CHANGED] = "changed",
                                        [GT_TIMELINE_GAINED] = "gained",
                                        [GT_TIMELINE_LOST] = "lost",
                                        [GT_TIMELINE_CUE] = "cue",
                                        [GT_TIMELINE_SAVED] = "saved",
                                        [GT_TIMELINE_LOADED] = "loaded",
                                        [GT_TIMELINE_RESUMED] = "resumed",
                                        [GT_TIMELINE_IGNORED] = "ignored",
                                        [GT_TIMELINE_PASSED] = "passed",
                                        [GT_TIMELINE_FAILED] = "failed",
                                        [GT_TIMELINE_DESPAWNED] = "despawned",
                                        [GT_TIMELINE_EVENT] = "event",
                                        [GT_TIMELINE_PREPARED] = "prepared",
                                        [GT_TIMELINE_PACED] = "paced",
                                        [GT_TIMELINE_WAITED] = "waited",
                                        [GT_TIMELINE_GIVEN] = "given",
                                        [GT_TIMELINE_TAKEN] = "taken",
                                        [GT_TIMELINE_COMMITTED] = "committed",
                                        [GT_TIMELINE_STARTED] = "started",
                                        [GT_TIMELINE_RELEASED] = "released",
                                        [GT_TIMELINE_ENDED] = "ended",
                                        [GT_TIMELINE_CANCELLED] = "cancelled",
                                        [GT_TIMELINE_RECHARGED] = "recharged",
                                        [GT_TIMELINE_CONTINUED] = "continued",
                                        [GT_TIMELINE_REJECTED] = "rejected"};
    return (size_t)kind < GTI_COUNT_OF(words) && words[kind] ? words[kind] : "unknown";
}
