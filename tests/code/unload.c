#include "plugin.h"
#include "support/test.h"
#include "tags.h"

#include <dlfcn.h>

static bool is_declared(const char *name) {
    const gt_registry *registry = gt_default_registry(NULL);
    return gt_tag_is_explicit(registry, gt_tag_find(registry, name));
}

static const plugin_calls *load_plugin(void **plugin) {
    *plugin = dlopen(PLUGIN_PATH, RTLD_NOW);
    assert_that(*plugin, "%s", dlerror());
    const plugin_calls *(*open_it)(void) = NULL;
    void *symbol = dlsym(*plugin, "plugin_open");
    memcpy(&open_it, &symbol, sizeof open_it);
    return open_it();
}

static void unload_plugin(void *plugin) {
    assert_int_equal(dlclose(plugin), 0);
    assert_null(dlopen(PLUGIN_PATH, RTLD_NOW | RTLD_NOLOAD));
}

static void a_shared_library_brings_its_tags_and_takes_them_away(void **state) {
    (void)state;
    for (int round = 0; round < 3; round++) {
        void *plugin = NULL;
        gt_registry *registry = gt_default_registry(NULL);
        gt_world *world = gt_world_create(registry, NULL, NULL);
        assert_false(is_declared("Module.Plugged"));
        const plugin_calls *calls = load_plugin(&plugin);
        assert_ok(calls->share(registry));
        assert_true(is_declared("Module.Plugged"));
        assert_true(is_declared("Plugin.Literal"));
        assert_ok(calls->add_plugged(world, 7));
        assert_ok(round == 0 ? calls->unregister() : GT_OK);
        unload_plugin(plugin);

        assert_false(is_declared("Module.Plugged"));
        assert_false(is_declared("Plugin.Literal"));
        assert_true(is_declared("Bar.Alpha"));
        assert_true(gt_world_has(world, 7, gt_tag_find(registry, "Module.Plugged")));
        gt_world_destroy(world);
        gt_default_registry_shut_down();
    }
}

static void the_registry_may_go_before_the_shared_library(void **state) {
    (void)state;
    void *plugin = NULL;
    assert_ok(load_plugin(&plugin)->share(gt_default_registry(NULL)));
    gt_default_registry_shut_down();
    unload_plugin(plugin);
    assert_false(is_declared("Module.Plugged"));
    gt_default_registry_shut_down();
}

static void a_plug_in_with_its_own_registry_never_means_another_tag(void **state) {
    (void)state;
    gt_registry *registry = gt_default_registry(NULL);
    gt_world *world = gt_world_create(registry, NULL, NULL);
    for (int i = 0; i < 50; i++) {
        char name[16];
        snprintf(name, sizeof name, "Host.T%d", i);
        gt_tag_request(registry, name, NULL);
    }
    for (gt_tag tag = {1}; tag.id <= 50; tag.id++) {
        assert_ok(gt_world_add(world, 8, tag));
    }
    void *plugin = NULL;
    const plugin_calls *calls = load_plugin(&plugin);
    assert_false(calls->has_plugged(world, 8));
#ifdef GT_SHARED
    assert_ok(calls->add_plugged(world, 7));
    assert_true(gt_world_has(world, 7, gt_tag_find(registry, "Module.Plugged")));
#else
    assert_int_equal(calls->add_plugged(world, 7), GT_ERROR_ARGUMENT);
    assert_error(gt_world_error(world), GT_ERROR_ARGUMENT, "call gt_default_registry_set");
    assert_false(gt_world_is_alive(world, 7));
#endif
    gt_world_destroy(world);
    calls->shut_down();
    unload_plugin(plugin);
    gt_default_registry_shut_down();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shared_library_brings_its_tags_and_takes_them_away),
        cmocka_unit_test(the_registry_may_go_before_the_shared_library),
        cmocka_unit_test(a_plug_in_with_its_own_registry_never_means_another_tag)};
    return TEST_RUN(tests, NULL, NULL);
}
