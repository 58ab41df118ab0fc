#include "base/ledger.h"

#include "base/compiler.h"

bool gti_ledger_put(const gt_allocator *allocator, gti_arena *arena, gti_ledger *ledger,
                    size_t position, const void *item, size_t item_size) {
    char *items = gti_load_ptr(&ledger->items);
    if (position == ledger->capacity) {
        size_t capacity = gti_max(position * 2, 32);
        char *grown = gti_arena_alloc(allocator, arena, capacity * item_size);
        if (!grown) {
            return false;
        }
        ledger->capacity = capacity;
        items = items ? memcpy(grown, items, position * item_size) : grown;
        gti_store_ptr(&ledger->items, items);
    }
    memcpy(items + position * item_size, item, item_size);
    return true;
}
