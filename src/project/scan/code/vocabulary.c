#include "project/scan/code/vocabulary.h"

#define WORD(name)                                                                                 \
    { name, sizeof(name) - 1 }
#define CALL(word, kind, ...)                                                                      \
    { WORD(word), kind, .most_arguments = GTI_MOST_ARGUMENTS, __VA_ARGS__ }

static const gti_word built_in[] = {
    CALL("UE_DEFINE_GAMEPLAY_TAG", GTI_WORD_DECLARES, .name = 2, .variable = 1),
    CALL("UE_DEFINE_GAMEPLAY_TAG_STATIC", GTI_WORD_DECLARES, .name = 2, .variable = 1,
         .may_repeat = true),
    CALL("UE_DEFINE_GAMEPLAY_TAG_COMMENT", GTI_WORD_DECLARES, .name = 2, .variable = 1,
         .comment = 3),
    CALL("AddNativeGameplayTag", GTI_WORD_DECLARES, .name = 1, .comment = 2),
    CALL("RequestGameplayTag", GTI_WORD_USES, .name = 1, .required = 2),
    CALL("GT_DEFINE_TAG", GTI_WORD_DECLARES, .name = 2, .variable = 1),
    CALL("GT_DEFINE_TAG_STATIC", GTI_WORD_DECLARES, .name = 2, .variable = 1, .may_repeat = true),
    CALL("GT_DEFINE_TAG_COMMENT", GTI_WORD_DECLARES, .name = 2, .variable = 1, .comment = 3),
    CALL("gt_tag_request", GTI_WORD_USES, .name = 2),
    CALL("gt_tag_require", GTI_WORD_USES, .name = 2),
    CALL("gt_tag_find", GTI_WORD_USES, .name = 2, .is_optional = true),
    CALL("gt_query_parse", GTI_WORD_QUERIES, .name = 2),
    CALL("gt_container_parse", GTI_WORD_QUERIES, .name = 3),
    {WORD("UE_DECLARE_GAMEPLAY_TAG_EXTERN"), .kind = GTI_WORD_MENTIONS},
    {WORD("GT_DECLARE_TAG"), .kind = GTI_WORD_MENTIONS},
    {WORD("FNativeGameplayTag"), .kind = GTI_WORD_NATIVE_TYPE},
    {WORD("AddNativeTag"), .kind = GTI_WORD_TYPED_DECLARES},
    {WORD("meta"), .kind = GTI_WORD_META},
    {WORD("Meta"), .kind = GTI_WORD_META},
    {WORD("META"), .kind = GTI_WORD_META},
    {WORD("OUU_DECLARE_GAMEPLAY_TAGS_START"), .kind = GTI_WORD_TREE_START},
    {WORD("OUU_DECLARE_GAMEPLAY_TAGS_EXTENSION_START"), .kind = GTI_WORD_TREE_EXTENSION},
    {WORD("GT_ROOT_TAG"), .kind = GTI_WORD_LITERALS},
    {WORD("GT_CHILD_TAGS"), .kind = GTI_WORD_LITERALS},
    {WORD("GT_LITERAL_ROOT"), .kind = GTI_WORD_NAMESPACES},
    {WORD("GT_LITERAL_EXTEND"), .kind = GTI_WORD_NAMESPACES},
    {WORD("tags"), .kind = GTI_WORD_TREE},
};

bool gti_vocabulary_start(const gt_allocator *allocator, gti_vocabulary *vocabulary) {
    vocabulary->texts.match_case = true;
    bool ok = true;
    for (size_t i = 0; ok && i < GTI_COUNT_OF(built_in); i++) {
        ok = gti_vocabulary_add(allocator, vocabulary, built_in[i]);
    }
    return ok;
}

static bool means_the_same(const gti_word *a, const gti_word *b) {
    return a->kind == b->kind && gti_span_equals(a->tag, b->tag) &&
           gti_span_equals(a->owner, b->owner) && a->name == b->name &&
           a->least_arguments == b->least_arguments && a->most_arguments == b->most_arguments &&
           a->is_optional == b->is_optional && (a->file == b->file || a->kind == GTI_WORD_RIVAL);
}

bool gti_vocabulary_has(const gti_vocabulary *vocabulary, const gti_word *word) {
    const gti_word *known = gti_vocabulary_find(vocabulary, word->text);
    while (known && !means_the_same(known, word)) {
        known = gti_word_next(vocabulary, known);
    }
    return known && known->comment == word->comment && known->variable == word->variable &&
           known->required == word->required && known->may_repeat == word->may_repeat &&
           known->is_local == word->is_local && known->quotes_name == word->quotes_name;
}

static bool keep_span(const gt_allocator *allocator, gti_vocabulary *vocabulary, gti_span *span) {
    span->text = span->length > 0 ? gti_arena_copy(allocator, &vocabulary->texts.arena, *span) : "";
    return span->text != NULL;
}

bool gti_vocabulary_add(const gt_allocator *allocator, gti_vocabulary *vocabulary, gti_word word) {
    if (word.text.length == 0) {
        return true;
    }
    word.tag = gti_span_n(word.tag.text, word.tag.length);
    word.owner = gti_span_n(word.owner.text, word.owner.length);
    size_t last = 0;
    for (const gti_word *known = gti_vocabulary_find(vocabulary, word.text); known;
         known = gti_word_next(vocabulary, known)) {
        if (means_the_same(known, &word)) {
            return true;
        }
        last = (size_t)(known - vocabulary->words.items) + 1;
    }
    gti_entry *entry = gti_intern_add(allocator, &vocabulary->texts, word.text);
    word.text = entry ? gti_entry_text(entry) : word.text;
    word.next = 0;
    if (!entry || !keep_span(allocator, vocabulary, &word.tag) ||
        !keep_span(allocator, vocabulary, &word.owner) ||
        !GTI_PUSH(allocator, &vocabulary->words, word)) {
        return false;
    }
    if (last > 0) {
        vocabulary->words.items[last - 1].next = (uint32_t)vocabulary->words.count;
    } else {
        gti_store_u32(&entry->value, (uint32_t)vocabulary->words.count);
    }
    size_t bit = gti_vocabulary_bit(word.text);
    vocabulary->sieve[bit / 64] |= (uint64_t)1 << bit % 64;
    return true;
}

void gti_vocabulary_free(const gt_allocator *allocator, gti_vocabulary *vocabulary) {
    gti_intern_free(allocator, &vocabulary->texts);
    GTI_ARRAY_FREE(allocator, &vocabulary->words);
}
