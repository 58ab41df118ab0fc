#include "base/error.h"
#include "base/intern.h"
#include "base/ledger.h"
#include "base/text.h"
#include "base/utf8.h"
#include "name/spelling.h"

/* Texts numbered from 1. An entry's value is its number, and stays 0 until that is published. */
typedef struct numbered_texts {
    gti_intern intern;
    gti_ledger entries;
    gti_shared_u32 count;
} numbered_texts;

struct gt_name_pool {
    numbered_texts bases;
    numbered_texts spellings; /* only those that differ from their base's first one */
    bool preserve_case;
    size_t fixed_count;
    gt_allocator allocator;
    gti_lock lock;
};

static const gt_name none_name = {0, 0, 0};

static uint32_t texts_find(const numbered_texts *texts, gti_span text) {
    return gti_intern_value(&texts->intern, text);
}

static const gti_entry *texts_at(const numbered_texts *texts, uint32_t number) {
    if (number == 0 || number > gti_load_u32(&texts->count)) {
        return NULL;
    }
    return ((const gti_entry *const *)gti_ledger_items(&texts->entries))[number - 1];
}

/* The text's number, or 0 when memory is exhausted. */
static uint32_t texts_add(gt_name_pool *pool, numbered_texts *texts, gti_span text) {
    gti_lock_enter(&pool->lock);
    uint32_t number = texts_find(texts, text);
    uint32_t count = gti_load_u32(&texts->count);
    gti_arena *arena = &texts->intern.arena;
    /* The slot is made first, so that a failure cannot leave a spelling behind. */
    gti_entry *entry = NULL;
    if (number == 0 && count < UINT32_MAX &&
        gti_ledger_put(&pool->allocator, arena, &texts->entries, count, &entry, sizeof(void *))) {
        entry = gti_intern_add(&pool->allocator, &texts->intern, text);
    }
    if (entry) {
        gti_ledger_put(&pool->allocator, arena, &texts->entries, count, &entry, sizeof(void *));
        number = count + 1;
        gti_store_u32(&texts->count, number);
        gti_store_u32(&entry->value, number);
    }
    gti_lock_leave(&pool->lock);
    return number;
}

static gti_span base_text(const gt_name_pool *pool, uint32_t index) {
    const gti_entry *entry = texts_at(&pool->bases, index);
    return entry ? gti_entry_text(entry) : gti_span_of("None");
}

static gti_name_parts numbered_parts(gti_span base, uint32_t number) {
    return number == 0 ? gti_name_split(base) : (gti_name_parts){base, number};
}

static gt_name find_parts(const gt_name_pool *pool, gti_name_parts parts) {
    gt_name name = {texts_find(&pool->bases, parts.base), parts.number, 0};
    if (name.index == 0 && !gti_span_is(parts.base, "None")) {
        return none_name;
    }
    if (pool->preserve_case && (name.index != 0 || name.number != 0)) {
        name.spelling = texts_find(&pool->spellings, parts.base);
    }
    return name;
}

static gt_status check_parts(gti_name_parts parts, gt_error *error) {
    if (parts.number > GT_MAX_NAME_NUMBER) {
        return gti_fail(error, GT_ERROR_LIMIT, "the number of %s is %u; the limit is %d",
                        gti_quote(parts.base).text, (unsigned)parts.number, GT_MAX_NAME_NUMBER);
    }
    size_t length = parts.base.length;
    if (parts.number > 0) {
        length += 2;
        for (uint32_t suffix = parts.number - 1; suffix >= 10; suffix /= 10) {
            length++;
        }
    }
    return gti_name_check_length(parts.base, length, error);
}

static gt_status check_new_base(gti_span base, gt_error *error) {
    for (size_t offset = 0; offset < base.length;) {
        const char *at = base.text + offset;
        uint32_t character = gti_utf8_next(base, &offset);
        if (character == 0 || character == GTI_UTF8_INVALID) {
            gti_error_set(error, GT_ERROR_INVALID_NAME, "%s has %s, which no name can hold",
                          gti_quote(base).text, gti_quote_character(character).text);
            gti_error_locate(error, base, at);
            return GT_ERROR_INVALID_NAME;
        }
    }
    return GT_OK;
}

static gt_status request_parts(gt_name_pool *pool, gti_name_parts parts, gt_name *result,
                               gt_error *error) {
    *result = none_name;
    if (gti_name_parts_are_none(parts)) {
        return GT_OK;
    }
    gt_status status = check_parts(parts, error);
    if (status != GT_OK) {
        return status;
    }
    gt_name name = find_parts(pool, parts);
    if (!gt_name_is_valid(name)) {
        status = check_new_base(parts.base, error);
        if (status != GT_OK) {
            return status;
        }
        name = (gt_name){texts_add(pool, &pool->bases, parts.base), parts.number, 0};
        if (name.index == 0) {
            return gti_fail_memory(error);
        }
    }
    if (pool->preserve_case && name.spelling == 0 &&
        !gti_span_equals(base_text(pool, name.index), parts.base)) {
        name.spelling = texts_add(pool, &pool->spellings, parts.base);
        if (name.spelling == 0) {
            return gti_fail_memory(error);
        }
    }
    *result = name;
    return GT_OK;
}

static gt_status add_fixed_names(gt_name_pool *pool, const gt_name_pool_desc *desc,
                                 gt_error *error) {
    if (desc->fixed_name_count > 0 && !desc->fixed_names) {
        return gti_fail(error, GT_ERROR_ARGUMENT, "fixed_names is NULL, but its count is not 0");
    }
    for (size_t i = 0; i < desc->fixed_name_count; i++) {
        gti_span text = gti_span_of(desc->fixed_names[i]);
        gt_name name;
        gt_status status = request_parts(pool, gti_name_split(text), &name, error);
        if (status == GT_OK && (name.index != i + 1 || name.number != 0)) {
            const char *cause = name.number != 0  ? "has a number suffix"
                                : name.index == 0 ? "is the none name"
                                                  : "is in the list twice";
            status = gti_fail(error, GT_ERROR_ARGUMENT, "%s %s", gti_quote(text).text, cause);
        }
        if (status != GT_OK) {
            gti_error_prepend(error, "fixed_names[%zu]: ", i);
            return status;
        }
    }
    pool->fixed_count = desc->fixed_name_count;
    return GT_OK;
}

gt_name_pool *gt_name_pool_create(const gt_name_pool_desc *desc, gt_error *error) {
    gt_name_pool_desc options;
    if (GTI_DESC_READ(gt_name_pool_desc, &options, desc, error) != GT_OK ||
        gti_allocator_complete(&options.allocator, error) != GT_OK) {
        return NULL;
    }
    gt_name_pool *pool = gti_alloc_zeroed(&options.allocator, sizeof *pool);
    if (!pool || !gti_lock_init(&pool->lock)) {
        gti_free(&options.allocator, pool, sizeof *pool);
        gti_fail_memory(error);
        return NULL;
    }
    pool->allocator = options.allocator;
    pool->preserve_case = options.preserve_case;
    pool->spellings.intern.match_case = true;
    if (add_fixed_names(pool, &options, error) != GT_OK) {
        pool->allocator.release = NULL;
        gt_name_pool_destroy(pool);
        return NULL;
    }
    return pool;
}

void gt_name_pool_destroy(gt_name_pool *pool) {
    if (pool) {
        gti_intern_free(&pool->allocator, &pool->bases.intern);
        gti_intern_free(&pool->allocator, &pool->spellings.intern);
        gti_lock_free(&pool->lock);
        gti_allocator_close(&pool->allocator, pool, sizeof *pool);
    }
}

size_t gt_name_pool_count(const gt_name_pool *pool) {
    return gti_load_u32(&pool->bases.count);
}

gt_name gt_name_request(gt_name_pool *pool, const char *text, gt_error *error) {
    return gt_name_request_numbered(pool, text, 0, error);
}

gt_name gt_name_request_n(gt_name_pool *pool, const char *text, size_t length, gt_error *error) {
    return gt_name_request_numbered_n(pool, text, length, 0, error);
}

gt_name gt_name_request_numbered(gt_name_pool *pool, const char *base, uint32_t number,
                                 gt_error *error) {
    return gt_name_request_numbered_n(pool, base, gti_span_of(base).length, number, error);
}

gt_name gt_name_request_numbered_n(gt_name_pool *pool, const char *base, size_t length,
                                   uint32_t number, gt_error *error) {
    gt_name name;
    request_parts(pool, numbered_parts(gti_span_n(base, length), number), &name, error);
    return name;
}

/* Most texts are a base and nothing more, so `base`, their value among the bases, is the answer. */
GTI_INLINE gt_name name_from_base(const gt_name_pool *pool, gti_span text, uint32_t base) {
    if (GTI_UNLIKELY(pool->preserve_case || gti_name_may_have_suffix(text))) {
        return gt_name_find_numbered_n(pool, text.text, text.length, 0);
    }
    /* Given the fields one by one, gcc stores two and loads them as one, which stalls. */
    const union {
        uint32_t index_and_number[2];
        uint64_t whole;
    } fields = {{base, 0}};
    uint64_t word = fields.whole;
    gt_name name = {0};
    memcpy(&name, &word, sizeof word);
    return name;
}

gt_name gt_name_find(const gt_name_pool *pool, const char *text) {
    gti_look_up found = gti_intern_terminated(&pool->bases.intern, text);
    return name_from_base(pool, (gti_span){text, found.length}, found.value);
}

gt_name gt_name_find_n(const gt_name_pool *pool, const char *text, size_t length) {
    gti_span whole = gti_span_n(text, length);
    return name_from_base(pool, whole, gti_intern_value(&pool->bases.intern, whole));
}

gt_name gt_name_find_numbered(const gt_name_pool *pool, const char *base, uint32_t number) {
    return gt_name_find_numbered_n(pool, base, gti_span_of(base).length, number);
}

gt_name gt_name_find_numbered_n(const gt_name_pool *pool, const char *base, size_t length,
                                uint32_t number) {
    gti_name_parts parts = numbered_parts(gti_span_n(base, length), number);
    return check_parts(parts, NULL) == GT_OK ? find_parts(pool, parts) : none_name;
}

gt_name gt_name_fixed(const gt_name_pool *pool, size_t position) {
    return position < pool->fixed_count ? (gt_name){(uint32_t)position + 1, 0, 0} : none_name;
}

bool gt_name_is_valid(gt_name name) {
    return !gt_name_equals(name, none_name);
}

bool gt_name_equals(gt_name a, gt_name b) {
    return ((uint64_t)a.number << 32 | a.index) == ((uint64_t)b.number << 32 | b.index);
}

int gt_name_compare(const gt_name_pool *pool, gt_name a, gt_name b) {
    return gti_name_parts_compare((gti_name_parts){base_text(pool, a.index), a.number},
                                  (gti_name_parts){base_text(pool, b.index), b.number});
}

const char *gt_name_base(const gt_name_pool *pool, gt_name name) {
    const gti_entry *spelling = texts_at(&pool->spellings, name.spelling);
    return spelling ? spelling->text : base_text(pool, name.index).text;
}

size_t gt_name_to_text(const gt_name_pool *pool, gt_name name, char *out, size_t capacity) {
    gti_text text = gti_text_over(out, capacity);
    gti_text_add(&text, gt_name_base(pool, name));
    if (name.number > 0) {
        gti_text_printf(&text, "_%u", (unsigned)(name.number - 1));
    }
    return gti_text_finish(&text);
}
