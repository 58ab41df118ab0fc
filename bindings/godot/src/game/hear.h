/* Turning the world's events into the signals of its nodes. */
#ifndef GAMETAGS_GODOT_HEAR_H
#define GAMETAGS_GODOT_HEAR_H

#include "game/slots.h"

void hear_world(void);

/* Subscribes to the root tags that are new since the last call. */
void hear_new_channels(void);
void hear_nothing(void);

/* What a callback holds while it runs scripts. */
typedef struct hearing {
    gd_scope scope;
    entity_node *node; /* NULL if the entity has none, or signals are muted */
} hearing;

hearing hear_begin(gt_entity entity);
void hear_end(hearing heard);

#endif
