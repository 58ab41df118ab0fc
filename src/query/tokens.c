/* The stream is `version (0), has root (0 or 1), expr`, and an expr is `type, count, items`. */
#include "query/tokens.h"

#include "base/error.h"

typedef struct token_reader {
    gt_query_builder *builder;
    const uint8_t *tokens;
    size_t count;
    size_t at; /* stays on the token to blame */
} token_reader;

/* Whether the next token is there and lies in this range. */
static bool expect_token(token_reader *r, const char *what, size_t least, size_t end) {
    gt_error *failure = &r->builder->failure;
    if (failure->status == GT_OK && r->at == r->count) {
        gti_error_set(failure, GT_ERROR_SYNTAX, "the token stream ends where %s should be", what);
    } else if (failure->status == GT_OK && (r->tokens[r->at] < least || r->tokens[r->at] >= end)) {
        gti_error_set(failure, GT_ERROR_SYNTAX, "token %zu is %u, which is not %s", r->at + 1,
                      r->tokens[r->at], what);
    }
    return failure->status == GT_OK;
}

static void read_expr(token_reader *r) {
    if (!expect_token(r, "an expression's type, from 1 to 8", GT_QUERY_ANY_TAGS,
                      GT_QUERY_ALL_TAGS_EXACT + 1)) {
        return;
    }
    uint8_t type = r->tokens[r->at];
    gt_query_builder_begin(r->builder, (gt_query_type)type);
    r->at += r->builder->failure.status == GT_OK;
    if (!expect_token(r, "a count", 0, UINT8_MAX + 1)) {
        return;
    }
    for (unsigned left = r->tokens[r->at++]; left > 0; left--) {
        if (gti_type_lists_exprs(type)) {
            read_expr(r);
        } else if (expect_token(r, "a position in the dictionary", 0,
                                r->builder->draft.dictionary.count)) {
            gti_builder_add_slot(r->builder, r->tokens[r->at++]);
        }
    }
    gt_query_builder_end(r->builder);
}

size_t gti_builder_add_tokens(gt_query_builder *builder, const uint8_t *tokens, size_t count) {
    token_reader r = {builder, tokens, count, 0};
    builder->draft.has_no_tokens = count == 0;
    if (count == 0 || !expect_token(&r, "a known version; only 0 is", 0, 1)) {
        return 0;
    }
    r.at++;
    if (expect_token(&r, "the has-root flag, 0 or 1", 0, 2) && tokens[r.at++] == 1) {
        read_expr(&r);
    }
    if (builder->failure.status == GT_OK && r.at < count) {
        gti_error_set(&builder->failure, GT_ERROR_SYNTAX,
                      "the query ends at token %zu, but the stream has %zu", r.at, count);
    }
    return r.at;
}

gt_query *gt_query_from_tokens(const gt_registry *registry, const uint8_t *tokens,
                               size_t token_count, const gt_tag *dictionary,
                               size_t dictionary_count, const char *user_description,
                               gt_error *error) {
    if ((token_count > 0 && !tokens) || (dictionary_count > 0 && !dictionary)) {
        gti_error_set(error, GT_ERROR_ARGUMENT, "a list is NULL, but its count is not 0");
        return NULL;
    }
    gt_query_builder builder;
    gti_builder_init(&builder, registry);
    for (size_t i = 0; i < dictionary_count && builder.failure.status == GT_OK; i++) {
        if (gti_tag_id(registry, dictionary[i]) != dictionary[i].id) {
            gti_fail_tag(registry, dictionary[i], &builder.failure);
        }
        gti_builder_add_to_dictionary(&builder, (uint16_t)dictionary[i].id);
    }
    gti_builder_add_tokens(&builder, tokens, token_count);
    gt_query_builder_describe(&builder, user_description);
    return gt_query_builder_finish(&builder, error);
}

gt_status gti_query_check_tokens(const gt_query *query, gt_error *error) {
    size_t most_items = 0;
    for (size_t i = 0; i < query->exprs.count; i++) {
        most_items = gti_max(most_items, query->exprs.items[i].item_count);
    }
    if (query->dictionary.count > UINT8_MAX) {
        return gti_fail(error, GT_ERROR_LIMIT,
                        "the query names %zu tags; a token stream's limit is 255",
                        query->dictionary.count);
    }
    if (most_items > UINT8_MAX) {
        return gti_fail(error, GT_ERROR_LIMIT,
                        "the query has a list of %zu items; a token stream's limit is 255",
                        most_items);
    }
    return GT_OK;
}

void gti_query_each_token(const gt_query *query, void (*take)(uint8_t token, void *user),
                          void *user) {
    if (query->has_no_tokens) {
        return;
    }
    take(0, user);
    take(!gt_query_is_empty(query), user);
    for (size_t i = 0; i < query->exprs.count; i++) {
        const gti_expr *expr = &query->exprs.items[i];
        if (expr->type != GT_QUERY_TAG) {
            take(expr->type, user);
        }
        take((uint8_t)(expr->type != GT_QUERY_TAG ? expr->item_count : expr->slot), user);
    }
}

static void store_token(uint8_t token, void *bytes) {
    gti_text_add_char(bytes, (char)token);
}

size_t gt_query_to_tokens(const gt_query *query, uint8_t *out, size_t capacity, gt_error *error) {
    gti_text bytes = gti_text_over((char *)out, capacity);
    if (gti_query_check_tokens(query, error) == GT_OK) {
        gti_query_each_token(query, store_token, &bytes);
    }
    return bytes.length;
}
