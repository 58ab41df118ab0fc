/* The readers of tag files, one for each format. Each adds the tags and findings of the load's
 * current file, and returns NULL or, as static text, why this is no tag file. */
#ifndef GTI_IO_TAGS_READERS_H
#define GTI_IO_TAGS_READERS_H

#include "io/load.h"

const char *gti_read_tag_ini(gti_load *load, gti_span text, gti_source_role role);
const char *gti_read_lumina(gti_load *load, gti_span text);

/* Takes the redirects from Config/DefaultEngine.ini, and returns whether it has any. */
bool gti_read_engine_ini(gti_load *load, gti_span text);

/* Reads gametags.ini into the project's record. */
const char *gti_read_config(gti_load *load, gti_span text);

#endif
