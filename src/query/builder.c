#include "query/builder.h"

#include "base/error.h"

static const gt_allocator *builder_allocator(const gt_query_builder *builder) {
    return &builder->draft.registry->allocator;
}

gt_query_builder *gt_query_builder_create(const gt_registry *registry, gt_error *error) {
    gt_query_builder *builder = gti_alloc(&registry->allocator, sizeof *builder);
    if (!builder) {
        gti_fail_memory(error);
        return NULL;
    }
    gti_builder_init(builder, registry);
    return builder;
}

static void free_description(gt_query *query) {
    gti_free(&query->registry->allocator, query->user_description,
             gti_span_of(query->user_description).length + 1);
    query->user_description = NULL;
}

static void free_query_parts(gt_query *query) {
    const gt_allocator *allocator = &query->registry->allocator;
    gti_query_free_compiled(query);
    free_description(query);
    GTI_ARRAY_FREE(allocator, &query->exprs);
    GTI_ARRAY_FREE(allocator, &query->dictionary);
}

gt_query *gt_query_retain(const gt_query *query) {
    gt_query *shared = (gt_query *)query;
    gti_add_u32(&shared->extra_owners, 1);
    return shared;
}

void gt_query_destroy(gt_query *query) {
    if (query && gti_add_u32(&query->extra_owners, -1) == UINT32_MAX) {
        free_query_parts(query);
        gti_free(&query->registry->allocator, query, sizeof *query);
    }
}

void gti_builder_reset(gt_query_builder *builder) {
    free_query_parts(&builder->draft);
    gti_map_free(builder_allocator(builder), &builder->slots);
    gti_builder_init(builder, builder->draft.registry);
}

void gt_query_builder_destroy(gt_query_builder *builder) {
    if (builder) {
        gti_builder_reset(builder);
        gti_free(builder_allocator(builder), builder, sizeof *builder);
    }
}

/* Whether the builder has not failed, and `condition` holds; if that alone is wrong, it fails. */
static bool builder_expects(gt_query_builder *builder, bool condition, const char *otherwise) {
    if (builder->failure.status == GT_OK && !condition) {
        gti_error_set(&builder->failure, GT_ERROR_ARGUMENT, "%s", otherwise);
    }
    return condition && builder->failure.status == GT_OK;
}

static gti_expr *open_list(gt_query_builder *builder) {
    return builder->depth > 0 ? &builder->draft.exprs.items[builder->open[builder->depth - 1]]
                              : NULL;
}

static bool push_expr(gt_query_builder *builder, gti_expr expr) {
    expr.end = (uint32_t)builder->draft.exprs.count + 1;
    expr.depth = (uint8_t)builder->depth;
    if (expr.end >= INT32_MAX ||
        !GTI_PUSH(builder_allocator(builder), &builder->draft.exprs, expr)) {
        gti_fail_memory(&builder->failure);
        return false;
    }
    if (builder->depth > 0) {
        open_list(builder)->item_count++;
    }
    return true;
}

void gt_query_builder_begin(gt_query_builder *builder, gt_query_type type) {
    const gti_expr *list = open_list(builder);
    if (!builder_expects(builder, type >= GT_QUERY_ANY_TAGS && type <= GT_QUERY_ALL_TAGS_EXACT,
                         "an expression's type must be from 1 to 8") ||
        !builder_expects(builder, list || builder->draft.exprs.count == 0,
                         "a query has one root; put both expressions in a list of expressions") ||
        !builder_expects(builder, !list || gti_type_lists_exprs(list->type),
                         "a list of tags cannot hold an expression")) {
        return;
    }
    if (builder->depth == GT_MAX_DEPTH) {
        gti_error_set(&builder->failure, GT_ERROR_LIMIT, GTI_QUERY_TOO_DEEP, GT_MAX_DEPTH);
    } else if (push_expr(builder, (gti_expr){.type = (uint8_t)type})) {
        builder->open[builder->depth++] = (uint32_t)builder->draft.exprs.count - 1;
    }
}

void gt_query_builder_end(gt_query_builder *builder) {
    if (builder_expects(builder, builder->depth > 0, "no expression is open, so none can end")) {
        open_list(builder)->end = (uint32_t)builder->draft.exprs.count;
        builder->depth--;
    }
}

static bool expects_tags(gt_query_builder *builder) {
    const gti_expr *list = open_list(builder);
    return builder_expects(builder, list && !gti_type_lists_exprs(list->type),
                           "a tag needs an open list of tags");
}

void gti_builder_add_to_dictionary(gt_query_builder *builder, uint16_t id) {
    const gt_allocator *allocator = builder_allocator(builder);
    gti_id_list *dictionary = &builder->draft.dictionary;
    if (builder->failure.status == GT_OK &&
        !(GTI_PUSH(allocator, dictionary, id) &&
          gti_map_put(allocator, &builder->slots, id, dictionary->count))) {
        gti_fail_memory(&builder->failure);
    }
}

void gti_builder_add_slot(gt_query_builder *builder, uint32_t slot) {
    if (expects_tags(builder)) {
        uint8_t list_type = builder->draft.exprs.items[builder->open[builder->depth - 1]].type;
        push_expr(builder, (gti_expr){.type = GT_QUERY_TAG,
                                      .id = builder->draft.dictionary.items[slot],
                                      .slot = slot,
                                      .exact = gti_type_is_exact(list_type)});
    }
}

void gti_builder_add_id(gt_query_builder *builder, uint16_t id) {
    if (gti_map_get(&builder->slots, id) == 0) {
        gti_builder_add_to_dictionary(builder, id);
    }
    gti_builder_add_slot(builder, (uint32_t)gti_map_get(&builder->slots, id) - 1);
}

void gt_query_builder_describe_n(gt_query_builder *builder, const char *text, size_t length) {
    gti_span given = gti_span_n(text, length);
    if (!builder_expects(builder, !memchr(given.text, 0, given.length),
                         "a description cannot hold a NUL")) {
        return;
    }
    free_description(&builder->draft);
    if (given.length > 0) {
        builder->draft.user_description =
            gti_alloc_zeroed(builder_allocator(builder), given.length + 1);
        if (builder->draft.user_description) {
            memcpy(builder->draft.user_description, given.text, given.length);
        } else {
            gti_fail_memory(&builder->failure);
        }
    }
}

void gt_query_builder_describe(gt_query_builder *builder, const char *text) {
    gt_query_builder_describe_n(builder, text, gti_span_of(text).length);
}

void gt_query_builder_add_tag(gt_query_builder *builder, gt_tag tag) {
    uint16_t id = gti_tag_id(builder->draft.registry, tag);
    if (id != 0) {
        gti_builder_add_id(builder, id);
    } else if (builder->failure.status == GT_OK) {
        gti_fail_tag(builder->draft.registry, tag, &builder->failure);
    }
}

void gt_query_builder_add_tags(gt_query_builder *builder, const gt_container *tags) {
    for (size_t i = 0; expects_tags(builder) && i < gt_container_count(tags); i++) {
        gt_query_builder_add_tag(builder, gt_container_at(tags, i));
    }
}

static void copy_expr(gt_query_builder *builder, const gti_expr *exprs, uint32_t at) {
    if (exprs[at].type == GT_QUERY_TAG) {
        gti_builder_add_id(builder, exprs[at].id);
        return;
    }
    gt_query_builder_begin(builder, (gt_query_type)exprs[at].type);
    GTI_FOR_ITEMS (item, exprs, at) {
        copy_expr(builder, exprs, item);
    }
    gt_query_builder_end(builder);
}

void gt_query_builder_add_query(gt_query_builder *builder, const gt_query *query) {
    static const gti_expr nothing = {.type = GT_QUERY_ANY_TAGS, .end = 1};
    if (builder_expects(builder, query && query->registry == builder->draft.registry,
                        "the query is NULL, or from another registry")) {
        copy_expr(builder, gt_query_is_empty(query) ? &nothing : query->exprs.items, 0);
    }
}

gt_query *gt_query_builder_finish(gt_query_builder *builder, gt_error *error) {
    gt_query *query = NULL;
    if (builder_expects(builder, builder->depth == 0, "an expression was begun but never ended")) {
        query = gti_query_compile(&builder->draft)
                    ? gti_alloc(builder_allocator(builder), sizeof *query)
                    : NULL;
        if (query) {
            *query = builder->draft;
            builder->draft = (gt_query){.registry = query->registry};
        } else {
            gti_fail_memory(error);
        }
    } else if (error) {
        *error = builder->failure;
    }
    gti_builder_reset(builder);
    return query;
}
