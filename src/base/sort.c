/* Heapsort: no memory, and no input that makes it slow. */
#include "base/sort.h"

typedef struct sorting {
    char *items;
    size_t item_size;
    gti_compare_fn *compare;
    const void *context;
} sorting;

static int compare_at(const sorting *s, size_t a, size_t b) {
    return s->compare(s->items + a * s->item_size, s->items + b * s->item_size, s->context);
}

static void swap_at(const sorting *s, size_t a, size_t b) {
    for (size_t i = 0; i < s->item_size; i++) {
        char byte = s->items[a * s->item_size + i];
        s->items[a * s->item_size + i] = s->items[b * s->item_size + i];
        s->items[b * s->item_size + i] = byte;
    }
}

static void sink_item(const sorting *s, size_t at, size_t count) {
    for (size_t child = at * 2 + 1; child < count; at = child, child = at * 2 + 1) {
        child += child + 1 < count && compare_at(s, child, child + 1) < 0;
        if (compare_at(s, at, child) >= 0) {
            return;
        }
        swap_at(s, at, child);
    }
}

void gti_sort(void *items, size_t count, size_t item_size, gti_compare_fn *compare,
              const void *context) {
    const sorting s = {items, item_size, compare, context};
    size_t in_order = 1;
    while (in_order < count && compare_at(&s, in_order - 1, in_order) < 0) {
        in_order++;
    }
    if (in_order >= count) {
        return;
    }
    for (size_t at = count / 2; at-- > 0;) {
        sink_item(&s, at, count);
    }
    while (count-- > 1) {
        swap_at(&s, 0, count);
        sink_item(&s, 0, count);
    }
}
