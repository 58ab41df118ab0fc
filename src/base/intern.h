/* Interned text: one entry, which never moves, for each distinct text.
 *
 * Any number of threads may find while one adds. Finding takes no lock, so outgrown tables stay in
 * the arena until the end; doubling keeps them smaller in all than the current one. */
#ifndef GTI_BASE_INTERN_H
#define GTI_BASE_INTERN_H

#include "base/arena.h"
#include "base/hash.h"
#include "base/sync.h"

typedef struct gti_entry {
    gti_shared_u32 value; /* the owner's; 0 when added */
    uint32_t length;
    char text[]; /* terminated, and spelt as first added */
} gti_entry;

enum {
    GTI_GROUP_SLOTS = 7
};

/* One cache line. Slots fill from the first, and a full group overflows into the next. */
typedef struct gti_intern_group {
    gti_shared_u64 marks; /* a byte for each slot: 0 if it is free, else 128 and 7 bits of hash */
    gti_entry *entries[GTI_GROUP_SLOTS]; /* written before the slot's mark is published */
} gti_intern_group;

typedef struct gti_intern_table {
    size_t mask;
    gti_intern_group *groups;
} gti_intern_table;

/* All zero is empty, and ignores the case of A-Z. */
typedef struct gti_intern {
    gti_shared_ptr table;
    size_t count;
    gti_arena arena;
    bool match_case;
} gti_intern;

static inline gti_span gti_entry_text(const gti_entry *entry) {
    return (gti_span){entry->text, entry->length};
}

static inline uint64_t gti_intern_mark(uint64_t hash) {
    return hash >> 57 | 128;
}

/* The top bit of each byte of `marks` that may be this hash's mark. The lowest of them is. */
static inline uint64_t gti_intern_matches(uint64_t marks, uint64_t hash) {
    uint64_t differences = marks ^ gti_intern_mark(hash) * 0x0101010101010101U;
    return (differences - 0x0101010101010101U) & ~differences & 0x0080808080808080U;
}

static inline bool gti_intern_group_is_full(uint64_t marks) {
    return marks >> (GTI_GROUP_SLOTS - 1) * 8 != 0;
}

/* The entry for this text, or NULL. */
gti_entry *gti_intern_find(const gti_intern *intern, gti_span text);

/* The value of this text's entry, or 0.
 *
 * Whether a look-up hits cannot be predicted, so the usual cases take no branch on it: a miss goes
 * through the same steps with a stand-in entry. Everything unusual is left to gti_intern_find. */
GTI_INLINE uint32_t gti_intern_value(const gti_intern *intern, gti_span text) {
    static const gti_entry stand_in = {{0}, 0};
    static const gti_entry *const stand_in_slot = &stand_in;
    const gti_intern_table *table = gti_load_ptr(&intern->table);
    if (GTI_LIKELY(table && text.length >= 8 && text.length <= GTI_HASH_ROUND)) {
        uint64_t hash = gti_hash_round(text, 0, text.length);
        const gti_intern_group *group = &table->groups[hash & table->mask];
        uint64_t marks = gti_load_u64(&group->marks);
        uint64_t matches = gti_intern_matches(marks, hash);
        const gti_entry *const *slot = gti_choose(
            matches != 0, group->entries + gti_lowest_bit(matches | (uint64_t)1 << 63) / 8,
            &stand_in_slot);
        const gti_entry *entry = *slot;
        bool same_length = entry->length == text.length;
        const char *other = gti_choose(same_length, entry->text, text.text);
        uint64_t doubt =
            (uint64_t)!same_length & ((matches != 0) | gti_intern_group_is_full(marks));
        for (size_t offset = 0; offset < GTI_HASH_ROUND; offset += 8) {
            doubt |= gti_word_near(text.text, text.length, offset) ^
                     gti_word_near(other, text.length, offset);
        }
        if (GTI_LIKELY(doubt == 0)) {
            return gti_load_u32(&entry->value);
        }
    }
    const gti_entry *entry = gti_intern_find(intern, text);
    return entry ? gti_load_u32(&entry->value) : 0;
}

/* The entry for this text, added if it is new, or NULL when memory is exhausted. */
gti_entry *gti_intern_add(const gt_allocator *allocator, gti_intern *intern, gti_span text);

void gti_intern_free(const gt_allocator *allocator, gti_intern *intern);

#endif
