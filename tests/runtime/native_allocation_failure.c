/* Each allocation of the calls on native tags fails in turn. */
#include "scene.h"

#include "support/sweep.h"

static char plugin;

static gt_native_tag root;
static gt_native_tag filter;

static gt_native_tag *get_root(void) {
    return &root;
}

typedef struct trial {
    scene s;
    gt_container *many;
    gt_container *filtered;
} trial;

/* Many levels make the registry grow. */
static void set_up(void *state, gt_allocator allocator) {
    trial *t = state;
    root = (gt_native_tag){.flags = GT_DECLARED_IN_CODE,
                           .name = "Root.b.c.d.e.f.g.h.i.j.k.l.m.n.o.p.q.r.s.t",
                           .module = &plugin,
                           .await_unload = gt_private_await_unload};
    filter = (gt_native_tag){.name = "",
                             .category = "TypedTag{Mine}",
                             .parent = get_root,
                             .module = &plugin,
                             .await_unload = gt_private_await_unload};
    scene_open(&t->s, allocator);
    t->filtered = set(&t->s, "");
    assert_ok(gt_default_registry_set(t->s.registry, NULL));
}

static void set_up_registered(void *state, gt_allocator allocator) {
    trial *t = state;
    set_up(t, allocator);
    assert_ok(gt_native_register((gt_native_tag *[]){&root, &filter}, 2, NULL));
    assert_true(gt_tag_is_valid(gt_native_get(&root, NULL)));
    t->many = numbered_set(&t->s, "Root.b.c.d.e.f.g.h.i.j.k.l.m.n.o.p.q.r.s.t.", 70);
}

static void describe(void *state, test_text *out) {
    trial *t = state;
    const gt_registry *registry = t->s.registry;
    test_text_add(out, "%zu %zu %zu ", gt_registry_count(registry),
                  gt_registry_categories(registry, NULL, 0),
                  gt_tag_declarations(registry, gt_tag_find(registry, root.name), NULL, 0));
    describe_container(&t->s, t->filtered, out);
}

static void tear_down(void *state) {
    assert_ok(gt_native_unregister(&plugin, NULL));
    gt_default_registry_shut_down();
    scene_close(&((trial *)state)->s);
}

static gt_status get(void *state, gt_error *error) {
    (void)state;
    return gt_tag_is_valid(gt_native_get(&root, error)) ? GT_OK : error->status;
}

static gt_status resolve(void *state, gt_error *error) {
    gt_tag found = gt_native_resolve(((trial *)state)->s.registry, &root, error);
    return gt_tag_is_valid(found) ? GT_OK : error->status;
}

static gt_status register_root(void *state, gt_error *error) {
    (void)state;
    return gt_native_register((gt_native_tag *[]){&root}, 1, error);
}

static gt_status register_filter(void *state, gt_error *error) {
    (void)state;
    return gt_native_register((gt_native_tag *[]){&filter}, 1, error);
}

static gt_status filter_by_type(void *state, gt_error *error) {
    trial *t = state;
    gt_native_tag *(*const roots[])(void) = {get_root};
    error->status = gt_tag_type_filter(&(gt_tag_type){"Mine", roots, 1}, t->filtered, t->many);
    snprintf(error->message, sizeof error->message, "%s", gt_status_text(error->status));
    return error->status;
}

static void declaring_and_resolving_fail_cleanly(void **state) {
    gt_status (*const acts[])(void *, gt_error *) = {get, resolve, register_root, register_filter};
    for (size_t i = 0; i < TEST_COUNT(acts); i++) {
        test_sweep_run(&(test_sweep){*state, set_up, acts[i], describe, tear_down, false});
    }
}

static void filtering_by_a_type_fails_cleanly(void **state) {
    test_sweep_run(
        &(test_sweep){*state, set_up_registered, filter_by_type, describe, tear_down, false});
}

static void a_module_is_forgotten_even_if_unregistering_fails(void **state) {
    trial *t = *state;
    size_t n = 0;
    for (gt_status status = GT_ERROR_MEMORY; status != GT_OK;) {
        test_heap heap = {0};
        set_up_registered(t, test_heap_allocator(&heap));
        test_heap_fail_at(&heap, ++n);
        status = gt_native_unregister(&plugin, NULL);
        test_heap_stop_failing(&heap);
        assert_int_equal(status, heap.refusals > 0 ? GT_ERROR_MEMORY : GT_OK);

        gt_default_registry_shut_down();
        assert_int_equal(gt_registry_count(gt_default_registry(NULL)), 0);
        assert_int_equal(gt_registry_categories(gt_default_registry(NULL), NULL, 0), 0);
        tear_down(t);
        assert_int_equal(heap.blocks, 0);
    }
    assert_true(n > 1);
}

static int make_trial(void **state) {
    *state = test_zeroed(1, sizeof(trial));
    return 0;
}

static int free_trial(void **state) {
    free(*state);
    return 0;
}

#define ON_TRIAL(test) cmocka_unit_test_setup_teardown(test, make_trial, free_trial)

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_TRIAL(declaring_and_resolving_fail_cleanly),
        ON_TRIAL(filtering_by_a_type_fails_cleanly),
        ON_TRIAL(a_module_is_forgotten_even_if_unregistering_fails),
    };
    return TEST_RUN(tests, NULL, NULL);
}
