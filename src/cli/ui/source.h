/* Lines of the project's files, for the page to show. Use it with the manager's lock held. */
#ifndef GTI_CLI_UI_SOURCE_H
#define GTI_CLI_UI_SOURCE_H

#include "cli/ui/manager.h"
#include "format/decode.h"

/* It keeps the last file, so places are best asked for in order. */
typedef struct gti_source {
    const gti_manager *manager;
    const char *file; /* borrowed */
    gti_text bytes;
    gti_decoded decoded;
    gti_span text;
    gti_cursor cursor;
    gti_place place; /* that was last asked for */
} gti_source;

gti_source gti_source_open(const gti_manager *manager);
void gti_source_close(gti_source *source);

/* The line where a range starts, as the texts before, in and after it. A long one is cut, with an
 * ellipsis. It is JSON's null for an asset, for a file that cannot be read, and for one outside the
 * project. */
json_t *gti_source_line(gti_source *source, const char *file, gti_range range);

#endif
