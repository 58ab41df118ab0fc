/* Selecting by pages of bits: evaluate the query for 4,096 entities at once. */
#include "world/index/selection.h"

/* Told apart by its address, so that work on nothing can be skipped. */
static const gti_page empty_page = {{0}};

typedef struct page_run {
    const gti_selection *s;
    uint32_t page;
    const gti_page *everyone;
} page_run;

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

static const gti_page *evaluate(const page_run *run, uint32_t at, gti_page *out);

/* Takes every item of a list away from `result`. */
static const gti_page *without_items(const page_run *run, uint32_t list, const gti_page *result,
                                     gti_page *out, gti_page *scratch) {
    GTI_FOR_ITEMS (item, run->s->exprs, list) {
        const gti_page *page = result == &empty_page ? result : evaluate(run, item, scratch);
        if (page != &empty_page) {
            run->s->kernels->first_only(out, result, page);
            result = out;
        }
    }
    return result;
}

static const gti_page *all_items(const page_run *run, uint32_t list, gti_page *out,
                                 gti_page *scratch) {
    const gti_page *result = run->everyone;
    GTI_FOR_ITEMS (item, run->s->exprs, list) {
        if (run->s->exprs[item].type != GT_QUERY_TAG &&
            gti_logic_of(&run->s->exprs[item]) == GTI_NONE) {
            result = without_items(run, item, result, out, scratch);
        } else if (result == run->everyone) {
            result = evaluate(run, item, out);
        } else {
            const gti_page *page = evaluate(run, item, scratch);
            if (page == &empty_page) {
                return page;
            }
            run->s->kernels->both(out, result, page);
            result = out;
        }
        if (result == &empty_page) {
            break;
        }
    }
    return result;
}

static const gti_page *any_item(const page_run *run, uint32_t list, gti_page *out,
                                gti_page *scratch) {
    const gti_page *result = &empty_page;
    GTI_FOR_ITEMS (item, run->s->exprs, list) {
        if (result == &empty_page) {
            result = evaluate(run, item, out);
            continue;
        }
        const gti_page *page = evaluate(run, item, scratch);
        if (page != &empty_page) {
            run->s->kernels->either(out, result, page);
            result = out;
        }
    }
    return result;
}

/* Who matches an expression. The result is `out`, or a page that outlives it. */
static const gti_page *evaluate(const page_run *run, uint32_t at, gti_page *out) {
    if (run->s->exprs[at].type == GT_QUERY_TAG) {
        const gti_chunk *chunk = gti_selection_chunk(run->s, at);
        return chunk ? page_of(chunk, run->page, out) : &empty_page;
    }
    gti_page scratch;
    gti_logic logic = gti_logic_of(&run->s->exprs[at]);
    if (logic == GTI_NONE) {
        return without_items(run, at, run->everyone, out, &scratch);
    }
    return logic == GTI_ALL ? all_items(run, at, out, &scratch) : any_item(run, at, out, &scratch);
}

static void emit_page(gti_selection *s, uint32_t page, const gti_page *matches) {
    size_t count = matches == &empty_page ? 0 : s->kernels->count(matches);
    size_t written = gti_selection_room(s, count);
    if (written > 0) {
        uint32_t base = (uint32_t)s->alive->key << GTI_CHUNK_BITS | page * GTI_PAGE_BITS;
        s->kernels->decode(matches, base, s->out + s->count, written);
    }
    s->count += count;
}

void gti_select_pages(gti_selection *s) {
    for (uint32_t page = 0; page < GTI_CHUNK_PAGES; page++) {
        gti_page everyone;
        gti_page scratch;
        page_run run = {s, page, page_of(s->alive, page, &everyone)};
        if (run.everyone != &empty_page) {
            emit_page(s, page, evaluate(&run, 0, &scratch));
        }
    }
}

void gti_select_any(gti_selection *s, const uint16_t *ids, size_t count) {
    for (uint32_t page = 0; page < GTI_CHUNK_PAGES; page++) {
        gti_page any;
        gti_page scratch;
        const gti_page *matches = &empty_page;
        for (size_t i = 0; i < count; i++) {
            const gti_chunk *chunk =
                gti_column_chunk(gti_index_column(s->index, ids[i], false), s->alive->key);
            const gti_page *holders = chunk ? page_of(chunk, page, &scratch) : &empty_page;
            if (holders != &empty_page) {
                s->kernels->either(&any, matches, holders);
                matches = &any;
            }
        }
        emit_page(s, page, matches);
    }
}
