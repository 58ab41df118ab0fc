#include "scene.h"

const gt_tag foreign_tags[FOREIGN_TAG_COUNT] = {{0},       {60000}, {0xFFFF},      {0x10000},
                                                {0x10001}, {70000}, {0x80000002U}, {0xFFFFFFFFU}};

void scene_open(scene *s, gt_allocator allocator) {
    s->container_count = 0;
    s->query_count = 0;
    s->registry = gt_registry_create(&GT_DESC(gt_registry_desc, .allocator = allocator), &s->error);
    assert_that(s->registry, "%s", s->error.message);
    s->world = gt_world_create(s->registry, NULL, &s->error);
    assert_that(s->world, "%s", s->error.message);
}

void scene_close(scene *s) {
    for (size_t i = 0; i < s->container_count; i++) {
        gt_container_free(s->registry, &s->containers[i]);
    }
    for (size_t i = 0; i < s->query_count; i++) {
        gt_query_destroy(s->queries[i]);
    }
    gt_world_destroy(s->world);
    gt_registry_destroy(s->registry);
}

int scene_set_up(void **state) {
    scene *s = test_zeroed(1, sizeof *s);
    scene_open(s, test_heap_allocator(&s->heap));
    *state = s;
    return 0;
}

int scene_tear_down(void **state) {
    scene *s = *state;
    scene_close(s);
    test_heap heap = s->heap;
    free(s);
    assert_int_equal(heap.bytes, 0);
    assert_int_equal(heap.releases, 1);
    return 0;
}

gt_tag tag(scene *s, const char *name) {
    gt_tag made = gt_tag_request(s->registry, name, &s->error);
    assert_that(gt_tag_is_valid(made), "%s", s->error.message);
    return made;
}

gt_tag numbered_tag(scene *s, const char *prefix, size_t number) {
    char name[GT_MAX_NAME_LENGTH + 1];
    snprintf(name, sizeof name, "%s%zu", prefix, number);
    return tag(s, name);
}

static gt_parse_desc registering(scene *s) {
    return GT_DESC(gt_parse_desc, .resolve = gt_resolve_by_request, .user = s->registry);
}

gt_container *set(scene *s, const char *text) {
    assert_that(s->container_count < SCENE_MAX_OBJECTS, "too many containers");
    gt_container *made = &s->containers[s->container_count++];
    *made = (gt_container){0};
    gt_parse_desc desc = registering(s);
    gt_status status =
        gt_container_parse_with(s->registry, made, text, strlen(text), &desc, &s->error);
    assert_that(status == GT_OK, "<%s>: %s", text, s->error.message);
    return made;
}

gt_container *numbered_set(scene *s, const char *prefix, size_t count) {
    gt_container *made = set(s, "");
    for (size_t i = 0; i < count; i++) {
        assert_ok(gt_container_add(s->registry, made, numbered_tag(s, prefix, i)));
    }
    return made;
}

gt_query *keep(scene *s, gt_query *made) {
    assert_that(made, "%s", s->error.message);
    assert_that(s->query_count < SCENE_MAX_OBJECTS, "too many queries");
    s->queries[s->query_count++] = made;
    return made;
}

gt_query *query(scene *s, const char *text) {
    gt_parse_desc desc = registering(s);
    gt_query *made = gt_query_parse_with(s->registry, text, strlen(text), &desc, &s->error);
    assert_that(made, "<%s>: %s", text, s->error.message);
    return keep(s, made);
}

void describe_tags(const scene *s, const gt_tag *tags, size_t count, test_text *out) {
    for (size_t i = 0; i < count; i++) {
        test_text_add(out, "%s%s", i ? ", " : "", gt_tag_name(s->registry, tags[i]));
    }
}

void describe_container(const scene *s, const gt_container *container, test_text *out) {
    size_t count = gt_container_count(container);
    gt_tag *tags = test_zeroed(count, sizeof *tags);
    assert_int_equal(gt_container_tags(container, tags, count), count);
    describe_tags(s, tags, count, out);
    free(tags);
}

/* Returns the node after this one and its items. */
static const gt_query_node *describe_node(const scene *s, const gt_query_node *node,
                                          test_text *out) {
    const gt_query_node *next = node + 1;
    if (node->type == GT_QUERY_TAG) {
        test_text_add(out, "%s", gt_tag_name(s->registry, node->tag));
        return next;
    }
    test_text_add(out, "%d(", (int)node->type);
    for (uint32_t i = 0; i < node->item_count; i++) {
        assert_int_equal(next->depth, node->depth + 1);
        test_text_add(out, "%s", i ? "," : "");
        next = describe_node(s, next, out);
    }
    test_text_add(out, ")");
    return next;
}

void describe_query(const scene *s, const gt_query *described, test_text *out) {
    size_t count = gt_query_nodes(described, NULL, 0);
    gt_query_node *nodes = test_zeroed(count, sizeof *nodes);
    assert_int_equal(gt_query_nodes(described, nodes, count), count);
    if (count > 0) {
        assert_int_equal(nodes[0].depth, 0);
        assert_ptr_equal(describe_node(s, nodes, out), nodes + count);
    }
    free(nodes);
}

static void assert_text_and_free(test_text *actual, const char *expected) {
    assert_string_equal(test_text_get(actual), expected);
    test_text_free(actual);
}

void assert_tags(const scene *s, const gt_tag *tags, size_t count, const char *expected) {
    test_text actual = {0};
    describe_tags(s, tags, count, &actual);
    assert_text_and_free(&actual, expected);
}

void assert_holds(const scene *s, const gt_container *container, const char *expected) {
    test_text actual = {0};
    describe_container(s, container, &actual);
    assert_text_and_free(&actual, expected);
}

void assert_shape(const scene *s, const gt_query *actual, const char *expected) {
    test_text shape = {0};
    describe_query(s, actual, &shape);
    assert_text_and_free(&shape, expected);
}
