/* How a snapshot tells a world, and a library, which of their past it can bring back.
 *
 * Snapshots are taken by readers and destroyed on any thread, so pins change only under the
 * registry's lock. */
#ifndef GTI_WORLD_PINS_H
#define GTI_WORLD_PINS_H

#include "base/sync.h"

#include <stddef.h>

typedef struct gti_pin {
    struct gti_pins *list; /* or NULL */
    struct gti_pin *previous;
    struct gti_pin *next;
    uint64_t moment; /* a world's version, or a library's edition */
    uint64_t last_listener;
    uint32_t last_birth;
} gti_pin;

/* All zero is empty. */
typedef struct gti_pins {
    gti_pin *first;
    gti_shared_u32 changes; /* may be read without the lock; 0 until there has been a pin */
} gti_pins;

static inline void gti_pins_note_change(gti_pins *list) {
    gti_store_u32(&list->changes, gti_load_u32(&list->changes) % UINT32_MAX + 1);
}

static inline void gti_pin_remove(gti_pin *pin) {
    if (pin->list) {
        *(pin->previous ? &pin->previous->next : &pin->list->first) = pin->next;
        if (pin->next) {
            pin->next->previous = pin->previous;
        }
        gti_pins_note_change(pin->list);
        pin->list = NULL;
    }
}

static inline void gti_pin_move(gti_pin *pin, gti_pins *list, uint64_t moment) {
    gti_pin_remove(pin);
    *pin = (gti_pin){.list = list, .next = list->first, .moment = moment};
    if (pin->next) {
        pin->next->previous = pin;
    }
    list->first = pin;
    gti_pins_note_change(list);
}

static inline void gti_pins_clear(gti_pins *list) {
    while (list->first) {
        gti_pin_remove(list->first);
    }
}

#endif
