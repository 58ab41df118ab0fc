/* What the test plug-in offers. */
#ifndef TEST_CODE_PLUGIN_H
#define TEST_CODE_PLUGIN_H

#include <gametags/gametags.h>

typedef struct plugin_calls {
    gt_status (*share)(gt_registry *registry);
    gt_status (*add_plugged)(gt_world *world, gt_entity entity);
    bool (*has_plugged)(const gt_world *world, gt_entity entity);
    gt_status (*unregister)(void);
    void (*shut_down)(void);
} plugin_calls;

#endif
