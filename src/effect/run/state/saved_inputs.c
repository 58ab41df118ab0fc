#include "effect/run/state/saved_inputs.h"

#include "base/sort.h"
#include "library/facts.h"

/* These bits are stored, and say which parts follow. */
enum {
    IS_FROM_SPEC = 1,
    HAS_CAPTURES = 2,
    HAS_TAGS = 4,
    HAS_CONTEXT = 8,
    HAS_ABILITY = 16,
    ALL_PARTS = 31
};

static int compare_by_digest(const void *a, const void *b, const void *library) {
    uint32_t keys[2] = {((const gti_capture *)a)->key, ((const gti_capture *)b)->key};
    uint64_t x = gti_fact_digest(library, gti_fact_at(library, keys[0] / 4)) + keys[0] % 4;
    uint64_t y = gti_fact_digest(library, gti_fact_at(library, keys[1] / 4)) + keys[1] % 4;
    return (x > y) - (x < y);
}

/* Their order must not depend on how the library numbered its facts. */
static void save_captures(gti_saver *saver, const gt_effect_library *library,
                          const gti_given *given) {
    gti_capture few[16];
    size_t size = given->capture_count * sizeof *few;
    gti_capture *sorted = size <= sizeof few ? few : gti_alloc(&library->registry->allocator, size);
    if (!gti_saver_check_memory(saver, sorted != NULL) || !sorted) {
        return;
    }
    gti_sort(memcpy(sorted, given->captures, size), given->capture_count, sizeof *sorted,
             compare_by_digest, library);
    gti_saver_number(saver, given->capture_count);
    for (const gti_capture *capture = sorted; capture < sorted + given->capture_count; capture++) {
        const gti_fact *fact = gti_fact_at(library, capture->key / 4);
        gti_span name = gti_span_of(gti_fact_name(library, fact));
        gti_saver_number(saver, (uint64_t)fact->kind * 4 + capture->key % 4);
        if (fact->kind == GTI_FACT_MATCH) {
            gti_put_text(&saver->out, name);
        } else {
            gti_saver_name(saver, name);
        }
        gti_saver_float(saver, capture->value);
    }
    gti_free(&library->registry->allocator, sorted != few ? sorted : NULL, size);
}

static void save_tag_ids(gti_saver *saver, gti_tag_ids tags) {
    gti_saver_number(saver, tags.count);
    for (size_t i = 0; i < tags.count; i++) {
        gti_saver_tag(saver, (gt_tag){tags.items[i]});
    }
}

void gti_save_inputs(gti_saver *saver, const gt_world *world, const gti_inputs *inputs) {
    gti_given given = gti_given_in(inputs);
    unsigned parts =
        (given.is_from_spec ? IS_FROM_SPEC : 0) | (given.capture_count > 0 ? HAS_CAPTURES : 0) |
        (given.labels[0].count + given.grants.count > 0 ? HAS_TAGS : 0) |
        (given.context.type.name ? HAS_CONTEXT : 0) | (given.ability != 0 ? HAS_ABILITY : 0);
    gti_saver_number(saver, given.value_count);
    for (size_t i = 0; i < given.value_count; i++) {
        gti_saver_tag(saver, given.values[i].tag);
        gti_saver_float(saver, given.values[i].value);
    }
    gti_saver_number(saver, parts);
    if (parts & HAS_CAPTURES) {
        save_captures(saver, gti_library_of(world), &given);
    }
    if (parts & HAS_TAGS) {
        save_tag_ids(saver, given.labels[0]);
        save_tag_ids(saver, given.grants);
    }
    if (parts & HAS_CONTEXT) {
        gti_put_text(&saver->out, gti_span_of(given.context.type.name));
        gti_put_text(&saver->out, (gti_span){given.context.data, given.context.type.size});
    }
    if (parts & HAS_ABILITY) {
        gti_saver_def(saver, world, GTI_ABILITIES, given.ability);
    }
}

void gti_inputs_reader_open(gti_inputs_reader *r, gti_loader *loader, const gt_world *world) {
    *r = (gti_inputs_reader){.loader = loader, .world = world};
}

void gti_inputs_reader_close(gti_inputs_reader *r) {
    GTI_ARRAY_FREE(gti_world_allocator(r->world), &r->captures);
    GTI_ARRAY_FREE(gti_world_allocator(r->world), &r->labels);
    GTI_ARRAY_FREE(gti_world_allocator(r->world), &r->grants);
}

/* `name` may be NULL. */
static gt_tag tag_named(const gti_loader *loader, const gti_saved_name *name) {
    return name ? gt_tag_find_n(loader->registry, name->text.text, name->text.length) : GT_TAG_NONE;
}

/* These tags belong to an effect, as its definition's do, so the load's roots do not concern them.
 */
static gt_tag read_own_tag(gti_loader *loader) {
    gti_saved_name *name = gti_loader_needed_name(loader);
    gt_tag tag = tag_named(loader, name);
    if (name && tag.id == 0) {
        gti_loader_skip(name, GT_SKIP_UNKNOWN_TAG);
    }
    return tag;
}

static size_t read_caller_values(gti_inputs_reader *r) {
    size_t count = 0;
    for (uint64_t left = gti_loader_number(r->loader, GTI_MAX_CALLER_VALUES); left > 0; left--) {
        r->values[count].tag = read_own_tag(r->loader);
        r->values[count].value = gti_loader_float(r->loader);
        count += r->values[count].tag.id != 0;
    }
    return count;
}

/* Its number today, or 0. */
static uint32_t read_fact(gti_inputs_reader *r, gti_fact_kind kind) {
    gti_loader *loader = r->loader;
    gti_fact fact = {.kind = kind};
    gt_error error = {.status = GT_OK};
    gt_query *query = NULL;
    if (kind == GTI_FACT_MATCH) {
        gti_span text = gti_loader_text(loader);
        fact.query = query =
            gti_loader_is_ok(loader)
                ? gt_query_parse_with(loader->registry, text.text, text.length, NULL, &error)
                : NULL;
    } else {
        gti_saved_name *name = gti_loader_needed_name(loader);
        fact.id = kind == GTI_FACT_COUNT ? tag_named(loader, name).id
                                         : gti_saved_id(r->world, GTI_ATTRIBUTES, name);
    }
    bool lacks_memory = error.status == GT_ERROR_MEMORY;
    uint32_t number =
        query || fact.id != 0 ? gti_fact_find(gti_library_of(r->world), fact, &lacks_memory) : 0;
    gt_query_destroy(query);
    gti_loader_check_memory(loader, !lacks_memory);
    return number;
}

static int compare_captures(const void *a, const void *b, const void *context) {
    (void)context;
    uint32_t x = ((const gti_capture *)a)->key;
    uint32_t y = ((const gti_capture *)b)->key;
    return (x > y) - (x < y);
}

static void read_captures(gti_inputs_reader *r) {
    gti_loader *loader = r->loader;
    for (size_t left = gti_loader_count(loader); left > 0 && gti_loader_is_ok(loader); left--) {
        uint32_t kinds =
            (uint32_t)gti_loader_number(loader, GTI_FACT_MATCH * 4 + GTI_OF_LOST_SOURCE);
        gti_in_expect(&loader->in, kinds % 4 <= GTI_OF_LOST_SOURCE,
                      "a capture is of no known kind");
        uint32_t fact = read_fact(r, (gti_fact_kind)(kinds / 4));
        gti_capture capture = {gti_capture_key(fact, (gti_capture_kind)(kinds % 4)),
                               gti_loader_float(loader)};
        gti_loader_check_memory(
            loader, fact == 0 || GTI_PUSH(gti_world_allocator(r->world), &r->captures, capture));
    }
    gti_sort(r->captures.items, r->captures.count, sizeof(gti_capture), compare_captures, NULL);
}

static gti_tag_ids read_tag_ids(gti_inputs_reader *r, gti_tag_id_array *list) {
    list->count = 0;
    for (uint64_t left = gti_loader_number(r->loader, GTI_MAX_EXTRA_TAGS); left > 0; left--) {
        gt_tag tag = read_own_tag(r->loader);
        gti_loader_check_memory(r->loader, tag.id == 0 || GTI_PUSH(gti_world_allocator(r->world),
                                                                   list, (uint16_t)tag.id));
    }
    return (gti_tag_ids){list->items, list->count};
}

static gt_payload read_context(gti_inputs_reader *r) {
    gti_span type = gti_loader_text(r->loader);
    gti_span data = gti_loader_text(r->loader);
    if (!gti_in_expect(&r->loader->in,
                       type.length < GT_MAX_CONTEXT_SIZE && data.length <= GT_MAX_CONTEXT_SIZE,
                       "a context is too large") ||
        !gti_loader_is_ok(r->loader)) {
        return (gt_payload){{NULL, 0}, NULL};
    }
    memcpy(r->context_type, type.text, type.length);
    r->context_type[type.length] = '\0';
    return (gt_payload){{r->context_type, data.length}, data.text};
}

gti_given gti_load_inputs(gti_inputs_reader *r) {
    gti_given given = {.values = r->values, .value_count = read_caller_values(r)};
    uint64_t parts = r->loader->version > 1 ? gti_loader_number(r->loader, ALL_PARTS) : 0;
    given.is_from_spec = parts & IS_FROM_SPEC;
    r->captures.count = 0;
    if (parts & HAS_CAPTURES) {
        read_captures(r);
    }
    given.captures = r->captures.items;
    given.capture_count = r->captures.count;
    if (parts & HAS_TAGS) {
        given.labels[0] = read_tag_ids(r, &r->labels);
        given.grants = read_tag_ids(r, &r->grants);
    }
    if (parts & HAS_CONTEXT) {
        given.context = read_context(r);
    }
    /* It only tells who gets the credit, so nothing is lost with one that has gone. */
    if (parts & HAS_ABILITY) {
        given.ability =
            (uint16_t)gti_saved_id(r->world, GTI_ABILITIES, gti_loader_needed_name(r->loader));
    }
    return given;
}
