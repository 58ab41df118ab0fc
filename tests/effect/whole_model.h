/* A whole world as one plain struct, so that a snapshot or a save of it is a copy. It works every
 * value out afresh, and looks at every effect in every millisecond. */
#ifndef TEST_EFFECT_WHOLE_MODEL_H
#define TEST_EFFECT_WHOLE_MODEL_H

#include "fight.h"

enum {
    ENTITIES = 4,
    TAGS = 3,
    KINDS = 8,
    HANDLER = KINDS,
    TIED_KIND = 2,
    HURT_BELOW = 95,
    MOST_RUNS = 256,
    MOST_EVENTS = 4096,
    NOBODY = -1
};

enum {
    MAX_HEALTH,
    HEALTH,
    SPEED,
    VALUES
};

/* Times are in milliseconds. A tag that is NOBODY is none. */
typedef struct kind {
    int duration, period, attribute, magnitude, limit, grants, off_with;
    int reads_source; /* a slowed source adds 1 to its magnitude, and 3 to its duration */
    int is_handled;   /* by HANDLER, which takes 1 more from a target with the first tag */
    int is_grouped, needs_hurt, ties;
} kind;

typedef struct run {
    int kind, id, target, source, expires, next, stacks, bonus;
    int tied;   /* the id of what it applied until its end, or 0 */
    int spares; /* such applications that found its stack full */
    bool is_on, is_tied;
} run;

typedef struct being {
    bool lives, is_gone, is_in_stasis;
    int lag; /* of its own time */
    bool added[TAGS];
    int counts[TAGS];
    int order[TAGS]; /* when each appeared */
    int bases[VALUES];
    int values[VALUES];
} being;

typedef struct whole {
    int now, last_id, appearances, run_count;
    being beings[ENTITIES];
    run runs[MOST_RUNS]; /* oldest first; one with no stacks has ended */
    kind kinds[KINDS];
} whole;

enum {
    TAG_EVENT = 100, /* beside the kinds of gt_effect_event */
    REACTION
};

/* `what` is a tag, a kind or an attribute. */
typedef struct happening {
    int kind, entity, what, source, id, amount, previous;
} happening;

typedef struct model {
    whole is;
    happening queue[MOST_EVENTS];
    int queued;
    int over_limit[MOST_EVENTS]; /* entities whose health is to be clamped when the call ends */
    int over_count;
    int alone; /* who is being advanced, while that lives */
    void (*listener)(struct model *m, happening event);
    void *user;
} model;

void model_start(model *m);

/* These queue their events. */
void model_set_tag(model *m, int entity, int tag, bool is_added);
void model_apply(model *m, int number, int target, int source);
void model_dispel(model *m, int number, int target);
void model_set_stasis(model *m, int entity, bool is_in_stasis);
void model_despawn(model *m, int entity);
void model_redefine(model *m, const kind *kinds);
void model_restore(model *m, const whole *earlier);

/* Ends a call. */
void model_deliver(model *m);

/* For one entity, or with NOBODY for all. */
void model_wait(model *m, int milliseconds, int entity);

static inline int model_time_of(const model *m, int entity) {
    return m->is.now - m->is.beings[entity].lag;
}

#endif
