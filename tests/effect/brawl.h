/* A game that uses every feature of combat and of abilities, and random play in it. */
#ifndef TEST_EFFECT_BRAWL_H
#define TEST_EFFECT_BRAWL_H

#include "fight.h"
#include "support/random.h"

enum {
    BRAWLERS = 4,
    BRAWL_TUNINGS = 3
};

void brawl_define(fight *f, unsigned tuning);

/* One random call, which depends only on the seed and the world. It returns that call's status. */
gt_status brawl_act(fight *f, gt_world *world, uint64_t seed);

#endif
