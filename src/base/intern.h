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

typedef struct gti_intern_slot {
    gti_shared_ptr entry; /* NULL in a free slot */
    uint64_t hash;        /* written before the entry is published */
} gti_intern_slot;

typedef struct gti_intern_table {
    size_t mask;
    gti_intern_slot slots[];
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

/* The entry for this text, or NULL. */
GTI_INLINE gti_entry *gti_intern_find(const gti_intern *intern, gti_span text) {
    const gti_intern_table *table = gti_load_ptr(&intern->table);
    if (GTI_UNLIKELY(!table)) {
        return NULL;
    }
    uint64_t hash = gti_hash_text(text);
    for (size_t at = (size_t)hash;; at++) {
        const gti_intern_slot *slot = &table->slots[at & table->mask];
        gti_entry *entry = gti_load_ptr(&slot->entry);
        if (!entry) {
            return NULL;
        }
        if (slot->hash == hash &&
            (GTI_LIKELY(gti_span_equals(gti_entry_text(entry), text)) ||
             (!intern->match_case && gti_span_equals_folded(gti_entry_text(entry), text)))) {
            return entry;
        }
    }
}

/* The entry for this text, added if it is new, or NULL when memory is exhausted. */
gti_entry *gti_intern_add(const gt_allocator *allocator, gti_intern *intern, gti_span text);

void gti_intern_free(const gt_allocator *allocator, gti_intern *intern);

#endif
