/* What a world keeps for its senders and its receivers. */
#ifndef GTI_NET_SUBSYSTEM_H
#define GTI_NET_SUBSYSTEM_H

#include "net/client/client.h"
#include "net/server/server.h"

typedef struct gti_net {
    gti_server server;
    gti_client client;
} gti_net;

/* Gives a world that state if it has none, or returns false. */
bool gti_net_open(gt_world *world);

static inline gti_server *gti_server_of(const gt_world *world) {
    return &((gti_net *)world->states[GTI_NET_SUBSYSTEM])->server;
}

static inline gti_client *gti_client_of(const gt_world *world) {
    return &((gti_net *)world->states[GTI_NET_SUBSYSTEM])->client;
}

#endif
