#include "model.h"

/* Segments are N0, N1... N10, so one is often a prefix of another without being its parent. */
static word word_below(const word *parent, uint32_t number) {
    test_text name = {0};
    test_text_add(&name, "%s%sN%u", parent ? parent->name : "", parent ? "." : "",
                  (unsigned)number);
    return (word){.name = name.bytes, .length = name.length};
}

vocabulary vocabulary_make(scene *s, test_random *random, uint32_t count, uint32_t depth) {
    word *words = test_zeroed(count, sizeof *words);
    for (uint32_t i = 0; i < count; i++) {
        const word *parent = NULL;
        if (i > 0 && i < depth) {
            parent = &words[i - 1];
        } else if (i > 0 && !test_random_one_in(random, 6)) {
            parent = &words[test_random_below(random, i)];
        }
        words[i] = word_below(parent && word_depth(parent) < depth ? parent : NULL, i);
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t other = i + test_random_below(random, count - i);
        word next = words[other];
        words[other] = words[i];
        words[i] = next;
        words[i].tag = tag(s, next.name);
    }
    return (vocabulary){words, count};
}

void vocabulary_free(vocabulary *all) {
    for (uint32_t i = 0; i < all->count; i++) {
        free(all->words[i].name);
    }
    free(all->words);
}

const word *vocabulary_pick(const vocabulary *all, test_random *random) {
    return &all->words[test_random_below(random, all->count)];
}

uint32_t word_depth(const word *of) {
    uint32_t depth = 1;
    for (size_t i = 0; i < of->length; i++) {
        depth += of->name[i] == '.';
    }
    return depth;
}

bool word_matches(const word *held, const word *asked, bool exact) {
    bool below = !exact && held->length > asked->length && held->name[asked->length] == '.';
    return (below || held->length == asked->length) &&
           memcmp(held->name, asked->name, asked->length) == 0;
}

bool model_set_has(const model_set *held, const word *asked, bool exact) {
    for (size_t i = 0; i < held->count; i++) {
        if (word_matches(&held->items[i], asked, exact)) {
            return true;
        }
    }
    return false;
}

void model_set_add(model_set *held, const word *added) {
    if (model_set_has(held, added, true)) {
        return;
    }
    bool is_full = (held->count & (held->count - 1)) == 0;
    if (is_full) {
        word *items = realloc(held->items, (held->count * 2 + 1) * sizeof *items);
        assert_that(items, "the test itself ran out of memory");
        held->items = items;
    }
    held->items[held->count++] = *added;
}

bool model_set_remove(model_set *held, const word *removed) {
    for (size_t i = 0; i < held->count; i++) {
        if (word_matches(&held->items[i], removed, true)) {
            held->count--;
            memmove(&held->items[i], &held->items[i + 1], (held->count - i) * sizeof(word));
            return true;
        }
    }
    return false;
}

void model_set_free(model_set *held) {
    free(held->items);
    *held = (model_set){0};
}

void model_set_store(const model_set *held, scene *s, gt_container *container) {
    gt_container_free(s->registry, container);
    for (size_t i = 0; i < held->count; i++) {
        assert_ok(gt_container_add(s->registry, container, held->items[i].tag));
    }
}

void model_set_expect(const model_set *held, const gt_container *container) {
    assert_int_equal(gt_container_count(container), held->count);
    assert_int_equal(gt_container_is_empty(container), held->count == 0);
    for (size_t i = 0; i < held->count; i++) {
        assert_int_equal(gt_container_at(container, i).id, held->items[i].tag.id);
    }
    assert_int_equal(gt_container_at(container, held->count).id, 0);
}

typedef struct query_maker {
    test_random *random;
    const word *first;
    uint32_t distinct;
    uint32_t mentioned;
} query_maker;

static model_query make_tag_list(query_maker *maker, uint32_t mentions) {
    static const gt_query_type types[] = {GT_QUERY_ANY_TAGS, GT_QUERY_ALL_TAGS, GT_QUERY_NO_TAGS,
                                          GT_QUERY_ANY_TAGS_EXACT, GT_QUERY_ALL_TAGS_EXACT};
    model_query list = {.type = types[test_random_below(maker->random, TEST_COUNT(types))],
                        .items = test_zeroed(mentions, sizeof(model_query)),
                        .item_count = mentions};
    for (uint32_t i = 0; i < mentions; i++) {
        list.items[i].word = &maker->first[maker->mentioned++ % maker->distinct];
    }
    return list;
}

static model_query make_expression(query_maker *maker, uint32_t mentions, uint32_t depth) {
    test_random *random = maker->random;
    if (depth == 10 || !test_random_one_in(random, mentions > 3 ? 1 : 3) ||
        test_random_one_in(random, 12)) {
        return make_tag_list(maker, mentions);
    }
    uint32_t count = test_random_below(random, 3) + (mentions > 0) + (mentions > 3);
    model_query list = {.type = (gt_query_type)(GT_QUERY_ANY_EXPRS + test_random_below(random, 3)),
                        .items = test_zeroed(count, sizeof(model_query)),
                        .item_count = count};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t share = mentions / (count - i);
        if (share < mentions) {
            share += test_random_below(random, 2);
        }
        list.items[i] = make_expression(maker, share, depth + 1);
        mentions -= share;
    }
    return list;
}

model_query model_query_make(test_random *random, const word *first, uint32_t distinct,
                             uint32_t mentions) {
    query_maker maker = {.random = random, .first = first, .distinct = distinct};
    return make_expression(&maker, mentions, 1);
}

void model_query_free(model_query *expression) {
    for (uint32_t i = 0; i < expression->item_count; i++) {
        model_query_free(&expression->items[i]);
    }
    free(expression->items);
}

bool model_query_is_exact(const model_query *expression) {
    return expression->type == GT_QUERY_ANY_TAGS_EXACT ||
           expression->type == GT_QUERY_ALL_TAGS_EXACT;
}

bool model_query_matches(const model_query *expression, const model_set *held) {
    uint32_t matching = 0;
    for (uint32_t i = 0; i < expression->item_count; i++) {
        const model_query *item = &expression->items[i];
        matching += item->word ? model_set_has(held, item->word, model_query_is_exact(expression))
                               : model_query_matches(item, held);
    }
    switch (expression->type) {
    case GT_QUERY_ANY_TAGS:
    case GT_QUERY_ANY_TAGS_EXACT:
    case GT_QUERY_ANY_EXPRS:
        return matching > 0;
    case GT_QUERY_NO_TAGS:
    case GT_QUERY_NO_EXPRS:
        return matching == 0;
    default:
        return matching == expression->item_count;
    }
}

static void build(const model_query *expression, gt_query_builder *builder) {
    if (expression->word) {
        gt_query_builder_add_tag(builder, expression->word->tag);
        return;
    }
    gt_query_builder_begin(builder, expression->type);
    for (uint32_t i = 0; i < expression->item_count; i++) {
        build(&expression->items[i], builder);
    }
    gt_query_builder_end(builder);
}

gt_query *model_query_build(const model_query *expression, scene *s) {
    gt_query_builder *builder = gt_query_builder_create(s->registry, &s->error);
    assert_that(builder, "%s", s->error.message);
    build(expression, builder);
    gt_query *built = gt_query_builder_finish(builder, &s->error);
    gt_query_builder_destroy(builder);
    assert_that(built, "%s", s->error.message);
    return built;
}
