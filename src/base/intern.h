/* Interned text: one entry, which never moves, for each distinct text.
 *
 * Any number of threads may find while one adds. Finding takes no lock, so outgrown tables stay in
 * the arena until the end; doubling keeps them smaller in all than the current one. */
#ifndef GTI_BASE_INTERN_H
#define GTI_BASE_INTERN_H

#include "base/arena.h"
#include "base/compiler.h"
#include "base/sync.h"

typedef struct gti_entry {
    gti_shared_u32 value; /* the owner's; 0 when added */
    uint32_t length;
    char text[]; /* terminated, and spelt as first added */
} gti_entry;

/* All zero is empty, and ignores the case of A-Z. */
typedef struct gti_intern {
    gti_shared_ptr table;
    size_t count;
    gti_arena arena;
    bool match_case;
} gti_intern;

typedef struct gti_intern_table gti_intern_table;

typedef struct gti_look_up {
    uint32_t value; /* of the text's entry, or 0 */
    size_t length;  /* of the text */
} gti_look_up;

/* A hash that ignores the case of A-Z, and the look-up that goes with it. */
typedef struct gti_intern_kernels {
    uint64_t (*hash)(gti_span text);
    uint32_t (*value)(const gti_intern *intern, const gti_intern_table *table, gti_span text);
    gti_look_up (*terminated)(const gti_intern *intern, const gti_intern_table *table,
                              const char *text);
} gti_intern_kernels;

/* Slots come in groups of eight, which fill from their first slot and overflow into the next group.
 * The marks lie apart from the entries, so that a miss reads little memory. */
struct gti_intern_table {
    gti_intern_kernels kernels;
    size_t mask;            /* of a group's number */
    gti_entry **entries;    /* by slot; written before the slot's mark is published */
    gti_shared_u64 marks[]; /* by group, a byte a slot: 0 if it is free, else 128 and 7 hash bits */
};

static inline gti_span gti_entry_text(const gti_entry *entry) {
    return (gti_span){entry->text, entry->length};
}

/* The entry for this text, or NULL. */
gti_entry *gti_intern_find(const gti_intern *intern, gti_span text);

/* The value of this text's entry, or 0. It is faster than finding the entry. */
static inline uint32_t gti_intern_value(const gti_intern *intern, gti_span text) {
    const gti_intern_table *table = gti_load_ptr(&intern->table);
    return table ? table->kernels.value(intern, table, text) : 0;
}

/* The same for terminated text, which it measures on the way. `text` may be NULL. */
static inline gti_look_up gti_intern_terminated(const gti_intern *intern, const char *text) {
    const gti_intern_table *table = gti_load_ptr(&intern->table);
    return GTI_LIKELY(table && text) ? table->kernels.terminated(intern, table, text)
                                     : (gti_look_up){0, gti_span_of(text).length};
}

/* The entry for this text, added if it is new, or NULL when memory is exhausted. */
gti_entry *gti_intern_add(const gt_allocator *allocator, gti_intern *intern, gti_span text);

void gti_intern_free(const gt_allocator *allocator, gti_intern *intern);

#endif
