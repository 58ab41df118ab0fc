/* Semantic tokens: colours for scenarios, and for the names and formulas in effect files' strings.
 */
#include "cli/lsp/effects/terms.h"

/* The protocol's types. */
static const char *const types[] = {"enumMember", "property", "function", "class",   "variable",
                                    "string",     "keyword",  "number",   "operator"};

/* Its position among those, or their count for none. */
static size_t type_of(const gti_term *term, gti_lsp_role role) {
    static const char *const by_kind[GTI_TERM_KINDS] = {
        [GTI_TERM_TAG] = "enumMember",  [GTI_TERM_ATTRIBUTE] = "property",
        [GTI_TERM_CURVE] = "class",     [GTI_TERM_EFFECT] = "class",
        [GTI_TERM_ABILITY] = "class",   [GTI_TERM_ARCHETYPE] = "class",
        [GTI_TERM_LET] = "variable",    [GTI_TERM_ENTITY] = "variable",
        [GTI_TERM_SPEC] = "variable",   [GTI_TERM_SAVE] = "variable",
        [GTI_TERM_CLIENT] = "variable", [GTI_TERM_EFFECT_FILE] = "string",
        [GTI_TERM_KEYWORD] = "keyword", [GTI_TERM_FUNCTION] = "function",
        [GTI_TERM_NUMBER] = "number",   [GTI_TERM_SIGN] = "operator"};
    const char *name =
        term->kind == GTI_TERM_CHOICE && role == GTI_LSP_SCENARIO ? "keyword" : by_kind[term->kind];
    size_t type = 0;
    while (type < GTI_COUNT_OF(types) && !(name && strcmp(name, types[type]) == 0)) {
        type++;
    }
    return type;
}

/* The selector keeps an editor from asking us in place of another language's server. */
json_t *gti_lsp_highlight_options(void) {
    json_t *names = json_array();
    for (size_t i = 0; i < GTI_COUNT_OF(types); i++) {
        names = gti_json_append(names, json_string(types[i]));
    }
    return json_pack("{s:[{s:s}], s:{s:o, s:[]}, s:b}", "documentSelector", "pattern",
                     "**/*.{json,jsonc,sim}", "legend", "tokenTypes", names, "tokenModifiers",
                     "full", true);
}

static json_int_t number_at(const json_t *range, const char *end, const char *key) {
    return json_integer_value(json_object_get(json_object_get(range, end), key));
}

/* Each token has five numbers, and its place is given from that of the one before. */
static json_t *encode(gti_lsp_part *part) {
    json_t *data = json_array();
    json_int_t last_line = 0;
    json_int_t last_start = 0;
    for (size_t i = 0; data && i < part->outline.terms.count; i++) {
        const gti_term *term = &part->outline.terms.items[i];
        size_t type = type_of(term, part->role);
        if (type == GTI_COUNT_OF(types)) {
            continue;
        }
        json_t *range = gti_lsp_range_of(&part->source.lines, term->source);
        json_int_t line = number_at(range, "start", "line");
        json_int_t start = number_at(range, "start", "character");
        const json_int_t numbers[] = {
            line - last_line, start - (line == last_line ? last_start : 0),
            number_at(range, "end", "character") - start, (json_int_t)type, 0};
        for (size_t n = 0; n < GTI_COUNT_OF(numbers); n++) {
            data = gti_json_append(data, range ? json_integer(numbers[n]) : NULL);
        }
        json_decref(range);
        last_line = line;
        last_start = start;
    }
    return json_pack("{s:o}", "data", data);
}

json_t *gti_lsp_highlights(gti_lsp *server, const json_t *params) {
    const char *uri = NULL;
    if (!gti_lsp_unpack(server, params, "{s:{s:s}}", "textDocument", "uri", &uri)) {
        return NULL;
    }
    const gti_lsp_document *document = gti_lsp_find_document(server, uri);
    if (!document) {
        return json_null();
    }
    gti_lsp_scope scope = gti_lsp_scope_of(server, document, GTI_LSP_TO_ITSELF);
    json_t *result = scope.failed            ? NULL
                     : scope.parts.count > 0 ? encode(scope.parts.items[0])
                                             : json_null();
    gti_lsp_scope_close(&scope);
    return result;
}
