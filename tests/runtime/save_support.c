#include "save_support.h"

void game_open(game *g, gt_allocator allocator) {
    scene_open(&g->scene, allocator);
    g->tag = GT_TAG_NONE;
    g->query = gt_query_parse(g->scene.registry, "", NULL);
}

void game_close(game *g) {
    gt_container_free(g->scene.registry, &g->container);
    gt_query_destroy(g->query);
    scene_close(&g->scene);
    test_text_free(&g->heard);
}

game *game_make(void) {
    game *g = test_zeroed(1, sizeof *g);
    game_open(g, test_heap_allocator(&g->scene.heap));
    return g;
}

void game_free(game *g) {
    game_close(g);
    assert_int_equal(g->scene.heap.blocks, 0);
    free(g);
}

void game_fill(game *g) {
    static const uint8_t tokens[] = {0, 1, 5, 3, 1, 2, 0, 1, 3, 1, 2, 8, 1, 1};
    scene *s = &g->scene;
    g->tag = tag(s, "A.B");
    assert_ok(gt_container_copy(s->registry, &g->container, set(s, "D, A.B, \xC3\x89.F")));
    const gt_tag dictionary[] = {g->tag, tag(s, "D"), tag(s, "A")};
    gt_query_destroy(g->query);
    g->query =
        gt_query_from_tokens(s->registry, tokens, sizeof tokens, dictionary, 3, "Can act", NULL);
    assert_ok(gt_world_grant(s->world, 0, tag(s, "D"), 300));
    assert_ok(gt_world_grant(s->world, 0, g->tag, 1));
    assert_ok(gt_world_add(s->world, 0, g->tag));
    assert_ok(gt_world_spawn_at(s->world, 1));
    assert_ok(gt_world_add(s->world, GT_MAX_ENTITIES - 1, g->tag));
}

void game_fill_otherwise(game *g) {
    scene *s = &g->scene;
    g->tag = tag(s, "Z");
    assert_ok(gt_container_copy(s->registry, &g->container, set(s, "\xC3\x89.F, A.C, D, A.B")));
    gt_query_destroy(g->query);
    g->query = gt_query_retain(query(s, "Z && !D"));
    assert_ok(gt_world_set_tags(s->world, 0, set(s, "Z, A.B")));
    assert_ok(gt_world_grant(s->world, 7, tag(s, "D"), 2));
    game_listen(g, GT_ENTITY_ANY);
}

void game_redirect(game *g, const char *old_name, const char *new_name) {
    gt_redirect redirect = {.old_name = old_name, .new_name = new_name};
    assert_ok(gt_registry_declare(
        g->scene.registry, &GT_DESC(gt_declare_desc, .redirects = &redirect, .redirect_count = 1),
        NULL));
}

static void hear_event(const gt_tag_event *event, void *user) {
    game *g = user;
    test_text_add(&g->heard, "%u %s %u>%u; ", (unsigned)event->entity,
                  gt_tag_name(g->scene.registry, event->tag), (unsigned)event->previous_count,
                  (unsigned)event->count);
}

gt_listener game_listen(game *g, gt_entity entity) {
    return gt_world_listen(g->scene.world, entity, GT_TAG_NONE,
                           &GT_DESC(gt_listen_desc, .any_tag = true, .every_change = true),
                           hear_event, g, NULL);
}

size_t game_write(game *g, save_kind kind, void *out, size_t capacity) {
    scene *s = &g->scene;
    switch (kind) {
    case SAVE_TAG:
        return gt_tag_save(s->registry, g->tag, out, capacity, &s->error);
    case SAVE_CONTAINER:
        return gt_container_save(s->registry, &g->container, out, capacity, &s->error);
    case SAVE_QUERY:
        return gt_query_save(g->query, out, capacity, &s->error);
    default:
        return gt_world_save(s->world, out, capacity, &s->error);
    }
}

saved game_save(game *g, save_kind kind) {
    size_t size = game_write(g, kind, NULL, 0);
    assert_that(size > 0, "%s", g->scene.error.message);
    saved save = {test_zeroed(size, 1), size};
    assert_int_equal(game_write(g, kind, save.bytes, size), size);
    return save;
}

static void hear_skip(const char *name, gt_skip_reason reason, void *user) {
    game *g = user;
    test_text_add(&g->heard, "%s %s; ", reason == GT_SKIP_WRONG_ROOT ? "wrong root" : "unknown",
                  name);
}

gt_status game_load(game *g, save_kind kind, saved save, const gt_container *roots) {
    scene *s = &g->scene;
    gt_load_desc desc = GT_DESC(gt_load_desc, .roots = roots, .on_skip = hear_skip, .user = g);
    if (kind == SAVE_TAG) {
        return gt_tag_load(s->registry, &g->tag, save.bytes, save.size, &desc, &s->error);
    }
    if (kind == SAVE_CONTAINER) {
        return gt_container_load(s->registry, &g->container, save.bytes, save.size, &desc,
                                 &s->error);
    }
    if (kind == SAVE_WORLD) {
        return gt_world_load(s->world, save.bytes, save.size, &desc, &s->error);
    }
    gt_query *loaded = gt_query_load(s->registry, save.bytes, save.size, &desc, &s->error);
    if (!loaded) {
        return s->error.status;
    }
    gt_query_destroy(g->query);
    g->query = loaded;
    return GT_OK;
}

void game_transfer(game *from, game *to, save_kind kind, const gt_container *roots) {
    saved save = game_save(from, kind);
    size_t tag_count = gt_registry_count(to->scene.registry);
    gt_status status = game_load(to, kind, save, roots);
    free(save.bytes);
    assert_that(status == GT_OK, "%s", to->scene.error.message);
    assert_int_equal(gt_registry_count(to->scene.registry), tag_count);
}

static void describe_world(const scene *s, test_text *out) {
    size_t count = gt_world_entities(s->world, NULL, 0);
    gt_entity *entities = test_zeroed(count + 1, sizeof *entities);
    gt_world_entities(s->world, entities, count);
    for (size_t i = 0; i < count; i++) {
        const gt_container *tags = gt_world_tags(s->world, entities[i]);
        test_text_add(out, "%u:", (unsigned)entities[i]);
        for (size_t at = 0; at < gt_container_count(tags); at++) {
            gt_tag held = gt_container_at(tags, at);
            test_text_add(out, "%s %s%s %u", at > 0 ? "," : "", gt_tag_name(s->registry, held),
                          gt_world_has_added(s->world, entities[i], held) ? "+" : "",
                          (unsigned)gt_world_count_exact(s->world, entities[i], held));
        }
        test_text_add(out, "; ");
    }
    free(entities);
}

static void describe_whole_query(const game *g, test_text *out) {
    size_t count = gt_query_tags(g->query, NULL, 0);
    gt_tag *tags = test_zeroed(count + 1, sizeof *tags);
    describe_query(&g->scene, g->query, out);
    test_text_add(out, " [");
    describe_tags(&g->scene, tags, gt_query_tags(g->query, tags, count), out);
    test_text_add(out, "] %s", gt_query_user_description(g->query));
    free(tags);
}

void game_describe(const game *g, save_kind kind, test_text *out) {
    if (kind == SAVE_TAG) {
        describe_tags(&g->scene, &g->tag, 1, out);
    } else if (kind == SAVE_CONTAINER) {
        describe_container(&g->scene, &g->container, out);
    } else if (kind == SAVE_QUERY) {
        describe_whole_query(g, out);
    } else {
        describe_world(&g->scene, out);
    }
}

void assert_game(const game *g, save_kind kind, const char *expected) {
    test_text actual = {0};
    game_describe(g, kind, &actual);
    assert_string_equal(test_text_get(&actual), expected);
    test_text_free(&actual);
}

void assert_heard(game *g, const char *expected) {
    assert_string_equal(test_text_get(&g->heard), expected);
    test_text_free(&g->heard);
}
