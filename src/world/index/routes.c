/* Which columns a change of tags goes to. */
#include "world/index/column.h"

/* A tag's route. Its low bits say which levels of its path have a dropped column. */
enum {
    DROPPED_LEVELS = (1 << GTI_ROW_LEVELS) - 1,
    IS_DROPPED = 1 << GTI_ROW_LEVELS, /* its own */
    HAS_EXACT_COLUMN = IS_DROPPED << 1,
    IS_PREPARED = IS_DROPPED << 2 /* its columns and those of its parents are made */
};

/* That of a tag that has been prepared, or that lies above one. */
static inline gti_column *column_of(const gti_index *index, uint16_t id) {
    return &index->shelves[id * 2U / GTI_COLUMNS_PER_SHELF][id * 2U % GTI_COLUMNS_PER_SHELF];
}

/* Its parent's is up to date. */
static void update_route(gti_index *index, uint16_t id) {
    const gti_column *column = gti_index_column(index, id, false);
    uint16_t *routes = index->routes.items;
    unsigned route = (routes[id] & IS_PREPARED) |
                     (routes[gti_node_at(index->registry, id)->parent] & DROPPED_LEVELS);
    if (column && column->is_dropped) {
        route |= IS_DROPPED | 1U << index->registry->levels[id];
    } else if (column && column->has_exact_column) {
        route |= HAS_EXACT_COLUMN;
    }
    routes[id] = (uint16_t)route;
}

/* A parent's id is below its children's. */
void gti_index_update_routes(gti_index *index) {
    for (size_t id = 1; id < index->routes.count; id++) {
        update_route(index, (uint16_t)id);
    }
}

/* A tag's first column, or NULL when memory is exhausted. */
static gti_column *make_column(gti_index *index, uint16_t id) {
    gti_column **shelf = &index->shelves[(size_t)id * 2 / GTI_COLUMNS_PER_SHELF];
    size_t size = GTI_COLUMNS_PER_SHELF * sizeof **shelf;
    if (!*shelf && (*shelf = gti_pool_take(index->pool, size)) != NULL) {
        memset(*shelf, 0, size);
    }
    return gti_index_column(index, id, false);
}

static bool make_exact_column(gti_index *index, gti_column *column) {
    uint32_t entity = 0;
    while ((entity = gti_column_next(column, entity)) != UINT32_MAX &&
           gti_column_add(index->pool, column + 1, entity)) {
        entity++;
    }
    column->has_exact_column = entity == UINT32_MAX;
    if (!column->has_exact_column) {
        gti_column_clear(index->pool, column + 1);
    }
    return column->has_exact_column;
}

/* Makes the columns for a tag's first use. */
static GTI_NOINLINE bool prepare_route(gti_index *index, uint16_t id) {
    gt_allocator pooled = gti_pool_allocator(index->pool);
    if (!GTI_RESERVE_TOTAL(&pooled, &index->routes, id + (size_t)1)) {
        return false;
    }
    for (; index->routes.count <= id; index->routes.count++) {
        index->routes.items[index->routes.count] = 0;
    }
    gti_path path;
    gti_path_of(index->registry, id, &path);
    for (unsigned level = 0; level < path.depth; level++) {
        gti_column *column = make_column(index, path.ids[level]);
        bool is_parent = level + 1 < path.depth;
        if (!column ||
            (is_parent && !column->has_exact_column && !make_exact_column(index, column))) {
            return false;
        }
        update_route(index, path.ids[level]);
    }
    index->routes.items[id] |= IS_PREPARED;
    return true;
}

static inline bool has_route(gti_index *index, uint16_t id) {
    return GTI_LIKELY(id < index->routes.count && index->routes.items[id] & IS_PREPARED) ||
           prepare_route(index, id);
}

/* A bit for each level of a path, from `first` on, whose column is kept. */
static inline uint64_t kept_levels(unsigned route, const gti_path *path, unsigned first) {
    return gti_low_bits(path->depth) & ~gti_low_bits(first) & ~(uint64_t)(route & DROPPED_LEVELS);
}

static inline void remove_levels(gti_index *index, uint32_t entity, const gti_path *path,
                                 uint64_t levels) {
    for (; levels != 0; levels &= levels - 1) {
        gti_remove_member(index, column_of(index, path->ids[gti_lowest_bit(levels)]), entity);
    }
}

void gti_index_prefetch(const gti_index *index, uint32_t entity, uint16_t id) {
    unsigned route = id < index->routes.count ? index->routes.items[id] : 0;
    unsigned depth = (unsigned)gti_min(gti_depth(index->registry, id), GTI_ROW_LEVELS);
    uint64_t levels = route & IS_PREPARED ? gti_low_bits(depth) & ~(uint64_t)route : 0;
    for (; levels != 0; levels &= levels - 1) {
        const gti_chunk *chunk = gti_chunk_in_place(
            column_of(index, index->registry->rows[id].ids[gti_lowest_bit(levels)]), entity);
        if (chunk && (chunk->pages | chunk->list_size) != 0) {
            size_t offset = chunk->pages > 0 ? (uint16_t)entity / 8U : chunk->count * 2U;
            GTI_PREFETCH((const char *)chunk->members.list + offset);
        }
    }
}

bool gti_index_add_path(gti_index *index, uint32_t entity, const gti_path *path, unsigned first) {
    uint16_t id = path->ids[path->depth - 1];
    if (!has_route(index, id)) {
        return false;
    }
    unsigned route = index->routes.items[id];
    uint64_t levels = kept_levels(route, path, first);
    uint64_t left = levels;
    while (left != 0 &&
           gti_add_member(index, column_of(index, path->ids[gti_lowest_bit(left)]), entity)) {
        left &= left - 1;
    }
    if (GTI_LIKELY(left == 0 && (!(route & HAS_EXACT_COLUMN) ||
                                 gti_add_member(index, column_of(index, id) + 1, entity)))) {
        return true;
    }
    remove_levels(index, entity, path, levels & ~left);
    return false;
}

void gti_index_remove_path(gti_index *index, uint32_t entity, const gti_path *path,
                           unsigned first) {
    uint16_t id = path->ids[path->depth - 1];
    unsigned route = index->routes.items[id];
    remove_levels(index, entity, path, kept_levels(route, path, first));
    if (route & HAS_EXACT_COLUMN) {
        gti_remove_member(index, column_of(index, id) + 1, entity);
    }
    index->removals++;
}

/* Lists the columns of up to a block of a container's ids, with no branch on their routes. */
static inline size_t list_columns(const gti_index *index, const gt_container *tags, size_t first,
                                  uint32_t *columns) {
    const uint16_t *ids = gti_container_ids(tags);
    size_t end = gti_min(first + GTI_BLOCK_IDS, gti_container_size(tags));
    size_t count = 0;
    for (size_t i = first; i < end; i++) {
        columns[count] = ids[i] * 2U;
        count += !(index->routes.items[ids[i]] & IS_DROPPED);
    }
    for (size_t i = first; i < gti_min(end, gti_container_explicit(tags)); i++) {
        columns[count] = ids[i] * 2U + 1;
        count += (index->routes.items[ids[i]] & HAS_EXACT_COLUMN) != 0;
    }
    return count;
}

static inline gti_column *listed_column(const gti_index *index, uint32_t number) {
    return &index->shelves[number / GTI_COLUMNS_PER_SHELF][number % GTI_COLUMNS_PER_SHELF];
}

/* Takes an entity out of the first `most` columns of a container. */
static void remove_tags(gti_index *index, uint32_t entity, const gt_container *tags, size_t most) {
    uint32_t columns[2 * GTI_BLOCK_IDS + 1] = {0};
    for (size_t first = 0; first < gti_container_size(tags); first += GTI_BLOCK_IDS) {
        size_t count = list_columns(index, tags, first, columns);
        for (size_t i = 0; i < count && most > 0; i++, most--) {
            gti_remove_member(index, listed_column(index, columns[i]), entity);
        }
    }
}

bool gti_index_add_tags(gti_index *index, uint32_t entity, const gt_container *tags) {
    for (size_t i = 0; i < gti_container_explicit(tags); i++) {
        if (!has_route(index, gti_container_ids(tags)[i])) {
            return false;
        }
    }
    uint32_t columns[2 * GTI_BLOCK_IDS + 1] = {0};
    for (size_t first = 0, done = 0; first < gti_container_size(tags); first += GTI_BLOCK_IDS) {
        size_t count = list_columns(index, tags, first, columns);
        for (size_t i = 0; i < count; i++, done++) {
            if (!gti_add_member(index, listed_column(index, columns[i]), entity)) {
                remove_tags(index, entity, tags, done);
                return false;
            }
        }
    }
    return true;
}

void gti_index_remove_tags(gti_index *index, uint32_t entity, const gt_container *tags) {
    remove_tags(index, entity, tags, SIZE_MAX);
    index->removals += gti_container_explicit(tags);
}
