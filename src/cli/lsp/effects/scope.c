#include "cli/lsp/effects/scope.h"

#include "io/pattern.h"
#include "project/outline/shapes.h"
#include "project/scan/state.h"

#include <stdlib.h>

void gti_lsp_outline(gti_lsp_role role, gti_outline *outline, gti_span text) {
    (role == GTI_LSP_EFFECT_FILE ? gti_outline_effects
     : role == GTI_LSP_SCENARIO  ? gti_outline_scenario
                                 : gti_lsp_outline_curves)(outline, gti_without_bom(text));
}

static gti_lsp_part *find_part(const gti_lsp_scope *scope, const char *path) {
    for (size_t i = 0; i < scope->parts.count; i++) {
        const char *rest = gti_path_below(path, scope->parts.items[i]->path);
        if (rest && !*rest) {
            return scope->parts.items[i];
        }
    }
    return NULL;
}

/* Gives NULL if it is there already. */
static gti_lsp_part *add_part(gti_lsp_scope *scope, gti_lsp_role role, const char *path) {
    if (scope->failed || find_part(scope, path)) {
        return NULL;
    }
    gti_lsp_part *part = calloc(1, sizeof *part);
    if (!part || !GTI_PUSH(&scope->server->heap, &scope->parts, part)) {
        free(part);
        scope->failed = true;
        return NULL;
    }
    part->role = role;
    memcpy(part->path, path, strlen(path) + 1);
    part->source = gti_lsp_source_open(scope->server, NULL);
    part->source.encoding =
        scope->project ? gt_workspace_project(scope->project->workspace)->encoding : NULL;
    part->outline.allocator = &scope->server->heap;
    scope->failed |= !gti_lsp_source_read(&part->source, path);
    if (!scope->failed) {
        gti_lsp_outline(role, &part->outline, part->source.lines.text);
    }
    scope->failed |= part->outline.failed;
    return part;
}

static void drop_parts(gti_lsp_scope *scope, size_t kept) {
    while (scope->parts.count > kept) {
        gti_lsp_part *part = scope->parts.items[--scope->parts.count];
        gti_outline_free(&part->outline);
        gti_lsp_source_close(&part->source);
        free(part);
    }
}

void gti_lsp_scope_close(gti_lsp_scope *scope) {
    drop_parts(scope, 0);
    GTI_ARRAY_FREE(&scope->server->heap, &scope->parts);
}

/* Gives false for a term that is no path. As in a load, either slash will do. */
static bool path_named(const gti_lsp_part *part, const gti_term *term, char path[GTI_MAX_PATH]) {
    if (term->kind != GTI_TERM_EFFECT_FILE && term->kind != GTI_TERM_CURVE_FILE) {
        return false;
    }
    const char *c = term->name.text;
    const char *end = gti_span_end(term->name);
    bool is_from_root = gti_is_one_of(c, end, "/\\");
    bool has_drive = !is_from_root && gti_is_one_of(c + 1, end, ":");
    snprintf(path, GTI_MAX_PATH, "%s", is_from_root ? "/" : has_drive ? "" : part->path);
    if (!is_from_root && !has_drive) {
        gti_path_go_up(path);
    }
    for (; c < end; c += c < end) {
        gti_span name = {c, 0};
        while (c < end && *c != '/' && *c != '\\') {
            name.length = (size_t)(++c - name.text);
        }
        gti_text text = {path, strlen(path), .capacity = GTI_MAX_PATH};
        if (gti_span_is(name, "..")) {
            gti_path_go_up(path);
        } else if (!gti_span_is(name, ".")) {
            gti_path_add(&text, name);
            if (gti_text_finish(&text) >= GTI_MAX_PATH) {
                return false;
            }
        }
    }
    return true;
}

gti_lsp_part *gti_lsp_part_named(const gti_lsp_scope *scope, const gti_lsp_part *part,
                                 const gti_term *term) {
    char path[GTI_MAX_PATH];
    return path_named(part, term, path) ? find_part(scope, path) : NULL;
}

/* The list grows as it is read, so the tables of a scenario's files come too. */
static void add_named_files(gti_lsp_scope *scope) {
    for (size_t i = 0; i < scope->parts.count; i++) {
        const gti_lsp_part *part = scope->parts.items[i];
        for (size_t n = 0; n < part->outline.terms.count; n++) {
            const gti_term *term = &part->outline.terms.items[n];
            char path[GTI_MAX_PATH];
            if (path_named(part, term, path)) {
                add_part(scope,
                         term->kind == GTI_TERM_CURVE_FILE ? GTI_LSP_CURVE_TABLE
                                                           : GTI_LSP_EFFECT_FILE,
                         path);
            }
        }
    }
}

typedef void file_fn(gti_lsp_scope *scope, const char *path);

static void visit_project(gti_lsp_scope *scope, gti_scan_kind kind, file_fn *visit) {
    const gt_scan *scan = scope->project ? gt_workspace_scan(scope->project->workspace) : NULL;
    for (size_t i = 0; scan && i < scan->files.count; i++) {
        char path[GTI_MAX_PATH];
        if (scan->files.items[i].kind == kind) {
            gti_lsp_path_of(scope->project, scan->files.items[i].path, path);
            visit(scope, path);
        }
    }
}

static void add_effect_file(gti_lsp_scope *scope, const char *path) {
    add_part(scope, GTI_LSP_EFFECT_FILE, path);
}

static void add_if_user(gti_lsp_scope *scope, const char *path) {
    const gti_lsp_part *part = add_part(scope, GTI_LSP_SCENARIO, path);
    bool is_user = false;
    for (size_t i = 0; part && i < part->outline.terms.count; i++) {
        is_user |= gti_lsp_part_named(scope, part, &part->outline.terms.items[i]) != NULL;
    }
    drop_parts(scope, scope->parts.count - (part && !is_user));
}

static void add_users(gti_lsp_scope *scope) {
    for (size_t i = 0; i < scope->server->documents.count; i++) {
        if (gti_lsp_is_scenario(scope->server->documents.items[i])) {
            add_if_user(scope, scope->server->documents.items[i]->path);
        }
    }
    visit_project(scope, GTI_SCAN_SCENARIO, add_if_user);
}

static bool is_listed(const gti_lsp_scope *scope, const gti_lsp_part *part) {
    char file[GTI_MAX_PATH];
    if (!scope->project || part->role != GTI_LSP_EFFECT_FILE ||
        !gti_lsp_file_at(scope->project, part->path, file)) {
        return false;
    }
    const gti_config *config = &gt_workspace_project(scope->project->workspace)->config;
    bool is_covered = false;
    for (size_t i = 0; i < config->values.count; i++) {
        const gti_config_value *value = &config->values.items[i];
        is_covered |= value->key == GTI_KEY_EFFECTS && gti_glob_covers(value->text, file);
    }
    return is_covered;
}

static bool names_schema(const gti_lsp_part *part) {
    gti_span text = part->source.lines.text;
    const char *key = gti_span_past(text, "\"$schema\"");
    return gti_span_find(gti_span_between(key, gti_line_end(key, gti_span_end(text))),
                         GTI_SCHEMA_NAME) != NULL;
}

static void add_uses(gti_lsp_scope *scope) {
    bool has_listed = false;
    for (size_t i = 0; i < scope->parts.count && !has_listed; i++) {
        has_listed = is_listed(scope, scope->parts.items[i]);
    }
    if (has_listed) {
        visit_project(scope, GTI_SCAN_EFFECTS, add_effect_file);
    }
    add_users(scope);
    add_named_files(scope);
}

gti_lsp_scope gti_lsp_scope_of(gti_lsp *server, const gti_lsp_document *document,
                               gti_lsp_reach reach) {
    gti_lsp_scope scope = {server,
                           .project = gti_lsp_is_loaded(document->home) ? document->home : NULL};
    gti_span path = gti_span_of(document->path);
    if (gti_lsp_is_scenario(document)) {
        add_part(&scope, GTI_LSP_SCENARIO, path.text);
    } else if (gti_path_has_extension(path, ".json") || gti_path_has_extension(path, ".jsonc")) {
        const gti_lsp_part *own = add_part(&scope, GTI_LSP_EFFECT_FILE, path.text);
        if (!own || scope.failed) {
            return scope;
        }
        if (!is_listed(&scope, own)) {
            add_users(&scope);
            drop_parts(&scope, scope.parts.count > 1 || names_schema(own) ? SIZE_MAX : 0);
        } else if (reach != GTI_LSP_TO_ITSELF) {
            visit_project(&scope, GTI_SCAN_EFFECTS, add_effect_file);
        }
    }
    if (reach != GTI_LSP_TO_ITSELF) {
        add_named_files(&scope);
    }
    if (reach == GTI_LSP_TO_USES && scope.parts.count > 0) {
        add_uses(&scope);
    }
    return scope;
}

gti_lsp_scope gti_lsp_scope_of_project(gti_lsp *server, gti_lsp_project *project) {
    gti_lsp_scope scope = {server, .project = project};
    visit_project(&scope, GTI_SCAN_EFFECTS, add_effect_file);
    add_named_files(&scope);
    return scope;
}
