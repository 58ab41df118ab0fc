#include "net/table.h"

#include "base/sort.h"
#include "base/utf8.h"

enum {
    DEFAULT_CONTAINER_SIZE_BITS = 6,
    MOST_CONTAINER_SIZE_BITS = 16
};

static size_t table_size(size_t id_count) {
    return sizeof(gt_net_table) + 2 * id_count * sizeof(uint16_t);
}

static int compare_ids(const void *a, const void *b, const void *registry) {
    return gt_tag_compare(registry, (gt_tag){*(const uint16_t *)a}, (gt_tag){*(const uint16_t *)b});
}

/* A parent's id is below its children's, so one pass downwards marks every parent. */
static void list_declared(gt_net_table *table) {
    uint16_t *is_listed = table->indices;
    for (size_t id = table->id_count; id-- > 1;) {
        if (is_listed[id] || gt_tag_is_explicit(table->registry, (gt_tag){(uint32_t)id})) {
            is_listed[gti_node_at(table->registry, (uint16_t)id)->parent] = 1;
            table->ids[table->count++] = (uint16_t)id;
        }
    }
    gti_sort(table->ids, table->count, sizeof *table->ids, compare_ids, table->registry);
    for (size_t id = 0; id < table->id_count; id++) {
        table->indices[id] = (uint16_t)table->count;
    }
    for (size_t index = 0; index < table->count; index++) {
        table->indices[table->ids[index]] = (uint16_t)index;
    }
}

static void move_common_tags(gt_net_table *table, const gt_net_table_desc *desc) {
    for (size_t i = 0, place = 0; i < desc->common_tag_count && place < table->count; i++) {
        gt_tag tag = gt_tag_find(table->registry, desc->common_tags[i]);
        size_t index = gt_net_table_index(table, tag);
        if (index < table->count) {
            table->ids[index] = table->ids[place];
            table->indices[table->ids[index]] = (uint16_t)index;
            table->ids[place] = (uint16_t)tag.id;
            table->indices[tag.id] = (uint16_t)place++;
        }
    }
}

static uint32_t hash_names(const gt_net_table *table) {
    uint32_t crc = 0;
    for (size_t index = 0; index < table->count; index++) {
        gti_span name = gti_node_at(table->registry, table->ids[index])->name;
        for (size_t offset = 0; offset < name.length;) {
            uint32_t c = gti_utf8_next(name, &offset);
            uint8_t bytes[4] = {c < 0x80 ? gti_fold((char)c) : (uint8_t)c, (uint8_t)(c >> 8),
                                (uint8_t)(c >> 16), 0};
            crc = gti_crc32(crc, bytes, sizeof bytes);
        }
    }
    return crc;
}

gt_net_table *gt_net_table_create(const gt_registry *registry, const gt_net_table_desc *desc,
                                  gt_error *error) {
    gt_net_table_desc options;
    if (GTI_DESC_READ(gt_net_table_desc, &options, desc, error) != GT_OK) {
        return NULL;
    }
    if (options.container_size_bits > MOST_CONTAINER_SIZE_BITS) {
        gti_error_set(error, GT_ERROR_ARGUMENT, "container_size_bits is %u; the limit is %d",
                      (unsigned)options.container_size_bits, MOST_CONTAINER_SIZE_BITS);
        return NULL;
    }
    if (options.common_tag_count > 0 && !options.common_tags) {
        gti_error_set(error, GT_ERROR_ARGUMENT, "common_tags is NULL, but its count is not 0");
        return NULL;
    }
    size_t id_count = gt_registry_count(registry) + 1;
    gt_net_table *table = gti_alloc_zeroed(&registry->allocator, table_size(id_count));
    if (!table) {
        gti_fail_memory(error);
        return NULL;
    }
    table->registry = registry;
    table->id_count = id_count;
    table->ids = table->storage;
    table->indices = table->storage + id_count;
    list_declared(table);
    move_common_tags(table, &options);
    table->hash = hash_names(table);
    table->index_bits = table->count > 0 ? gti_highest_bit(table->count) + 1 : 0;
    table->none_index =
        (uint32_t)gti_min(table->count + 1, (size_t)gti_low_bits(table->index_bits));
    table->first_segment_bits =
        options.first_segment_bits < table->index_bits ? options.first_segment_bits : 0;
    table->container_size_bits =
        options.container_size_bits ? options.container_size_bits : DEFAULT_CONTAINER_SIZE_BITS;
    return table;
}

void gt_net_table_destroy(gt_net_table *table) {
    if (table) {
        gti_free(&table->registry->allocator, table, table_size(table->id_count));
    }
}

size_t gt_net_table_count(const gt_net_table *table) {
    return table->count;
}

gt_tag gt_net_table_tag(const gt_net_table *table, size_t index) {
    return (gt_tag){index < table->count ? table->ids[index] : 0U};
}

size_t gt_net_table_index(const gt_net_table *table, gt_tag tag) {
    return tag.id < table->id_count ? table->indices[tag.id] : table->count;
}

uint32_t gt_net_table_hash(const gt_net_table *table) {
    return table->hash;
}

uint32_t gt_net_table_index_bits(const gt_net_table *table) {
    return table->index_bits;
}

uint32_t gt_net_table_first_segment_bits(const gt_net_table *table) {
    return table->first_segment_bits;
}

uint32_t gt_net_table_container_size_bits(const gt_net_table *table) {
    return table->container_size_bits;
}
