/* Saves of tags, containers and queries. */
#include "save/save.h"

#include "query/builder.h"

static void save_one_tag(gti_saver *saver, const void *tag) {
    gti_saver_tag(saver, *(const gt_tag *)tag);
}

size_t gt_tag_save(const gt_registry *registry, gt_tag tag, void *out, size_t capacity,
                   gt_error *error) {
    return gti_save(registry, GTI_SAVE_TAG, save_one_tag, &tag, out, capacity, error);
}

gt_status gt_tag_load(const gt_registry *registry, gt_tag *tag, const void *save, size_t size,
                      const gt_load_desc *desc, gt_error *error) {
    gti_loader loader;
    gt_status status = gti_loader_open(&loader, registry, GTI_SAVE_TAG, save, size, desc, error);
    if (status == GT_OK) {
        uint16_t id = gti_loader_tag(&loader);
        status = gti_loader_check(&loader, error);
        if (status == GT_OK) {
            tag->id = id;
        }
    }
    return gti_loader_close(&loader, status);
}

static void save_container(gti_saver *saver, const void *container) {
    size_t count = gt_container_count(container);
    gti_saver_number(saver, count);
    for (size_t i = 0; i < count; i++) {
        gti_saver_tag(saver, gt_container_at(container, i));
    }
}

size_t gt_container_save(const gt_registry *registry, const gt_container *container, void *out,
                         size_t capacity, gt_error *error) {
    return gti_save(registry, GTI_SAVE_CONTAINER, save_container, container, out, capacity, error);
}

static gt_status load_container(gti_loader *loader, gt_container *loaded, gt_error *error) {
    gti_loader_begin_list(loader);
    for (size_t left = gti_loader_count(loader); left > 0 && !loader->in.fault; left--) {
        gt_tag tag = {gti_loader_listed_tag(loader)};
        if (tag.id != 0 && gt_container_add(loader->registry, loaded, tag) != GT_OK) {
            return gti_fail_memory(error);
        }
    }
    return gti_loader_check(loader, error);
}

gt_status gt_container_load(const gt_registry *registry, gt_container *container, const void *save,
                            size_t size, const gt_load_desc *desc, gt_error *error) {
    gti_loader loader;
    gt_container loaded = {0};
    gt_status status =
        gti_loader_open(&loader, registry, GTI_SAVE_CONTAINER, save, size, desc, error);
    if (status == GT_OK) {
        status = load_container(&loader, &loaded, error);
    }
    if (status == GT_OK) {
        gt_container_free(registry, container);
        *container = loaded;
    } else {
        gt_container_free(registry, &loaded);
    }
    return gti_loader_close(&loader, status);
}

/* The two empty forms differ in the tokens that they are written as. */
enum {
    QUERY_WITHOUT_TOKENS,
    QUERY_WITHOUT_ROOT,
    QUERY_WITH_ROOT
};

static void save_query(gti_saver *saver, const void *subject) {
    const gt_query *query = subject;
    gti_put_text(&saver->out, gti_span_of(query->user_description));
    gti_saver_number(saver, query->dictionary.count);
    for (size_t i = 0; i < query->dictionary.count; i++) {
        gti_saver_tag(saver, (gt_tag){query->dictionary.items[i]});
    }
    unsigned empty_form = query->has_no_tokens ? QUERY_WITHOUT_TOKENS : QUERY_WITHOUT_ROOT;
    gti_saver_number(saver, query->exprs.count > 0 ? QUERY_WITH_ROOT : empty_form);
    for (size_t i = 0; i < query->exprs.count; i++) {
        const gti_expr *expr = &query->exprs.items[i];
        if (expr->type == GT_QUERY_TAG) {
            gti_saver_number(saver, expr->slot);
        } else {
            gti_saver_number(saver, expr->type);
            gti_saver_number(saver, expr->item_count);
        }
    }
}

size_t gt_query_save(const gt_query *query, void *out, size_t capacity, gt_error *error) {
    return gti_save(query->registry, GTI_SAVE_QUERY, save_query, query, out, capacity, error);
}

/* Only memory can fail the builder, since it is given nothing that was not checked. */
static bool is_building(const gti_loader *loader, const gt_query_builder *builder) {
    return !loader->in.fault && builder->failure.status == GT_OK;
}

static void load_expr(gti_loader *loader, gt_query_builder *builder) {
    gti_in *in = &loader->in;
    unsigned type = (unsigned)gti_loader_number(loader, GT_QUERY_ALL_TAGS_EXACT);
    if (!gti_in_expect(in, type != GT_QUERY_TAG, "an expression's type is 0") ||
        !gti_in_expect(in, builder->depth < GT_MAX_DEPTH, "the query is nested too deeply")) {
        return;
    }
    gt_query_builder_begin(builder, (gt_query_type)type);
    for (size_t left = gti_loader_count(loader); left > 0 && is_building(loader, builder); left--) {
        if (gti_type_lists_exprs(type)) {
            load_expr(loader, builder);
            continue;
        }
        uint32_t slot = (uint32_t)gti_loader_number(loader, UINT32_MAX);
        if (gti_in_expect(in, slot < builder->draft.dictionary.count,
                          "a tag is not in the dictionary")) {
            gti_builder_add_slot(builder, slot);
        }
    }
    gt_query_builder_end(builder);
}

static gt_query *load_query(gti_loader *loader, gt_error *error) {
    gt_query_builder builder;
    gti_builder_init(&builder, loader->registry);
    gti_span description = gti_loader_text(loader);
    if (gti_in_expect(&loader->in, !memchr(description.text, 0, description.length),
                      "the description holds a NUL")) {
        gt_query_builder_describe_n(&builder, description.text, description.length);
    }
    for (size_t left = gti_loader_count(loader); left > 0 && is_building(loader, &builder);
         left--) {
        gti_builder_add_to_dictionary(&builder, gti_loader_tag(loader));
    }
    uint64_t form = gti_loader_number(loader, QUERY_WITH_ROOT);
    builder.draft.has_no_tokens = form == QUERY_WITHOUT_TOKENS;
    if (form == QUERY_WITH_ROOT) {
        load_expr(loader, &builder);
    }
    if (builder.failure.status == GT_OK) {
        gti_loader_check(loader, &builder.failure);
    }
    return gt_query_builder_finish(&builder, error);
}

gt_query *gt_query_load(const gt_registry *registry, const void *save, size_t size,
                        const gt_load_desc *desc, gt_error *error) {
    gti_loader loader;
    gt_status status = gti_loader_open(&loader, registry, GTI_SAVE_QUERY, save, size, desc, error);
    gt_query *query = status == GT_OK ? load_query(&loader, error) : NULL;
    gti_loader_close(&loader, query ? GT_OK : GT_ERROR_DAMAGED);
    return query;
}
