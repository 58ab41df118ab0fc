/* Defining a set of things as one change. The catalogs are changed in place, and put back from a
 * copy if anything is wrong. */
#include "effect/setup.h"
#include "effect/state.h"

static const struct section {
    const char *key;
    size_t def_size;
    void (*define)(gt_setup *setup, const gt_value *value, gti_named *def);
} sections[] = {
    [GTI_ATTRIBUTES] = {"attributes", sizeof(gti_attribute_def), gti_define_attribute},
    [GTI_CURVES] = {"curves", sizeof(gti_curve_def), gti_define_curve},
    [GTI_EFFECTS] = {"effects", sizeof(gti_effect_def), gti_define_effect},
};

enum {
    SECTION_COUNT = GTI_COUNT_OF(sections)
};

static bool copy_list(const gt_allocator *allocator, gti_named_list *copy,
                      const gti_named_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        if (!GTI_PUSH(allocator, copy, list->items[i])) {
            return false;
        }
    }
    return true;
}

static void put_back_definition(gti_catalog *catalog, const gti_named_list *before) {
    while (catalog->items.count > before->count) {
        const gti_named *def = catalog->items.items[--catalog->items.count];
        gti_store_u32(&gti_intern_find(&catalog->names, gti_span_of(def->name))->value, 0);
    }
    for (size_t i = 0; i < before->count; i++) {
        catalog->items.items[i] = before->items[i];
    }
}

/* All names come first, so that definitions can refer to each other in any order. */
static void put_names(gt_setup *setup, gti_catalog_kind kind, const gt_value *values,
                      const gti_named_list *before) {
    gti_catalog *catalog = &setup->library->catalogs[kind];
    for (size_t i = 0; gti_setup_expect(setup, values, GT_VALUE_OBJECT) && i < values->count; i++) {
        gti_span name = gti_span_of(values->items[i].key);
        uint32_t id = gti_intern_value(&catalog->names, name);
        gt_error cause;
        if (id > before->count ||
            (id > 0 && catalog->items.items[id - 1] != before->items[id - 1])) {
            gti_setup_fail(setup, &values->items[i], GT_ERROR_SYNTAX, "the %s %s is defined twice",
                           catalog->kind, gti_quote(name).text);
        } else if (!gti_catalog_put(&setup->library->registry->allocator, catalog,
                                    &setup->storage.arena, name, sections[kind].def_size, &cause)) {
            gti_setup_fail(setup, &values->items[i], cause.status, "%s", cause.message);
        }
    }
}

static void define_section(gt_setup *setup, gti_catalog_kind kind, const gt_value *values) {
    gti_catalog *catalog = &setup->library->catalogs[kind];
    for (size_t i = 0; values && gti_setup_ok(setup) && i < values->count; i++) {
        const gt_value *value = &values->items[i];
        setup->kind = catalog->kind;
        setup->name = value->key;
        sections[kind].define(
            setup, value,
            catalog->items.items[gti_intern_value(&catalog->names, gti_span_of(value->key)) - 1]);
    }
    setup->kind = NULL;
}

static void define_all(gt_setup *setup, const gt_value *definitions,
                       const gti_named_list before[SECTION_COUNT]) {
    gt_effect_library *library = setup->library;
    gt_setup_object(setup, definitions, "attributes curves effects");
    for (gti_catalog_kind kind = 0; kind < (gti_catalog_kind)SECTION_COUNT; kind++) {
        put_names(setup, kind, gt_value_get(definitions, sections[kind].key), &before[kind]);
    }
    for (gti_catalog_kind kind = 0; kind < (gti_catalog_kind)SECTION_COUNT; kind++) {
        define_section(setup, kind, gt_value_get(definitions, sections[kind].key));
    }
    gti_attribute_plan plan = gti_plan_attributes(setup, gt_value_get(definitions, "attributes"));
    bool has_room =
        gti_setup_ok(setup) && GTI_RESERVE(&library->registry->allocator, &library->storage, 1);
    for (size_t i = 0; has_room && i < library->worlds.count; i++) {
        has_room = gti_effects_make_room(library->worlds.items[i]);
    }
    if (!has_room) {
        gti_setup_fail(setup, NULL, GT_ERROR_MEMORY, "out of memory");
        return;
    }
    library->storage.items[library->storage.count++] = setup->storage;
    library->attributes = plan;
}

static gt_status check_definable(const gt_effect_library *library, const gt_value *definitions,
                                 gt_error *error) {
    if (library->is_defining) {
        return gti_fail(error, GT_ERROR_REFUSED,
                        "effects cannot be defined from a callback of another definition");
    }
    for (size_t i = 0; i < library->worlds.count; i++) {
        if (library->worlds.items[i]->events.depth > 0) {
            return gti_fail(error, GT_ERROR_REFUSED,
                            "effects cannot be defined from a world's callback");
        }
    }
    return definitions ? GT_OK : gti_fail(error, GT_ERROR_ARGUMENT, "the definitions are NULL");
}

/* Every world gets its attributes before any hook runs, since a hook may look at another world. It
 * may also make or destroy one, which reorders the list, so passes go on until one finds nothing.
 */
static void update_worlds(gt_setup *setup) {
    const gt_effect_library *library = setup->library;
    for (size_t i = 0; i < library->worlds.count; i++) {
        gti_effects_add_attributes(library->worlds.items[i]);
        gti_effects_of(library->worlds.items[i])->is_outdated = true;
    }
    for (bool met_one = true; met_one;) {
        met_one = false;
        for (size_t i = 0; i < library->worlds.count; i++) {
            gt_world *world = library->worlds.items[i];
            if (!gti_effects_of(world)->is_outdated) {
                continue;
            }
            met_one = true;
            gti_effects_of(world)->is_outdated = false;
            if (gti_effects_redefine(world) != GT_OK && gti_setup_ok(setup)) {
                setup->failure = world->error;
            }
        }
    }
}

gt_status gt_effect_library_define(gt_effect_library *library, const gt_value *definitions,
                                   const gt_define_desc *desc, gt_error *error) {
    gt_define_desc options;
    gt_status status = GTI_DESC_READ(gt_define_desc, &options, desc, error);
    status = status != GT_OK ? status : check_definable(library, definitions, error);
    if (status != GT_OK) {
        return status;
    }
    const gt_allocator *allocator = &library->registry->allocator;
    gt_setup setup = {.library = library,
                      .parsing =
                          GT_DESC(gt_parse_desc, .resolve = options.resolve, .user = options.user)};
    gti_named_list before[SECTION_COUNT] = {{0}};
    bool has_copy = true;
    for (size_t kind = 0; kind < SECTION_COUNT; kind++) {
        has_copy = has_copy && copy_list(allocator, &before[kind], &library->catalogs[kind].items);
    }
    if (has_copy) {
        library->is_defining = true;
        define_all(&setup, definitions, before);
        library->is_defining = false;
    } else {
        gti_fail_memory(&setup.failure);
    }
    for (size_t kind = 0; kind < SECTION_COUNT; kind++) {
        if (has_copy && !gti_setup_ok(&setup)) {
            put_back_definition(&library->catalogs[kind], &before[kind]);
        }
        GTI_ARRAY_FREE(allocator, &before[kind]);
    }
    if (gti_setup_ok(&setup)) {
        update_worlds(&setup);
    } else {
        gti_storage_free(library->registry, &setup.storage);
    }
    if (!gti_setup_ok(&setup) && error) {
        *error = setup.failure;
    }
    return setup.failure.status;
}
