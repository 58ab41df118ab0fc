/* Each allocation of each call fails in turn, and must give an error, no leak and no change. */
#include "scene.h"
#include "support/sweep.h"

/* A call is repeated with a rising `step`, to carry its object through each kind of growth. Every
 * step that allocates is swept. */
typedef struct subject subject;
typedef gt_status step_fn(subject *t, gt_error *error);

struct subject {
    scene s;
    void (*prepare)(subject *t);
    step_fn *act;
    uint32_t step;
    uint32_t swept_step;
    gt_allocator allocator;
    gt_name_pool *pool;
    gt_registry *registry;
    gt_world *world;
    gt_query_builder *builder;
    gt_query *made;
    gt_container *target;
    const gt_container *small;
    const gt_container *large;
    gt_tag deep;
    gt_typed_container typed;
};

static void set_up(void *state, gt_allocator allocator) {
    subject *t = state;
    *t = (subject){
        .prepare = t->prepare, .act = t->act, .swept_step = t->swept_step, .allocator = allocator};
    scene_open(&t->s, allocator);
    t->target = set(&t->s, "Kept.Tag");
    t->small = set(&t->s, "A.B, A.C, D");
    t->large = numbered_set(&t->s, "Many.", 150);
    t->deep = tag(&t->s, "Kept.Tag.c.d.e.f.g.h.i.j");
    if (t->prepare) {
        t->prepare(t);
    }
    for (; t->step < t->swept_step; t->step++) {
        assert_ok(t->act(t, &t->s.error));
    }
}

static gt_status act(void *state, gt_error *error) {
    subject *t = state;
    return t->act(t, error);
}

static void describe_registry(const gt_registry *registry, test_text *out) {
    test_text_add(out, "%s %zu roots\n", gt_registry_invalid_characters(registry),
                  gt_registry_roots(registry, NULL, 0));
    for (gt_tag each = {1}; each.id <= gt_registry_count(registry); each.id++) {
        const char *name = gt_tag_name(registry, each);
        assert_int_equal(gt_tag_find(registry, name).id, each.id);
        test_text_add(out, "%s %zu %zu %s\n", name, gt_tag_children(registry, each, NULL, 0),
                      gt_tag_declarations(registry, each, NULL, 0), gt_tag_comment(registry, each));
    }
}

static void describe_world(subject *t, test_text *out) {
    const gt_world *world = t->s.world;
    size_t count = gt_world_entities(world, NULL, 0);
    gt_entity *living = test_zeroed(count, sizeof *living);
    gt_world_entities(world, living, count);
    for (size_t i = 0; i < count; i++) {
        const gt_container *tags = gt_world_tags(world, living[i]);
        uint32_t digest = 0;
        for (size_t j = 0; j < gt_container_count(tags); j++) {
            gt_tag held = gt_container_at(tags, j);
            digest = digest * 31 + held.id * 7 + gt_world_count(world, living[i], held) * 2 +
                     gt_world_has_added(world, living[i], held);
        }
        test_text_add(out, "%u:%zu:%x ", (unsigned)living[i],
                      gt_container_tags_with_parents(tags, NULL, 0), (unsigned)digest);
    }
    free(living);
    for (size_t i = 0; i < t->s.query_count; i++) {
        test_text_add(out, "\n%zu", gt_world_select_count(world, t->s.queries[i]));
    }
}

static void describe(void *state, test_text *out) {
    subject *t = state;
    test_text_add(out, "%d %d %d %zu\n", !t->registry, !t->world, !t->builder,
                  t->pool ? gt_name_pool_count(t->pool) : SIZE_MAX);
    if (t->made) {
        describe_query(&t->s, t->made, out);
    }
    describe_container(&t->s, t->target, out);
    test_text_add(out, " %zu\n", gt_container_tags_with_parents(t->target, NULL, 0));
    describe_container(&t->s, &t->typed.tags, out);
    describe_world(t, out);
    describe_registry(t->s.registry, out);
}

static void tear_down(void *state) {
    subject *t = state;
    gt_container_free(t->s.registry, &t->typed.tags);
    gt_query_destroy(t->made);
    gt_query_builder_destroy(t->builder);
    gt_world_destroy(t->world);
    gt_registry_destroy(t->registry);
    gt_name_pool_destroy(t->pool);
    scene_close(&t->s);
}

static void sweep_steps(void (*prepare)(subject *), step_fn *step, uint32_t steps) {
    subject *scout = test_zeroed(2, sizeof *scout);
    subject *swept = scout + 1;
    scout->prepare = swept->prepare = prepare;
    scout->act = swept->act = step;
    test_heap heap = {0};
    size_t sweeps = 0;
    set_up(scout, test_heap_allocator(&heap));
    for (; scout->step < steps; scout->step++) {
        size_t calls = heap.calls;
        assert_ok(step(scout, &scout->s.error));
        if (heap.calls > calls) {
            swept->swept_step = scout->step;
            test_sweep_run(&(test_sweep){swept, set_up, act, describe, tear_down, false});
            sweeps++;
        }
    }
    tear_down(scout);
    free(scout);
    assert_int_not_equal(sweeps, 0);
}

static gt_status made_or_error(bool made, const gt_error *error) {
    assert_true(made || error->status != GT_OK);
    return made ? GT_OK : error->status;
}

/* For calls that give only a status. */
static gt_status reported(gt_status status, gt_error *error) {
    error->status = status;
    snprintf(error->message, sizeof error->message, "%s", gt_status_text(status));
    return status;
}

static gt_status create_pool(subject *t, gt_error *error) {
    static const char *const fixed[] = {"One", "Two"};
    t->pool = gt_name_pool_create(&GT_DESC(gt_name_pool_desc, .allocator = t->allocator,
                                           .preserve_case = true, .fixed_names = fixed,
                                           .fixed_name_count = 2),
                                  error);
    return made_or_error(t->pool, error);
}

static gt_status create_registry(subject *t, gt_error *error) {
    t->registry = gt_registry_create(
        &GT_DESC(gt_registry_desc, .allocator = t->allocator, .invalid_characters = "#"), error);
    return made_or_error(t->registry, error);
}

static gt_status create_world(subject *t, gt_error *error) {
    t->world = gt_world_create(t->s.registry, NULL, error);
    return made_or_error(t->world, error);
}

static gt_status create_builder(subject *t, gt_error *error) {
    t->builder = gt_query_builder_create(t->s.registry, error);
    return made_or_error(t->builder, error);
}

static void creating_fails_cleanly(void **state) {
    (void)state;
    sweep_steps(NULL, create_pool, 1);
    sweep_steps(NULL, create_registry, 1);
    sweep_steps(NULL, create_world, 1);
    sweep_steps(NULL, create_builder, 1);
}

static void a_failed_create_does_not_release_the_allocator(void **state) {
    (void)state;
    step_fn *const creates[] = {create_pool, create_registry};
    for (size_t i = 0; i < TEST_COUNT(creates); i++) {
        test_heap heap = {0};
        subject t = {.allocator = test_heap_allocator(&heap)};
        size_t n = 0;
        do {
            test_heap_fail_at(&heap, ++n);
        } while (creates[i](&t, &t.s.error) != GT_OK);
        assert_int_equal(heap.releases, 0);
        gt_name_pool_destroy(t.pool);
        gt_registry_destroy(t.registry);
        assert_int_equal(heap.releases, 1);
    }
}

static void prepare_pool(subject *t) {
    assert_ok(create_pool(t, &t->s.error));
}

static gt_status request_name(subject *t, gt_error *error) {
    char text[64];
    snprintf(text, sizeof text, "%s%u", t->step % 3 ? "SomeLongerName" : "somelongername",
             (unsigned)t->step / 2);
    gt_name name = gt_name_request(t->pool, text, error);
    if (gt_name_is_valid(name)) {
        assert_string_equal(gt_name_base(t->pool, name), text);
    }
    return made_or_error(gt_name_is_valid(name), error);
}

static void adding_names_fails_cleanly(void **state) {
    (void)state;
    sweep_steps(prepare_pool, request_name, 1200);
}

static gt_status request_tag(subject *t, gt_error *error) {
    char name[64];
    snprintf(name, sizeof name, "New%u.With.Four.More.Levels", (unsigned)t->step);
    return made_or_error(gt_tag_is_valid(gt_tag_request(t->s.registry, name, error)), error);
}

static gt_status declare_group(subject *t, gt_error *error) {
    char names[60][32];
    gt_declaration list[TEST_COUNT(names)];
    for (size_t i = 0; i < TEST_COUNT(names); i++) {
        snprintf(names[i], sizeof names[i], "Load%zu.Tag", i + (size_t)t->step * 40);
        list[i] = (gt_declaration){.name = names[i], .comment = names[0], .file = "Tags.ini"};
    }
    return gt_registry_declare(t->s.registry,
                               &GT_DESC(gt_declare_desc, .group = t->step == 2 ? NULL : "files",
                                        .declarations = list, .declaration_count = TEST_COUNT(list),
                                        .invalid_characters = t->step % 2 ? "#" : "%"),
                               error);
}

static gt_status parse_new_tag(subject *t, gt_error *error) {
    char text[64];
    int length = snprintf(text, sizeof text, "(TagName=\"Parsed%u.Tag\")", (unsigned)t->step);
    gt_parse_desc desc =
        GT_DESC(gt_parse_desc, .resolve = gt_resolve_by_request, .user = t->s.registry);
    return gt_tag_parse_with(t->s.registry, &t->deep, text, (size_t)length, &desc, error);
}

static void registering_tags_fails_cleanly(void **state) {
    (void)state;
    sweep_steps(NULL, parse_new_tag, 40);
    sweep_steps(NULL, request_tag, 220);
    sweep_steps(NULL, declare_group, 4);
}

static gt_status add_to_container(subject *t, gt_error *error) {
    return reported(gt_container_add(t->s.registry, t->target, gt_container_at(t->large, t->step)),
                    error);
}

static void fill_inline_storage(subject *t) {
    for (size_t i = 0; i < GT_CONTAINER_INLINE_TAGS - 5; i++) {
        assert_ok(gt_container_add(t->s.registry, t->target, gt_container_at(t->large, i)));
    }
}

static gt_status add_leaf(subject *t, gt_error *error) {
    return reported(gt_container_add_leaf(t->s.registry, t->target, t->deep), error);
}

static gt_status copy_container(subject *t, gt_error *error) {
    return reported(gt_container_copy(t->s.registry, t->target, t->large), error);
}

static gt_status unite_containers(subject *t, gt_error *error) {
    return reported(gt_container_union(t->s.registry, t->target, t->large), error);
}

static gt_status parse_container(subject *t, gt_error *error) {
    char text[4096];
    (t->step ? gt_container_to_text : gt_container_to_unreal)(t->s.registry, t->large, text,
                                                              sizeof text);
    return gt_container_parse(t->s.registry, t->target, text, error);
}

static void growing_containers_fails_cleanly(void **state) {
    (void)state;
    sweep_steps(NULL, add_to_container, 150);
    sweep_steps(fill_inline_storage, add_leaf, 1);
    sweep_steps(NULL, copy_container, 1);
    sweep_steps(NULL, unite_containers, 1);
    sweep_steps(NULL, parse_container, 2);
}

static void declare_type(subject *t) {
    gt_category root = {"TypedTag{Many}", "Many"};
    assert_ok(gt_registry_declare(
        t->s.registry, &GT_DESC(gt_declare_desc, .categories = &root, .category_count = 1), NULL));
    assert_ok(gt_typed_container_init(t->s.registry, &t->typed, "Many", NULL));
}

static gt_status add_to_typed(subject *t, gt_error *error) {
    gt_tag added = gt_container_at(t->large, t->step);
    return reported(gt_typed_container_add(t->s.registry, &t->typed, added), error);
}

static gt_status filter_into_typed(subject *t, gt_error *error) {
    return reported(gt_typed_container_set_filtered(t->s.registry, &t->typed, t->large), error);
}

static gt_status parse_filter(subject *t, gt_error *error) {
    char text[4096] = "TypedTag{Many}, ";
    gt_container_to_text(t->s.registry, t->large, text + strlen(text), sizeof text - strlen(text));
    return gt_container_parse_filter(t->s.registry, t->target, text, error);
}

static void growing_typed_containers_and_filters_fails_cleanly(void **state) {
    (void)state;
    sweep_steps(declare_type, add_to_typed, 150);
    sweep_steps(declare_type, filter_into_typed, 1);
    sweep_steps(declare_type, parse_filter, 1);
}

static gt_status replace_query(subject *t, gt_query *made, const gt_error *error) {
    if (made) {
        gt_query_destroy(t->made);
        t->made = made;
    }
    return made_or_error(made, error);
}

static void prepare_queries(subject *t) {
    static const char *const texts[] = {"A && !=D", "=A.B", "A.C", "Many", "=Many.149", "Kept.Tag"};
    for (size_t i = 0; i < TEST_COUNT(texts); i++) {
        query(&t->s, texts[i]);
    }
    assert_ok(create_builder(t, &t->s.error));
}

static gt_status parse_query(subject *t, gt_error *error) {
    test_text text = {0};
    for (unsigned i = 0; i < t->step * 10; i++) {
        test_text_add(&text, "!(Many.%u && =A) || ", i);
    }
    test_text_add(&text, "ALL(\"A.B\", NONE(D))");
    gt_query *made = gt_query_parse(t->s.registry, test_text_get(&text), error);
    test_text_free(&text);
    return replace_query(t, made, error);
}

static gt_status build_query(subject *t, gt_error *error) {
    gt_query_builder_begin(t->builder, GT_QUERY_ANY_EXPRS);
    gt_query_builder_add_query(t->builder, t->s.queries[0]);
    gt_query_builder_begin(t->builder, GT_QUERY_ALL_TAGS);
    gt_query_builder_add_tag(t->builder, t->deep);
    gt_query_builder_add_tags(t->builder, t->large);
    gt_query_builder_end(t->builder);
    gt_query_builder_end(t->builder);
    return replace_query(t, gt_query_builder_finish(t->builder, error), error);
}

static gt_status convert_requirement(subject *t, gt_error *error) {
    gt_requirement needs = {t->small, t->large, t->s.queries[0]};
    return replace_query(t, gt_requirement_to_query(t->s.registry, &needs, error), error);
}

static gt_status read_tokens(subject *t, gt_error *error) {
    static const uint8_t tokens[] = {0, 1, GT_QUERY_ANY_TAGS, 1, 0};
    gt_query *made =
        gt_query_from_tokens(t->s.registry, tokens, sizeof tokens, &t->deep, 1, "Deep", error);
    return replace_query(t, made, error);
}

static void making_queries_fails_cleanly(void **state) {
    (void)state;
    sweep_steps(NULL, read_tokens, 1);
    sweep_steps(NULL, parse_query, 4);
    sweep_steps(prepare_queries, build_query, 1);
    sweep_steps(prepare_queries, convert_requirement, 1);
}

static gt_status world_result(subject *t, gt_status status, gt_error *error) {
    *error = *gt_world_error(t->s.world);
    return status;
}

static gt_status spawn(subject *t, gt_error *error) {
    return made_or_error(gt_world_spawn(t->s.world, error) != GT_ENTITY_NONE, error);
}

static gt_status spawn_far_apart(subject *t, gt_error *error) {
    return world_result(t, gt_world_spawn_at(t->s.world, t->step * 700001), error);
}

static gt_status add_to_a_crowd(subject *t, gt_error *error) {
    return world_result(t, gt_world_add(t->s.world, t->step * 5, t->deep), error);
}

static gt_status grant_to_a_few(subject *t, gt_error *error) {
    gt_tag granted = gt_container_at(t->large, t->step / 8);
    return world_result(t, gt_world_grant(t->s.world, t->step % 8 * 70000, granted, 2), error);
}

static gt_status add_batches(subject *t, gt_error *error) {
    const gt_container *tags = t->step % 2 ? t->large : t->small;
    return world_result(t, gt_world_add_tags(t->s.world, t->step / 2 * 9000, tags), error);
}

static gt_status set_batches(subject *t, gt_error *error) {
    const gt_container *tags = t->step % 3 ? t->large : t->small;
    return world_result(t, gt_world_set_tags(t->s.world, t->step / 2 * 9000, tags), error);
}

static void growing_a_world_fails_cleanly(void **state) {
    (void)state;
    sweep_steps(prepare_queries, spawn, 2000);
    sweep_steps(prepare_queries, spawn_far_apart, 40);
    sweep_steps(prepare_queries, add_to_a_crowd, 1500);
    sweep_steps(prepare_queries, grant_to_a_few, 1200);
    sweep_steps(prepare_queries, add_batches, 40);
    sweep_steps(prepare_queries, set_batches, 40);
}

static void removals_succeed_with_no_memory_at_all(void **state) {
    scene *s = *state;
    enum {
        CROWD = 6000
    };
    const gt_container *tags = set(s, "A.Added, B, C");
    const gt_container *batch = set(s, "B");
    gt_tag granted = tag(s, "A.Granted");
    const gt_query *any = query(s, "A || B || C");
    for (gt_entity entity = 0; entity < CROWD; entity++) {
        assert_ok(gt_world_add_tags(s->world, entity, tags));
        assert_ok(gt_world_grant(s->world, entity, granted, 2));
    }
    test_heap_fail_from(&s->heap, 1);
    for (gt_entity entity = 0; entity < CROWD; entity++) {
        if (entity % 2) {
            assert_ok(gt_world_despawn(s->world, entity));
        } else {
            assert_ok(gt_world_remove(s->world, entity, gt_container_at(tags, 0)));
            assert_ok(gt_world_remove_tags(s->world, entity, batch));
            assert_ok(gt_world_revoke(s->world, entity, granted, 2));
            assert_ok(gt_world_clear(s->world, entity));
        }
        assert_int_equal(gt_world_select_count(s->world, any), CROWD - entity - 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(creating_fails_cleanly),
        cmocka_unit_test(a_failed_create_does_not_release_the_allocator),
        cmocka_unit_test(adding_names_fails_cleanly),
        cmocka_unit_test(registering_tags_fails_cleanly),
        cmocka_unit_test(growing_containers_fails_cleanly),
        cmocka_unit_test(growing_typed_containers_and_filters_fails_cleanly),
        cmocka_unit_test(making_queries_fails_cleanly),
        cmocka_unit_test(growing_a_world_fails_cleanly),
        SCENE_TEST(removals_succeed_with_no_memory_at_all),
    };
    return TEST_RUN(tests, NULL, NULL);
}
