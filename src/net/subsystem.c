#include "net/subsystem.h"

static void destroy_net(gt_world *world) {
    gti_server_free(world);
    gti_client_free(world);
}

static const gti_subsystem net_subsystem = {.snapshot = gti_served_snapshot,
                                            .rule = gti_served_rule,
                                            .plan = gti_served_plan,
                                            .restore = gti_served_restore,
                                            .reload = gti_client_reload,
                                            .forget = gti_client_forget,
                                            .on_timer = gti_server_on_timer,
                                            .after_advance = gti_client_after_advance,
                                            .before_events = gti_client_before_events,
                                            .destroy = destroy_net};

bool gti_net_open(gt_world *world) {
    gti_net *net =
        world->states[GTI_NET_SUBSYSTEM] ? NULL : gti_pool_take(&world->pool, sizeof *net);
    if (net) {
        memset(net, 0, sizeof *net);
        net->server.view.bodies.allocator = net->client.view.bodies.allocator =
            net->client.other_view.bodies.allocator = gti_world_allocator(world);
        world->states[GTI_NET_SUBSYSTEM] = net;
        world->subsystems[GTI_NET_SUBSYSTEM] = &net_subsystem;
    }
    return world->states[GTI_NET_SUBSYSTEM] != NULL;
}
