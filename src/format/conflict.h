/* The marks that version control leaves in a file whose merge is not resolved. */
#ifndef GTI_FORMAT_CONFLICT_H
#define GTI_FORMAT_CONFLICT_H

#include "base/span.h"

#define GTI_CONFLICT_REMEDY "keep the lines that you want, and delete the marks"

/* Counts the conflicts, of Git or of Perforce. If there are any, `first` is the first one's line.
 */
size_t gti_count_conflicts(gti_span text, gti_span *first);

#endif
