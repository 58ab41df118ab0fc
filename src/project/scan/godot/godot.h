/* The tags in a Godot project: in GDScript, and in scenes and resources.
 *
 * What a scene's property means is said in other files: a script's export, its base class, or a
 * scene that is instanced. So each file gives facts, and the scenes that need them are read again
 * once all are known. A holder is a script's path, `:Class` or `scene#node`.
 *
 * | Key               | Value                                       |
 * | `holder`          | the holder whose properties it has too      |
 * | `holder|property` | what the property holds, such as `tags`     |
 * | `scene#node@`     | the scene of which that node is an instance |
 * | `property`        | empty: this scene sets a property so named  | */
#ifndef GTI_PROJECT_SCAN_GODOT_GODOT_H
#define GTI_PROJECT_SCAN_GODOT_GODOT_H

#include "project/scan/state.h"

#define GTI_GODOT_IGNORE_MARK ".gdignore"

/* Each takes the text that the worker's cursor is over. */
void gti_read_gdscript(gti_scan_worker *worker, gti_span text);
void gti_read_scene(gti_scan_worker *worker, gti_span text);

/* For a binary file whose start is in the worker's bytes. It passes over all but Godot's. */
void gti_read_binary_resource(gti_scan_worker *worker);

/* Whether a file is one of Godot's that is compressed or too large, and so may hold any tag. */
bool gti_is_opaque(const gti_scan_file *file);

/* From facts.c. The first gathers the facts of all files, and reads the scenes that need them. */
void gti_godot_settle(gt_scan *scan);
void gti_godot_free(gt_scan *scan);

GTI_PRINTF(3, 4)
void gti_godot_add_fact(gti_scan_worker *worker, gti_span value, const char *key_format, ...);

/* What a property holds, or NULL. `node` is a path from the root of the worker's scene. */
const char *gti_godot_kind_of(gti_scan_worker *worker, const char *node, gti_span property);

/* The project's path for one that the worker's file has. It is kept with that file. */
const char *gti_godot_path(gti_scan_worker *worker, gti_span written);

#endif
