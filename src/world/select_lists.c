/* Selecting by sorted lists: take the few entities that could match, and sift them. */
#include "world/selection.h"

enum {
    MOST_MEMBERS = 1024,
    DEEPEST_EXPR = 12, /* each level keeps lists on the stack */
    UNBOUNDED = MOST_MEMBERS + 1
};

static gti_members members_of(const gti_chunk *chunk) {
    return chunk ? (gti_members){gti_chunk_list(chunk), chunk->count} : (gti_members){NULL, 0};
}

/* Keeps those that are in the chunk, or those that are not. `out` may be where they are. */
static gti_members sift_by_chunk(const gti_selection *s, const gti_chunk *chunk, bool keep,
                                 gti_members in, uint16_t *out) {
    if (chunk->pages == 0 && chunk->count <= in.count * 16) {
        return (gti_members){out, s->kernels->sift(in, members_of(chunk), keep, out)};
    }
    size_t count = 0;
    for (size_t i = 0; i < in.count; i++) {
        uint16_t member = out[count] = in.items[i];
        count += gti_chunk_has(chunk, member) == keep;
    }
    return (gti_members){out, count};
}

/* Keeps those for which the expression is `wanted`. The result is in `out`, or is `in`. */
static gti_members sift(const gti_selection *s, uint32_t at, bool wanted, gti_members in,
                        uint16_t *out) {
    const gti_expr *exprs = s->exprs;
    if (in.count == 0) {
        return in;
    }
    if (exprs[at].type == GT_QUERY_TAG) {
        const gti_chunk *chunk = gti_selection_chunk(s, at);
        return chunk ? sift_by_chunk(s, chunk, wanted, in, out)
                     : (gti_members){in.items, wanted ? 0 : in.count};
    }
    /* Sifting by each item in turn gives those for which all are true, or all false. */
    gti_logic logic = gti_logic_of(&exprs[at]);
    bool is_direct = wanted == (logic != GTI_ANY);
    uint16_t scratch[MOST_MEMBERS];
    gti_members rest = in;
    GTI_FOR_ITEMS (item, exprs, at) {
        rest = sift(s, item, logic == GTI_ALL, rest, is_direct ? out : scratch);
    }
    return is_direct ? rest : (gti_members){out, s->kernels->sift(in, rest, false, out)};
}

static gti_members merge(gti_members a, gti_members b, uint16_t *out) {
    size_t count = 0;
    while (a.count > 0 && b.count > 0) {
        uint16_t x = a.items[0];
        uint16_t y = b.items[0];
        out[count++] = x < y ? x : y;
        a = (gti_members){a.items + (x <= y), a.count - (x <= y)};
        b = (gti_members){b.items + (y <= x), b.count - (y <= x)};
    }
    gti_members rest = a.count > 0 ? a : b;
    memmove(out + count, rest.items, rest.count * sizeof *out);
    return (gti_members){out, count + rest.count};
}

/* The most entities that the lists allow an expression to match, or UNBOUNDED. For ALL, `*least`
 * becomes the item that allows the fewest. */
static size_t bound_of(const gti_selection *s, uint32_t at, uint32_t *least) {
    const gti_expr *exprs = s->exprs;
    if (exprs[at].type == GT_QUERY_TAG) {
        const gti_chunk *chunk = gti_selection_chunk(s, at);
        return !chunk ? 0 : chunk->pages > 0 ? UNBOUNDED : chunk->count;
    }
    gti_logic logic = gti_logic_of(&exprs[at]);
    size_t bound = logic == GTI_ANY ? 0 : UNBOUNDED;
    for (uint32_t item = at + 1; logic != GTI_NONE && item < exprs[at].end;
         item = exprs[item].end) {
        uint32_t unused = 0;
        size_t inner = bound_of(s, item, &unused);
        *least = inner < bound ? item : *least;
        bound = gti_min(logic == GTI_ANY ? bound + inner : gti_min(bound, inner), UNBOUNDED);
    }
    return bound;
}

/* The matches of an expression that is not UNBOUNDED: in `out`, or a list of the index. */
static gti_members generate(const gti_selection *s, uint32_t at, uint16_t *out) {
    const gti_expr *exprs = s->exprs;
    if (exprs[at].type == GT_QUERY_TAG) {
        return members_of(gti_selection_chunk(s, at));
    }
    gti_members result = {NULL, 0};
    if (gti_logic_of(&exprs[at]) == GTI_ALL) {
        uint32_t least = at + 1;
        if (exprs[at].item_count > 1) {
            bound_of(s, at, &least);
        }
        result = generate(s, least, out);
        GTI_FOR_ITEMS (item, exprs, at) {
            result = item == least ? result : sift(s, item, true, result, out);
        }
        return result;
    }
    uint16_t scratch[MOST_MEMBERS];
    GTI_FOR_ITEMS (item, exprs, at) {
        gti_members more = generate(s, item, result.count == 0 ? out : scratch);
        if (result.count == 0) {
            result = more;
        } else if (more.count > 0) {
            /* From the far end of `out`, merging never overtakes what it has yet to read. */
            result.items = memmove(out + MOST_MEMBERS - result.count, result.items,
                                   result.count * sizeof *out);
            result = merge(result, more, out);
        }
    }
    return result;
}

bool gti_select_lists(gti_selection *s) {
    uint32_t unused = 0;
    size_t bound = bound_of(s, 0, &unused);
    bool sift_everyone = s->alive->pages == 0 && s->alive->count < bound;
    if (bound == UNBOUNDED && !sift_everyone) {
        return false;
    }
    for (uint32_t at = 0; s->exprs->end > DEEPEST_EXPR && at < s->exprs->end; at++) {
        if (s->exprs[at].depth > DEEPEST_EXPR) {
            return false;
        }
    }
    uint16_t scratch[MOST_MEMBERS];
    gti_members matches =
        sift_everyone ? sift(s, 0, true, members_of(s->alive), scratch) : generate(s, 0, scratch);
    uint32_t base = (uint32_t)s->alive->key << GTI_CHUNK_BITS;
    for (size_t i = 0, written = gti_selection_room(s, matches.count); i < written; i++) {
        s->out[s->count + i] = base | matches.items[i];
    }
    s->count += matches.count;
    return true;
}
