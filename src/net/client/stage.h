/* The stage: a scratch world in which one owned entity is rehearsed. It has no listeners, runs none
 * of the game's code, and is empty between rehearsals. Its indices are the server's. */
#ifndef GTI_NET_CLIENT_STAGE_H
#define GTI_NET_CLIENT_STAGE_H

#include "net/client/receiver.h"

/* An effect's or a run's id there is its number shifted up by this, which leaves room for the waits
 * and charges that came after it. */
enum {
    GTI_STAGE_ID_SHIFT = 24
};

#define GTI_FIRST_PREDICTED_ID ((uint64_t)1 << (GTI_STAGE_ID_SHIFT + 33))

/* The world's stage, with today's definitions, or NULL. */
gt_world *gti_stage_open(gt_world *world);

/* Empties it. */
void gti_stage_close(gt_world *world);

/* These return false when memory is exhausted. */

/* Puts on another entity, for formulas and queries to read. It uses the client's other view. */
bool gti_stage_extra(const gti_told *subject, gti_reference remote);

/* Puts on the entity itself, just as the client's view of its books has it. */
bool gti_stage_subject(const gti_told *told);

#endif
