/* The scripts in the add-on's own folder. */
#ifndef GAMETAGS_GODOT_SCRIPTS_H
#define GAMETAGS_GODOT_SCRIPTS_H

#include "engine/engine.h"

/* A new object of one of them, or null. `file` is as in "editor/plugin.gd". */
const gd_value *script_instantiate(const char *file);

#endif
