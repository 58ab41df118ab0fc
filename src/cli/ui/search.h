/* The picker behind the tree. Its search also looks in comments and old names. */
#ifndef GTI_CLI_UI_SEARCH_H
#define GTI_CLI_UI_SEARCH_H

#include <gametags/picker.h>

typedef struct gti_search gti_search;

typedef struct gti_old_name {
    const char *name;
    const struct gti_old_name *next;
} gti_old_name;

/* The registry must not change while it lives. */
gti_search *gti_search_create(const gt_registry *registry, gt_error *error);
void gti_search_destroy(gti_search *search);

gt_picker *gti_search_picker(const gti_search *search);

/* The names that redirect to a tag, or NULL. */
const gti_old_name *gti_search_old_names(const gti_search *search, gt_tag tag);

/* The old name by which these words find a tag, or empty text if they need none or find none. */
const char *gti_search_found_old_name(const gti_search *search, gt_tag tag, const char *words);

#endif
