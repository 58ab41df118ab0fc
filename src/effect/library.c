#include "effect/library.h"

#include "base/bits.h"
#include "base/nearest.h"
#include "base/utf8.h"

enum {
    LONGEST_NAME = 255,
    LARGEST_STATE = 4096
};

gt_effect_library *gt_effect_library_create(const gt_registry *registry, gt_error *error) {
    static const char *const kinds[] = {"attribute", "curve",     "effect",
                                        "component", "predicate", "custom magnitude"};
    gt_effect_library *library = gti_alloc_zeroed(&registry->allocator, sizeof *library);
    if (!library) {
        gti_fail_memory(error);
        return NULL;
    }
    library->registry = registry;
    for (size_t kind = 0; kind < GTI_CATALOG_COUNT; kind++) {
        library->catalogs[kind].kind = kinds[kind];
    }
    if (gti_add_built_in_components(library, error) != GT_OK) {
        gt_effect_library_destroy(library);
        return NULL;
    }
    return library;
}

void gti_storage_free(const gt_registry *registry, gti_storage *storage) {
    for (size_t i = 0; i < storage->queries.count; i++) {
        gt_query_destroy(storage->queries.items[i]);
    }
    for (size_t i = 0; i < storage->containers.count; i++) {
        gt_container_free(registry, storage->containers.items[i]);
    }
    GTI_ARRAY_FREE(&registry->allocator, &storage->queries);
    GTI_ARRAY_FREE(&registry->allocator, &storage->containers);
    gti_arena_free(&registry->allocator, &storage->arena);
}

void gt_effect_library_destroy(gt_effect_library *library) {
    if (!library) {
        return;
    }
    const gt_allocator *allocator = &library->registry->allocator;
    for (size_t kind = 0; kind < GTI_CATALOG_COUNT; kind++) {
        gti_catalog *catalog = &library->catalogs[kind];
        for (size_t i = 0; kind >= GTI_COMPONENTS && i < catalog->items.count; i++) {
            const gti_host_def *def = (const gti_host_def *)catalog->items.items[i];
            if (def->desc.release) {
                def->desc.release(def->desc.user);
            }
        }
        gti_intern_free(allocator, &catalog->names);
        GTI_ARRAY_FREE(allocator, &catalog->items);
    }
    for (size_t i = 0; i < library->storage.count; i++) {
        gti_storage_free(library->registry, &library->storage.items[i]);
    }
    GTI_ARRAY_FREE(allocator, &library->storage);
    GTI_ARRAY_FREE(allocator, &library->worlds);
    gti_arena_free(allocator, &library->arena);
    gti_free(allocator, library, sizeof *library);
}

uint32_t gti_name_hash(gti_span name) {
    uint32_t crc = 0;
    for (size_t i = 0; i < name.length; i++) {
        unsigned char folded = gti_fold(name.text[i]);
        crc = gti_crc32(crc, &folded, 1);
    }
    return crc;
}

uint32_t gti_catalog_require(const gti_catalog *catalog, gti_span name, gt_error *error) {
    uint32_t id = gti_intern_value(&catalog->names, name);
    if (id != 0 || !error) {
        return id;
    }
    gti_error_set(error, GT_ERROR_UNKNOWN_NAME, "unknown %s %s", catalog->kind,
                  gti_quote(name).text);
    gti_nearest nearest = gti_nearest_to(name);
    for (size_t i = 0; i < catalog->items.count; i++) {
        gti_nearest_offer(&nearest, gti_span_of(catalog->items.items[i]->name));
    }
    if (nearest.best.text) {
        gti_error_append(error, "; did you mean %s?", gti_quote(nearest.best).text);
    }
    return 0;
}

static gt_status check_new_name(const gti_catalog *catalog, gti_span name, uint32_t hash,
                                gt_error *error) {
    bool is_valid =
        name.length > 0 && name.length <= LONGEST_NAME && gti_span_trim(name).length == name.length;
    for (size_t offset = 0; is_valid && offset < name.length;) {
        uint32_t character = gti_utf8_next(name, &offset);
        is_valid = character != GTI_UTF8_INVALID && !gti_is_control(character);
    }
    if (!is_valid) {
        return gti_fail(
            error, GT_ERROR_INVALID_NAME,
            "%s cannot be a name: it needs 1 to %d bytes of text, with no space at either end",
            gti_quote(name).text, LONGEST_NAME);
    }
    for (size_t i = 0; i < catalog->items.count; i++) {
        if (catalog->items.items[i]->hash == hash) {
            return gti_fail(error, GT_ERROR_INVALID_NAME,
                            "%s would look like %s on the network; rename one of them",
                            gti_quote(name).text, gti_quote_def(catalog->items.items[i]).text);
        }
    }
    return GT_OK;
}

void *gti_catalog_put(const gt_allocator *allocator, gti_catalog *catalog, gti_arena *arena,
                      gti_span name, size_t size, gt_error *error) {
    gti_named named = {.id = gti_intern_value(&catalog->names, name), .hash = gti_name_hash(name)};
    if (named.id == 0 && check_new_name(catalog, name, named.hash, error) != GT_OK) {
        return NULL;
    }
    gti_entry *entry = gti_intern_add(allocator, &catalog->names, name);
    named.name = entry ? gti_arena_copy(allocator, arena, name) : NULL;
    gti_named *def = named.name ? gti_arena_alloc(allocator, arena, size) : NULL;
    if (!def || (named.id == 0 && !GTI_PUSH(allocator, &catalog->items, def))) {
        gti_fail_memory(error);
        return NULL;
    }
    named.id = named.id != 0 ? named.id : (uint32_t)catalog->items.count;
    memset(def, 0, size);
    *def = named;
    catalog->items.items[named.id - 1] = def;
    gti_store_u32(&entry->value, named.id);
    return def;
}

static gt_status add_host_def(gt_effect_library *library, gti_catalog_kind kind, gti_host_def def,
                              gt_error *error) {
    gti_catalog *catalog = &library->catalogs[kind];
    gti_span name = gti_span_of(def.desc.name);
    if (gti_intern_value(&catalog->names, name) != 0) {
        return gti_fail(error, GT_ERROR_REFUSED, "there is a %s called %s already", catalog->kind,
                        gti_quote(name).text);
    }
    if (kind != GTI_COMPONENTS && !def.predicate && !def.magnitude) {
        return gti_fail(error, GT_ERROR_ARGUMENT, "a %s needs a function, but it is NULL",
                        catalog->kind);
    }
    gt_error cause;
    gti_host_def *kept = gti_catalog_put(&library->registry->allocator, catalog, &library->arena,
                                         name, sizeof def, &cause);
    if (!kept) {
        return gti_fail(error, cause.status, "%s", cause.message);
    }
    def.named = kept->named;
    def.desc.name = def.named.name;
    *kept = def;
    return GT_OK;
}

gt_status gt_effect_library_add_component(gt_effect_library *library, const gt_component_desc *desc,
                                          gt_error *error) {
    gti_host_def def = {0};
    gt_status status = GTI_DESC_READ(gt_component_desc, &def.desc, desc, error);
    if (status == GT_OK && def.desc.state_size > LARGEST_STATE) {
        return gti_fail(error, GT_ERROR_LIMIT, "state_size is %zu; the limit is %d bytes",
                        def.desc.state_size, LARGEST_STATE);
    }
    return status != GT_OK ? status : add_host_def(library, GTI_COMPONENTS, def, error);
}

gt_status gt_effect_library_add_predicate(gt_effect_library *library, const char *name,
                                          gt_predicate_fn *fn, void *user, gt_release_fn *release,
                                          gt_error *error) {
    return add_host_def(
        library, GTI_PREDICATES,
        (gti_host_def){.desc = {.name = name, .user = user, .release = release}, .predicate = fn},
        error);
}

gt_status gt_effect_library_add_magnitude(gt_effect_library *library, const char *name,
                                          gt_magnitude_fn *fn, void *user, gt_release_fn *release,
                                          gt_error *error) {
    return add_host_def(
        library, GTI_MAGNITUDES,
        (gti_host_def){.desc = {.name = name, .user = user, .release = release}, .magnitude = fn},
        error);
}

const gt_registry *gt_effect_library_registry(const gt_effect_library *library) {
    return library->registry;
}

size_t gt_effect_library_attribute_count(const gt_effect_library *library) {
    return gti_catalog_count(library, GTI_ATTRIBUTES);
}

size_t gt_effect_library_effect_count(const gt_effect_library *library) {
    return gti_catalog_count(library, GTI_EFFECTS);
}

gt_attribute gt_attribute_require_n(const gt_effect_library *library, const char *name,
                                    size_t length, gt_error *error) {
    return (gt_attribute){
        gti_catalog_require(&library->catalogs[GTI_ATTRIBUTES], gti_span_n(name, length), error)};
}

gt_attribute gt_attribute_require(const gt_effect_library *library, const char *name,
                                  gt_error *error) {
    return gt_attribute_require_n(library, name, gti_span_of(name).length, error);
}

const char *gt_attribute_name(const gt_effect_library *library, gt_attribute attribute) {
    const gti_named *def = gti_def_or_null(library, GTI_ATTRIBUTES, attribute.id);
    return def ? def->name : "None";
}

gt_effect gt_effect_require_n(const gt_effect_library *library, const char *name, size_t length,
                              gt_error *error) {
    return (gt_effect){
        gti_catalog_require(&library->catalogs[GTI_EFFECTS], gti_span_n(name, length), error)};
}

gt_effect gt_effect_require(const gt_effect_library *library, const char *name, gt_error *error) {
    return gt_effect_require_n(library, name, gti_span_of(name).length, error);
}

static const gti_effect_def *effect_or_none(const gt_effect_library *library, gt_effect effect) {
    static const gt_container no_tags = {0};
    static const gti_effect_def none = {.named.name = "None",
                                        .asset_tags = (gt_container *)&no_tags,
                                        .target_tags = (gt_container *)&no_tags};
    const gti_effect_def *def = gti_def_or_null(library, GTI_EFFECTS, effect.id);
    return def ? def : &none;
}

const char *gt_effect_name(const gt_effect_library *library, gt_effect effect) {
    return effect_or_none(library, effect)->named.name;
}

gt_time gt_effect_duration(const gt_effect_library *library, gt_effect effect) {
    return effect_or_none(library, effect)->duration;
}

gt_time gt_effect_period(const gt_effect_library *library, gt_effect effect) {
    return effect_or_none(library, effect)->period;
}

const gt_container *gt_effect_asset_tags(const gt_effect_library *library, gt_effect effect) {
    return effect_or_none(library, effect)->asset_tags;
}

const gt_container *gt_effect_target_tags(const gt_effect_library *library, gt_effect effect) {
    return effect_or_none(library, effect)->target_tags;
}
