/* The message bus, with any value as a payload, and routes that follow the scene tree. */
#ifndef GAMETAGS_GODOT_MESSAGES_H
#define GAMETAGS_GODOT_MESSAGES_H

#include "game/slots.h"

extern const gd_method entity_message_methods[];
extern const gd_method bus_methods[];

void messages_follow_tree(void);

/* Signals a message that has reached a node. Returns whether a handler stopped it. */
bool message_deliver(const entity_node *node, const gd_value *channel, const gt_message *message);

/* Ends every subscription, so that no script is held when the engine shuts scripts down. */
void messages_close(void);

#endif
