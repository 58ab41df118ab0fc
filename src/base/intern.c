#include "base/intern.h"

static void place_entry(gti_intern_table *table, const gti_entry *entry, uint64_t hash) {
    size_t at = (size_t)hash & table->mask;
    while (gti_load_ptr(&table->slots[at].entry)) {
        at = (at + 1) & table->mask;
    }
    table->slots[at].hash = hash;
    gti_store_ptr(&table->slots[at].entry, entry);
}

/* A table that is at most half full after one more entry, or NULL. */
static gti_intern_table *table_with_room(const gt_allocator *allocator, gti_intern *intern) {
    gti_intern_table *old = gti_load_ptr(&intern->table);
    size_t old_capacity = old ? old->mask + 1 : 0;
    if (intern->count < old_capacity / 2) {
        return old;
    }
    size_t capacity = gti_max(old_capacity * 2, 16);
    size_t size = sizeof *old + capacity * sizeof(gti_intern_slot);
    gti_intern_table *table = gti_arena_alloc(allocator, &intern->arena, size);
    if (!table) {
        return NULL;
    }
    memset(table, 0, size);
    table->mask = capacity - 1;
    for (size_t i = 0; i < old_capacity; i++) {
        const gti_entry *entry = gti_load_ptr(&old->slots[i].entry);
        if (entry) {
            place_entry(table, entry, old->slots[i].hash);
        }
    }
    gti_store_ptr(&intern->table, table);
    return table;
}

gti_entry *gti_intern_add(const gt_allocator *allocator, gti_intern *intern, gti_span text) {
    gti_entry *entry = gti_intern_find(intern, text);
    if (entry || text.length >= UINT32_MAX) {
        return entry;
    }
    gti_intern_table *table = table_with_room(allocator, intern);
    if (!table) {
        return NULL;
    }
    entry = gti_arena_alloc(allocator, &intern->arena, sizeof *entry + text.length + 1);
    if (!entry) {
        return NULL;
    }
    entry->value = (gti_shared_u32){0};
    entry->length = (uint32_t)text.length;
    memcpy(entry->text, text.text, text.length);
    entry->text[text.length] = '\0';
    place_entry(table, entry, gti_hash_text(text));
    intern->count++;
    return entry;
}

void gti_intern_free(const gt_allocator *allocator, gti_intern *intern) {
    gti_arena_free(allocator, &intern->arena);
    *intern = (gti_intern){.match_case = intern->match_case};
}
