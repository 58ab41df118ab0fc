/* A shared library with tags of its own. */
#include "plugin.h"
#include "tags.h"

GT_DEFINE_TAG_STATIC(TAG_Plugged, "Module.Plugged");
GT_DATA_TAG(TAG_Lazy, , "Module.Lazy");

const plugin_calls *plugin_open(void);

static gt_status add_plugged(gt_world *world, gt_entity entity) {
    return gt_tag_is_valid(GT_TAG(TAG_Lazy)) ? gt_world_add(world, entity, GT_TAG(TAG_Plugged))
                                             : GT_ERROR_REFUSED;
}

static bool has_plugged(const gt_world *world, gt_entity entity) {
    return gt_world_has(world, entity, GT_TAG(TAG_Plugged));
}

static gt_status unregister(void) {
    return gt_native_unregister(GT_THIS_MODULE, NULL);
}

static gt_status share(gt_registry *registry) {
    return gt_default_registry_set(registry, NULL);
}

const plugin_calls *plugin_open(void) {
    static const plugin_calls calls = {share, add_plugged, has_plugged, unregister,
                                       gt_default_registry_shut_down};
    return &calls;
}
