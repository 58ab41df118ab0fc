/* The hidden node that steps the world, carries its packets and watches its files. */
#ifndef GAMETAGS_GODOT_DRIVER_H
#define GAMETAGS_GODOT_DRIVER_H

#include "engine/classes.h"

extern const gd_class driver_class;

/* Adds it to the root of a running game. */
void driver_start(void);

#endif
