/* Unreal's forms of a query: the token stream, and the struct text that carries it. */
#ifndef GTI_QUERY_TOKENS_H
#define GTI_QUERY_TOKENS_H

#include "query/builder.h"
#include "tag/tag_text.h"

/* Builds a stream into a builder that holds its dictionary and nothing else. If the builder then
 * has a failure, the result is the position of the token to blame, or `count` if one is missing. */
size_t gti_builder_add_tokens(gt_query_builder *builder, const uint8_t *tokens, size_t count);

/* Whether the query can be written as tokens. */
gt_status gti_query_check_tokens(const gt_query *query, gt_error *error);

/* Gives each token of such a query in turn. */
void gti_query_each_token(const gt_query *query, void (*take)(uint8_t token, void *user),
                          void *user);

bool gti_is_unreal_query(gti_span text);
gt_query *gti_read_unreal_query(const gti_reading *reading);

#endif
