/* The calls, assignments and exports of a GDScript file.
 *
 * Variables are known by name alone, so one is surely an entity only if each declaration of that
 * name in the file says so. */
#include "project/scan/godot/reader.h"

#define ENTITY "GameplayEntity"
#define HINT "gametags:"

enum {
    LONGEST_STATEMENT = 64 /* in tokens outside brackets */
};

/* What the declarations of one name have said. */
enum {
    IS_ENTITY = 1,
    IS_UNTYPED = 2,
    IS_OTHER = 4
};

typedef struct script {
    gti_gd_reader *r;
    const char *holder;
    gti_intern variables;
    gti_intern exports; /* the value is a role */
    bool is_entity;
    bool has_classes;
} script;

static bool ends_statement(const gti_gd_reader *r, size_t at) {
    gti_gd_token token = gti_gd_at(r, at);
    return token.kind == GTI_TOKEN_END || token.starts_line || strchr(",;)", token.kind);
}

/* Where the value of the variable that is declared here starts, or 0. */
static size_t value_of(const gti_gd_reader *r, size_t name) {
    for (size_t at = name + 1, i = 0; i < LONGEST_STATEMENT && !ends_statement(r, at); i++) {
        if (gti_gd_is(r, at, '=')) {
            return at + 1;
        }
        at = gti_gd_at(r, at).last + (size_t)1;
    }
    return 0;
}

/* As in `GameplayEntity.new()`, `$Body/GameplayEntity` and `node as GameplayEntity`. */
static bool gives_entity(const gti_gd_reader *r, size_t value) {
    size_t at = value;
    for (size_t i = 0; i < LONGEST_STATEMENT && (i == 0 || !ends_statement(r, at)); i++) {
        at = gti_gd_at(r, at).last + (size_t)1;
    }
    return gti_gd_among(r, at - 1, ENTITY) ? !gti_gd_among(r, at - 2, "is not")
                                           : at == value + 5 && gti_gd_among(r, value, ENTITY) &&
                                                 gti_gd_among(r, value + 2, "new");
}

static uint32_t type_of(const gti_gd_reader *r, size_t name) {
    if (gti_gd_is(r, name + 1, ':') && gti_gd_is(r, name + 2, GTI_TOKEN_WORD)) {
        return gti_gd_among(r, name + 2, ENTITY)                  ? IS_ENTITY
               : gti_gd_among(r, name + 2, "Node Object Variant") ? IS_UNTYPED
                                                                  : IS_OTHER;
    }
    bool is_selected = gti_gd_among(r, name + 1, "in") && gti_gd_among(r, name + 2, "GameTags") &&
                       gti_gd_among(r, name + 4, "select") &&
                       gti_gd_is(r, gti_gd_at(r, name + 5).last + (size_t)1, ':');
    size_t value = gti_gd_among(r, name - 1, "for") ? 0 : value_of(r, name);
    return is_selected || (value && gives_entity(r, value)) ? IS_ENTITY : IS_UNTYPED;
}

static void set(script *s, gti_intern *names, gti_span name, uint32_t value) {
    gti_entry *entry = gti_intern_add(s->r->worker->scan->allocator, names, name);
    s->r->worker->failed |= !entry;
    if (entry) {
        gti_store_u32(&entry->value, value);
    }
}

static void declare(script *s, size_t at) {
    gti_gd_reader *r = s->r;
    gti_span name = gti_gd_at(r, at).text;
    uint32_t earlier = gti_intern_value(&s->variables, name);
    set(s, &s->variables, name, earlier | type_of(r, at));
    if (earlier || gti_gd_among(r, at - 1, "const")) {
        set(s, &r->constants, name, earlier ? 0 : (uint32_t)value_of(r, at));
    }
}

static void read_base(script *s, size_t at) {
    gti_scan_worker *worker = s->r->worker;
    gti_span base = gti_gd_at(s->r, at).text;
    s->is_entity = gti_gd_among(s->r, at, ENTITY);
    if (gti_gd_is_string(s->r, at)) {
        gti_godot_add_fact(worker, gti_span_of(gti_godot_path(worker, base)), "%s", s->holder);
    } else {
        worker->name.length = 0;
        gti_text_printf(&worker->name, ":%.*s", (int)base.length, base.text);
        gti_godot_add_fact(worker,
                           gti_span_of(gti_worker_keep(worker, gti_text_span(&worker->name))), "%s",
                           s->holder);
    }
}

static void read_declarations(script *s) {
    const gti_gd_reader *r = s->r;
    for (size_t at = 1; at < r->tokens.count; at++) {
        gti_gd_token next = gti_gd_at(r, at + 1);
        if (!gti_gd_among(r, at, "var const for func class class_name extends") ||
            gti_gd_is(r, at - 1, '.')) {
            continue;
        }
        if (gti_gd_among(r, at, "var const for") && next.kind == GTI_TOKEN_WORD) {
            declare(s, at + 1);
        } else if (gti_gd_among(r, at, "func")) {
            size_t open = at + 1 + (next.kind == GTI_TOKEN_WORD);
            for (size_t item = gti_gd_item(r, open, 1); item; item = gti_gd_next_item(r, item)) {
                declare(s, item);
            }
        } else if (gti_gd_among(r, at, "class")) {
            s->has_classes = true;
        } else if (gti_gd_among(r, at, "class_name")) {
            gti_godot_add_fact(r->worker, gti_span_of(s->holder), ":%.*s", (int)next.text.length,
                               next.text.text);
        } else if (gti_gd_among(r, at, "extends") && !s->has_classes) {
            read_base(s, at + 1);
        }
    }
}

/* An inner class has members of its own, which a scene's node does not. */
static bool is_indented(const gti_gd_reader *r, size_t at) {
    for (size_t i = 0; i < LONGEST_STATEMENT && at > 1 && !gti_gd_at(r, at).starts_line; i++) {
        at--;
    }
    gti_span before = gti_span_between(r->text.text, gti_gd_at(r, at).text.text);
    return gti_ends_with_folded(before, "\t") || gti_ends_with_folded(before, " ");
}

/* `open` is the bracket of `@export_custom(`. */
static void read_export(script *s, size_t open) {
    gti_gd_reader *r = s->r;
    size_t hint = gti_gd_item(r, open, 2);
    gti_span text = gti_gd_at(r, hint).text;
    if (!gti_gd_is_string(r, hint) || !gti_starts_with(text, HINT)) {
        return;
    }
    gti_span kind = gti_span_between(text.text + strlen(HINT), gti_span_end(text));
    const char *colon = gti_span_find(kind, ":");
    kind = colon ? gti_span_between(kind.text, colon) : kind;
    gti_gd_role role = gti_gd_role_of(kind);
    gti_gd_mark(r, hint, role >= GTI_GD_QUERY ? GTI_GD_FILTER : GTI_GD_NOTHING, GTI_GD_SURE);
    size_t at = gti_gd_at(r, open).last + (size_t)1;
    for (size_t i = 0; i < LONGEST_STATEMENT && gti_gd_is(r, at, '@'); i++) {
        at = gti_gd_is(r, at + 2, '(') ? gti_gd_at(r, at + 2).last + (size_t)1 : at + 2;
    }
    if (role != GTI_GD_TEXT && gti_gd_among(r, at, "var")) {
        gti_span name = gti_gd_at(r, at + 1).text;
        gti_gd_mark(r, value_of(r, at + 1), role, GTI_GD_SURE);
        set(s, &s->exports, name, role);
        if (!s->has_classes || !is_indented(r, at)) {
            gti_godot_add_fact(r->worker, kind, "%s|%.*s", s->holder, (int)name.length, name.text);
        }
    }
}

static bool is_own(const gti_gd_reader *r, size_t member) {
    return !gti_gd_is(r, member - 1, '.') || gti_gd_among(r, member - 2, "self super");
}

/* Whether the method or the property at this position is an entity's. */
static gti_gd_level level_of(const script *s, size_t member) {
    const gti_gd_reader *r = s->r;
    size_t object = member - 2;
    if (is_own(r, member)) {
        return !s->is_entity ? GTI_GD_DOUBTFUL : s->has_classes ? GTI_GD_LIKELY : GTI_GD_SURE;
    }
    if (gti_gd_among(r, object, ENTITY) ||
        (gti_gd_is(r, object, ')') && gti_gd_among(r, object - 1, ENTITY) &&
         gti_gd_among(r, object - 2, "as"))) {
        return GTI_GD_SURE;
    }
    bool is_variable = gti_gd_is(r, object, GTI_TOKEN_WORD) && is_own(r, object) &&
                       !gti_gd_is(r, object - 1, '$') && !gti_gd_is(r, object - 1, '/') &&
                       !gti_gd_is(r, object - 1, '%');
    uint32_t type = is_variable ? gti_intern_value(&s->variables, gti_gd_at(r, object).text) : 0;
    return type == IS_ENTITY ? GTI_GD_SURE : type == IS_OTHER ? GTI_GD_DOUBTFUL : GTI_GD_LIKELY;
}

static void read_call(const script *s, size_t method, size_t open) {
    gti_gd_reader *r = s->r;
    bool is_global = gti_gd_is(r, method - 1, '.') && gti_gd_among(r, method - 2, "GameTags");
    gti_gd_mark_call(r, gti_gd_at(r, method).text, !is_global, open,
                     is_global ? GTI_GD_SURE : level_of(s, method));
}

/* A local variable may hide a property that is named with no object. */
static void read_assignment(const script *s, size_t property, size_t value) {
    gti_gd_reader *r = s->r;
    gti_span name = gti_gd_at(r, property).text;
    uint32_t role = is_own(r, property) ? gti_intern_value(&s->exports, name) : 0;
    if (role) {
        gti_gd_mark(r, value, (gti_gd_role)role, GTI_GD_LIKELY);
    } else if (gti_gd_among(r, property, "tags archetype")) {
        bool may_be_local = is_own(r, property) && gti_intern_find(&s->variables, name);
        gti_gd_mark(r, value, gti_gd_role_of(name),
                    may_be_local ? GTI_GD_DOUBTFUL : level_of(s, property));
    }
}

static void read_word(script *s, size_t at) {
    const gti_gd_reader *r = s->r;
    if (gti_gd_is(r, at + 1, '(')) {
        if (gti_gd_among(r, at, "export_custom")) {
            read_export(s, at + 1);
        } else if (gti_gd_is(r, at - 1, '.') && gti_gd_among(r, at, "call call_deferred")) {
            read_call(s, at - 2, at + 1);
        } else if (!gti_gd_among(r, at - 1, "func signal")) {
            read_call(s, at, at + 1);
        }
    } else if (gti_gd_is(r, at + 1, '=') && !gti_gd_is(r, gti_gd_at(r, at).parent, '{')) {
        read_assignment(s, at, at + 2);
    } else if (gti_gd_is(r, at + 1, '+') && gti_gd_is(r, at + 2, '=')) {
        read_assignment(s, at, at + 3);
    }
}

/* A string that is compared, kept or looked up is a value. One that is given to some function may
 * as well name an animation or an input action, and one that is joined to another is a part. */
static gti_gd_role role_by_place(const gti_gd_reader *r, size_t at) {
    gti_gd_token token = gti_gd_at(r, at);
    size_t callee = token.parent - (size_t)1;
    bool is_argument = gti_gd_is(r, token.parent, '(') && gti_gd_is(r, callee, GTI_TOKEN_WORD) &&
                       (at - 1 == token.parent || gti_gd_is(r, at - 1, ',')) &&
                       (gti_gd_is(r, at + 1, ',') || gti_gd_is(r, at + 1, ')'));
    if (is_argument) {
        return gti_gd_among(r, callee, "get_node get_node_or_null has_node NodePath")
                   ? GTI_GD_NOTHING
               : gti_gd_among(r, callee, "StringName get has erase append push_back bind emit")
                   ? GTI_GD_VALUE
                   : GTI_GD_TEXT;
    }
    bool is_part = gti_gd_is(r, at - 1, '+') || gti_gd_is(r, at + 1, '+') ||
                   gti_gd_is(r, at - 1, '%') || gti_gd_is(r, at + 1, '%') ||
                   gti_gd_is(r, at + 1, '.');
    bool is_comment = token.parent == 0 && token.starts_line && gti_gd_at(r, at + 1).starts_line;
    return is_comment ? GTI_GD_NOTHING : is_part ? GTI_GD_TEXT : GTI_GD_VALUE;
}

void gti_gd_read_script(gti_gd_reader *r, const char *holder) {
    script s = {r, holder, .variables.match_case = true, .exports.match_case = true};
    r->constants.match_case = true;
    gti_gd_tokenize(r, false);
    read_declarations(&s);
    if (s.is_entity) {
        gti_godot_add_fact(r->worker, gti_span_of("tags"), "%s|tags", holder);
        gti_godot_add_fact(r->worker, gti_span_of("archetype"), "%s|archetype", holder);
    }
    for (size_t at = 1; at < r->tokens.count; at++) {
        gti_gd_token *token = &r->tokens.items[at];
        if (token->kind == GTI_TOKEN_WORD) {
            read_word(&s, at);
        } else if (gti_token_is_string(token->kind) && token->role == GTI_GD_TEXT) {
            token->role = (uint8_t)role_by_place(r, at);
        }
    }
    gti_intern_free(r->worker->scan->allocator, &s.variables);
    gti_intern_free(r->worker->scan->allocator, &s.exports);
    gti_gd_finish(r);
}

void gti_read_gdscript(gti_scan_worker *worker, gti_span text) {
    gti_gd_read_script(&(gti_gd_reader){worker, .text = text}, worker->file->path);
}
