/* C# that uses the binding: its calls, and generated literals. Their names, such as Add and Find,
 * are too common for the vocabulary, so they are told by what stands before them. */
#include "format/spans.h"
#include "project/generate/names.h"
#include "project/scan/code/reader.h"

enum {
    LONGEST_TYPE_LIST = 64 /* in tokens */
};

typedef struct csharp_file {
    gti_reader *reader;
    bool imports_binding;
    gti_span last_receiver; /* and what was found out about it */
    bool is_world;
} csharp_file;

/* Past the `<A, B<C>>` at this position if a bracket follows it, and else the position. */
static size_t after_type_list(const gti_reader *r, size_t open) {
    size_t depth = 0;
    for (size_t at = open; at - open < LONGEST_TYPE_LIST; at++) {
        unsigned kind = gti_kind_at(r, at);
        depth += kind == '<';
        if (kind == '>' && --depth == 0) {
            return gti_kind_at(r, at + 1) == '(' ? at + 1 : open;
        }
        if (kind != GTI_TOKEN_WORD && kind != GTI_TOKEN_SCOPE &&
            (kind == GTI_TOKEN_END || !strchr("<>,.?[]()", (int)kind))) {
            break;
        }
    }
    return open;
}

/* Past the `where T : A` at this position. */
static size_t after_constraints(const gti_reader *r, size_t where) {
    for (size_t at = where; at - where < LONGEST_TYPE_LIST; at++) {
        unsigned kind = gti_kind_at(r, at);
        if (kind == '{' || kind == ';' || kind == GTI_TOKEN_LAMBDA) {
            return at;
        }
    }
    return where;
}

/* Makes generic methods and their calls look like any others. */
static void drop_generics(gti_reader *r) {
    size_t kept = 0;
    for (size_t at = 0; at <= r->last; at++) {
        if (gti_kind_at(r, at) == '<' && gti_kind_at(r, kept - 1) == GTI_TOKEN_WORD) {
            at = after_type_list(r, at);
        } else if (gti_kind_at(r, at + 2) == ':' && gti_word_is(r, at, "where")) {
            at = after_constraints(r, at);
        }
        r->tokens[kept++] = r->tokens[at];
    }
    r->last = kept - 1;
}

static bool ends_in_world(const gti_reader *r, size_t at) {
    return gti_kind_at(r, at) == GTI_TOKEN_WORD &&
           gti_ends_with_folded(gti_text_at(r, at), "world");
}

/* Whether the file has `GameplayWorld name` or `name = new GameplayWorld`. */
static bool is_declared_a_world(const gti_reader *r, gti_span name) {
    for (size_t at = 0; at < r->last; at++) {
        if (gti_kind_at(r, at) == GTI_TOKEN_WORD && gti_span_equals(gti_text_at(r, at), name) &&
            (ends_in_world(r, at - 1 - (gti_kind_at(r, at - 1) == '?')) ||
             (gti_kind_at(r, at + 1) == '=' && gti_word_is(r, at + 2, "new") &&
              ends_in_world(r, at + 3)))) {
            return true;
        }
    }
    return false;
}

/* Whether the `Tags` or `Messages` at this position belongs to one of the binding's worlds. */
static bool is_of_a_world(csharp_file *f, size_t at) {
    const gti_reader *r = f->reader;
    unsigned sign = gti_kind_at(r, at - 2);
    size_t receiver = at - 2 - (sign == '?' || sign == '!');
    if (gti_kind_at(r, at - 1) != '.' || gti_kind_at(r, receiver) != GTI_TOKEN_WORD ||
        !(f->imports_binding || gti_meaning_of(r, gti_text_at(r, at), GTI_WORD_IMPORTED))) {
        return false;
    }
    gti_span name = gti_text_at(r, receiver);
    if (!gti_span_equals(name, f->last_receiver)) {
        f->last_receiver = name;
        f->is_world = ends_in_world(r, receiver) || is_declared_a_world(r, name);
    }
    return f->is_world;
}

static bool is_text(const gti_reader *r, const gti_code_call *call, gti_argument position) {
    gti_tokens argument = gti_argument_of(call, position);
    return argument.first < argument.end && gti_token_is_string(gti_kind_at(r, argument.first));
}

/* Whether the name at this position is not a member of something else. */
static bool stands_alone(const gti_reader *r, size_t at) {
    return gti_kind_at(r, at - 1) != '.' || gti_word_is(r, at - 2, "GameTags");
}

/* Subscribe takes a channel, or an entity and a channel; then a handler; and perhaps a match. */
static bool has_entity_first(const gti_reader *r, const gti_code_call *call) {
    if (!gti_word_among(r, call->word, "Subscribe SubscribeOnce")) {
        return !gti_word_is(r, call->word, "Broadcast");
    }
    gti_tokens third = gti_argument_of(call, 3);
    return call->count >= 3 && !is_text(r, call, 1) &&
           !gti_word_among(r, third.first, "GameplayTagMatch match");
}

/* What the call in `Word.Method(...)` does with a name. Its `name` is 0 if it is none of ours. */
static gti_word callee_of(csharp_file *f, size_t at, const gti_code_call *call) {
    const gti_reader *r = f->reader;
    size_t method = call->word;
    gti_word callee = {.kind = GTI_WORD_USES};
    if (gti_word_is(r, at, "GameplayTag")) {
        callee.name = stands_alone(r, at) && gti_word_among(r, method, "Request Find");
        callee.is_optional = gti_word_is(r, method, "Find");
    } else if (gti_word_among(r, at, "GameplayTagQuery GameplayTagContainer")) {
        callee.kind = GTI_WORD_QUERIES;
        callee.name = stands_alone(r, at) && gti_word_is(r, method, "Parse");
    } else if (gti_word_is(r, at, "Tags")) {
        bool fits =
            gti_word_among(r, method,
                           "Add Remove Has HasExact Grant Revoke Count CountExact Listen") &&
            !is_text(r, call, 1);
        callee.name = fits && call->count >= 2 && is_of_a_world(f, at) ? 2 : 0;
    } else if (gti_word_among(r, method,
                              "Subscribe SubscribeOnce Broadcast Send SendTo SendUp SendDown") &&
               is_of_a_world(f, at)) {
        callee.name = has_entity_first(r, call) ? 2 : 1;
    }
    return callee;
}

/* Reads `Tags.A.B`, leaving out a last word that is called. */
static void read_literal(gti_reader *r, size_t start) {
    gti_short_text buffer;
    gti_text name = gti_text_over(buffer.bytes, sizeof buffer.bytes);
    size_t at = start;
    for (; gti_kind_at(r, at + 1) == '.' && gti_kind_at(r, at + 2) == GTI_TOKEN_WORD &&
           gti_kind_at(r, at + 3) != '(' && at - start < 2 * (size_t)GT_MAX_DEPTH;
         at += 2) {
        gti_text_add(&name, at > start ? "." : "");
        gti_gen_add_segment_of_member(&name, gti_text_at(r, at + 2));
        gti_spend(r, at + 2);
    }
    gti_span tag = gti_text_span(&name);
    if (tag.length > 0) {
        gti_report(r, (gti_mention){GT_REFERENCE_USES, GT_REFERENCE_BY_VARIABLE, .name = tag,
                                    .at = gti_text_at(r, start).text, .needed = tag.length,
                                    .end = gti_span_end(gti_text_at(r, at))});
    }
}

static void read_imports(csharp_file *f) {
    gti_reader *r = f->reader;
    for (size_t at = 0; at < r->last; at++) {
        if (!gti_word_is(r, at, "GameTags")) {
            continue;
        }
        f->imports_binding = true;
        if (gti_word_is(r, at - 2, "global") && gti_word_is(r, at - 1, "using")) {
            gti_teach(r, (gti_word){gti_span_of("Tags"), .kind = GTI_WORD_IMPORTED});
            gti_teach(r, (gti_word){gti_span_of("Messages"), .kind = GTI_WORD_IMPORTED});
        }
    }
}

/* Lumina's own scripts have the binding's calls, and they register any tag that they are given. */
static void note_lumina(csharp_file *f) {
    gti_reader *r = f->reader;
    bool has_binding =
        f->imports_binding || gti_meaning_of(r, gti_span_of("Tags"), GTI_WORD_IMPORTED);
    if (!has_binding && (r->file->in_lumina || gti_has_word(r, gti_span_of("LuminaSharp")))) {
        f->imports_binding = true;
        r->use_flags = GT_REFERENCE_REGISTERS;
    }
}

void gti_read_csharp(gti_reader *r) {
    csharp_file f = {r, .last_receiver = gti_span_of("")};
    drop_generics(r);
    read_imports(&f);
    note_lumina(&f);
    for (size_t at = 0; at < r->last && !r->failed; at++) {
        if (gti_kind_at(r, at) != GTI_TOKEN_WORD || gti_kind_at(r, at + 1) != '.') {
            continue;
        }
        gti_code_call call;
        if (gti_kind_at(r, at + 3) == '(') {
            if (gti_word_among(r, at,
                               "GameplayTag GameplayTagQuery GameplayTagContainer Tags Messages") &&
                gti_read_call(r, at + 2, &call)) {
                gti_word callee = callee_of(&f, at, &call);
                if (callee.name > 0) {
                    gti_read_tag_call(r, &callee, &call, GTI_IS);
                    gti_spend(r, call.word);
                }
            }
        } else if (gti_kind_at(r, at - 1) != '.' && !gti_word_is(r, at + 2, "Types") &&
                   (gti_word_is(r, at, "Tags") ||
                    gti_meaning_of(r, gti_text_at(r, at), GTI_WORD_CLASS))) {
            read_literal(r, at);
        }
    }
}
