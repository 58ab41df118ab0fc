/* The classic baseline: a model of the layout that Unreal's documentation describes, and not
 * Unreal's code or its speed.
 *
 * A tag is an 8-byte name. A container is two arrays, explicit tags and parents, searched linearly,
 * and the parents are rebuilt on removal. One tag matches another through a hash map to its parent
 * array. A query is read from its token stream. It takes no locks and counts no references.
 */
#ifndef BENCH_CLASSIC_H
#define BENCH_CLASSIC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A name's index and number, compared as one word. Zero is none. */
typedef uint64_t classic_tag;

typedef struct classic_registry classic_registry;

typedef struct classic_array {
    classic_tag *items;
    uint32_t count, capacity;
} classic_array;

/* All zero is empty. */
typedef struct classic_container {
    classic_array tags, parents;
} classic_container;

enum classic_token {
    CLASSIC_ANY_TAGS = 1,
    CLASSIC_ALL_TAGS,
    CLASSIC_NO_TAGS,
    CLASSIC_ANY_EXPRS,
    CLASSIC_ALL_EXPRS,
    CLASSIC_NO_EXPRS
};

/* The stream is a version, whether there is a root, and an expression: a type, a count, and that
 * many expressions or places in the dictionary. It is trusted. */
typedef struct classic_query {
    classic_tag dictionary[4];
    const uint8_t *tokens;
} classic_query;

/* The tags are 1 to `count`, and `parents` is indexed by tag. */
classic_registry *classic_registry_create(const uint16_t *parents, size_t count);
void classic_registry_destroy(classic_registry *registry);

bool classic_tag_matches(const classic_registry *registry, classic_tag tag, classic_tag query);

void classic_add(const classic_registry *registry, classic_container *container, classic_tag tag);
bool classic_remove(const classic_registry *registry, classic_container *container,
                    classic_tag tag);
void classic_free(classic_container *container);
bool classic_has(const classic_container *container, classic_tag tag);
bool classic_has_any(const classic_container *container, const classic_container *wanted);
bool classic_has_all(const classic_container *container, const classic_container *wanted);

bool classic_query_matches(const classic_query *query, const classic_container *container);

/* Writes the position of each container that matches, and returns how many did. */
size_t classic_select(const classic_query *query, const classic_container *containers, size_t count,
                      uint32_t *out);

#endif
