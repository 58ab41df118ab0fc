/* Godot interns a StringName, so a name that was seen before is found by its address alone. */
#include "game/names.h"

#include <stdlib.h>
#include <string.h>

#define QUERIES_PER_GENERATION 512

typedef struct known_name {
    gd_string_name name; /* holds a reference, so that the address stays this name's */
    uint32_t id;
} known_name;

/* Open addressing, and at most half full. */
typedef struct name_table {
    known_name *places;
    size_t capacity;
    size_t count;
} name_table;

static name_table tables[NAME_KINDS];

/* Dictionaries from text to a query's address. When the newer one is full the older is dropped, so
 * a script that keeps making up queries holds a bounded number. */
static gd_value queries[2];

static known_name *place_of(const name_table *table, gd_string_name name) {
    size_t at = (size_t)(((uint64_t)(uintptr_t)name.data * 0x9E3779B97F4A7C15U) >> 32);
    for (;; at++) {
        known_name *place = &table->places[at & (table->capacity - 1)];
        if (place->name.data == name.data || !place->name.data) {
            return place;
        }
    }
}

static void make_room(name_table *table) {
    if (table->count * 2 < table->capacity) {
        return;
    }
    name_table old = *table;
    table->capacity = old.capacity ? old.capacity * 2 : 64;
    size_t size = table->capacity * sizeof *table->places;
    table->places = memset(gd_resize(NULL, size), 0, size);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.places[i].name.data) {
            *place_of(table, old.places[i].name) = old.places[i];
        }
    }
    free(old.places);
}

static void log_unknown(const gt_error *error) {
    if (gd_type(&game.load_error) == GD_TYPE(NIL)) {
        gd_error("%s", error->message);
    } else {
        gd_error("%s. The project did not load: %s", error->message, gd_to_text(&game.load_error));
    }
}

static uint32_t require(name_kind kind, const char *text, gt_error *error) {
    switch (kind) {
    case NAME_TAG:
        return gt_tag_require(game.registry, text, error).id;
    case NAME_ATTRIBUTE:
        return gt_attribute_require(game.library, text, error).id;
    case NAME_EFFECT:
        return gt_effect_require(game.library, text, error).id;
    case NAME_ABILITY:
        return gt_ability_require(game.library, text, error).id;
    case NAME_ARCHETYPE:
        return gt_archetype_require(game.library, text, error).id;
    default:
        return gt_curve_require(game.library, text, error).id;
    }
}

static uint32_t learn(name_kind kind, gd_string_name name) {
    game_open();
    const gd_value *value = gd_wrap(GD_TYPE(STRING_NAME), &name);
    gt_error error;
    uint32_t id = require(kind, gd_to_text(value), &error);
    if (id == 0) {
        log_unknown(&error);
        return 0;
    }
    name_table *table = &tables[kind];
    make_room(table);
    known_name *place = place_of(table, name);
    gd.unwrap[GD_TYPE(STRING_NAME)](&place->name, (void *)value);
    place->id = id;
    table->count++;
    return id;
}

uint32_t id_of_name(name_kind kind, gd_string_name name) {
    uint32_t id = tables[kind].places ? place_of(&tables[kind], name)->id : 0;
    return id != 0 ? id : learn(kind, name);
}

uint32_t id_of_value(name_kind kind, const gd_value *name) {
    if (gd_type(name) != GD_TYPE(STRING) && gd_type(name) != GD_TYPE(STRING_NAME)) {
        gd_error("%s is not a name. Use a StringName.", gd_to_text(name));
        return 0;
    }
    const gd_string_name *native = gd_native(gd_convert(GD_TYPE(STRING_NAME), name));
    return id_of_name(kind, *native);
}

const gd_value *name_of_id(name_kind kind, uint32_t id) {
    if (id == 0) {
        return gd_name("");
    }
    switch (kind) {
    case NAME_TAG:
        return gd_name(gt_tag_name(game.registry, (gt_tag){id}));
    case NAME_ATTRIBUTE:
        return gd_name(gt_attribute_name(game.library, (gt_attribute){id}));
    case NAME_EFFECT:
        return gd_name(gt_effect_name(game.library, (gt_effect){id}));
    case NAME_ABILITY:
        return gd_name(gt_ability_name(game.library, (gt_ability){id}));
    case NAME_ARCHETYPE:
        return gd_name(gt_archetype_name(game.library, (gt_archetype){id}));
    default:
        return gd_name(gt_curve_name(game.library, (gt_curve){id}));
    }
}

const gd_value *names_of_tags(const gt_container *tags) {
    const gd_value *names = gd_array_of(GD_TYPE(STRING_NAME), "", 0);
    for (size_t i = 0; i < gt_container_count(tags); i++) {
        gd_append(names, name_of_id(NAME_TAG, gt_container_at(tags, i).id));
    }
    return names;
}

void tags_of_names(const gd_value *names, gt_container *tags) {
    for (size_t i = 0, count = gd_size(names); i < count; i++) {
        const gd_value *name = gd_at(names, i);
        gt_tag tag = {gd_is_true(name) ? id_of_value(NAME_TAG, name) : 0};
        if (tag.id != 0) {
            gt_container_add(game.registry, tags, tag);
        }
    }
}

static gt_query *query_at(const gd_value *address) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): a Dictionary cannot hold a pointer. */
    return (gt_query *)(intptr_t)gd_to_int(address);
}

static void drop_older_queries(void) {
    if (gd_size(&queries[1]) > 0) {
        const gd_value *addresses = gd_call(&queries[1], "values");
        for (size_t i = 0, count = gd_size(addresses); i < count; i++) {
            gt_query_destroy(query_at(gd_at(addresses, i)));
        }
    }
    gd_keep(&queries[1], &queries[0]);
    gd_drop(&queries[0]);
}

const gt_query *query_of(const gd_value *text) {
    gt_query *query = query_at(gd_get(&queries[0], text));
    if (query) {
        return query;
    }
    game_open();
    gt_error error;
    query = query_at(gd_get(&queries[1], text));
    query =
        query ? gt_query_retain(query) : gt_query_parse(game.registry, gd_to_text(text), &error);
    if (!query) {
        log_unknown(&error);
        return NULL;
    }
    if (gd_size(&queries[0]) >= QUERIES_PER_GENERATION) {
        drop_older_queries();
    }
    gd_set(gd_made(&queries[0], GD_TYPE(DICTIONARY)), text, gd_int((intptr_t)query));
    return query;
}

void names_forget(void) {
    for (name_table *table = tables; table < tables + NAME_KINDS; table++) {
        for (size_t i = 0; i < table->capacity; i++) {
            gd.destroy[GD_TYPE(STRING_NAME)](&table->places[i].name);
        }
        free(table->places);
        *table = (name_table){0};
    }
    drop_older_queries();
    drop_older_queries();
}
