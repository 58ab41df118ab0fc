/* Tags, sets and queries done the slow and obvious way, on strings, to compare the library with. */
#ifndef TEST_RUNTIME_MODEL_H
#define TEST_RUNTIME_MODEL_H

#include "scene.h"
#include "support/random.h"

/* A tag. The model decides by the name alone; the handle is for calling the library. */
typedef struct word {
    char *name;
    size_t length;
    gt_tag tag;
} word;

/* A random tree of tags that includes every parent, registered in a random order. */
typedef struct vocabulary {
    word *words;
    uint32_t count;
} vocabulary;

/* One line of the tree reaches `depth` levels, if there are that many words. */
vocabulary vocabulary_make(scene *s, test_random *random, uint32_t count, uint32_t depth);
void vocabulary_free(vocabulary *all);
const word *vocabulary_pick(const vocabulary *all, test_random *random);

uint32_t word_depth(const word *of);
bool word_matches(const word *held, const word *asked, bool exact);

/* Explicit tags in insertion order. {0} is empty. */
typedef struct model_set {
    word *items;
    size_t count;
} model_set;

void model_set_add(model_set *held, const word *added);
bool model_set_remove(model_set *held, const word *removed);
bool model_set_has(const model_set *held, const word *asked, bool exact);
void model_set_free(model_set *held);

/* Replaces the container's tags with the set's. */
void model_set_store(const model_set *held, scene *s, gt_container *container);

/* The container has these explicit tags, in this order. */
void model_set_expect(const model_set *held, const gt_container *container);

/* An expression, or with GT_QUERY_TAG one tag of a list. */
typedef struct model_query {
    gt_query_type type;
    uint32_t item_count;
    struct model_query *items;
    const word *word;
} model_query;

/* A random expression of all eight types that names `mentions` words, taking them in turn from
 * `first` and starting again after `distinct`. */
model_query model_query_make(test_random *random, const word *first, uint32_t distinct,
                             uint32_t mentions);
void model_query_free(model_query *expression);
bool model_query_is_exact(const model_query *expression);
bool model_query_matches(const model_query *expression, const model_set *held);

/* The same query from the library's builder, which the caller destroys. */
gt_query *model_query_build(const model_query *expression, scene *s);

#endif
