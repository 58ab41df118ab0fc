/* Going through a file's tokens: calls that declare and use tags, filters, variables, and text that
 * only looks like a tag. */
#include "project/scan/code/reader.h"
#include "project/scan/strings.h"
#include "project/tag_names.h"

#include <gametags/query.h>

static const gt_allocator *allocator_of(const gti_reader *r) {
    return gt_registry_allocator(r->file->registry);
}

static size_t first_string(const gti_reader *r, gti_tokens range) {
    while (range.first < range.end && !gti_token_is_string(gti_kind_at(r, range.first))) {
        range.first++;
    }
    return range.first;
}

static void spend_strings(gti_reader *r, gti_tokens range) {
    for (size_t at = range.first; at < range.end; at++) {
        gti_spend(r, gti_token_is_string(gti_kind_at(r, at)) ? at : r->last);
    }
}

/* Up to the first place that a format fills in. */
static gti_span before_holes(gti_span text) {
    size_t length = 0;
    while (length < text.length && text.text[length] != '%' && text.text[length] != '{') {
        length++;
    }
    return (gti_span){text.text, length};
}

static gti_span string_at(const gti_reader *r, size_t at, gti_short_text *buffer) {
    gti_text text = gti_text_over(buffer->bytes, sizeof buffer->bytes);
    for (size_t next = at;
         gti_token_is_string(gti_kind_at(r, next)) && text.length < sizeof *buffer; next++) {
        gti_text_add_literal(&text, gti_text_at(r, next), gti_kind_at(r, next));
    }
    return gti_text_span(&text);
}

/* Where a name in what a string stands for is in the string itself. Past an escape or a join it has
 * to be looked for, and if it is not found that is the string's start. */
static const char *place_in(gti_span written, gti_span text, gti_span name) {
    size_t offset = (uintptr_t)name.text - (uintptr_t)text.text;
    for (; offset <= written.length && name.length <= written.length - offset; offset++) {
        if (memcmp(written.text + offset, name.text, name.length) == 0) {
            return written.text + offset;
        }
    }
    return written.text;
}

typedef struct string_reading {
    gti_reader *reader;
    gti_span written;
    gti_span text;
} string_reading;

typedef struct query_reading {
    gti_reader *reader;
    gti_span written;
    const char *next; /* past the last name that was found in it */
} query_reading;

/* Names come in order, but as copies, so each is looked for from the one before. */
static gt_status use_in_query(const char *name, size_t length, gt_tag *tag, void *user,
                              gt_error *error) {
    (void)error;
    query_reading *q = user;
    const char *end = gti_span_end(q->written);
    const char *at = q->next;
    while (
        (size_t)(end - at) >= length &&
        !(memcmp(at, name, length) == 0 && gti_stands_whole(q->written, (gti_span){at, length}))) {
        at++;
    }
    bool is_found = (size_t)(end - at) >= length;
    q->next = is_found ? at + length : q->next;
    gti_report(q->reader, (gti_mention){GT_REFERENCE_USES, .name = {name, length},
                                        .at = is_found ? at : q->written.text});
    *tag = GT_TAG_NONE;
    return GT_OK;
}

/* A list of tags is read as a query too. Text that is neither is left to be read as mere text. */
static void read_query_text(gti_reader *r, gti_span text, gti_tokens range) {
    gti_text list = gti_text_growing(allocator_of(r));
    gti_text_printf(&list, "ANY(%.*s)", (int)text.length, text.text);
    gti_span whole = gti_text_span(&list);
    const char *start = gti_text_at(r, first_string(r, range)).text;
    query_reading q = {r, gti_span_between(start, gti_span_end(gti_text_at(r, range.end - 1))),
                       start};
    gt_error error = {0};
    gt_query *query =
        gt_query_parse_with(r->file->registry, whole.text, whole.length,
                            &GT_DESC(gt_parse_desc, .resolve = use_in_query, .user = &q), &error);
    r->failed = r->failed || list.failed || error.status == GT_ERROR_MEMORY;
    if (query) {
        spend_strings(r, range);
    }
    gt_query_destroy(query);
    gti_text_free(&list);
}

static void read_declaration(gti_reader *r, const gti_word *callee, const gti_code_call *call,
                             gti_mention mention) {
    gti_short_text comment;
    gti_tokens variable = gti_variable_of(r, callee, call);
    mention.kind = GT_REFERENCE_DECLARES;
    mention.flags = callee->may_repeat ? GT_REFERENCE_FILE_LOCAL : 0;
    mention.comment = gti_literal_of(r, gti_argument_of(call, callee->comment), &comment);
    gti_report(r, mention);
    gti_teach(r, (gti_word){gti_last_word(r, variable), GTI_WORD_VARIABLE, .tag = mention.name});
    gti_spend(r, variable.first < variable.end ? variable.end - 1 : r->last);
    spend_strings(r, gti_argument_of(call, callee->comment));
}

static gti_tokens name_argument(const gti_reader *r, const gti_word *callee,
                                const gti_code_call *call) {
    gti_argument position = callee->name;
    for (gti_argument next = 1;
         position == GTI_ANY_ARGUMENT && next <= gti_min(call->count, GTI_MOST_ARGUMENTS); next++) {
        gti_tokens argument = gti_argument_of(call, next);
        position = first_string(r, argument) < argument.end ? next : position;
    }
    return gti_argument_of(call, position);
}

/* What # makes of an argument such as `A.B`, or NULL text if it is no plain name. */
static gti_span bare_name(const gti_reader *r, gti_tokens range) {
    const char *start = gti_text_at(r, range.first).text;
    const char *end = start;
    for (size_t at = range.first; at < range.end; at++) {
        gti_span piece = gti_text_at(r, at);
        if (piece.text != end || piece.length == 0 || piece.text[0] == '#') {
            return (gti_span){0};
        }
        end = gti_span_end(piece);
    }
    return gti_span_between(start, end);
}

/* For a call whose name is put together at run time. */
static void read_built_name(gti_reader *r, const gti_word *callee, const gti_code_call *call,
                            gti_tokens range, gti_certainty certainty) {
    gti_short_text buffer;
    size_t string = first_string(r, range);
    gti_span start = before_holes(string_at(r, string < range.end ? string : r->last, &buffer));
    bool declares = callee->kind == GTI_WORD_DECLARES;
    if (start.length > 0 && callee->kind != GTI_WORD_QUERIES) {
        gti_report(r, (gti_mention){GT_REFERENCE_BUILDS, declares ? GT_REFERENCE_MAY_DECLARE : 0,
                                    .name = start, .at = gti_text_at(r, string).text});
        gti_spend(r, string);
    } else if (declares && certainty == GTI_IS && range.first < range.end &&
               (callee->variable == GTI_WORD_BEFORE || !gti_is_prototype(r, call))) {
        gti_report_unread_declaration(r, call, gti_span_of(""));
    }
}

void gti_read_tag_call(gti_reader *r, const gti_word *callee, const gti_code_call *call,
                       gti_certainty certainty) {
    gti_short_text buffer;
    gti_tokens range = name_argument(r, callee, call);
    size_t string = first_string(r, range);
    gti_mention mention = {
        GT_REFERENCE_USES, gti_is_optional(r, callee, call) ? GT_REFERENCE_OPTIONAL : 0,
        .name = gti_literal_of(r, range, &buffer), .at = gti_text_at(r, string).text};
    if (callee->quotes_name) {
        bool is_passed_on = certainty == GTI_IS && gti_learn_wrapper(r, callee, call, range);
        mention.name = bare_name(r, range);
        mention.at = mention.name.text;
        if (is_passed_on || !mention.name.text) {
            return;
        }
    }
    if (!mention.name.text) {
        if (certainty != GTI_IS || !gti_learn_wrapper(r, callee, call, range)) {
            read_built_name(r, callee, call, range, certainty);
        }
        return;
    }
    if (callee->kind == GTI_WORD_QUERIES) {
        if (certainty == GTI_IS) {
            read_query_text(r, mention.name, range);
        }
        return;
    }
    if (certainty == GTI_MAY_BE) {
        mention.kind = GT_REFERENCE_POSSIBLY_USES;
        mention.flags = callee->kind == GTI_WORD_DECLARES ? GT_REFERENCE_MAY_DECLARE : 0;
        gti_report(r, mention);
    } else if (callee->kind == GTI_WORD_DECLARES) {
        read_declaration(r, callee, call, mention);
    } else if (mention.name.length > 0 && !gti_span_is(mention.name, "None")) {
        gti_report(r, mention);
    }
    spend_strings(r, range);
}

/* Reads a call by the meaning of its name that fits it best. */
static void read_call_of(gti_reader *r, const gti_word *first, const gti_code_call *call) {
    if (gti_is_definition(r, call)) {
        gti_learn_rival(r, call);
        /* Unless it is a macro that a block happens to follow. */
        if (gti_kind_at(r, call->word - 1) == GTI_TOKEN_DEFINE || first->file) {
            return;
        }
    }
    const gti_word *best = NULL;
    gti_certainty most = GTI_IS_NOT;
    for (const gti_word *word = first; word; word = gti_word_next(r->file->vocabulary, word)) {
        gti_certainty certainty =
            word->kind <= GTI_WORD_QUERIES ? gti_is_call_of(r, word, call) : GTI_IS_NOT;
        bool is_nearer = certainty == most && best && word->file == r->file->path && best->file;
        best = certainty > most || is_nearer ? word : best;
        most = certainty > most ? certainty : most;
    }
    if (best) {
        gti_read_tag_call(r, best, call, most);
    }
}

static void read_filter(gti_reader *r, gti_tokens value) {
    gti_short_text buffer;
    gti_span rest = gti_literal_of(r, value, &buffer);
    gti_span written = gti_text_at(r, value.first);
    for (const char *start = rest.text; rest.length > 0;) {
        const char *comma = memchr(rest.text, ',', rest.length);
        gti_span name = gti_span_trim(comma ? gti_span_between(rest.text, comma) : rest);
        if (name.length > 0) {
            gti_report(r, (gti_mention){GT_REFERENCE_FILTERS, .name = name,
                                        .at = written.text + gti_min((size_t)(name.text - start),
                                                                     written.length)});
        }
        rest = gti_span_between(comma ? comma + 1 : gti_span_end(rest), gti_span_end(rest));
    }
    spend_strings(r, value);
}

static void read_meta(gti_reader *r, size_t word) {
    gti_code_call list;
    if (gti_kind_at(r, word + 1) != '=' || !gti_read_call(r, word + 1, &list)) {
        return;
    }
    for (size_t at = word + 3; at < list.end; at++) {
        gti_span key = gti_text_at(r, at);
        size_t end = at + 2;
        if (gti_kind_at(r, at + 1) == '=' &&
            (gti_span_is(key, "Categories") || gti_span_is(key, "GameplayTagFilter"))) {
            while (gti_token_is_string(gti_kind_at(r, end))) {
                end++;
            }
            read_filter(r, (gti_tokens){at + 2, end});
        }
    }
}

static void read_variable(gti_reader *r, const gti_word *word, size_t at) {
    /* Declaring the variable, or giving it its value, is no use of it. */
    unsigned next = gti_kind_at(r, at + 1);
    if (word->kind == GTI_WORD_VARIABLE &&
        (next == '=' ||
         (next == ';' && gti_word_among(r, at - 1, "FGameplayTag FNativeGameplayTag")))) {
        return;
    }
    gti_short_text buffer;
    gti_span tag = word->kind == GTI_WORD_TREE ? gti_tag_of_path(r, at, &buffer) : word->tag;
    gti_mention mention = {GT_REFERENCE_USES, GT_REFERENCE_BY_VARIABLE, .name = tag,
                           .at = gti_text_at(r, at).text, .end = gti_span_end(gti_text_at(r, at))};
    if (word->kind == GTI_WORD_TREE) {
        size_t end = at;
        while (gti_kind_at(r, end + 1) == GTI_TOKEN_SCOPE && end - at < 2 * (size_t)GT_MAX_DEPTH) {
            end += 2;
        }
        /* A root's name may be that of any enum or namespace too. */
        bool is_sure = !word->is_optional || gti_word_is(r, end, "get");
        mention.kind = is_sure ? GT_REFERENCE_USES : GT_REFERENCE_POSSIBLY_USES;
        mention.needed = tag.length;
        mention.end = gti_span_end(gti_text_at(r, end));
        if (end == at || tag.length == 0) {
            return;
        }
        for (size_t next_word = at + 2; next_word < end; next_word += 2) {
            gti_spend(r, next_word);
        }
    }
    gti_report(r, mention);
}

/* A variable that the code defines means what it was given, even if it spells another tag. */
static void read_identifier(gti_reader *r, const gti_word *first, size_t at) {
    bool is_defined = false;
    for (const gti_word *word = first; word; word = gti_word_next(r->file->vocabulary, word)) {
        is_defined |= word->kind == GTI_WORD_VARIABLE && !word->is_optional;
    }
    for (const gti_word *word = first; word; word = gti_word_next(r->file->vocabulary, word)) {
        if (word->kind == GTI_WORD_TREE ||
            (word->kind == GTI_WORD_VARIABLE && !(is_defined && word->is_optional))) {
            read_variable(r, word, at);
        }
    }
}

static void read_word(gti_reader *r, const gti_word *first, size_t at) {
    gti_code_call call;
    bool is_call = gti_kind_at(r, at + 1) == '(' && gti_read_call(r, at, &call);
    bool is_use = is_call && gti_kind_at(r, at - 1) != GTI_TOKEN_DEFINE;
    if (first->kind == GTI_WORD_META) {
        read_meta(r, at);
    } else if (first->kind == GTI_WORD_NATIVE_TYPE) {
        gti_read_native_type(r, at);
    } else if (is_use && first->kind == GTI_WORD_MENTIONS) {
        gti_spend(r, at + 2);
    } else if (is_use && first->kind == GTI_WORD_NAMESPACES) {
        gti_read_namespaces(r, &call);
    } else if (is_use && first->kind == GTI_WORD_LITERALS) {
        gti_read_literals(r, &call);
    } else if (is_use && first->kind >= GTI_WORD_TREE_START) {
        gti_read_tree(r, first, &call);
    } else if (is_call) {
        read_call_of(r, first, &call);
        if (first->kind == GTI_WORD_TYPED_DECLARES) {
            gti_read_typed_declaration(r, &call);
        }
    }
    if (!is_call) {
        read_identifier(r, first, at);
    }
}

static void report_name_in_string(gti_span name, bool is_start, void *user) {
    const string_reading *s = user;
    gti_report(s->reader,
               (gti_mention){is_start ? GT_REFERENCE_BUILDS : GT_REFERENCE_POSSIBLY_USES,
                             .name = name, .at = place_in(s->written, s->text, name),
                             .needed = is_start ? gti_name_parent(name).length : name.length});
}

/* Whether the whole of it may be a name that no search among its words would give. */
static bool is_odd_name(gti_span text) {
    for (size_t i = 0; i < text.length; i++) {
        if (gti_parts_names(text.text[i]) && text.text[i] != ' ') {
            return false;
        }
    }
    return text.length > 0 &&
           (memchr(text.text, ' ', text.length) || !memchr(text.text, '.', text.length));
}

/* A string that no known call takes is a possible use of the names in it. */
static void read_loose_text(gti_reader *r, size_t at) {
    gti_short_text buffer;
    gti_span text = string_at(r, at, &buffer);
    bool is_cut = text.length > GT_MAX_NAME_LENGTH;
    size_t end = at;
    for (; gti_token_is_string(gti_kind_at(r, end)); end++) {
        gti_span piece = gti_text_at(r, end);
        if (is_cut) {
            gti_names_in_string(piece, report_name_in_string, &(string_reading){r, piece, piece});
        }
    }
    string_reading whole = {
        r, gti_span_between(gti_text_at(r, at).text, gti_span_end(gti_text_at(r, end - 1))), text};
    if (!is_cut) {
        if (is_odd_name(text)) {
            report_name_in_string(text, false, &whole);
        }
        gti_names_in_string(text, report_name_in_string, &whole);
    }
}

bool gti_scan_code(const gti_code_file *file, gti_token_list *tokens) {
    if (!gti_tokenize(gt_registry_allocator(file->registry), file->text, file->language, tokens)) {
        return false;
    }
    gti_reader r = {file, tokens->items, .last = tokens->count - 1};
    if (file->language == GTI_LANGUAGE_CSHARP) {
        gti_read_csharp(&r);
        tokens->count = r.last + 1;
    }
    if (file->language != GTI_LANGUAGE_C) {
        gti_read_constants(&r);
    }
    for (size_t at = 0; at < r.last && !r.failed; at++) {
        unsigned kind = r.tokens[at].kind;
        if (kind == GTI_TOKEN_WORD) {
            const gti_word *word = gti_vocabulary_find(file->vocabulary, gti_text_at(&r, at));
            if (word) {
                read_word(&r, word, at);
            }
        } else if (gti_token_is_string(kind) && !gti_token_is_string(gti_kind_at(&r, at - 1))) {
            read_loose_text(&r, at);
        }
    }
    return !r.failed;
}
