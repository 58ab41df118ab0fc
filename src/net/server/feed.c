/* Keeping views up to date, and noting when each item changed. */
#include "net/subsystem.h"

enum {
    SPARE_GONE = 64,
    PREFETCHED_ITEMS = 48,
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
         (entity = end == first + 1 ? entity : gti_sparse_next(&feed->views, entity)) < end;
         entity++) {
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

static inline void note_view_change(comparing *c) {
    if (c->kept->changed != c->version) {
        c->kept->changed_before = c->kept->changed;
    }
    c->kept->changed = c->version;
}

static inline void note_item_change(comparing *c, gti_item *item) {
    note_view_change(c);
    item->version = c->version;
    c->kept->numbered_changed =
        gti_is_numbered(item->kind) ? c->version : c->kept->numbered_changed;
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
    bool is_same =
        item->presence == GTI_PRESENT && item->size == fresh->size &&
        (item->size == 0 ? item->small == fresh->small
                         : item->kind == fresh->kind &&
                               memcmp(item->body, gti_body_in(c->fresh, fresh), item->size) == 0);
    if (GTI_LIKELY(is_same)) {
        if (c->retimes && item->size > 0 && gti_record_type_of(item->kind)->has_times) {
            note_item_change(c, item);
        }
    } else if (item->kind == GTI_ITEM_EFFECT && fresh->kind == GTI_ITEM_EFFECT &&
               item->size == fresh->size && !c->retimes &&
               gti_has_only_ticked(c->world, item->id, item->body, gti_body_in(c->fresh, fresh),
                                   item->size)) {
        /* The entity still has a record, which mends a tick that was predicted to do something. */
        memcpy(item->body, gti_body_in(c->fresh, fresh), item->size);
        note_view_change(c);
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

/* Most clients lack only the last change, and most changes are to one value. */
static void sum_up_last_change(gti_kept_view *kept) {
    const gti_item *items = kept->items.items;
    uint32_t first = 0;
    uint32_t end = (uint32_t)kept->items.count;
    while (first < end && items[first].version != kept->changed) {
        first++;
    }
    while (end > first && items[end - 1].version != kept->changed) {
        end--;
    }
    kept->latest_first = first;
    kept->latest_end = end;
    kept->lone_attribute = 0;
    if (end == first + 1 && items[first].kind == GTI_ITEM_VALUE &&
        kept->numbered_changed != kept->changed) {
        uint8_t bytes[16] = {0};
        gti_out out = {{bytes, sizeof bytes * 8, 0}, false};
        gti_put_value_numbers(&out, &items[first]);
        if (out.bits.position <= GTI_MOST_LONE_BITS) {
            kept->lone_attribute = (uint16_t)items[first].id;
            kept->lone_bits = (uint8_t)out.bits.position;
            kept->lone_code =
                gti_get_bits(&(gti_in){{bytes, out.bits.position, 0}, NULL, 0}, kept->lone_bits);
        }
    }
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
        c.kept->lone_attribute = 0;
        c.kept->floor = c.kept->changed = c.kept->changed_before = c.kept->numbered_changed =
            version;
    }
    c.retimes = c.kept->looked_at < server->retime_before;
    for (size_t i = 0; i < gti_min(c.kept->items.count, PREFETCHED_ITEMS); i += 2) {
        GTI_PREFETCH(&c.kept->items.items[i]);
    }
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
    sum_up_last_change(c.kept);
    c.kept->looked_at = c.failed ? 0 : version;
    return !c.failed;
}

void gti_server_catch_up(gt_world *world, uint64_t version) {
    gti_server *server = gti_server_of(world);
    gt_time now = world->clock.state.now;
    if (!world->definitions) {
        return;
    }
    if (server->jumps != world->clock.jumps &&
        (now < server->now || now - server->now > LONGEST_STEP)) {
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

gti_stamped gti_stamped_at(const gt_world *world, gt_entity first, gt_entity end) {
    const gti_entity_page *page = end == first + 1 ? gti_page_of(&world->entities, first) : NULL;
    bool lives = page && page->branch.used >> (first & 63) & 1;
    return (gti_stamped){page ? page->branch.stamps[first & 63] : UINT64_MAX, first, end,
                         lives ? ((const gti_record *)page->branch.slots[first & 63])->birth : 0};
}

static bool add_stamped(void *world, gt_entity first, gt_entity end) {
    return GTI_PUSH(gti_world_allocator(world), &gti_server_of(world)->stamped,
                    gti_stamped_at(world, first, end));
}

bool gti_server_list_stamped(gt_world *world, uint64_t since, uint64_t until) {
    gti_server *server = gti_server_of(world);
    if (server->stamped_until != 0 && server->stamped_since <= since &&
        !gti_entities_any_changed(&world->entities, server->stamped_until)) {
        return true;
    }
    server->stamped.count = 0;
    server->stamped_since = since;
    server->stamped_until =
        gti_entities_changed(&world->entities, since, add_stamped, world) ? until : 0;
    return server->stamped_until != 0;
}
