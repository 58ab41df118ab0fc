/* Short ways to define, start and observe abilities in a fight. */
#ifndef TEST_EFFECT_CASTING_H
#define TEST_EFFECT_CASTING_H

#include "fight.h"

/* Defines what would be inside `abilities`, and gives the hero all abilities that there are. The
 * effects are Hit (-10 Health, or the caller's A), Tally (+1 Score, or the caller's A) and Haste
 * (+100 Speed, for ever), and there is Mana (100, at least 0). */
fight *learn(fight *f, const char *abilities);

/* The same, but it gives nothing. */
fight *define_abilities(fight *f, const char *abilities);

gt_ability ability(fight *f, const char *name);

/* These are about the hero. `target` may be GT_ENTITY_NONE. */
gt_activation try_cast(fight *f, const char *name, gt_entity target);
gt_ability_info ability_info(fight *f, const char *name);
uint32_t running(fight *f, const char *name);

/* It must start. The first has no target. */
gt_ability_run cast(fight *f, const char *name);
gt_ability_run cast_at(fight *f, const char *name, gt_entity target);

/* It must be refused for just these reasons, with this in its sentence, and change nothing. */
void assert_cannot(fight *f, const char *name, gt_entity target, uint32_t refusals,
                   const char *reason);

/* Sends a game event for the hero. */
void send_event(fight *f, const char *channel, gt_entity other, float amount);

/* Logs every event about abilities, as `started:Dash` or `cancelled:Dash`. */
void log_abilities(fight *f);

#endif
