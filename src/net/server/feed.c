/* Keeping views up to date, and noting when each item changed. */
#include "net/subsystem.h"

enum {
    SPARE_GONE = 64,
    LONGEST_STEP = 250000 /* a restore that goes no further forward counts as time passing */
};

gti_feed *gti_feed_join(gt_world *world, const gt_container *tags) {
    static const gt_container no_tags = {0};
    gti_server *server = gti_server_of(world);
    gti_feed *feed = server->feeds;
    tags = tags ? tags : &no_tags;
    while (feed && !gt_container_equals(&feed->tags, tags)) {
        feed = feed->next;
    }
    if (!feed) {
        feed = gti_alloc_zeroed(gti_world_allocator(world), sizeof *feed);
        if (!feed || gt_container_copy(world->registry, &feed->tags, tags) != GT_OK) {
            gti_free(gti_world_allocator(world), feed, sizeof *feed);
            return NULL;
        }
        feed->next = server->feeds;
        server->feeds = feed;
    }
    feed->users++;
    return feed;
}

void gti_feed_leave(gt_world *world, gti_feed *feed) {
    if (--feed->users > 0) {
        return;
    }
    gti_feed **link = &gti_server_of(world)->feeds;
    while (*link != feed) {
        link = &(*link)->next;
    }
    *link = feed->next;
    gti_feed_drop(world, feed, 0, GT_MAX_ENTITIES);
    gt_container_free(world->registry, &feed->tags);
    gti_free(gti_world_allocator(world), feed, sizeof *feed);
}

void gti_feed_drop(gt_world *world, gti_feed *feed, gt_entity first, gt_entity end) {
    for (gt_entity entity = first;
         (entity = end == first + 1 ? entity : gti_sparse_next(&feed->views, entity)) < end; entity++) {
        gti_kept_view *kept = gti_sparse_get(&feed->views, entity);
        if (kept) {
            gti_kept_view_free(world, kept);
            gti_sparse_remove(&world->pool, &feed->views, entity);
        }
    }
}

static inline void free_body(gt_world *world, gti_item *item) {
    if (item->size > 0) {
        gti_pool_give(&world->pool, item->body, item->size);
        item->size = 0;
    }
}

static void empty_kept_view(gt_world *world, gti_kept_view *kept) {
    while (kept->items.count > 0) {
        free_body(world, &kept->items.items[--kept->items.count]);
    }
}

void gti_kept_view_free(gt_world *world, gti_kept_view *kept) {
    if (kept) {
        empty_kept_view(world, kept);
        GTI_ARRAY_FREE(&world->pooled, &kept->items);
        gti_pool_give(&world->pool, kept, sizeof *kept);
    }
}

typedef struct comparing {
    gt_world *world;
    gti_kept_view *kept;
    gti_view *fresh;
    uint64_t version;
    bool retimes;
    bool failed;
    size_t new_count; /* of the fresh items, moved to their start */
    size_t gone_count;
} comparing;

static inline void note_item_change(comparing *c, gti_item *item) {
    item->version = c->kept->changed = c->version;
    c->kept->numbered_changed = gti_is_numbered(item->kind) ? c->version : c->kept->numbered_changed;
    c->retimes = c->retimes || item->kind == GTI_ITEM_PACE;
}

/* Gives a fresh item a body of its own, or returns false. */
static bool keep_body(comparing *c, gti_item *item) {
    void *body = item->size > 0 ? gti_pool_take(&c->world->pool, item->size) : NULL;
    if (body) {
        item->body = memcpy(body, gti_body_in(c->fresh, item), item->size);
    }
    c->failed = c->failed || (item->size > 0 && !body);
    return item->size == 0 || body;
}

static inline void compare_item(comparing *c, gti_item *item, gti_item *fresh) {
    bool is_same = item->presence == GTI_PRESENT && item->size == fresh->size &&
                   (item->size == 0 ? item->small == fresh->small
                                    : item->kind == fresh->kind &&
                                          memcmp(item->body, gti_body_in(c->fresh, fresh), item->size) == 0);
    if (GTI_LIKELY(is_same)) {
        if (c->retimes && item->size > 0 && gti_record_type_of(item->kind)->has_times) {
            note_item_change(c, item);
        }
    } else if (keep_body(c, fresh)) {
        free_body(c->world, item);
        *item = *fresh;
        note_item_change(c, item);
    }
}

/* Returns whether it stays. */
static bool note_item_gone(comparing *c, gti_item *item) {
    if (item->presence == GTI_PRESENT) {
        free_body(c->world, item);
        item->presence = GTI_REMOVED_EARLY;
        note_item_change(c, item);
    }
    c->gone_count += !gti_is_numbered(item->kind);
    return !gti_is_numbered(item->kind);
}

static void compare_items(comparing *c) {
    gti_item *items = c->kept->items.items;
    gti_item *fresh = c->fresh->items.items;
    size_t count = c->kept->items.count;
    size_t fresh_count = c->fresh->items.count;
    size_t staying = 0;
    for (size_t i = 0, at = 0; i < count || at < fresh_count;) {
        int order = i == count          ? 1
                    : at == fresh_count ? -1
                                        : gti_compare_keys(items[i].kind, items[i].id,
                                                           fresh[at].kind, fresh[at].id);
        if (order > 0) {
            if (keep_body(c, &fresh[at])) {
                note_item_change(c, &fresh[at]);
                fresh[c->new_count++] = fresh[at];
            }
            at++;
            continue;
        }
        if (order == 0) {
            compare_item(c, &items[i], &fresh[at++]);
        }
        if (order == 0 || note_item_gone(c, &items[i])) {
            if (staying != i) {
                items[staying] = items[i];
            }
            staying++;
        }
        i++;
    }
    c->kept->items.count = staying;
}

static void insert_new_items(comparing *c) {
    gti_kept_view *kept = c->kept;
    gti_item *fresh = c->fresh->items.items;
    if (!GTI_RESERVE(&c->world->pooled, &kept->items, c->new_count)) {
        c->failed = true;
        while (c->new_count > 0) {
            free_body(c->world, &fresh[--c->new_count]);
        }
    }
    gti_item *items = kept->items.items;
    size_t old = kept->items.count;
    kept->items.count += c->new_count;
    for (size_t left = c->new_count; left > 0;) {
        bool is_later = old > 0 && gti_compare_keys(items[old - 1].kind, items[old - 1].id,
                                                    fresh[left - 1].kind, fresh[left - 1].id) > 0;
        size_t place = old + left - 1;
        items[place] = is_later ? items[--old] : fresh[--left];
    }
}

/* It drops what had gone by the last time, which only a client that lags far behind will miss. */
static void prune_gone(gti_kept_view *kept, uint64_t version) {
    size_t staying = 0;
    for (size_t i = 0; i < kept->items.count; i++) {
        const gti_item *item = &kept->items.items[i];
        if (item->presence == GTI_PRESENT || item->version > kept->pruned) {
            kept->items.items[staying++] = *item;
        } else if (item->version > kept->floor) {
            kept->floor = item->version;
        }
    }
    kept->items.count = staying;
    kept->pruned = version;
}

bool gti_kept_view_update(gt_world *world, gti_kept_view **kept, gt_entity entity,
                          const gti_viewer *viewer, uint64_t version) {
    gti_server *server = gti_server_of(world);
    uint32_t birth = gti_record_of(world, entity)->birth;
    if (!*kept) {
        if ((*kept = gti_pool_take(&world->pool, sizeof **kept)) == NULL) {
            return false;
        }
        **kept = (gti_kept_view){0};
    }
    comparing c = {world, *kept, &server->view, version, .retimes = false};
    if (c.kept->birth != birth) {
        empty_kept_view(world, c.kept);
        c.kept->birth = birth;
        c.kept->floor = c.kept->changed = c.kept->numbered_changed = version;
    }
    c.retimes = c.kept->looked_at < server->retime_before;
    if (!gti_view_take(c.fresh, world, entity, viewer)) {
        return false;
    }
    compare_items(&c);
    if (c.new_count > 0) {
        insert_new_items(&c);
    }
    if (c.gone_count > c.kept->items.count / 2 + SPARE_GONE) {
        prune_gone(c.kept, version);
    }
    c.kept->looked_at = c.failed ? 0 : version;
    return !c.failed;
}

void gti_server_catch_up(gt_world *world, uint64_t version) {
    gti_server *server = gti_server_of(world);
    gt_time now = world->clock.state.now;
    if (!world->definitions) {
        return;
    }
    if (server->jumps != world->clock.jumps && (now < server->now || now - server->now > LONGEST_STEP)) {
        server->stale_before = server->retime_before = version;
    }
    if (server->edition != world->edition) {
        server->stale_before = version;
    }
    server->edition = world->edition;
    server->jumps = world->clock.jumps;
    server->last_id = world->clock.state.last_id;
    server->now = now;
    gti_journal_attach(world);
    gti_journal_trim(world);
}
