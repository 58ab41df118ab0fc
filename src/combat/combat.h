/* Putting the layers together. */
#ifndef GTI_COMBAT_COMBAT_H
#define GTI_COMBAT_COMBAT_H

#include "library/library.h"

/* Gives a world the subsystems of combat, or returns false. It only reads the library, which does
 * not reload this world: it has to be empty whenever the library changes. */
bool gti_world_add_combat(gt_world *world, gt_effect_library *library);

#endif
