/** @file
 * Queries: logical expressions over tags, compiled once and matched against containers or a world.
 *
 * A query never changes, so any thread may use it. Making one allocates from its registry, and the
 * caller destroys it. Nothing else here allocates, except the builder.
 */
#ifndef GAMETAGS_QUERY_H
#define GAMETAGS_QUERY_H

#include "container.h"

#ifdef __cplusplus
extern "C" {
#endif

/** A compiled query. */
typedef struct gt_query gt_query;

/** Puts a query together piece by piece. One thread at a time. */
typedef struct gt_query_builder gt_query_builder;

/** What a node of a query is. The numbers 1 to 8 are those of Unreal's token stream. */
typedef enum gt_query_type {
    GT_QUERY_TAG = 0,            /**< Not an expression, but one tag in a list of tags. */
    GT_QUERY_ANY_TAGS = 1,       /**< Any of these tags is held. False with no items. */
    GT_QUERY_ALL_TAGS = 2,       /**< All of these tags are held. True with no items. */
    GT_QUERY_NO_TAGS = 3,        /**< None of these tags is held. True with no items. */
    GT_QUERY_ANY_EXPRS = 4,      /**< Any of these expressions matches. False with no items. */
    GT_QUERY_ALL_EXPRS = 5,      /**< All of these expressions match. True with no items. */
    GT_QUERY_NO_EXPRS = 6,       /**< None of these expressions matches. True with no items. */
    GT_QUERY_ANY_TAGS_EXACT = 7, /**< Any of these tags is explicit. False with no items. */
    GT_QUERY_ALL_TAGS_EXACT = 8  /**< All of these tags are explicit. True with no items. */
} gt_query_type;

/** One node of a query. Nodes are listed with each expression before its items. */
typedef struct gt_query_node {
    gt_query_type type;  /**< What it is. */
    uint32_t depth;      /**< 0 for the root, and one more for each item than for its list. */
    uint32_t item_count; /**< How many items an expression has. */
    gt_tag tag;          /**< The tag, in a GT_QUERY_TAG node. */
} gt_query_node;

/** How one node of a query came out. */
typedef struct gt_query_step {
    gt_query_node node; /**< The node. */
    bool result;        /**< Whether it matched; for a tag, whether it is held. */
    /** The first explicit tag that settled the result, such as `A.1` for `A` or for `!A`. It is
     * none when the result comes only from what is absent. */
    gt_tag decided_by;
} gt_query_step;

/** Reads a query from text.
 *
 * `(A && B || C) && !D`: `!` binds tightest, then `&&`. `=A` is an exact match, and a tag with
 * spaces or operator characters goes in double quotes. `ALL( A, B )`, `ANY`, `NONE`, `ALL_EXACT`
 * and `ANY_EXACT` are accepted in any case, and mix with the operators. Empty text is the empty
 * query, which matches nothing. An unknown tag is an error, and every error gives its column.
 *
 * It also reads what gt_query_to_description() and gt_query_to_unreal() write.
 */
GT_API gt_query *gt_query_parse(const gt_registry *registry, const char *text, gt_error *error);
/** As gt_query_parse(), from counted text and with options. `desc` may be NULL. */
GT_API gt_query *gt_query_parse_with(const gt_registry *registry, const char *text, size_t length,
                                     const gt_parse_desc *desc, gt_error *error);

/** Makes a query from Unreal's token stream, which is checked whole. Tokens refer to tags by their
 * position in `dictionary`, where none is a tag that nothing holds. No tokens is the empty query.
 */
GT_API gt_query *gt_query_from_tokens(const gt_registry *registry, const uint8_t *tokens,
                                      size_t token_count, const gt_tag *dictionary,
                                      size_t dictionary_count, const char *user_description,
                                      gt_error *error);

/** Returns the same query, which then needs one more gt_query_destroy(). Any thread. */
GT_API gt_query *gt_query_retain(const gt_query *query);

/** Frees a query, once all who retained it have let it go. */
GT_API void gt_query_destroy(gt_query *query);

/** Whether the container's tags satisfy the query. */
GT_API bool gt_query_matches(const gt_query *query, const gt_container *container);

/** Whether it has no expression at all. Such a query matches nothing. */
GT_API bool gt_query_is_empty(const gt_query *query);

/** Writes its dictionary: the tags that it names, once each, in order of first use. A query
 * that was read from tokens keeps the dictionary that came with them. */
GT_API size_t gt_query_tags(const gt_query *query, gt_tag *out, size_t capacity);

/** Writes its nodes, in the shape that it was made with. */
GT_API size_t gt_query_nodes(const gt_query *query, gt_query_node *out, size_t capacity);

/** Writes text that gt_query_parse() reads back with the same meaning, using operators. */
GT_API size_t gt_query_to_text(const gt_query *query, char *out, size_t capacity);

/** What its author wrote about it, or empty text. The query owns it. */
GT_API const char *gt_query_user_description(const gt_query *query);

/** Writes Unreal's automatic description, such as ` ALL(  ANY( A, B ),  NONE( C ) )`, or
 * `undefined` for the empty query. */
GT_API size_t gt_query_to_description(const gt_query *query, char *out, size_t capacity);

/** Writes what fits of Unreal's token stream, and returns its whole length. It refers to the
 * dictionary of gt_query_tags(). Tokens are bytes, so over 255 tags, or items in one list, returns
 * 0 with GT_ERROR_LIMIT. A query that was read from no tokens at all also returns 0, which is no
 * failure and leaves `error` alone; gt_query_is_empty() is true of it. */
GT_API size_t gt_query_to_tokens(const gt_query *query, uint8_t *out, size_t capacity,
                                 gt_error *error);

/** Writes Unreal's text, `(TokenStreamVersion=0,TagDictionary=...)`, and returns its whole length.
 * It fails as gt_query_to_tokens() does: it returns 0 with GT_ERROR_LIMIT. */
GT_API size_t gt_query_to_unreal(const gt_query *query, char *out, size_t capacity,
                                 gt_error *error);

/** Writes one step for each node, in the order of gt_query_nodes(). Every node is evaluated. */
GT_API size_t gt_query_explain(const gt_query *query, const gt_container *container,
                               gt_query_step *out, size_t capacity);

/** Writes the explanation for people: one indented line for each node. */
GT_API size_t gt_query_explain_text(const gt_query *query, const gt_container *container, char *out,
                                    size_t capacity);

/** Makes a builder, which the caller destroys.
 *
 * The calls that add to it return nothing: it remembers its first failure, ignores what follows,
 * and reports it from gt_query_builder_finish().
 */
GT_API gt_query_builder *gt_query_builder_create(const gt_registry *registry, gt_error *error);

/** Frees a builder. The queries that it made live on. */
GT_API void gt_query_builder_destroy(gt_query_builder *builder);

/** Opens an expression: the root, or an item of the open list of expressions. */
GT_API void gt_query_builder_begin(gt_query_builder *builder, gt_query_type type);

/** Closes the expression that was opened last. */
GT_API void gt_query_builder_end(gt_query_builder *builder);

/** Adds a tag to the open list of tags. None is an error. */
GT_API void gt_query_builder_add_tag(gt_query_builder *builder, gt_tag tag);

/** Adds a container's explicit tags to the open list of tags. */
GT_API void gt_query_builder_add_tags(gt_query_builder *builder, const gt_container *tags);

/** Adds a copy of a query's expression, wherever gt_query_builder_begin() could open one. The
 * empty query adds an expression that matches nothing. */
GT_API void gt_query_builder_add_query(gt_query_builder *builder, const gt_query *query);

/** Gives the query a user description, which is copied. */
GT_API void gt_query_builder_describe(gt_query_builder *builder, const char *text);
/** @copydoc gt_query_builder_describe */
GT_API void gt_query_builder_describe_n(gt_query_builder *builder, const char *text, size_t length);

/** Makes the query, or reports the first failure. Either way the builder is then empty again. */
GT_API gt_query *gt_query_builder_finish(gt_query_builder *builder, gt_error *error);

/** Three conditions that must all hold. It borrows what it points to, and any part may be NULL.
 * An empty requirement holds. */
typedef struct gt_requirement {
    const gt_container *required; /**< All of these must be held. */
    const gt_container *ignored;  /**< None of these may be held. */
    const gt_query *query;        /**< It must match, unless it is the empty query. */
} gt_requirement;

/** Whether the container's tags meet the requirement. */
GT_API bool gt_requirement_matches(const gt_requirement *requirement,
                                   const gt_container *container);

/** Makes a query that matches exactly when the requirement does. */
GT_API gt_query *gt_requirement_to_query(const gt_registry *registry,
                                         const gt_requirement *requirement, gt_error *error);

#ifdef __cplusplus
}
#endif

#endif
