/* The peers that can index entities by tag, behind one interface. */
#ifndef BENCH_INDEX_H
#define BENCH_INDEX_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The tags of `((A && B) || C) && !D`. */
typedef struct bench_formula {
    uint16_t a, b, c, d;
} bench_formula;

/* A peer files each entity under its tags and all their ancestors, ahead of any timing. */
typedef struct bench_index_source {
    size_t tag_count;
    const uint16_t *parents; /* By tag. */
    const bool *indexed;     /* By tag: whether it will be asked for. NULL means all. */
    size_t entity_count, tags_each;
    const uint16_t *tags;
} bench_index_source;

/* The functions are NULL if the peer is not installed. */
typedef struct bench_index {
    const char *name;
    void *(*create)(const bench_index_source *source);
    void (*destroy)(void *index);
    /* Writes every match, in whichever order is fastest. */
    size_t (*select)(void *index, bench_formula formula, uint32_t *out);
    size_t (*count)(void *index, bench_formula formula);
} bench_index;

extern const bench_index bench_croaring;
#ifdef BENCH_HAS_ENTT
extern const bench_index bench_entt;
#else
static const bench_index bench_entt = {.name = "EnTT"};
#endif

/* The bytes that CRoaring holds for this index, or 0 if it is not installed. */
size_t bench_croaring_bytes(const bench_index_source *source);

#ifdef __cplusplus
}
#endif

#endif
