#include "classic.h"

#include "harness.h"

#include <stdlib.h>
#include <string.h>

typedef struct node {
    classic_tag tag;
    classic_array parents;
} node;

/* Open addressing, at most half full, with the nodes in the table itself. */
struct classic_registry {
    node *nodes;
    size_t mask;
};

static inline bool contains(const classic_array *array, classic_tag tag) {
    for (uint32_t i = 0; i < array->count; i++) {
        if (array->items[i] == tag) {
            return true;
        }
    }
    return false;
}

static void grow(classic_array *array) {
    array->capacity = array->capacity ? 2 * array->capacity : 4;
    classic_tag *items = realloc(array->items, array->capacity * sizeof *items);
    if (!items) {
        bench_fail("cannot go on", "out of memory");
    }
    array->items = items;
}

static inline void push(classic_array *array, classic_tag tag) {
    if (array->count == array->capacity) {
        grow(array);
    }
    array->items[array->count++] = tag;
}

/* The tag's node, or the empty one where it belongs. */
static inline node *find_node(const classic_registry *registry, classic_tag tag) {
    size_t slot = (size_t)((tag * 0x9E3779B97F4A7C15U) >> 40) & registry->mask;
    while (registry->nodes[slot].tag != tag && registry->nodes[slot].tag != 0) {
        slot = (slot + 1) & registry->mask;
    }
    return &registry->nodes[slot];
}

classic_registry *classic_registry_create(const uint16_t *parents, size_t count) {
    size_t slots = 2;
    while (slots < 2 * count) {
        slots *= 2;
    }
    classic_registry *registry = bench_allocate(1, sizeof *registry);
    *registry = (classic_registry){bench_allocate(slots, sizeof(node)), slots - 1};
    for (size_t tag = 1; tag <= count; tag++) {
        node *added = find_node(registry, tag);
        added->tag = tag;
        for (uint16_t above = parents[tag]; above; above = parents[above]) {
            push(&added->parents, above);
        }
    }
    return registry;
}

void classic_registry_destroy(classic_registry *registry) {
    for (size_t slot = 0; slot <= registry->mask; slot++) {
        free(registry->nodes[slot].parents.items);
    }
    free(registry->nodes);
    free(registry);
}

bool classic_tag_matches(const classic_registry *registry, classic_tag tag, classic_tag query) {
    const node *found = find_node(registry, tag);
    return query != 0 && (found->tag == query || contains(&found->parents, query));
}

static void add_parents(const classic_registry *registry, classic_container *container,
                        classic_tag tag) {
    const classic_array *parents = &find_node(registry, tag)->parents;
    for (uint32_t i = 0; i < parents->count; i++) {
        if (!contains(&container->parents, parents->items[i])) {
            push(&container->parents, parents->items[i]);
        }
    }
}

void classic_add(const classic_registry *registry, classic_container *container, classic_tag tag) {
    if (tag == 0 || contains(&container->tags, tag)) {
        return;
    }
    push(&container->tags, tag);
    add_parents(registry, container, tag);
}

bool classic_remove(const classic_registry *registry, classic_container *container,
                    classic_tag tag) {
    classic_array *tags = &container->tags;
    uint32_t at = 0;
    while (at < tags->count && tags->items[at] != tag) {
        at++;
    }
    if (at == tags->count) {
        return false;
    }
    tags->count--;
    memmove(tags->items + at, tags->items + at + 1, (tags->count - at) * sizeof tag);

    container->parents.count = 0;
    for (uint32_t i = 0; i < tags->count; i++) {
        add_parents(registry, container, tags->items[i]);
    }
    return true;
}

void classic_free(classic_container *container) {
    free(container->tags.items);
    free(container->parents.items);
    *container = (classic_container){0};
}

static inline bool holds(const classic_container *container, classic_tag tag) {
    return contains(&container->tags, tag) || contains(&container->parents, tag);
}

bool classic_has(const classic_container *container, classic_tag tag) {
    return holds(container, tag);
}

bool classic_has_any(const classic_container *container, const classic_container *wanted) {
    for (uint32_t i = 0; i < wanted->tags.count; i++) {
        if (holds(container, wanted->tags.items[i])) {
            return true;
        }
    }
    return false;
}

bool classic_has_all(const classic_container *container, const classic_container *wanted) {
    for (uint32_t i = 0; i < wanted->tags.count; i++) {
        if (!holds(container, wanted->tags.items[i])) {
            return false;
        }
    }
    return true;
}

typedef struct reader {
    const uint8_t *next;
    const classic_tag *dictionary;
    const classic_container *container;
} reader;

/* Once an expression is settled, its other items are read past without searching the container. */
static bool evaluate(reader *in, bool skip) {
    uint8_t type = *in->next++;
    uint8_t count = *in->next++;
    bool settling_answer = type != CLASSIC_ALL_TAGS && type != CLASSIC_ALL_EXPRS;
    bool settled = skip;
    if (type <= CLASSIC_NO_TAGS) {
        for (uint8_t i = 0; i < count && !settled; i++) {
            settled = holds(in->container, in->dictionary[in->next[i]]) == settling_answer;
        }
        in->next += count;
    } else {
        for (uint8_t i = 0; i < count; i++) {
            if (evaluate(in, settled) == settling_answer) {
                settled = true;
            }
        }
    }
    return settled == (type == CLASSIC_ANY_TAGS || type == CLASSIC_ANY_EXPRS);
}

bool classic_query_matches(const classic_query *query, const classic_container *container) {
    reader in = {query->tokens + 2, query->dictionary, container};
    return query->tokens[1] != 0 && evaluate(&in, false);
}

size_t classic_select(const classic_query *query, const classic_container *containers, size_t count,
                      uint32_t *out) {
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        if (classic_query_matches(query, &containers[i])) {
            out[found++] = (uint32_t)i;
        }
    }
    return found;
}
