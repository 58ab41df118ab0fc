/* Answering a query for every entity, from the index.
 *
 * Each chunk is done one of two ways. If every match must be in one sorted list, bit i of a single
 * page stands for member i of that list. Otherwise bits stand for entities, a page at a time. */
#include "query/query.h"
#include "world/world.h"

enum {
    CACHED_EXPRS = 64 /* the first nodes of a query look their chunk up only once */
};

static const gti_page empty_page = {{0}};

typedef struct selection {
    const gti_index *index;
    const gti_page_kernels *kernels;
    const gti_expr *exprs;
    size_t expr_count;
    gt_entity *out;
    size_t capacity;
    size_t count;

    uint16_t key;
    const gti_chunk *chunks[CACHED_EXPRS];
    const gti_chunk *candidates; /* the list, or NULL */
    uint32_t page;
    const gti_page *everyone;
} selection;

static const gti_chunk *find_chunk(const selection *s, uint32_t at) {
    return gti_column_chunk(gti_index_column(s->index, s->exprs[at].id, s->exprs[at].exact),
                            s->key);
}

static const gti_chunk *chunk_of(const selection *s, uint32_t at) {
    return at < CACHED_EXPRS ? s->chunks[at] : find_chunk(s, at);
}

static const gti_page *page_of(const gti_chunk *chunk, uint32_t page, gti_page *scratch) {
    if (chunk->pages > 0) {
        return page < chunk->pages ? (const gti_page *)(const void *)chunk->members.bits + page
                                   : &empty_page;
    }
    const uint16_t *list = gti_chunk_list(chunk);
    size_t at = gti_list_search(list, chunk->count, page * GTI_PAGE_BITS);
    if (at == chunk->count || list[at] / GTI_PAGE_BITS != page) {
        return &empty_page;
    }
    *scratch = empty_page;
    for (; at < chunk->count && list[at] / GTI_PAGE_BITS == page; at++) {
        scratch->words[list[at] / 64 % GTI_PAGE_WORDS] |= (uint64_t)1 << list[at] % 64;
    }
    return scratch;
}

/* Which of the candidates are members of the chunk. */
static const gti_page *probe_chunk(const selection *s, const gti_chunk *chunk, gti_page *scratch) {
    if (chunk == s->candidates) {
        return s->everyone;
    }
    const uint16_t *candidates = gti_chunk_list(s->candidates);
    *scratch = empty_page;
    for (size_t i = 0; i < s->candidates->count; i++) {
        uint16_t member = candidates[i];
        uint64_t held = 0;
        if (chunk->pages == 0) {
            const uint16_t *list = gti_chunk_list(chunk);
            held = list[gti_list_search(list, chunk->count - 1U, member)] == member;
        } else if (member / GTI_PAGE_BITS < chunk->pages) {
            held = chunk->members.bits[member / 64] >> member % 64 & 1;
        }
        scratch->words[i / 64] |= held << i % 64;
    }
    return scratch;
}

static const gti_page *evaluate(const selection *s, uint32_t at, gti_page *out);

/* Takes every item of a list away from `result`. */
static const gti_page *without_items(const selection *s, uint32_t list, const gti_page *result,
                                     gti_page *out, gti_page *scratch) {
    GTI_FOR_ITEMS (item, s->exprs, list) {
        const gti_page *page = result == &empty_page ? result : evaluate(s, item, scratch);
        if (page != &empty_page) {
            s->kernels->first_only(out, result, page);
            result = out;
        }
    }
    return result;
}

static const gti_page *all_items(const selection *s, uint32_t list, gti_page *out,
                                 gti_page *scratch) {
    const gti_page *result = s->everyone;
    GTI_FOR_ITEMS (item, s->exprs, list) {
        if (s->exprs[item].type != GT_QUERY_TAG && gti_logic_of(&s->exprs[item]) == GTI_NONE) {
            result = without_items(s, item, result, out, scratch);
        } else if (result == s->everyone) {
            result = evaluate(s, item, out);
        } else {
            const gti_page *page = evaluate(s, item, scratch);
            if (page == &empty_page) {
                return page;
            }
            s->kernels->both(out, result, page);
            result = out;
        }
        if (result == &empty_page) {
            break;
        }
    }
    return result;
}

static const gti_page *any_item(const selection *s, uint32_t list, gti_page *out,
                                gti_page *scratch) {
    const gti_page *result = &empty_page;
    GTI_FOR_ITEMS (item, s->exprs, list) {
        if (result == &empty_page) {
            result = evaluate(s, item, out);
            continue;
        }
        const gti_page *page = evaluate(s, item, scratch);
        if (page != &empty_page) {
            s->kernels->either(out, result, page);
            result = out;
        }
    }
    return result;
}

/* Who matches an expression. The result is `out`, or a page that outlives it. */
static const gti_page *evaluate(const selection *s, uint32_t at, gti_page *out) {
    if (s->exprs[at].type == GT_QUERY_TAG) {
        const gti_chunk *chunk = chunk_of(s, at);
        if (!chunk) {
            return &empty_page;
        }
        return s->candidates ? probe_chunk(s, chunk, out) : page_of(chunk, s->page, out);
    }
    gti_page scratch;
    gti_logic logic = gti_logic_of(&s->exprs[at]);
    if (logic == GTI_NONE) {
        return without_items(s, at, s->everyone, out, &scratch);
    }
    return logic == GTI_ALL ? all_items(s, at, out, &scratch) : any_item(s, at, out, &scratch);
}

/* Looks for the shortest list that every match of the expression is in. Returns false if nothing
 * can match, because a tag that it needs has no members. */
static bool find_candidates(selection *s, uint32_t at) {
    const gti_expr *expr = &s->exprs[at];
    if (expr->type == GT_QUERY_TAG) {
        const gti_chunk *chunk = chunk_of(s, at);
        if (chunk && chunk->pages == 0 && (!s->candidates || chunk->count < s->candidates->count)) {
            s->candidates = chunk;
        }
        return chunk != NULL;
    }
    gti_logic logic = gti_logic_of(expr);
    if (logic == GTI_ALL || (logic == GTI_ANY && expr->item_count == 1)) {
        GTI_FOR_ITEMS (item, s->exprs, at) {
            if (!find_candidates(s, item)) {
                return false;
            }
        }
    }
    return true;
}

/* Counts a page's bits and writes those that fit. Returns how many it wrote. */
static size_t emit_page(selection *s, const gti_page *page, uint32_t base) {
    size_t count = page == &empty_page ? 0 : s->kernels->count(page);
    size_t written = gti_min(count, s->capacity - gti_min(s->count, s->capacity));
    if (written > 0) {
        s->kernels->decode(page, base, s->out + s->count, written);
    }
    s->count += count;
    return written;
}

static void select_candidates(selection *s) {
    gti_page everyone = empty_page;
    for (size_t first = 0; first < s->candidates->count; first += 64) {
        everyone.words[first / 64] = gti_low_bits(gti_min(s->candidates->count - first, 64));
    }
    s->everyone = &everyone;
    gti_page result;
    size_t first = s->count;
    size_t written = emit_page(s, evaluate(s, 0, &result), 0);
    s->everyone = NULL;
    const uint16_t *list = gti_chunk_list(s->candidates);
    for (size_t i = first; s->out && i < first + written; i++) {
        s->out[i] = (uint32_t)s->key << GTI_CHUNK_BITS | list[s->out[i]];
    }
}

static void select_chunk(selection *s, const gti_chunk *alive) {
    s->key = alive->key;
    for (uint32_t at = 0; at < gti_min(s->expr_count, CACHED_EXPRS); at++) {
        s->chunks[at] = s->exprs[at].type == GT_QUERY_TAG ? find_chunk(s, at) : NULL;
    }
    s->candidates = alive->pages == 0 ? alive : NULL;
    if (!find_candidates(s, 0)) {
        return;
    }
    if (s->candidates) {
        select_candidates(s);
        return;
    }
    for (s->page = 0; s->page < alive->pages; s->page++) {
        gti_page result;
        s->everyone = (const gti_page *)(const void *)alive->members.bits + s->page;
        emit_page(s, evaluate(s, 0, &result),
                  (uint32_t)s->key << GTI_CHUNK_BITS | s->page * GTI_PAGE_BITS);
    }
}

static size_t select_exprs(const gt_world *world, const gti_expr *exprs, gt_entity *out,
                           size_t capacity) {
    selection s;
    s.index = &world->index;
    s.kernels = world->page_kernels;
    s.exprs = exprs;
    s.expr_count = exprs->end;
    s.out = out;
    s.capacity = out ? capacity : 0;
    s.count = 0;
    for (size_t i = 0; i < world->index.alive.count; i++) {
        select_chunk(&s, &world->index.alive.chunks[i]);
    }
    return s.count;
}

size_t gt_world_select(const gt_world *world, const gt_query *query, gt_entity *out,
                       size_t capacity) {
    if (query->registry != world->registry || gt_query_is_empty(query)) {
        return 0;
    }
    return select_exprs(world, query->exprs.items, out, capacity);
}

size_t gt_world_select_count(const gt_world *world, const gt_query *query) {
    return gt_world_select(world, query, NULL, 0);
}

size_t gt_world_entities(const gt_world *world, gt_entity *out, size_t capacity) {
    static const gti_expr anyone = {.type = GT_QUERY_ALL_TAGS, .end = 1};
    return select_exprs(world, &anyone, out, capacity);
}
