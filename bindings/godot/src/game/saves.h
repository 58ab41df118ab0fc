/* Saving the world with each entity's node path. docs/formats.md has the layout. */
#ifndef GAMETAGS_GODOT_SAVES_H
#define GAMETAGS_GODOT_SAVES_H

#include "engine/classes.h"

extern const gd_method save_methods[];

#endif
