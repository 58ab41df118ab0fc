/* Registering from several threads while others read. ThreadSanitizer makes these strict. */
#include "support/threads.h"
#include "support/test.h"

enum {
    WRITERS = 4,
    THREADS = 6,
    NAME_COUNT = 3001 /* A prime, so that each writer's stride visits every name. */
};

typedef struct race {
    gt_name_pool *pool;
    gt_registry *registry;
    gt_world *world;
    gt_query *query;
    uint32_t ids[WRITERS][NAME_COUNT];
    size_t mistakes[THREADS];
} race;

static size_t visit(size_t thread, size_t step) {
    return step * (thread / 2 + 1) % NAME_COUNT;
}

static void expect_one_id_for_each_name(const race *r) {
    for (size_t thread = 0; thread < THREADS; thread++) {
        assert_int_equal(r->mistakes[thread], 0);
    }
    for (size_t thread = 1; thread < WRITERS; thread++) {
        assert_memory_equal(r->ids[thread], r->ids[0], sizeof r->ids[0]);
    }
}

static void use_names(size_t thread, void *user) {
    race *r = user;
    for (size_t step = 0; step < NAME_COUNT; step++) {
        size_t which = visit(thread, step);
        char text[32];
        snprintf(text, sizeof text, "%came%zu", thread % 2 ? 'N' : 'n', which);
        if (thread < WRITERS) {
            gt_name name = gt_name_request(r->pool, text, NULL);
            r->ids[thread][which] = name.index;
            r->mistakes[thread] += strcmp(gt_name_base(r->pool, name) + 1, text + 1) != 0;
        } else {
            gt_name name = gt_name_find(r->pool, text);
            r->mistakes[thread] += gt_name_pool_count(r->pool) > NAME_COUNT;
            r->mistakes[thread] +=
                gt_name_is_valid(name) && strcmp(gt_name_base(r->pool, name) + 1, text + 1) != 0;
        }
    }
}

static void threads_agree_on_every_name(void **state) {
    (void)state;
    for (int preserve = 0; preserve < 2; preserve++) {
        race *r = test_zeroed(1, sizeof *r);
        r->pool = gt_name_pool_create(&GT_DESC(gt_name_pool_desc, .preserve_case = preserve), NULL);
        test_threads_run(THREADS, use_names, r);
        expect_one_id_for_each_name(r);
        assert_int_equal(gt_name_pool_count(r->pool), NAME_COUNT);
        gt_name_pool_destroy(r->pool);
        free(r);
    }
}

/* Whatever a reader can reach of the newest tag is complete. */
static bool newest_tag_is_whole(const gt_registry *registry) {
    gt_tag newest = {(uint32_t)gt_registry_count(registry)};
    gt_tag root = gt_tag_find(registry, "Root");
    gt_tag found = gt_tag_find(registry, gt_tag_name(registry, newest));
    gt_declaration first = {.comment = "Reloaded"};
    gt_tag_declarations(registry, root, &first, 1);
    return gt_tag_matches(registry, newest, root) && (found.id == newest.id || found.id == 0) &&
           strncmp(gt_tag_name(registry, newest), "Root", 4) == 0 &&
           gt_tag_children(registry, root, NULL, 0) <= 50 && gt_tag_is_explicit(registry, root) &&
           strcmp(first.comment, "Reloaded") == 0;
}

static gt_status reload(gt_registry *registry, const char *name) {
    const gt_declaration list[] = {{.name = name}, {.name = "Root", .comment = "Reloaded"}};
    return gt_registry_declare(
        registry,
        &GT_DESC(gt_declare_desc, .group = "files", .declarations = list, .declaration_count = 2),
        NULL);
}

static void use_tags(size_t thread, void *user) {
    race *r = user;
    for (size_t step = 0; step < NAME_COUNT; step++) {
        size_t which = visit(thread, step);
        char name[32];
        snprintf(name, sizeof name, "Root.Group%zu.Tag%zu", which % 50, which);
        if (thread == 0 && step % 16 == 0) {
            r->mistakes[thread] += reload(r->registry, name) != GT_OK;
        }
        gt_tag got = thread < WRITERS ? gt_tag_request(r->registry, name, NULL)
                                      : gt_tag_find(r->registry, name);
        if (thread < WRITERS) {
            r->ids[thread][which] = got.id;
        }
        if (thread < WRITERS || gt_tag_is_valid(got)) {
            r->mistakes[thread] += strcmp(gt_tag_name(r->registry, got), name) != 0 ||
                                   gt_tag_depth(r->registry, got) != 3;
        }
        r->mistakes[thread] += !newest_tag_is_whole(r->registry);
    }
}

static void threads_agree_on_every_tag(void **state) {
    (void)state;
    race *r = test_zeroed(1, sizeof *r);
    r->registry = gt_registry_create(NULL, NULL);
    assert_ok(reload(r->registry, "Root.Group0"));
    test_threads_run(THREADS, use_tags, r);
    expect_one_id_for_each_name(r);
    assert_int_equal(gt_registry_count(r->registry), 1 + 50 + NAME_COUNT);
    assert_int_equal(gt_tag_descendants(r->registry, (gt_tag){1}, NULL, 0), 50 + NAME_COUNT);
    gt_registry_destroy(r->registry);
    free(r);
}

static void read_world(size_t thread, void *user) {
    race *r = user;
    for (gt_entity entity = 0; entity < 300; entity++) {
        char name[32];
        gt_entity first = GT_ENTITY_NONE;
        snprintf(name, sizeof name, "Later.%zu.%u", thread, (unsigned)entity);
        r->mistakes[thread] += gt_world_has(r->world, 1, gt_tag_request(r->registry, name, NULL));
        r->mistakes[thread] += gt_world_select(r->world, r->query, &first, 1) != 2500 || first != 1;
        r->mistakes[thread] += gt_world_matches(r->world, entity, r->query) != (entity % 2 == 1);
    }
}

static void many_threads_read_one_world_while_tags_are_registered(void **state) {
    (void)state;
    race *r = test_zeroed(1, sizeof *r);
    r->registry = gt_registry_create(NULL, NULL);
    r->world = gt_world_create(r->registry, NULL, NULL);
    for (gt_entity entity = 0; entity < 5000; entity++) {
        gt_tag parity = gt_tag_request(r->registry, entity % 2 ? "A.Odd" : "A.Even", NULL);
        assert_ok(gt_world_add(r->world, entity, parity));
    }
    r->query = gt_query_parse(r->registry, "A && !A.Even", NULL);
    test_threads_run(THREADS, read_world, r);
    assert_memory_equal(r->mistakes, (size_t[THREADS]){0}, sizeof r->mistakes);
    gt_query_destroy(r->query);
    gt_world_destroy(r->world);
    gt_registry_destroy(r->registry);
    free(r);
}

int main(void) {
    if (!test_threads_exist()) {
        return TEST_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_agree_on_every_name),
        cmocka_unit_test(threads_agree_on_every_tag),
        cmocka_unit_test(many_threads_read_one_world_while_tags_are_registered),
    };
    return TEST_RUN(tests, NULL, NULL);
}
