#include "io/tags/listed.h"

#include "base/error.h"
#include "base/intern.h"
#include "io/glob.h"

static void report_missing(gti_load *load, const gti_raw_pair *line, const char *cause,
                           const char *subject) {
    gti_load_enter(load, line->file);
    gti_load_report(load,
                    gti_load_warning(GTI_CODE_UNREADABLE_SOURCE,
                                     gti_range_of(line->place, gti_span_of(line->name))),
                    "the tags of %s are missing: %s%s", gti_quote(gti_span_of(line->name)).text,
                    cause, subject);
}

void gti_listed_report_unread(gti_load *load) {
    const gti_raw_pairs *lists[] = {&load->tables, &load->restricted_files};
    for (size_t i = 0; i < GTI_COUNT_OF(lists); i++) {
        for (size_t j = 0; j < lists[i]->count; j++) {
            report_missing(load, &lists[i]->items[j],
                           "only this file was loaded, and not its project's folder", "");
        }
    }
}

static bool mark_restricted(gti_layout *layout, const char *path, const char *owner) {
    bool found = false;
    for (size_t i = 0; i < layout->sources.count; i++) {
        gti_source *source = &layout->sources.items[i];
        if (gti_span_is(gti_span_of(source->path), path)) {
            source->role = GTI_SOURCE_RESTRICTED;
            source->owner = source->owner ? source->owner : owner;
            found = true;
        }
    }
    return found;
}

void gti_listed_mark_restricted(gti_load *load, gti_layout *layout) {
    gti_text buffer = gti_text_growing(load->allocator);
    for (size_t i = 0; i < load->restricted_files.count && load->status == GT_OK; i++) {
        const gti_raw_pair *line = &load->restricted_files.items[i];
        bool is_whole = gti_path_has_extension(gti_span_of(line->name), ".ini");
        buffer.length = 0;
        gti_text_printf(&buffer, "Config/Tags/%s%s", line->name, is_whole ? "" : ".ini");
        const char *path = gti_text_span(&buffer).text;
        if (gti_load_check(load, !buffer.failed) && !mark_restricted(layout, path, line->value) &&
            !gti_path_is_ignored(&load->project->config, path)) {
            report_missing(load, line, "there is no file ", path);
        }
    }
    gti_text_free(&buffer);
    gti_layout_sort(layout);
}

/* The folder whose Content is mounted under this name, or NULL. */
static const char *mounted_folder(const gti_layout *layout, gti_span mount) {
    if (gti_span_is(mount, "Game")) {
        return "";
    }
    for (size_t i = 0; i < layout->plugins.count; i++) {
        if (gti_span_equals_folded(layout->plugins.items[i].name, mount)) {
            return layout->plugins.items[i].folder;
        }
    }
    return NULL;
}

/* Takes `/Mount/Dir/T.T`, which may be wrapped as `Class'/Mount/Dir/T.T'`. */
static void find_asset(gti_load *load, const gti_fs *fs, const gti_layout *layout,
                       const gti_raw_pair *line, gti_paths *found) {
    const char *quote = strchr(line->name, '\'');
    const char *start = quote ? quote + 1 + (quote[1] == '"') : line->name;
    gti_span package = {start, strcspn(start, ".'\"*")};
    const char *slash = *start == '/' ? memchr(start + 1, '/', package.length - 1) : NULL;
    if (!slash || *gti_span_end(package) == '*') {
        report_missing(load, line, "expected a path such as /Game/Folder/Table.Table", "");
        return;
    }
    gti_span mount = gti_span_between(start + 1, slash);
    const char *folder = mounted_folder(layout, mount);
    if (!folder) {
        report_missing(load, line, "the project has no plugin called ", gti_quote(mount).text);
        return;
    }
    gti_text path = gti_text_growing(load->allocator);
    gti_path_set(&path, folder, gti_span_of("Content"));
    gti_text_add_span(&path, gti_span_between(slash, gti_span_end(package)));
    gti_text_add(&path, ".uasset");
    if (gti_load_check(load, !path.failed) &&
        !gti_glob_find(load, fs, gti_text_span(&path).text, found)) {
        report_missing(load, line, "there is no file ", gti_text_span(&path).text);
    }
    gti_text_free(&path);
}

/* Returns whether the path is new. */
static bool note_path(gti_load *load, gti_intern *seen, const char *path) {
    size_t before = seen->count;
    gti_load_check(load, gti_intern_add(load->allocator, seen, gti_span_of(path)));
    return seen->count > before;
}

static void add_new_sources(gti_load *load, gti_layout *layout, const gti_paths *found) {
    gti_intern seen = {.match_case = true};
    for (size_t i = 0; i < load->project->files.count && found->count > 0; i++) {
        note_path(load, &seen, load->project->files.items[i].path);
    }
    for (size_t i = 0; i < found->count; i++) {
        gti_source source = {found->items[i], GTI_SOURCE_TABLE, NULL};
        if (note_path(load, &seen, source.path)) {
            gti_load_check(load, GTI_PUSH(load->allocator, &layout->sources, source));
        }
    }
    gti_intern_free(load->allocator, &seen);
    gti_layout_sort(layout);
}

void gti_listed_add_tables(gti_load *load, const gti_fs *fs, gti_layout *layout) {
    const gti_config *config = &load->project->config;
    gti_paths found = {0};
    for (size_t i = 0; i < load->tables.count && load->status == GT_OK; i++) {
        find_asset(load, fs, layout, &load->tables.items[i], &found);
    }
    for (size_t i = 0; i < config->values.count && load->status == GT_OK; i++) {
        const gti_config_value *value = &config->values.items[i];
        if (value->key == GTI_KEY_TABLES && !gti_glob_find(load, fs, value->text, &found)) {
            gti_raw_pair line = {value->text, "", value->file, value->place};
            report_missing(load, &line, "no file has such a path", "");
        }
    }
    add_new_sources(load, layout, &found);
    GTI_ARRAY_FREE(load->allocator, &found);
}
