#include "support/test.h"
#include "tags.h"

#include <dlfcn.h>

static bool is_declared(const char *name) {
    const gt_registry *registry = gt_default_registry(NULL);
    return gt_tag_is_explicit(registry, gt_tag_find(registry, name));
}

static void a_shared_library_brings_its_tags_and_takes_them_away(void **state) {
    (void)state;
    for (int round = 0; round < 2; round++) {
        assert_false(is_declared("Module.Plugged"));
        void *plugin = dlopen(PLUGIN_PATH, RTLD_NOW);
        assert_that(plugin, "%s", dlerror());
        assert_true(is_declared("Module.Plugged"));
        assert_true(is_declared("Plugin.Literal"));
        gt_status (*stop)(void) = NULL;
        void *symbol = dlsym(plugin, "plugin_stop");
        memcpy(&stop, &symbol, sizeof stop);
        assert_ok(stop());
        assert_int_equal(dlclose(plugin), 0);
        assert_null(dlopen(PLUGIN_PATH, RTLD_NOW | RTLD_NOLOAD));

        assert_false(is_declared("Module.Plugged"));
        assert_false(is_declared("Plugin.Literal"));
        assert_true(is_declared("Bar.Alpha"));
        assert_true(gt_tag_is_valid(gt_tag_find(gt_default_registry(NULL), "Module.Plugged")));
        gt_default_registry_shut_down();
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shared_library_brings_its_tags_and_takes_them_away)};
    return TEST_RUN(tests, NULL, NULL);
}
