/* A version of a scenario is a JSON array of [path, bytes], with its own file first. The strings
 * are bytes of any kind, and the versions of several scenarios share them. The manager's history
 * has {"now": version, "before": version} for each scenario. */
#include "cli/ui/history.h"

#include "base/error.h"

typedef struct loader {
    const gti_manager *manager;
    const json_t *from; /* a version, or NULL for the disk */
    json_t *disk;       /* the bytes of each file that has been read from there */
    json_t *version;    /* what this load has read */
} loader;

static const char *path_in(const json_t *version, size_t index) {
    return json_string_value(json_array_get(json_array_get(version, index), 0));
}

static json_t *bytes_in(const json_t *version, size_t index) {
    return json_array_get(json_array_get(version, index), 1);
}

static json_t *read_once(const loader *l, const char *path) {
    if (!json_object_get(l->disk, path)) {
        gti_text bytes = gti_text_growing(gt_registry_allocator(l->manager->anchor_registry));
        if (gti_manager_read(l->manager, path, &bytes) == GT_OK && !bytes.failed) {
            json_object_set_new_nocheck(
                l->disk, path, json_stringn_nocheck(gti_text_span(&bytes).text, bytes.length));
        }
        gti_text_free(&bytes);
    }
    return json_object_get(l->disk, path);
}

static const char *path_of(size_t index, void *user) {
    const loader *l = user;
    return l->from ? path_in(l->from, index) : gt_scan_file(l->manager->view.scan, index);
}

static gt_status read_file(size_t index, const void **bytes, size_t *size, void *user) {
    loader *l = user;
    const char *path = path_of(index, user);
    json_t *content = l->from ? bytes_in(l->from, index) : read_once(l, path);
    if (!content) {
        return GT_ERROR_FILE;
    }
    *bytes = json_string_value(content);
    *size = json_string_length(content);
    for (size_t i = 0; path_in(l->version, i); i++) {
        if (strcmp(path_in(l->version, i), path) == 0) {
            return GT_OK;
        }
    }
    json_t *file = json_pack("[o, O]", json_string_nocheck(path), content);
    return json_array_append_new(l->version, file) == 0 ? GT_OK : GT_ERROR_MEMORY;
}

static gt_scenario *load(loader *l, const char *path, gt_error *error) {
    /* With no `resolve`, a scenario adds no tag to it. */
    gt_registry *registry = (gt_registry *)l->manager->view.registry;
    l->version = json_array();
    return gt_scenario_load(
        registry, path, &GT_DESC(gt_scenario_desc, .files = {path_of, read_file, l, NULL}), error);
}

static bool is_on_disk(const loader *l, const json_t *version) {
    for (size_t i = 0; path_in(version, i); i++) {
        if (!json_equal(bytes_in(version, i), read_once(l, path_in(version, i)))) {
            return false;
        }
    }
    return version != NULL;
}

static json_t *version_of(const gti_manager *manager, const char *path, const char *which) {
    return json_object_get(json_object_get(manager->history, path), which);
}

void gti_history_follow(gti_manager *manager) {
    const gt_scan *scan = manager->view.scan;
    loader l = {manager, .disk = json_object()};
    for (size_t i = 0; scan && i < gt_scan_file_count(scan); i++) {
        const char *path = gt_scan_file(scan, i);
        json_t *last = version_of(manager, path, "now");
        if (!gti_path_has_extension(gti_span_of(path), ".sim") || is_on_disk(&l, last)) {
            continue;
        }
        gt_scenario *scenario = load(&l, path, NULL);
        if (scenario) {
            json_object_set_new_nocheck(manager->history, path,
                                        json_pack("{s:O, s:O*}", "now", l.version, "before", last));
        }
        gt_scenario_destroy(scenario);
        json_decref(l.version);
    }
    json_decref(l.disk);
}

json_t *gti_history_changed_files(const gti_manager *manager, const char *path) {
    const json_t *now = version_of(manager, path, "now");
    const json_t *before = version_of(manager, path, "before");
    json_t *files = json_array();
    for (size_t i = 0; before && path_in(now, i); i++) {
        bool is_same = false;
        for (size_t k = 0; !is_same && path_in(before, k); k++) {
            is_same = json_equal(json_array_get(now, i), json_array_get(before, k));
        }
        files = is_same ? files : gti_json_append(files, gti_json_from_bytes(path_in(now, i)));
    }
    return files;
}

gt_scenario *gti_history_load(const gti_manager *manager, const char *path, bool is_before,
                              gti_text *script, gt_error *error) {
    const json_t *before = is_before ? version_of(manager, path, "before") : NULL;
    if (!gti_path_has_extension(gti_span_of(path), ".sim") || (is_before && !before)) {
        gti_error_set(error, GT_ERROR_FILE, "the project has no such scenario");
        return NULL;
    }
    loader l = {manager, before, json_object(), NULL};
    gt_scenario *scenario = load(&l, path, error);
    const json_t *own = bytes_in(l.version, 0);
    if (script && own) {
        gti_text_add_span(script, (gti_span){json_string_value(own), json_string_length(own)});
    }
    json_decref(l.version);
    json_decref(l.disk);
    return scenario;
}
