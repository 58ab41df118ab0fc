/* The project's files through Godot's own file access, which also reads an exported game's pack. */
#ifndef GAMETAGS_GODOT_FILES_H
#define GAMETAGS_GODOT_FILES_H

#include "engine/engine.h"

#include <gametags/project.h>

/* Lists all that is below res://. The list is a temporary. Each file that is read through it is
 * noted in the dictionary `read`, with its checksum, and so is its folder. */
gt_files files_list(const gd_value *read);

/* Whether a file that was noted there is now different, or gone. */
bool files_have_changed(const gd_value *read);

/* The files that were noted there, as a PackedStringArray. */
const gd_value *files_noted(const gd_value *read);

#endif
