/* What each string of a script or a scene says, given what it is for. */
#include "project/scan/strings.h"
#include "project/outline/outline.h"
#include "project/scan/godot/reader.h"
#include "project/scan/text/text.h"
#include "project/tag_names.h"
#include "syntax/query.h"

/* Where a part of the reader's text is in the file. */
static gti_span source_of(const gti_gd_reader *r, gti_span part) {
    size_t start = (size_t)(part.text - r->text.text);
    return r->offsets ? gti_span_between(r->origin + r->offsets[start],
                                         r->origin + r->offsets[start + part.length])
                      : part;
}

/* In the worker's scratch text. */
static gti_span value_of(const gti_gd_reader *r, const gti_gd_token *token) {
    gti_scan_worker *worker = r->worker;
    if (token->kind != GTI_TOKEN_STRING || !memchr(token->text.text, '\\', token->text.length)) {
        return token->text;
    }
    worker->name.length = 0;
    gti_gd_unescape(worker, token->text, &worker->name, NULL);
    return gti_text_span(&worker->name);
}

static void add(const gti_gd_reader *r, gti_span name, gti_span part, gti_found found) {
    if (name.length > 0) {
        gti_worker_add(r->worker, name, source_of(r, part), found);
    }
}

static bool has_dot(gti_span name) {
    return gti_name_parent(name).length > 0 && name.text[name.length - 1] != '.';
}

static bool is_spelt_as_declared(const gti_gd_reader *r, gti_span word) {
    gti_span name = gti_worker_look_up(r->worker, word);
    return name.text && gti_span_equals(name, word);
}

static gti_found inferred(uint32_t traits) {
    return (gti_found){{GT_REFERENCE_USES, .flags = GT_REFERENCE_INFERRED}, .traits = traits};
}

static void offer(const gti_gd_reader *r, gti_span name, gti_span part) {
    if (gti_worker_look_up(r->worker, name).text) {
        add(r, name, part, (gti_found){.reference.kind = GT_REFERENCE_POSSIBLY_USES});
    }
}

/* A word with no dot may well be a tag of the user's own kind, in a method of the same name. */
static void read_tag(const gti_gd_reader *r, gti_span name, gti_span part, gti_gd_level level) {
    if (level == GTI_GD_SURE) {
        add(r, name, part, (gti_found){.reference.kind = GT_REFERENCE_USES});
    } else if (has_dot(name) &&
               (level == GTI_GD_LIKELY || is_spelt_as_declared(r, gti_name_root(name)))) {
        add(r, name, part, inferred(0));
    } else {
        offer(r, name, part);
    }
}

/* With `is_meant` false, nothing but its signs says that it is a query. */
static void read_query(const gti_gd_reader *r, const gti_gd_token *token, bool is_meant) {
    gti_outline outline = {r->worker->scan->allocator, .is_json = token->kind == GTI_TOKEN_STRING &&
                                                                  gti_span_find(token->text, "\\")};
    gti_outline_query(&outline, token->text);
    bool has_tag = false;
    for (size_t i = 0; i < outline.terms.count; i++) {
        gti_span name = outline.terms.items[i].name;
        has_tag |= has_dot(name) && is_spelt_as_declared(r, name);
    }
    for (size_t i = 0; i < outline.terms.count; i++) {
        const gti_term *term = &outline.terms.items[i];
        if (term->kind != GTI_TERM_TAG) {
            continue;
        }
        if (!is_meant) {
            offer(r, term->name, term->source);
        } else if (token->level != GTI_GD_SURE && has_tag) {
            add(r, term->name, term->source, inferred(0));
        } else {
            read_tag(r, term->name, term->source,
                     token->level == GTI_GD_SURE ? GTI_GD_SURE : GTI_GD_DOUBTFUL);
        }
    }
    r->worker->failed |= outline.failed;
    gti_outline_free(&outline);
}

static void read_text(const gti_gd_reader *r, const gti_gd_token *token) {
    gti_span text = token->text;
    if (gti_span_find(text, "&&") || gti_span_find(text, "||") || gti_starts_with(text, "!") ||
        (text.length > 0 && gti_span_end(text)[-1] == ')' && !gti_is_prose(text))) {
        read_query(r, token, false);
    }
    for (gti_span rest = source_of(r, text); rest.length > 0;) {
        gti_read_string(r->worker, gti_span_trim(gti_take_line(&rest)));
    }
}

/* A StringName below one of the project's roots is likely a tag, even if it is misspelt. */
static void read_value(const gti_gd_reader *r, const gti_gd_token *token) {
    gti_span name = value_of(r, token);
    bool is_tag = has_dot(name) && is_spelt_as_declared(r, name);
    bool is_plain = true;
    for (size_t i = 0; token->is_name && i < name.length; i++) {
        is_plain &= gti_is_tag_byte(name.text[i]);
    }
    if (is_tag || (token->is_name && is_plain && has_dot(name) &&
                   is_spelt_as_declared(r, gti_name_root(name)))) {
        add(r, name, token->text, inferred(GTI_MENTION_MAY_BE_NAME));
    } else {
        read_text(r, token);
    }
}

static void read_name(const gti_gd_reader *r, const gti_gd_token *token) {
    static const gti_term_kind kinds[] = {GTI_TERM_ATTRIBUTE, GTI_TERM_EFFECT, GTI_TERM_ABILITY,
                                          GTI_TERM_ARCHETYPE};
    bool is_sure = token->level == GTI_GD_SURE;
    if (token->level != GTI_GD_DOUBTFUL) {
        add(r, value_of(r, token), token->text,
            (gti_found){{GT_REFERENCE_POSSIBLY_USES, .flags = is_sure ? 0 : GT_REFERENCE_INFERRED},
                        .declaration_flags = kinds[token->role - GTI_GD_ATTRIBUTE],
                        .traits = GTI_MENTION_NAME});
    }
    if (!is_sure) {
        read_text(r, token);
    }
}

/* The roots in `gametags:tag:A,B`. */
static void read_filter(const gti_gd_reader *r, gti_span hint) {
    const char *end = gti_span_end(hint);
    const char *c = gti_span_past(gti_span_between(gti_span_past(hint, ":"), end), ":");
    while (c < end) {
        const char *comma = gti_span_find(gti_span_between(c, end), ",");
        gti_span root = gti_span_trim(gti_span_between(c, comma ? comma : end));
        add(r, root, root, (gti_found){.reference.kind = GT_REFERENCE_FILTERS});
        c = comma ? comma + 1 : end;
    }
}

static void read_string(const gti_gd_reader *r, const gti_gd_token *token) {
    switch ((gti_gd_role)token->role) {
    case GTI_GD_NOTHING:
        break;
    case GTI_GD_TEXT:
        read_text(r, token);
        break;
    case GTI_GD_VALUE:
        read_value(r, token);
        break;
    case GTI_GD_FILTER:
        read_filter(r, token->text);
        break;
    case GTI_GD_ASKED:
        add(r, value_of(r, token), token->text,
            (gti_found){.reference = {GT_REFERENCE_USES, .flags = GT_REFERENCE_OPTIONAL}});
        break;
    case GTI_GD_QUERY:
        if (!gti_span_is(gti_span_trim(token->text), GTI_QUERY_UNDEFINED)) {
            read_query(r, token, true);
        }
        break;
    case GTI_GD_TAG:
    case GTI_GD_KEYS:
        read_tag(r, value_of(r, token), token->text, (gti_gd_level)token->level);
        break;
    default:
        read_name(r, token);
    }
}

void gti_gd_finish(gti_gd_reader *r) {
    const gt_allocator *allocator = r->worker->scan->allocator;
    for (size_t at = 1; at < r->tokens.count && !r->worker->failed; at++) {
        const gti_gd_token *token = &r->tokens.items[at];
        if (gti_token_is_string(token->kind)) {
            read_string(r, token);
        } else if (token->kind == GTI_TOKEN_WORD && gti_gd_is(r, at + 1, '=') &&
                   gti_gd_at(r, token->parent).role == GTI_GD_KEYS) {
            offer(r, token->text, token->text); /* as in `{Damage = 5}` */
        }
    }
    GTI_ARRAY_FREE(allocator, &r->tokens);
    gti_intern_free(allocator, &r->constants);
}
