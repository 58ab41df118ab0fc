/* Attributes whose values a server gives. The client still has one value for each: its own lasting
 * effects lie on top of the server's, and a base that it writes stands until the server's next
 * word.
 */
#ifndef GTI_ATTRIBUTE_SERVED_H
#define GTI_ATTRIBUTE_SERVED_H

#include "attribute/values.h"

/* Makes room on a living entity, which changes nothing that can be seen. */
bool gti_value_reserve_served(gt_world *world, gt_entity entity, uint32_t id);

/* These give events, and leave what follows from them for gti_attributes_settle. */
void gti_value_serve(gt_world *world, gt_entity entity, uint32_t id, float base, float current);

/* It goes back to its starting value. */
void gti_value_unserve(gt_world *world, gt_entity entity, uint32_t id);

#endif
