/* Following and describing the names in effect files and scenarios. */
#include "cli/lsp/effects/terms.h"
#include "cli/lsp/matches.h"

enum {
    SHOWN_AS_OBJECT = 19 /* the protocol's kind of symbol */
};

const char *gti_lsp_term_noun(gti_term_kind kind) {
    static const char *const nouns[GTI_TERM_KINDS] = {
        [GTI_TERM_ATTRIBUTE] = "attribute", [GTI_TERM_CURVE] = "curve",
        [GTI_TERM_EFFECT] = "effect",       [GTI_TERM_ABILITY] = "ability",
        [GTI_TERM_ARCHETYPE] = "archetype", [GTI_TERM_LET] = "let",
        [GTI_TERM_ENTITY] = "entity",       [GTI_TERM_SPEC] = "spec",
        [GTI_TERM_SAVE] = "save",           [GTI_TERM_CLIENT] = "client"};
    return nouns[kind] ? nouns[kind] : "";
}

/* Between a name and a sign, it is the name. */
static const gti_term *term_at(const gti_outline *outline, const char *at) {
    for (size_t i = 0; i < outline->terms.count; i++) {
        const gti_term *term = &outline->terms.items[i];
        if (term->kind != GTI_TERM_SIGN && term->source.text <= at &&
            at <= gti_span_end(term->source)) {
            return term;
        }
    }
    return NULL;
}

json_t *gti_lsp_at_name(gti_lsp *server, const json_t *params, gti_lsp_reach reach,
                        gti_lsp_term_handler *on_term, gti_lsp_cursor_handler *on_tag) {
    gti_lsp_cursor cursor;
    json_t *result = NULL;
    if (gti_lsp_cursor_open(&cursor, server, params, json_object_get(params, "position"),
                            &result)) {
        gti_lsp_scope scope = gti_lsp_scope_of(server, cursor.source.document, reach);
        const gti_term *term =
            scope.parts.count > 0 ? term_at(&scope.parts.items[0]->outline, cursor.at) : NULL;
        result = scope.failed                         ? NULL
                 : term && term->kind != GTI_TERM_TAG ? on_term(&scope, term, params)
                 : cursor.project                     ? on_tag(&cursor, params)
                                                      : json_null();
        gti_lsp_scope_close(&scope);
    }
    gti_lsp_source_close(&cursor.source);
    return result;
}

static bool is_name(const gti_term *term) {
    return gti_term_is_shared(term->kind) || gti_term_is_owned(term->kind);
}

static bool is_same_name(const gti_term *a, const gti_term *b) {
    return a->kind == b->kind && (gti_term_is_shared(a->kind) || a->owner == b->owner) &&
           gti_span_equals_folded(a->name, b->name);
}

static json_t *location_of(gti_lsp_part *part, gti_span source) {
    return json_pack("{s:O, s:o}", "uri", part->source.uri, "range",
                     gti_lsp_range_of(&part->source.lines, source));
}

/* Goes through the places of a name. With the scope and the name set, it is at the start. */
typedef struct search {
    const gti_lsp_scope *scope;
    const gti_term *name;
    size_t next_part;
    size_t next_term;
    gti_lsp_part *part;
    const gti_term *found;
} search;

static bool find_next(search *s) {
    for (; s->next_part < s->scope->parts.count; s->next_part++, s->next_term = 0) {
        s->part = s->scope->parts.items[s->next_part];
        while (s->next_term < s->part->outline.terms.count) {
            s->found = &s->part->outline.terms.items[s->next_term++];
            if (is_same_name(s->found, s->name)) {
                return true;
            }
        }
    }
    return false;
}

static json_t *places_of(const gti_lsp_scope *scope, const gti_term *term, bool with_definitions,
                         bool with_uses) {
    json_t *places = is_name(term) ? json_array() : json_null();
    for (search s = {scope, .name = term}; is_name(term) && find_next(&s);) {
        if (s.found->defines ? with_definitions : with_uses) {
            places = gti_json_append(places, location_of(s.part, s.found->source));
        }
    }
    return places;
}

json_t *gti_lsp_term_definition(gti_lsp_scope *scope, const gti_term *term, const json_t *params) {
    (void)params;
    gti_lsp_part *file = gti_lsp_part_named(scope, scope->parts.items[0], term);
    return file && file->source.exists
               ? json_pack("[o]", location_of(file, (gti_span){file->source.lines.text.text, 0}))
               : places_of(scope, term, true, false);
}

json_t *gti_lsp_term_references(gti_lsp_scope *scope, const gti_term *term, const json_t *params) {
    const json_t *context = json_object_get(params, "context");
    return places_of(scope, term, json_is_true(json_object_get(context, "includeDeclaration")),
                     true);
}

/* It says nothing of a name that is not defined. */
static void describe_name(gti_text *out, const gti_lsp_scope *scope, const gti_term *term) {
    size_t uses = 0;
    for (search s = {scope, .name = term}; find_next(&s);) {
        uses += !s.found->defines;
    }
    for (search s = {scope, .name = term}; find_next(&s);) {
        if (s.found->defines && out->length == 0) {
            gti_text_printf(out, "%s %.*s\n\n%zu use%s", gti_lsp_term_noun(term->kind),
                            (int)s.found->name.length, s.found->name.text, uses,
                            uses == 1 ? "" : "s");
        }
        if (s.found->defines) {
            gti_text_printf(
                out, "\nDefined in %s:%u", gti_path_name(s.part->path),
                (unsigned)gti_lsp_place_of(&s.part->source.lines, s.found->source.text).line);
        }
    }
}

json_t *gti_lsp_term_hover(gti_lsp_scope *scope, const gti_term *term, const json_t *params) {
    (void)params;
    gti_text text = gti_text_growing(&scope->server->heap);
    if (is_name(term)) {
        describe_name(&text, scope, term);
    } else if (term->help.text) {
        gti_text_add_span(&text, term->help);
    }
    json_t *result =
        text.length == 0 && !text.failed
            ? json_null()
            : gti_lsp_plain_hover(
                  &text, gti_lsp_range_of(&scope->parts.items[0]->source.lines, term->source));
    gti_text_free(&text);
    return result;
}

/* Each match's item is a term's position times the number of parts, plus that of its part. */
json_t *gti_lsp_add_term_symbols(gti_lsp *server, gti_lsp_project *project, gti_span query,
                                 json_t *symbols) {
    gti_lsp_scope scope = gti_lsp_scope_of_project(server, project);
    gti_lsp_matches matches = {&server->heap, .typed = query};
    for (size_t i = 0; i < scope.parts.count; i++) {
        const gti_terms *terms = &scope.parts.items[i]->outline.terms;
        for (size_t n = 0; n < terms->count; n++) {
            if (terms->items[n].defines && gti_term_is_shared(terms->items[n].kind)) {
                gti_lsp_offer(&matches, terms->items[n].name, n * scope.parts.count + i);
            }
        }
    }
    gti_lsp_keep_best(&matches);
    for (size_t i = 0; scope.parts.count > 0 && i < matches.list.count; i++) {
        size_t item = matches.list.items[i].item;
        gti_lsp_part *part = scope.parts.items[item % scope.parts.count];
        const gti_term *term = &part->outline.terms.items[item / scope.parts.count];
        symbols =
            gti_json_append(symbols, json_pack("{s:s%, s:i, s:s, s:o}", "name", term->name.text,
                                               term->name.length, "kind", SHOWN_AS_OBJECT,
                                               "containerName", gti_lsp_term_noun(term->kind),
                                               "location", location_of(part, term->source)));
    }
    symbols = scope.failed || matches.failed ? gti_json_append(symbols, NULL) : symbols;
    GTI_ARRAY_FREE(matches.allocator, &matches.list);
    gti_lsp_scope_close(&scope);
    return symbols;
}
