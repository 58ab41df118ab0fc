/* A project's effect files: whether they load, and which tags they use.
 *
 * They load into a registry of their own that accepts any tag, so that every undeclared one is
 * found, and not only the first. */
#include "project/outline/outline.h"
#include "project/scan/effects/abilities.h"
#include "project/scan/effects/loads.h"
#include "project/scan/effects/loops.h"
#include "project/scan/text/text.h"

#include <gametags/step.h>

typedef struct loading {
    gt_scan *scan;
    gt_registry *registry;
    gt_effect_library *library;
    gti_intern resolved; /* the names that effects asked for */
    gti_effect_files files;
    gti_arena text; /* of the files, and their trees */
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

static gt_time no_wait(const gt_step_hook *hook) {
    (void)hook;
    return 0;
}

/* The game adds its components, steps, predicates and magnitudes by name, so a name that its code
 * holds is taken for one. Adding fails, harmlessly, for a built-in name. */
static void stand_in(loading *l, char kind, const char *name) {
    gt_scan *scan = l->scan;
    gti_text key = gti_text_growing(scan->allocator);
    gti_text_printf(&key, "%c%s", kind, name);
    size_t known = l->host_names.count;
    scan->failed |=
        key.failed || !gti_intern_add(scan->allocator, &l->host_names, gti_text_span(&key));
    gti_text_free(&key);
    if (scan->failed || l->host_names.count == known) {
        return;
    }

    gt_status status = GT_ERROR_UNKNOWN_NAME;
    if (gti_scan_code_has(scan, gti_span_of(name))) {
        if (kind == 'c') {
            status = gt_effect_library_add_component(
                l->library, &GT_DESC(gt_component_desc, .name = name), NULL);
        } else if (kind == 's') {
            status = gt_effect_library_add_step(
                l->library, &GT_DESC(gt_step_desc, .name = name, .run = no_wait), NULL);
        } else if (kind == 'p') {
            status = gt_effect_library_add_predicate(l->library, name, always, NULL, NULL, NULL);
        } else {
            status = gt_effect_library_add_magnitude(l->library, name, one, NULL, NULL, NULL);
        }
    }
    bool is_hosts = status == GT_OK || status == GT_ERROR_UNKNOWN_NAME;
    scan->failed |=
        status == GT_ERROR_MEMORY || (is_hosts && !GTI_PUSH(scan->allocator, &scan->host_names,
                                                            gti_scan_hash(gti_span_of(name))));
}

/* Each `custom(NAME)` of a formula. */
static void find_host_calls(loading *l, const char *text) {
    for (const char *open = strchr(text, '('); open; open = strchr(open + 1, '(')) {
        if (gti_ends_with_folded(gti_span_trim(gti_span_between(text, open)), "custom")) {
            gti_span name = {open + 1, strcspn(open + 1, ")")};
            open += name.length;
            name = gti_span_trim(name);
            name = name.length > 2 && name.text[0] == '"'
                       ? (gti_span){name.text + 1, name.length - 2}
                       : name;
            const char *copy = gti_arena_copy(l->scan->allocator, &l->text, name);
            l->scan->failed |= !copy;
            stand_in(l, 'm', copy ? copy : "");
        }
    }
}

/* `key` is that of the nearest member that the value is in. */
static void find_host_names(loading *l, const gti_json *value, const char *key) {
    key = value->key ? value->key : key;
    bool is_magnitude = strcmp(key, "custom") == 0;
    if (value->text && (is_magnitude || strcmp(key, "custom_can_apply") == 0)) {
        stand_in(l, is_magnitude ? 'm' : 'p', value->text);
    }
    if (value->text) {
        find_host_calls(l, value->text);
    }
    for (size_t i = 0; i < value->count; i++) {
        find_host_names(l, &value->items[i], key);
    }
}

/* The effect that an action is sure to apply to the same target, or NULL. */
static const char *surely_applied(const gti_json *action) {
    const gti_json *name = gti_json_member(action, "apply");
    const gti_json *aim = gti_json_member(action, "to");
    bool is_sure =
        !gti_json_member(action, "when") && !(aim && gti_span_is(gti_span_of(aim->text), "source"));
    return !name ? action->text : is_sure ? name->text : NULL;
}

/* `actions` is one action or a list of them, or NULL. */
static void add_links(loading *l, const gti_json *actions) {
    bool is_list = actions && actions->kind == GT_VALUE_LIST;
    for (size_t i = 0; actions && i < (is_list ? actions->count : 1); i++) {
        gti_effect_link link = {l->survey.effects.count,
                                surely_applied(is_list ? &actions->items[i] : actions)};
        l->scan->failed |= link.to && !GTI_PUSH(l->scan->allocator, &l->survey.links, link);
    }
}

static void survey_effect(loading *l, gti_effect_file *file, const gti_json *effect) {
    const gti_json *components = gti_json_member(effect, "components");
    const gti_json *ongoing =
        gti_json_member(gti_json_member(components, "target_tag_requirements"), "ongoing");
    gti_effect_facts facts = {effect->key, file->file->path, gti_effect_key_range(file, effect),
                              ongoing ? ongoing->text : NULL,
                              gti_json_member(effect, "stacking") != NULL};
    for (size_t i = 0; components && components->kind == GT_VALUE_OBJECT && i < components->count;
         i++) {
        const char *name = components->items[i].key;
        facts.can_refuse |=
            !gti_span_among(gti_span_of(name), "additional_effects asset_tags target_tags cues");
        stand_in(l, 'c', name);
    }
    find_host_names(l, effect, "");
    const gti_json *lists = gti_json_member(components, "additional_effects");
    add_links(l, gti_json_member(lists, "on_apply"));
    add_links(l, gti_json_member(effect, "duration") ? NULL : gti_json_member(lists, "on_execute"));
    l->scan->failed |= !GTI_PUSH(l->scan->allocator, &l->survey.effects, facts);
}

/* `holder` is an ability, or one of its steps. */
static void find_host_steps(loading *l, const gti_json *holder) {
    const gti_json *steps = gti_json_member(holder, "steps");
    bool is_list = steps && steps->kind == GT_VALUE_LIST;
    for (size_t i = 0; steps && i < (is_list ? steps->count : 1); i++) {
        const gti_json *step = is_list ? &steps->items[i] : steps;
        const char *name = NULL;
        bool is_built_in = false;
        for (size_t n = 0; step->kind == GT_VALUE_OBJECT && n < step->count; n++) {
            gti_span key = gti_span_of(step->items[n].key);
            is_built_in |= gti_span_among(key, GTI_STEP_VERBS);
            name = name || gti_span_among(key, GTI_STEP_OPTIONS) ? name : key.text;
        }
        if (name && !is_built_in) {
            stand_in(l, 's', name);
        }
        find_host_steps(l, step);
    }
}

/* A file that is not JSON is left with no tree, and loading it says why. */
static void parse_file(gti_scan_worker *worker) {
    loading *l = worker->scan->stage;
    const gt_allocator *allocator = worker->scan->allocator;
    gti_decoded decoded;
    if (gti_worker_read_text(worker, &decoded)) {
        gti_span text =
            gti_span_n(gti_arena_copy(allocator, &l->text, decoded.text), decoded.text.length);
        gti_effect_file file = {worker->file, .cursor = gti_cursor_over(text)};
        gti_json_fault fault;
        worker->failed |= text.length != decoded.text.length ||
                          gti_json_read(allocator, &l->text, text, GTI_JSON_STRICT, &file.root,
                                        &fault) == GT_ERROR_MEMORY ||
                          !GTI_PUSH(allocator, &l->files, file);
    }
    gti_decoded_free(&decoded);
}

static void find_uses_in_file(gti_scan_worker *worker) {
    loading *l = worker->scan->stage;
    const gti_effect_file *file = l->files.items;
    while (file->file != worker->file) {
        file++;
    }
    worker->cursor = gti_cursor_over(file->cursor.text);
    if (file->root.kind == GT_VALUE_OBJECT) {
        gti_find_effect_uses(worker, &l->resolved, &file->root);
    } else {
        gti_read_words(worker, file->cursor.text, &worker->file->type->syntax);
    }
}

static void note_defined(gt_scan *scan, gti_span text) {
    gti_outline outline = {.allocator = scan->allocator};
    gti_outline_effects(&outline, text);
    for (size_t i = 0; i < outline.terms.count && !scan->failed; i++) {
        const gti_term *term = &outline.terms.items[i];
        if (term->defines && gti_term_is_shared(term->kind)) {
            gti_entry *entry = gti_intern_add(scan->allocator, &scan->defined.names, term->name);
            scan->failed |= !entry || !GTI_PUSH(scan->allocator, &scan->defined.list, entry);
            if (entry) {
                gti_store_u32(&entry->value, gti_load_u32(&entry->value) | 1U << term->kind);
            }
        }
    }
    scan->failed |= outline.failed;
    gti_outline_free(&outline);
}

void gti_scan_forget_defined(gt_scan *scan) {
    gti_intern_free(scan->allocator, &scan->defined.names);
    GTI_ARRAY_FREE(scan->allocator, &scan->defined.list);
    scan->defined = (gti_defined_names){0};
}

static void check_files(loading *l, gti_scan_selection *files) {
    gt_scan *scan = l->scan;
    files->count = 0;
    for (size_t i = 0; i < l->files.count; i++) {
        gti_json effects = gti_effect_section(&l->files.items[i], "effects");
        files->items[files->count++] = l->files.items[i].file;
        for (size_t n = 0; n < effects.count; n++) {
            survey_effect(l, &l->files.items[i], &effects.items[n]);
        }
        gti_json abilities = gti_effect_section(&l->files.items[i], "abilities");
        for (size_t n = 0; n < abilities.count; n++) {
            find_host_names(l, &abilities.items[n], "");
            find_host_steps(l, &abilities.items[n]);
        }
    }
    if (!scan->failed) {
        gti_scan_load_effects(scan, l->library,
                              &GT_DESC(gt_effect_file_desc, .resolve = resolve_tag, .user = l,
                                       .files = scan->project->host),
                              files->items, files->count);
    }
    gti_scan_read_files(scan, files->items, files->count, find_uses_in_file);
    if (!scan->failed) {
        gt_parse_desc parse = GT_DESC(gt_parse_desc, .resolve = resolve_tag, .user = l);
        gti_report_ignored_keys(scan, &l->files);
        gti_report_effect_loops(scan, l->library, &l->survey, &parse);
        gti_report_unusable_abilities(scan, l->registry, l->library, &l->files, &parse);
    }
}

static void read_files(gt_scan *scan, gti_scan_selection *files) {
    gt_allocator borrowed = *scan->allocator;
    borrowed.release = NULL;
    loading l = {scan,
                 .registry = gt_registry_create(
                     &GT_DESC(gt_registry_desc, .allocator = borrowed,
                              .invalid_characters = gt_registry_invalid_characters(scan->registry)),
                     NULL)};
    l.library = l.registry ? gt_effect_library_create(l.registry, NULL) : NULL;
    scan->failed |= !l.library;
    uint32_t threads = scan->options.threads;
    scan->stage = &l;
    scan->options.threads = 1;
    gti_scan_read_files(scan, files->items, files->count, parse_file);
    if (!scan->failed && l.files.count > 0) {
        check_files(&l, files);
    }
    for (size_t i = 0; scan->has_godot && i < l.files.count; i++) {
        note_defined(scan, l.files.items[i].cursor.text);
    }
    scan->options.threads = threads;
    scan->stage = NULL;
    gt_effect_library_destroy(l.library);
    gt_registry_destroy(l.registry);
    gti_intern_free(scan->allocator, &l.resolved);
    gti_intern_free(scan->allocator, &l.host_names);
    gti_arena_free(scan->allocator, &l.text);
    GTI_ARRAY_FREE(scan->allocator, &l.files);
    GTI_ARRAY_FREE(scan->allocator, &l.survey.effects);
    GTI_ARRAY_FREE(scan->allocator, &l.survey.links);
}

void gti_scan_effects(gt_scan *scan) {
    gti_scan_selection files = {0};
    gti_scan_forget_defined(scan);
    for (size_t i = 0; i < scan->files.count; i++) {
        gti_scan_file *file = &scan->files.items[i];
        scan->failed |= file->kind == GTI_SCAN_EFFECTS && !GTI_PUSH(scan->allocator, &files, file);
    }
    scan->has_effects = files.count > 0;
    scan->host_names.count = 0;
    if (scan->has_effects) {
        read_files(scan, &files);
    }
    gti_scan_report_missing_effects(scan);
    GTI_ARRAY_FREE(scan->allocator, &files);
}
