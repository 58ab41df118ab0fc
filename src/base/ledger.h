/* An array that one writer appends to while readers index it without a lock.
 *
 * Items never change once published, so a reader may go on using an outgrown copy, and those stay
 * in the arena. The owner publishes its own count after writing the items. All zero is empty. */
#ifndef GTI_BASE_LEDGER_H
#define GTI_BASE_LEDGER_H

#include "base/arena.h"
#include "base/sync.h"

typedef struct gti_ledger {
    gti_shared_ptr items;
    size_t capacity;
} gti_ledger;

static inline const void *gti_ledger_items(const gti_ledger *ledger) {
    return gti_load_ptr(&ledger->items);
}

/* Writes the item at `position`, which is at most one past the last that was written. */
bool gti_ledger_put(const gt_allocator *allocator, gti_arena *arena, gti_ledger *ledger,
                    size_t position, const void *item, size_t item_size);

#endif
