/* Reading a query from our text.
 *
 *     or    = and ("||" and)*
 *     and   = unary ("&&" unary)*
 *     unary = "!" unary | "(" or ")" | WORD "(" [or ("," or)*] ")" | ["="] name
 *
 * A list's type depends on all of its items, so the text becomes a tree first and a query second.
 */
#include "base/error.h"
#include "query/builder.h"
#include "query/tokens.h"
#include "syntax/query.h"

#include <gametags/name.h>

/* A bare tag, or a list. Trees are numbered from 1, and 0 is none or a failure. */
typedef struct tree {
    const char *at;
    gt_query_type type; /* a list has the type that it would have with only bare tags */
    uint16_t id;
    size_t first;
    size_t last;
    size_t next;
} tree;

typedef struct parser {
    gti_reading reading;
    const char *at;
    const char *end;
    unsigned depth;
    GTI_ARRAY(tree) trees;
} parser;

static tree *tree_at(const parser *p, size_t number) {
    return &p->trees.items[number - 1];
}

static size_t new_tree(parser *p, const char *at, gt_query_type type) {
    if (!GTI_PUSH(&p->reading.registry->allocator, &p->trees, (tree){.at = at, .type = type})) {
        gti_fail_memory(p->reading.error);
        return 0;
    }
    return p->trees.count;
}

/* Returns the list, or 0 if either is 0. */
static size_t append_item(parser *p, size_t list, size_t item) {
    if (list == 0 || item == 0) {
        return 0;
    }
    tree *parent = tree_at(p, list);
    *(parent->last != 0 ? &tree_at(p, parent->last)->next : &parent->first) = item;
    parent->last = item;
    return list;
}

static size_t wrap_item(parser *p, const char *at, gt_query_type type, size_t item) {
    return item != 0 ? append_item(p, new_tree(p, at, type), item) : 0;
}

static void skip_space(parser *p) {
    while (p->at < p->end && gti_is_space(*p->at)) {
        p->at++;
    }
}

static bool accept_token(parser *p, const char *token) {
    skip_space(p);
    size_t length = strlen(token);
    bool found = (size_t)(p->end - p->at) >= length && memcmp(p->at, token, length) == 0;
    p->at += found ? length : 0;
    return found;
}

static gti_span bare_word(const parser *p) {
    const char *c = p->at;
    while (c < p->end && !gti_is_space(*c) && (*c == '\0' || !strchr(GTI_QUERY_SPECIAL, *c))) {
        c++;
    }
    return gti_span_between(p->at, c);
}

static size_t fail_expected(parser *p, const char *expected, bool after_operand) {
    if (p->at == p->end) {
        gti_reading_fail(&p->reading, p->at, GT_ERROR_SYNTAX, "expected %s, but the query ends",
                         expected);
        return 0;
    }
    gti_span found = bare_word(p);
    bool may_be_in_a_name = after_operand && (found.length > 0 || *p->at == '&' || *p->at == '|');
    found.length = gti_max(found.length, 1);
    gti_reading_fail(&p->reading, p->at, GT_ERROR_SYNTAX, "expected %s, but found %s%s", expected,
                     gti_quote(found).text,
                     may_be_in_a_name ? "; a tag with spaces or operators goes in double quotes"
                                      : "");
    return 0;
}

static size_t take_name(parser *p, gti_span name) {
    gt_tag tag;
    if (gti_read_name(&p->reading, name, &tag) != GT_OK) {
        return 0;
    }
    p->at = gti_span_end(name);
    size_t number = new_tree(p, name.text, GT_QUERY_TAG);
    if (number != 0) {
        tree_at(p, number)->id = (uint16_t)tag.id;
    }
    return number;
}

static size_t parse_name(parser *p) {
    skip_space(p);
    gti_span name = bare_word(p);
    if (p->at < p->end && *p->at == '"') {
        name.length = gti_quoted_length(gti_span_between(p->at, p->end));
        if (name.length == 0) {
            gti_reading_fail(&p->reading, p->at, GT_ERROR_SYNTAX, "this quote is never closed");
            return 0;
        }
    }
    return name.length > 0 ? take_name(p, name) : fail_expected(p, "a tag", false);
}

static size_t parse_or(parser *p);

/* The type of list that a word starts, or GT_QUERY_TAG. */
static gt_query_type list_type_of(gti_span word) {
    for (unsigned type = GT_QUERY_ANY_TAGS; type <= GT_QUERY_ALL_TAGS_EXACT; type++) {
        if (gti_span_is(word, gti_type_word(type))) {
            return (gt_query_type)type;
        }
    }
    return GT_QUERY_TAG;
}

/* Whether a list's item is one name although it has spaces or signs, as a description writes it.
 * Text that could be an expression never is, so registering a tag cannot change a query's meaning.
 */
static bool is_unquoted_name(const parser *p, gti_span item) {
    gti_span word = bare_word(p);
    if (word.length == 0 || word.length >= item.length) {
        return false;
    }
    gti_span rest = gti_span_trim((gti_span){gti_span_end(word), item.length - word.length});
    for (size_t i = 0; i + 1 < rest.length; i++) {
        if (rest.text[i] == rest.text[i + 1] && (rest.text[i] == '&' || rest.text[i] == '|')) {
            return false;
        }
    }
    if (rest.text[0] == '(' && list_type_of(word) != GT_QUERY_TAG) {
        return false;
    }
    /* With a space alone it may be unknown, and is then for a resolver to judge. */
    return gt_tag_find_n(p->reading.registry, item.text, item.length).id != 0 ||
           (p->reading.desc.resolve && !strchr(GTI_QUERY_SPECIAL, rest.text[0]));
}

/* A description writes a dictionary's empty entry as None. */
static size_t parse_item(parser *p) {
    skip_space(p);
    size_t brackets = 0;
    const char *end = p->at;
    for (; end < p->end && end - p->at <= GT_MAX_NAME_LENGTH && *end != ','; end++) {
        brackets += *end == '(';
        if (*end == ')' && brackets-- == 0) {
            break;
        }
    }
    gti_span whole = gti_span_trim(gti_span_between(p->at, end));
    if (gti_span_is(whole, "None")) {
        p->at = end;
        return new_tree(p, whole.text, GT_QUERY_TAG);
    }
    return is_unquoted_name(p, whole) ? take_name(p, whole) : parse_or(p);
}

static size_t parse_list(parser *p, const char *at, gt_query_type type) {
    size_t list = new_tree(p, at, type);
    if (list == 0 || accept_token(p, ")")) {
        return list;
    }
    do {
        skip_space(p);
        const char *start = p->at;
        size_t item = parse_item(p);
        if (item != 0 && gti_type_is_exact(type) && tree_at(p, item)->type != GT_QUERY_TAG) {
            gti_reading_fail(&p->reading, start, GT_ERROR_SYNTAX, "%s takes only plain tags",
                             gti_type_word(type));
            return 0;
        }
        list = append_item(p, list, item);
    } while (list != 0 && accept_token(p, ","));
    return list == 0 || accept_token(p, ")") ? list : fail_expected(p, "',' or ')'", true);
}

/* Takes `WORD(` and returns its type, or GT_QUERY_TAG if that is not what comes next. */
static gt_query_type accept_list_start(parser *p) {
    gti_span word = bare_word(p);
    gt_query_type type = list_type_of(word);
    p->at = gti_span_end(word);
    if (type != GT_QUERY_TAG && accept_token(p, "(")) {
        return type;
    }
    p->at = word.text;
    return GT_QUERY_TAG;
}

static size_t parse_unary(parser *p) {
    skip_space(p);
    const char *at = p->at;
    if (accept_token(p, "=")) {
        return wrap_item(p, at, GT_QUERY_ALL_TAGS_EXACT, parse_name(p));
    }
    gt_query_type type = accept_list_start(p);
    if (type == GT_QUERY_TAG && !accept_token(p, "!") && !accept_token(p, "(")) {
        return parse_name(p);
    }
    if (++p->depth > GT_MAX_DEPTH) {
        gti_reading_fail(&p->reading, at, GT_ERROR_LIMIT, GTI_QUERY_TOO_DEEP, GT_MAX_DEPTH);
        return 0;
    }
    size_t result = 0;
    if (type != GT_QUERY_TAG) {
        result = parse_list(p, at, type);
    } else if (*at == '!') {
        result = wrap_item(p, at, GT_QUERY_NO_TAGS, parse_unary(p));
    } else {
        result = parse_or(p);
        if (result != 0 && !accept_token(p, ")")) {
            result = fail_expected(p, "'&&', '||' or ')'", true);
        }
    }
    p->depth--;
    return result;
}

static size_t parse_chain(parser *p, const char *sign, gt_query_type type,
                          size_t (*parse_operand)(parser *)) {
    size_t first = parse_operand(p);
    if (first == 0 || !accept_token(p, sign)) {
        return first;
    }
    size_t list = wrap_item(p, tree_at(p, first)->at, type, first);
    do {
        list = list != 0 ? append_item(p, list, parse_operand(p)) : 0;
    } while (list != 0 && accept_token(p, sign));
    return list;
}

static size_t parse_and(parser *p) {
    return parse_chain(p, "&&", GT_QUERY_ALL_TAGS, parse_unary);
}

static size_t parse_or(parser *p) {
    return parse_chain(p, "||", GT_QUERY_ANY_TAGS, parse_and);
}

/* Builds a tree as an expression, in which a bare tag stands for a list of that one tag. */
static void build_tree(const parser *p, gt_query_builder *builder, size_t number) {
    const tree *t = tree_at(p, number);
    bool only_tags = true;
    for (size_t item = t->first; item != 0; item = tree_at(p, item)->next) {
        only_tags = only_tags && tree_at(p, item)->type == GT_QUERY_TAG;
    }
    gt_query_type type = t->type == GT_QUERY_TAG ? GT_QUERY_ALL_TAGS : t->type;
    gt_query_builder_begin(builder,
                           only_tags ? type : type + GT_QUERY_ANY_EXPRS - GT_QUERY_ANY_TAGS);
    if (builder->failure.status == GT_ERROR_LIMIT) {
        gti_error_locate(&builder->failure, p->reading.text, t->at);
    }
    if (t->type == GT_QUERY_TAG) {
        gti_builder_add_id(builder, t->id);
    }
    size_t item = t->first;
    for (; item != 0 && builder->failure.status == GT_OK; item = tree_at(p, item)->next) {
        if (only_tags) {
            gti_builder_add_id(builder, tree_at(p, item)->id);
        } else {
            build_tree(p, builder, item);
        }
    }
    gt_query_builder_end(builder);
}

static bool is_empty_query(const gti_reading *reading) {
    gti_span text = gti_span_trim(reading->text);
    return text.length == 0 || (gti_span_is(text, GTI_QUERY_UNDEFINED) &&
                                gt_tag_find_n(reading->registry, text.text, text.length).id == 0);
}

gt_query *gt_query_parse_with(const gt_registry *registry, const char *text, size_t length,
                              const gt_parse_desc *desc, gt_error *error) {
    gti_span whole = gti_span_n(text, length);
    parser p = {.at = whole.text, .end = gti_span_end(whole)};
    if (gti_reading_open(&p.reading, registry, whole, desc, error) != GT_OK) {
        return NULL;
    }
    if (gti_is_unreal_query(whole)) {
        return gti_read_unreal_query(&p.reading);
    }
    gt_query_builder builder;
    gti_builder_init(&builder, registry);
    if (is_empty_query(&p.reading)) {
        return gt_query_builder_finish(&builder, error);
    }
    size_t root = parse_or(&p);
    skip_space(&p);
    if (root != 0 && p.at < p.end) {
        root = fail_expected(&p, "'&&', '||' or the end", true);
    }
    if (root != 0) {
        build_tree(&p, &builder, root);
    }
    GTI_ARRAY_FREE(&registry->allocator, &p.trees);
    return root != 0 ? gt_query_builder_finish(&builder, error) : NULL;
}

gt_query *gt_query_parse(const gt_registry *registry, const char *text, gt_error *error) {
    return gt_query_parse_with(registry, text, gti_span_of(text).length, NULL, error);
}
