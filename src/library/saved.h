/* Definitions' names in saves. */
#ifndef GTI_LIBRARY_SAVED_H
#define GTI_LIBRARY_SAVED_H

#include "library/library.h"
#include "save/save.h"

/* The id that a saved name has today, or 0. `name` may be NULL. */
static inline uint32_t gti_saved_id(const gt_world *world, gti_catalog_kind kind,
                                    gti_saved_name *name) {
    if (name && name->defined_kind != kind + 1) {
        name->defined_kind = (uint8_t)(kind + 1);
        name->defined_id = gti_catalog_find_saved(gti_library_of(world), kind, name->text);
    }
    return name ? name->defined_id : 0;
}

/* Refers to a definition, or with 0 to none. */
static inline void gti_saver_def(gti_saver *saver, const gt_world *world, gti_catalog_kind kind,
                                 uint32_t id) {
    gti_saver_name(saver,
                   gti_span_of(id != 0 ? gti_def_name(gti_library_of(world), kind, id) : ""));
}

#endif
