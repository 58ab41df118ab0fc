/* Attributes in saves. docs/formats.md has the layouts. */
#include "save/save.h"

#include "attribute/values.h"
#include "base/sort.h"

typedef GTI_ARRAY(gti_value) value_list;

static int compare_value_ids(const void *a, const void *b, const void *context) {
    (void)context;
    return ((const gti_value *)a)->id - ((const gti_value *)b)->id;
}

/* Lists what differs, with its place in the plan's order for an id. */
static bool list_differing(const gt_world *world, gt_entity entity, value_list *list) {
    const gti_attribute_plan *plan = gti_attributes_of(world)->plan;
    const gti_values *values = gti_values_of(world, entity);
    list->count = 0;
    for (size_t i = 0; values && i < values->count; i++) {
        gti_value value = values->items[i];
        if (gti_value_differs(plan, &value)) {
            value.id = plan->rules[value.id].rank;
            if (!GTI_PUSH(gti_world_allocator(world), list, value)) {
                return false;
            }
        }
    }
    gti_sort(list->items, list->count, sizeof(gti_value), compare_value_ids, NULL);
    return true;
}

void gti_attributes_save(gti_saver *saver, const gt_world *world) {
    const gti_attribute_plan *plan = gti_attributes_of(world)->plan;
    gti_saver_number(saver, plan->count);
    for (size_t rank = 0; rank < plan->count; rank++) {
        gti_saver_name(saver, gti_span_of(gti_def_name(gti_library_of(world), GTI_ATTRIBUTES,
                                                       plan->order[rank])));
        gti_saver_float(saver, plan->rules[plan->order[rank]].start);
    }
    value_list list = {0};
    gt_entity next = 0;
    GTI_FOR_ENTITIES (world, entity) {
        if (!gti_saver_check_memory(saver, list_differing(world, entity, &list)) ||
            list.count == 0) {
            continue;
        }
        gti_saver_entity(saver, entity, &next);
        gti_saver_number(saver, list.count);
        for (size_t i = 0; i < list.count; i++) {
            gti_saver_number(saver, list.items[i].id);
            gti_saver_float(saver, list.items[i].base);
            gti_saver_float(saver, list.items[i].current);
        }
    }
    GTI_ARRAY_FREE(gti_world_allocator(world), &list);
}

typedef struct value_reader {
    gti_loader *loader;
    gt_world *world;
    gt_snapshot *staged;
    value_list columns;    /* each one's id, or 0, with the start that it had */
    value_list old_starts; /* those that are not today's */
    value_list values;     /* of one entity */
} value_reader;

static void add_value(value_reader *r, value_list *list, gti_value value) {
    gti_loader_check_memory(r->loader, GTI_PUSH(gti_world_allocator(r->world), list, value));
}

static void read_columns(value_reader *r) {
    const gti_attribute_plan *plan = gti_attributes_of(r->world)->plan;
    uint64_t seen[GT_MAX_ATTRIBUTES / 64 + 1] = {0};
    for (size_t left = gti_loader_count(r->loader); left > 0 && gti_loader_is_ok(r->loader);
         left--) {
        gti_saved_name *name = gti_loader_needed_name(r->loader);
        uint32_t id =
            name ? gti_catalog_find_saved(gti_library_of(r->world), GTI_ATTRIBUTES, name->text) : 0;
        if (name && id == 0) {
            gti_loader_skip(name, GT_SKIP_UNKNOWN_ATTRIBUTE);
        }
        gti_in_expect(&r->loader->in, id == 0 || !(seen[id / 64] >> id % 64 & 1),
                      "an attribute is listed twice");
        seen[id / 64] |= (uint64_t)1 << id % 64;
        float start = r->loader->version > 1 ? gti_loader_float(r->loader) : 0;
        add_value(r, &r->columns, (gti_value){(uint16_t)id, 0, start, start});
        if (r->loader->version > 1 && id != 0 && start != plan->rules[id].start) {
            add_value(r, &r->old_starts, (gti_value){(uint16_t)id, 1, start, start});
        }
    }
}

static void read_value(value_reader *r, size_t column) {
    float base = gti_loader_float(r->loader);
    float current = gti_loader_float(r->loader);
    if (gti_loader_is_ok(r->loader) && column < r->columns.count &&
        r->columns.items[column].id != 0) {
        add_value(r, &r->values,
                  (gti_value){r->columns.items[column].id, 0, 0 + base, 0 + current});
    }
}

/* An old start, which has flags, goes after a saved value of the same attribute. */
static int compare_loaded(const void *a, const void *b, const void *context) {
    int order = compare_value_ids(a, b, context);
    return order != 0 ? order : ((const gti_value *)a)->flags - ((const gti_value *)b)->flags;
}

static void stage_entity_values(value_reader *r, gt_entity entity) {
    const gti_attribute_plan *plan = gti_attributes_of(r->world)->plan;
    for (size_t i = 0; i < r->old_starts.count; i++) {
        add_value(r, &r->values, r->old_starts.items[i]);
    }
    gti_sort(r->values.items, r->values.count, sizeof(gti_value), compare_loaded, NULL);
    size_t kept = 0;
    for (size_t i = 0, last = 0; i < r->values.count; i++) {
        gti_value value = r->values.items[i];
        value.flags = 0;
        r->values.items[kept] = value;
        kept += value.id != last && gti_value_differs(plan, &value);
        last = value.id;
    }
    gti_bytes_add(&r->staged->scratch, r->values.items, kept * sizeof(gti_value));
    gti_loader_put_image(r->loader, entity, GTI_ATTRIBUTE_SUBSYSTEM);
    r->values.count = 0;
}

/* Version 1 has every value of some entities, and does not say what the others started with. */
static void read_version_1(value_reader *r) {
    gt_entity next = 0;
    for (size_t left = gti_loader_count(r->loader); left > 0 && gti_loader_is_ok(r->loader);
         left--) {
        gt_entity entity = gti_loader_entity(r->loader, &next);
        for (size_t column = 0; column < r->columns.count && gti_loader_is_ok(r->loader);
             column++) {
            read_value(r, column);
        }
        stage_entity_values(r, entity);
    }
}

/* Those from `first` up to `end` have only the starting values of the save. */
static void stage_old_starts(value_reader *r, gt_entity first, gt_entity end) {
    for (gt_entity entity = first; r->old_starts.count > 0 && gti_loader_is_ok(r->loader) &&
                                   (entity = gti_sparse_next(&r->staged->images, entity)) < end;
         entity++) {
        stage_entity_values(r, entity);
    }
}

static void read_version_2(value_reader *r) {
    gt_entity next = 0;
    while (gti_loader_has_more(r->loader)) {
        gt_entity first = next;
        gt_entity entity = gti_loader_entity(r->loader, &next);
        stage_old_starts(r, first, entity);
        size_t least = 0;
        for (size_t left = gti_loader_count(r->loader); left > 0 && gti_loader_is_ok(r->loader);
             left--) {
            size_t column = (size_t)gti_loader_number(r->loader, GT_MAX_ATTRIBUTES);
            gti_in_expect(&r->loader->in, column >= least && column < r->columns.count,
                          "an entity's attributes are unknown, or not in order");
            read_value(r, column);
            least = column + 1;
        }
        stage_entity_values(r, entity);
    }
    stage_old_starts(r, next, GT_MAX_ENTITIES);
}

void gti_attributes_stage_load(gti_loader *loader, gt_world *world, gt_snapshot *staged) {
    value_reader r = {loader, world, staged, {0}, {0}, {0}};
    read_columns(&r);
    if (loader->version == 1) {
        read_version_1(&r);
    } else {
        read_version_2(&r);
    }
    GTI_ARRAY_FREE(gti_world_allocator(world), &r.columns);
    GTI_ARRAY_FREE(gti_world_allocator(world), &r.old_starts);
    GTI_ARRAY_FREE(gti_world_allocator(world), &r.values);
}
