/* Chains of causes, which tell a loop from a long cascade.
 *
 * Each event that is delivered, message that is sent and effect that is applied is a *link*: it has
 * an entity, and the link that was under way when it came about. Fire that runs along a thousand
 * barrels is a long chain, and no loop. A loop is one chain that reaches the same entity more than
 * GT_MAX_GENERATIONS times. That chain is *cut*, and others go on.
 *
 * On a cut chain no listener is called and nothing is applied. Subsystems still react there, so
 * that whatever is not part of the loop ends in step with the world. */
#ifndef GTI_WORLD_EVENTS_CAUSES_H
#define GTI_WORLD_EVENTS_CAUSES_H

#include "base/array.h"
#include "base/map.h"

#include <gametags/world.h>

enum {
    GTI_USUAL_LINKS = 32
};

typedef struct gti_cause {
    const char *name; /* of the effect or the ability, or NULL */
    uint32_t parent;
    uint32_t depth;
    gt_entity entity;
    uint16_t tag;
    bool is_cut;
    bool is_same_visit; /* an effect's event, which comes to its entity with the effect */
    bool is_ability;
    bool is_repeat; /* its chain had often been to its entity */
} gti_cause;

typedef struct gti_causes {
    GTI_ARRAY(gti_cause) links; /* the first stands for the host */
    uint32_t current;
    uint32_t kept;    /* links below this are the cause of something that waits */
    uint32_t nesting; /* links that are under way */
    uint32_t max_nesting;
    size_t spent; /* links and events that were set off within this call */
    size_t budget;
    size_t repeats;      /* links whose chain had often been to their entity */
    gti_map deep_visits; /* by entity, on any chain */
    /* By link and entity: how often the chain up to it gets there. Link 0 has abilities' repeats.
     */
    gti_map counts;
} gti_causes;

/* The current link, for something that will happen later. */
static inline uint32_t gti_cause_keep(gti_causes *causes) {
    causes->kept = causes->current < causes->kept ? causes->kept : causes->current + 1;
    return causes->current;
}

/* For a link that is not the first of its chain. See gti_cause_begin. */
gt_status gti_cause_begin_inner(gt_world *world, gt_entity entity, uint16_t tag, const char *name);

static inline void gti_cause_end(gti_causes *causes) {
    uint32_t link = causes->current;
    causes->current = causes->links.items[link].parent;
    causes->links.count -= link >= causes->kept;
    causes->nesting--;
}

static inline bool gti_cause_is_cut(const gti_causes *causes) {
    return causes->links.items[causes->current].is_cut;
}

/* Whether the current chain has come through a link with this name lately. */
bool gti_cause_involves(const gti_causes *causes, const char *name);

void gti_cause_weigh_repeat(gt_world *world, gt_entity entity);

/* Says that the current link is an ability's. */
static inline void gti_cause_mark_ability(gt_world *world, gti_causes *causes) {
    gti_cause *link = &causes->links.items[causes->current];
    link->is_ability = true;
    if (link->is_repeat) {
        gti_cause_weigh_repeat(world, link->entity);
    }
}

/* Counts something that the current link set off, and returns whether the budget allows for it. */
bool gti_cause_spend(gt_world *world, bool is_upkeep);

/* Forgets every link, at the end of a call. */
static inline void gti_causes_reset(gti_causes *causes) {
    causes->links.count = causes->kept = 1;
    causes->spent = causes->repeats = 0;
    gti_map_clear(&causes->deep_visits);
    gti_map_clear(&causes->counts);
}

#endif
