/* A registry's lists, copied into arrays. Their text stays the registry's. */
#ifndef GTI_PROJECT_REGISTRY_LISTS_H
#define GTI_PROJECT_REGISTRY_LISTS_H

#include "base/array.h"
#include "base/intern.h"

#include <gametags/tag.h>

typedef GTI_ARRAY(gt_category) gti_categories;
typedef GTI_ARRAY(gt_declaration) gti_declarations;
typedef GTI_ARRAY(gt_redirect) gti_redirects;

/* Each replaces what the list holds. When memory is exhausted it leaves it empty, and gives false.
 */
bool gti_list_categories(const gt_allocator *allocator, const gt_registry *registry,
                         gti_categories *list);
bool gti_list_declarations(const gt_allocator *allocator, const gt_registry *registry, gt_tag tag,
                           gti_declarations *list);
bool gti_list_redirects(const gt_allocator *allocator, const gt_registry *registry,
                        gti_redirects *list);

/* Gives each old name, as its value in `first`, the position of the redirect that counts, plus 1.
 */
bool gti_index_redirects(const gt_allocator *allocator, const gti_redirects *list,
                         gti_intern *first);

#endif
