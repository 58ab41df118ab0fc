/* Attributes whose values a server gives. The client still has one value for each, and a base that
 * it writes stands until the server's next word.
 *
 * Its own lasting effects lie on top of the server's value. On an entity that it owns they join the
 * server's modifiers instead, and only what those leave unexplained is carried over. */
#ifndef GTI_ATTRIBUTE_SERVED_H
#define GTI_ATTRIBUTE_SERVED_H

#include "attribute/values.h"

/* The entry with the server's base and value, or NULL unless it is served. */
static inline const gti_value *gti_said_of(const gti_values *values, const gti_value *value) {
    return value && value->flags & GTI_VALUE_SERVED
               ? gti_value_in(values, value->id + GTI_SERVED_KEY)
               : NULL;
}

/* Makes room on a living entity, which changes nothing that can be seen. */
bool gti_value_reserve_served(gt_world *world, gt_entity entity, uint32_t id);

/* These give events, and leave what follows from them for gti_attributes_settle. */

/* The same word as the last leaves the base alone. */
void gti_value_serve(gt_world *world, gt_entity entity, gti_value said, bool is_owned);

/* It goes back to its starting value. */
void gti_value_unserve(gt_world *world, gt_entity entity, uint32_t id);

/* Gives a living entity the starting values of an archetype, or with 0 takes back those that a
 * server gave. Returns false when memory is exhausted. */
bool gti_starts_serve(gt_world *world, gt_entity entity, uint32_t archetype);

/* What a client's own modifiers start from: its base, moved by what the server's add to that. */
float gti_value_unmodified(const gti_values *values, const gti_value *value);

/* The value of one that is served or shifted, given the sums of the world's own modifiers. Sets
 * `is_servers` if that is just the server's, to which no limit applies. */
float gti_value_with_servers(const gt_world *world, gt_entity entity, const gti_value *value,
                             const gti_sums *own, bool *is_servers);

#endif
