/* The builder, which every way of making a query goes through. */
#ifndef GTI_QUERY_BUILDER_H
#define GTI_QUERY_BUILDER_H

#include "base/map.h"
#include "query/query.h"

#define GTI_QUERY_TOO_DEEP "the query is nested too deeply; the limit is %d levels"

/* All zero but for the draft's registry is empty, and so it is after every finish. */
struct gt_query_builder {
    gt_query draft;
    gti_map slots;               /* from a tag's id to its place in the dictionary, plus 1 */
    uint32_t open[GT_MAX_DEPTH]; /* the lists that are not yet closed */
    uint32_t depth;
    gt_error failure; /* the first one, or GT_OK */
};

static inline void gti_builder_init(gt_query_builder *builder, const gt_registry *registry) {
    *builder = (gt_query_builder){.draft.registry = registry};
}

/* As gt_query_builder_add_tag, but 0 is a tag that nothing holds. */
void gti_builder_add_id(gt_query_builder *builder, uint16_t id);

/* For a query that comes with its own dictionary: appends to that, and adds a tag by its place. */
void gti_builder_add_to_dictionary(gt_query_builder *builder, uint16_t id);
void gti_builder_add_slot(gt_query_builder *builder, uint32_t slot);

/* Frees what was built so far. */
void gti_builder_reset(gt_query_builder *builder);

#endif
