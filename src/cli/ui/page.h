/* The manager's page, which the build embeds from web/page. */
#ifndef GTI_CLI_UI_PAGE_H
#define GTI_CLI_UI_PAGE_H

#include <stddef.h>

typedef struct gti_page_file {
    const char *path; /* such as "/index.html" */
    const unsigned char *bytes;
    size_t size;
} gti_page_file;

/* It ends with a NULL path. */
extern const gti_page_file gti_page_files[];

#endif
