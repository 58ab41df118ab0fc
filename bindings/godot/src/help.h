/* The class reference in the editor's help, which the build embeds from bindings/godot/doc. */
#ifndef GAMETAGS_GODOT_HELP_H
#define GAMETAGS_GODOT_HELP_H

#include <stddef.h>

typedef struct help_file {
    const char *path;
    const unsigned char *bytes; /* with a NUL after them */
    size_t size;
} help_file;

/* It ends with a NULL path. */
extern const help_file help_files[];

/* Gives the files to the editor, once the classes are registered. */
void help_load(void);

#endif
