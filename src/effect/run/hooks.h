/* Calling an effect's components. */
#ifndef GTI_EFFECT_RUN_HOOKS_H
#define GTI_EFFECT_RUN_HOOKS_H

#include "effect/run/evaluate.h"

typedef struct gti_call {
    gt_hook hook; /* first, so that the calls that take a hook find the rest */
    gti_running *running;
    const gti_running *application; /* differs from the effect when it goes onto a stack */
    const gti_running *incoming;    /* in blocks_effect, or NULL */
    uint32_t component;
    bool is_check; /* in can_apply, where a failure fails the application */
    gt_status failure;
    char reason[GTI_REASON_SIZE];
} gti_call;

/* Gets ready to call one of an effect's components, and returns its hooks. */
const gt_component_desc *gti_call_open(gti_call *call, const gt_world *world,
                                       const gti_running *running, size_t component);

/* The same for something that is no component. */
void gti_call_open_plain(gti_call *call, const gt_world *world, const gti_running *running,
                         void *user);

void gti_run_some_hooks(gt_world *world, gti_running *running, const gti_running *application,
                        gti_hook_kind kind);

/* Runs one hook, of those that give no answer, of every component. If that removes the effect, only
 * the applied and removed hooks go on. `application` may be NULL. */
static inline void gti_run_hooks(gt_world *world, gti_running *running,
                                 const gti_running *application, gti_hook_kind kind) {
    if (running->def->hooks[kind] != 0) {
        gti_run_some_hooks(world, running, application, kind);
    }
}

/* Runs the added hooks, and notes which keep it off. */
void gti_run_added_hooks(gt_world *world, gti_running *running);

/* The first effect that is on and blocks an ability with these tags, or NULL. */
const gti_running *gti_find_ability_blocker(const gt_world *world, gt_entity entity,
                                            const gt_container *ability_tags);

/* Appends words and, unless it is NULL, a query with the entity's tag that decided it. */
void gti_text_add_query(gti_text *text, const gt_world *world, const char *words,
                        const gt_query *query, gt_entity entity);

/* Appends why an effect is off. */
void gti_text_add_why_off(gti_text *text, const gt_world *world, const gti_running *running);

#endif
