/* The classes that an exported game lacks. */
#ifndef GAMETAGS_GODOT_EDITOR_H
#define GAMETAGS_GODOT_EDITOR_H

#include "engine/classes.h"

/* Registers them, and gives the editor the plug-in, which so needs no enabling. */
void editor_open(void);
void editor_close(void);

#endif
