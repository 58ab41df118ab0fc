/* A project's effect files: whether they load, and which tags they use.
 *
 * They load into a registry of their own that accepts any tag, so that every undeclared one is
 * found, and not only the first. */
#include "io/pattern.h"
#include "project/scan/effect_loops.h"

#include <gametags/component.h>
#include <gametags/effect_file.h>

enum {
    MOST_KEYS = 12
};

typedef struct loading {
    gt_scan *scan;
    gt_registry *registry;
    gt_effect_library *library;
    gti_intern resolved; /* the names that effects asked for */
    gti_effect_survey survey;
    gti_intern host_names; /* a kind's letter and a name, for each that was looked for in code */
} loading;

static gt_status resolve_tag(const char *name, size_t length, gt_tag *tag, void *user,
                             gt_error *error) {
    loading *l = user;
    const char *target = gt_tag_redirect_target_n(l->scan->registry, name, length);
    *tag = target && *target ? gt_tag_request(l->registry, target, error)
                             : gt_tag_request_n(l->registry, name, length, error);
    l->scan->failed |= !gti_intern_add(l->scan->allocator, &l->resolved, (gti_span){name, length});
    if (!gt_tag_is_valid(*tag) && error) {
        return error->status;
    }
    return gt_tag_is_valid(*tag) ? GT_OK : GT_ERROR_SYNTAX;
}

static bool always(const gt_hook *hook) {
    return hook != NULL;
}

static float one(const gt_hook *hook) {
    (void)hook;
    return 1;
}

/* The game adds its components, predicates and magnitudes by name, so a name that its code holds
 * is taken for one. Adding fails, harmlessly, for a built-in name. */
static void stand_in(loading *l, gti_scan_worker *worker, char kind, gti_span name) {
    gti_text *key = &worker->name;
    key->length = 0;
    gti_text_add_char(key, kind);
    gti_text_add_span(key, name);
    size_t known = l->host_names.count;
    const gti_entry *entry = gti_intern_add(l->scan->allocator, &l->host_names, gti_text_span(key));
    worker->failed |= !entry || key->failed;
    if (!entry || worker->failed || l->host_names.count == known ||
        !gti_scan_code_has(l->scan, name)) {
        return;
    }
    const char *text = entry->text + 1;
    gt_status status = GT_OK;
    if (kind == 'c') {
        status = gt_effect_library_add_component(l->library,
                                                 &GT_DESC(gt_component_desc, .name = text), NULL);
    } else if (kind == 'p') {
        status = gt_effect_library_add_predicate(l->library, text, always, NULL, NULL, NULL);
    } else {
        status = gt_effect_library_add_magnitude(l->library, text, one, NULL, NULL, NULL);
    }
    worker->failed |= status == GT_ERROR_MEMORY;
}

/* A string in a file, and the keys of the objects that it is in. A key is its own last one. */
typedef struct json_string {
    gti_span keys[MOST_KEYS];
    size_t depth;
    gti_span text;
    bool is_key;
} json_string;

static bool can_refuse(gti_span component) {
    return !gti_span_is(component, "additional_effects") && !gti_span_is(component, "asset_tags") &&
           !gti_span_is(component, "target_tags") && !gti_span_is(component, "cues");
}

static void survey_string(loading *l, gti_scan_worker *worker, const json_string *s) {
    gti_effect_survey *survey = &l->survey;
    if (s->depth < 2 || !gti_span_is(s->keys[0], "effects")) {
        return;
    }
    if (s->depth == 2 && s->is_key) {
        gti_effect_facts facts = {gti_worker_keep(worker, s->text), worker->file->path,
                                  .place = gti_cursor_place(&worker->cursor, s->text.text)};
        worker->failed |= !GTI_PUSH(l->scan->allocator, &survey->effects, facts);
    }
    if (s->depth < 3 || survey->effects.count == 0) {
        return;
    }
    gti_effect_facts *facts = &survey->effects.items[survey->effects.count - 1];
    gti_span last = s->keys[s->depth - 1];
    bool in_component = s->depth >= 4 && gti_span_is(s->keys[2], "components");
    facts->can_refuse |=
        gti_span_is(s->keys[2], "stacking") || (in_component && can_refuse(s->keys[3]));
    if (s->is_key) {
        if (in_component && s->depth == 4) {
            stand_in(l, worker, 'c', s->text);
        }
    } else if (gti_span_is(last, "custom") || gti_span_is(last, "custom_can_apply")) {
        stand_in(l, worker, gti_span_is(last, "custom") ? 'm' : 'p', s->text);
    } else if (in_component && gti_span_is(s->keys[3], "target_tag_requirements") &&
               gti_span_is(last, "ongoing")) {
        facts->ongoing = gti_worker_keep(worker, s->text);
    } else if (in_component && gti_span_is(s->keys[3], "additional_effects") &&
               gti_span_is(last, "on_apply")) {
        gti_effect_link link = {survey->effects.count - 1, gti_worker_keep(worker, s->text)};
        worker->failed |= !GTI_PUSH(l->scan->allocator, &survey->links, link);
    }
}

static bool is_name_byte(char c) {
    return (unsigned char)c > ' ' && !strchr(",()!&|=\\\"", c);
}

/* The library does not say where it met a tag, so its names are looked for in the text. */
static void find_uses(loading *l, gti_scan_worker *worker, const json_string *s) {
    for (size_t start = 0, end = 0; s->depth > 2 && start < s->text.length; start = ++end) {
        bool is_whole = start == 0 && gti_intern_find(&l->resolved, s->text);
        while (end < s->text.length && (is_whole || is_name_byte(s->text.text[end]))) {
            end++;
        }
        gti_span name = {s->text.text + start, end - start};
        gti_place place = gti_cursor_place(&worker->cursor, name.text);
        bool is_resolved = gti_intern_find(&l->resolved, name) != NULL;
        gti_found found = {{is_resolved ? GT_REFERENCE_USES : GT_REFERENCE_POSSIBLY_USES,
                            .line = place.line, .column = place.column},
                           .needed = is_resolved ? 0 : (uint32_t)name.length};
        if (name.length > 0) {
            gti_worker_add(worker, name, found);
        }
    }
}

typedef void string_fn(loading *l, gti_scan_worker *worker, const json_string *s);

/* JSON with comments has the tokens of C. */
static void visit_strings(gti_scan_worker *worker, string_fn *visit) {
    gti_decoded decoded;
    if (gti_worker_read_text(worker, &decoded)) {
        worker->failed |=
            !gti_tokenize(worker->scan->allocator, decoded.text, GTI_LANGUAGE_C, &worker->tokens);
        worker->cursor = gti_cursor_over(decoded.text);
        json_string s = {0};
        for (size_t at = 0; !worker->failed && at + 1 < worker->tokens.count; at++) {
            gti_token token = worker->tokens.items[at];
            s.depth += token.kind == '{';
            s.depth -= token.kind == '}' && s.depth > 0;
            if (token.kind == GTI_TOKEN_STRING && s.depth > 0 && s.depth <= MOST_KEYS) {
                s.text = (gti_span){decoded.text.text + token.offset, token.length};
                s.is_key = worker->tokens.items[at + 1].kind == ':';
                s.keys[s.depth - 1] = s.is_key ? s.text : s.keys[s.depth - 1];
                visit(worker->scan->stage, worker, &s);
            }
        }
    }
    gti_decoded_free(&decoded);
}

static void survey_file(gti_scan_worker *worker) {
    visit_strings(worker, survey_string);
}

static void find_uses_in_file(gti_scan_worker *worker) {
    visit_strings(worker, find_uses);
}

static void report_invalid(gt_scan *scan, const gti_scan_file *file, const char *path,
                           const gt_error *error) {
    /* The message starts with its place. That of a curve table stays, since it is another file. */
    gti_span own = gti_span_of(path);
    bool is_own =
        strncmp(error->message, path, own.length) == 0 && error->message[own.length] == ':';
    const char *cause = is_own ? strstr(error->message + own.length, ": ") : NULL;
    gti_scan_report(scan,
                    (gt_finding){"invalid-effect", GT_SEVERITY_ERROR, NULL, file->path,
                                 is_own ? error->line : 0, is_own ? error->column : 0, ""},
                    "%s", cause ? cause + 2 : error->message);
}

/* They are loaded as a game loads them, which stops at the first error. If there is one, they go
 * one by one, to find each file's. A file may need another's attributes or effects, so those that
 * fail are tried again while any succeeds. This moves the failures to the front of the list. */
static void load_files(loading *l, gti_scan_file **files, size_t count) {
    gt_scan *scan = l->scan;
    gt_effect_file_desc desc = GT_DESC(gt_effect_file_desc, .resolve = resolve_tag, .user = l,
                                       .files = scan->project->host);
    gt_status whole = gt_effect_library_load_project(l->library, scan->project, &desc, NULL);
    scan->failed |= whole == GT_ERROR_MEMORY;
    if (whole == GT_OK) {
        return;
    }
    gti_scan_worker *worker = &scan->workers[0];
    for (bool is_last = false; count > 0 && !scan->failed;) {
        size_t failures = 0;
        for (size_t i = 0; i < count; i++) {
            gt_error error;
            gti_decoded decoded = {0};
            worker->file = files[i];
            /* Through the scan's file system, which for a plan holds the files as they would be. */
            bool is_read = !files[i]->failure && gti_worker_read_text(worker, &decoded);
            const char *path = gti_worker_path(worker);
            bool is_invalid = is_read && gt_effect_library_load_memory(
                                             l->library, path, decoded.bytes.text,
                                             decoded.bytes.length, &desc, &error) != GT_OK;
            gti_decoded_free(&decoded);
            scan->failed |= worker->failed;
            if (is_invalid) {
                scan->failed |= error.status == GT_ERROR_MEMORY;
                if (is_last) {
                    report_invalid(scan, files[i], path, &error);
                }
                files[i] = files[failures];
                files[failures++] = worker->file;
            }
        }
        bool was_last = is_last;
        is_last = failures == count;
        count = was_last ? 0 : failures;
    }
}

static void report_idle_patterns(gt_scan *scan, gti_scan_file *const *files, size_t count) {
    const gti_config *config = &scan->project->config;
    for (size_t i = 0; i < config->values.count; i++) {
        const gti_config_value *value = &config->values.items[i];
        bool is_idle = value->key == GTI_KEY_EFFECTS;
        for (size_t at = 0; is_idle && at < count; at++) {
            is_idle = !gti_glob_covers(value->text, files[at]->path);
        }
        if (is_idle) {
            gti_scan_report(scan,
                            (gt_finding){GTI_CODE_UNREADABLE_SOURCE, GT_SEVERITY_WARNING, NULL,
                                         value->file, value->place.line, value->place.column, ""},
                            "no .json file in the project matches \"%s\"", value->text);
        }
    }
}

static void check_files(gt_scan *scan, gti_scan_file **files, size_t count) {
    gt_allocator borrowed = *scan->allocator;
    borrowed.release = NULL;
    loading l = {scan,
                 .registry = gt_registry_create(
                     &GT_DESC(gt_registry_desc, .allocator = borrowed,
                              .invalid_characters = gt_registry_invalid_characters(scan->registry)),
                     NULL)};
    l.library = l.registry ? gt_effect_library_create(l.registry, NULL) : NULL;
    scan->failed |= !l.library;
    scan->stage = &l;
    scan->options.threads = 1;
    gti_scan_read_files(scan, files, count, survey_file);
    if (!scan->failed) {
        load_files(&l, files, count);
    }
    gti_scan_read_files(scan, files, count, find_uses_in_file);
    if (!scan->failed) {
        gti_report_effect_loops(scan, l.library, &l.survey,
                                &GT_DESC(gt_parse_desc, .resolve = resolve_tag, .user = &l));
    }
    scan->stage = NULL;
    gt_effect_library_destroy(l.library);
    gt_registry_destroy(l.registry);
    gti_intern_free(scan->allocator, &l.resolved);
    gti_intern_free(scan->allocator, &l.host_names);
    GTI_ARRAY_FREE(scan->allocator, &l.survey.effects);
    GTI_ARRAY_FREE(scan->allocator, &l.survey.links);
}

void gti_scan_effects(gt_scan *scan) {
    GTI_ARRAY(gti_scan_file *) files = {0};
    size_t unread = 0;
    for (size_t i = 0; i < scan->files.count; i++) {
        gti_scan_file *file = &scan->files.items[i];
        if (file->kind == GTI_SCAN_EFFECTS) {
            unread += file->failure != NULL;
            scan->failed |= !file->failure && !GTI_PUSH(scan->allocator, &files, file);
        }
    }
    if (unread == 0) {
        report_idle_patterns(scan, files.items, files.count);
    }
    if (files.count > 0) {
        check_files(scan, files.items, files.count);
    }
    GTI_ARRAY_FREE(scan->allocator, &files);
}
