/* Unreal's .uproject and .uplugin files: their modules, and the plugins that they need. */
#ifndef GTI_IO_TAGS_DESCRIPTOR_H
#define GTI_IO_TAGS_DESCRIPTOR_H

#include "io/glob.h"

/* Adds what the descriptor of this name in a folder says to the project's record. */
void gti_read_descriptor(gti_load *load, const gti_fs *fs, const char *folder, gti_span name);

#endif
