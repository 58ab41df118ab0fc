/* The last step of a load. */
#ifndef GTI_IO_TAGS_DECLARE_H
#define GTI_IO_TAGS_DECLARE_H

#include "io/load.h"

/* Repairs the gathered names and declares them in one call. Nothing can fail after that call, so a
 * load that fails has not changed the registry. */
void gti_load_declare(gti_load *load, gt_registry *registry, const char *group);

#endif
