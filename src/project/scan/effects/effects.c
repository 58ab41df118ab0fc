/* A project's effect files: whether they load, and which tags they use.
 *
 * They load into a registry of their own that accepts any tag, so that every undeclared one is
 * found, and not only the first. */
#include "project/scan/effects/loads.h"
#include "project/scan/effects/loops.h"

#include <gametags/component.h>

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
    if (target && !*target) {
        *tag = gt_tag_require_n(l->scan->registry, name, length, error); /* for its error */
    } else {
        *tag = target ? gt_tag_request(l->registry, target, error)
                      : gt_tag_request_n(l->registry, name, length, error);
    }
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
        gti_scan_load_effects(scan, l.library,
                              &GT_DESC(gt_effect_file_desc, .resolve = resolve_tag, .user = &l,
                                       .files = scan->project->host),
                              files, count);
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
    for (size_t i = 0; i < scan->files.count; i++) {
        gti_scan_file *file = &scan->files.items[i];
        if (file->kind == GTI_SCAN_EFFECTS) {
            scan->failed |= !file->failure && !GTI_PUSH(scan->allocator, &files, file);
        }
    }
    gti_scan_report_missing_effects(scan);
    if (files.count > 0) {
        check_files(scan, files.items, files.count);
    }
    GTI_ARRAY_FREE(scan->allocator, &files);
}
