#include "ear.h"

static char notes[2048];

const char *ear_take_notes(void) {
    static char taken[sizeof notes];
    memcpy(taken, notes, sizeof notes);
    notes[0] = '\0';
    return taken;
}

static void hear(ear *e, gt_world *world, gt_entity entity, const char *what) {
    assert_ptr_equal(world, e->s->world);
    assert_int_equal(e->releases, 0);
    e->calls++;
    if (e->name) {
        char place[16] = "";
        if (entity != GT_ENTITY_NONE) {
            snprintf(place, sizeof place, ":%u", (unsigned)entity);
        }
        size_t length = strlen(notes);
        snprintf(notes + length, sizeof notes - length, "%s%s%s %s", length ? ", " : "", e->name,
                 place, what);
    }
    if (e->then) {
        e->then(e);
    }
}

void ear_on_tag(const gt_tag_event *event, void *user) {
    ear *e = user;
    char what[128] = "";
    if (e->name) {
        snprintf(what, sizeof what, "%s %u>%u", gt_tag_name(e->s->registry, event->tag),
                 (unsigned)event->previous_count, (unsigned)event->count);
    }
    hear(e, event->world, event->entity, what);
}

void ear_on_watch(const gt_watch_event *event, void *user) {
    hear(user, event->world, event->entity, event->matches ? "matches" : "stops");
}

bool ear_on_message(const gt_message *message, void *user) {
    ear *e = user;
    hear(e, message->world, message->entity, gt_tag_name(e->s->registry, message->channel));
    return e->stops;
}

void ear_release(void *user) {
    ear *e = user;
    assert_int_equal(e->releases++, 0);
}

static void keep_handle(ear *e, gt_listener handle) {
    assert_that(handle.id != 0, "%s", e->s->error.message);
    e->handle = handle;
}

void ear_listen(ear *e, gt_entity entity, const char *name, bool every_change) {
    gt_listen_desc desc = GT_DESC(gt_listen_desc, .any_tag = !name, .every_change = every_change);
    keep_handle(e, gt_world_listen(e->s->world, entity, name ? tag(e->s, name) : GT_TAG_NONE, &desc,
                                   ear_on_tag, e, &e->s->error));
}

void ear_watch(ear *e, gt_entity entity, const char *text) {
    keep_handle(e, gt_world_watch(e->s->world, entity, query(e->s, text), NULL, ear_on_watch, e,
                                  &e->s->error));
}

void ear_subscribe(ear *e, gt_entity entity, const char *channel) {
    scene *s = e->s;
    keep_handle(
        e, entity == GT_ENTITY_NONE
               ? gt_world_subscribe(s->world, tag(s, channel), NULL, ear_on_message, e, &s->error)
               : gt_world_subscribe_entity(s->world, entity, tag(s, channel), NULL, ear_on_message,
                                           e, &s->error));
}

static gt_entity tree_parent(gt_entity entity, void *user) {
    (void)user;
    return entity == 0 ? GT_ENTITY_NONE : (entity - 1) / 2;
}

static size_t tree_children(gt_entity entity, gt_entity *out, size_t capacity, void *user) {
    size_t count = 0;
    for (gt_entity child = entity * 2 + 1; count < 2 && child < *(gt_entity *)user; child++) {
        if (count++ < capacity) {
            out[count - 1] = child;
        }
    }
    return count;
}

void ear_set_tree(scene *s, gt_entity *count) {
    gt_hierarchy_desc desc =
        GT_DESC(gt_hierarchy_desc, .parent = tree_parent, .children = tree_children);
    desc.user = count;
    assert_ok(gt_world_set_hierarchy(s->world, &desc));
}
