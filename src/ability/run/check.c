/* Whether an ability can start, with every reason why not. */
#include "ability/run/life.h"

static inline void check_runs(const gti_owner *owner, const gti_ability_def *def,
                              gti_verdict *verdict) {
    const gti_run *blocker = NULL;
    bool is_running = false;
    GTI_FOR_RUNS(run, owner) {
        bool is_own = run->def->named.id == def->named.id;
        is_running = is_running || is_own;
        if (!blocker && !is_own && !run->is_starting && run->def->blocks &&
            gt_query_matches(run->def->blocks, def->tags)) {
            blocker = run;
        }
    }
    if (is_running && def->again == GTI_AGAIN_REFUSE) {
        gti_text_add(gti_verdict_add(verdict, GT_REFUSAL_RUNNING), "it is running already");
    }
    if (blocker) {
        gti_text_printf(gti_verdict_add(verdict, GT_REFUSAL_BLOCKED), "%s blocks it",
                        blocker->def->named.name);
    }
}

static inline void check_owner(const gt_world *world, gt_entity entity, const gti_ability_def *def,
                               gti_verdict *verdict) {
    const gti_running *blocker = gti_find_ability_blocker(world, entity, def->tags);
    if (blocker) {
        gti_text_printf(gti_verdict_add(verdict, GT_REFUSAL_BLOCKED), "%s blocks it",
                        blocker->def->named.name);
    }
    if (def->owner_requires &&
        !gt_query_matches(def->owner_requires, gt_world_tags(world, entity))) {
        gti_text_add_query(gti_verdict_add(verdict, GT_REFUSAL_REQUIRES), world,
                           "its owner has to match", def->owner_requires, entity);
    }
    if (def->cancel_when && gt_query_matches(def->cancel_when, gt_world_tags(world, entity))) {
        gti_text_add_query(gti_verdict_add(verdict, GT_REFUSAL_REQUIRES), world,
                           "its owner must not match", def->cancel_when, entity);
    }
}

/* Returns the first that lives, or nobody. */
static inline gti_reference check_targets(const gt_world *world, const gti_attempt *attempt,
                                          gti_verdict *verdict) {
    const gt_query *query = attempt->def->target_requires;
    gti_reference first = {0};
    for (size_t i = 0; i < attempt->target_count && (query || first.birth == 0); i++) {
        gt_entity target = attempt->targets[i];
        const gti_record *record = gti_record_of(world, target);
        first = record && first.birth == 0 ? (gti_reference){target, record->birth} : first;
        if (record && query && !gt_query_matches(query, &record->tags)) {
            gti_text_add_query(gti_verdict_add(verdict, GT_REFUSAL_TARGET), world,
                               "each target has to match", query, target);
            break;
        }
    }
    if (first.birth == 0 && (query || attempt->def->when_needs_target)) {
        gti_text_add(gti_verdict_add(verdict, GT_REFUSAL_TARGET), "it needs a target");
    }
    return first;
}

static GTI_NOINLINE gt_status check_when(gt_world *world, const gti_running *actor,
                                         const gt_magnitude *when, gti_verdict *verdict,
                                         bool *is_only_when) {
    float answer = 0;
    gt_status status = gti_magnitude_of(world, actor, when, &answer);
    if (status == GT_OK && answer == 0) {
        *is_only_when = verdict->refusals == 0;
        gti_text *text = gti_verdict_add(verdict, GT_REFUSAL_REQUIRES);
        gti_text_printf(text, "it needs %s, which is ", when->formula->text);
        gti_text_add_filled(text, world, actor, when);
    }
    return status;
}

gt_status gti_check_attempt(gt_world *world, const gti_attempt *attempt, gti_running *actor,
                            gti_price *price, gti_verdict *verdict, bool *is_only_when) {
    const gti_ability_def *def = attempt->def;
    const gti_owner *owner = gti_owner_of(world, attempt->owner);
    const gti_grant *grant = gti_grant_of(owner, def->named.id);
    verdict->refusals = 0;
    *is_only_when = false;
    if (!grant) {
        gti_text_add(gti_verdict_add(verdict, GT_REFUSAL_NOT_GIVEN), "its owner does not have it");
    }
    gti_actor_open(actor, def,
                   owner ? owner->recharge.owner : gti_reference_to(world, attempt->owner),
                   grant ? grant->level : 1);
    actor->state.source.index = attempt->owner;
    actor->source_is_unborn = actor->state.source.birth == 0;
    actor->moment.amount = attempt->amount;
    check_runs(owner, def, verdict);
    check_owner(world, attempt->owner, def, verdict);
    gti_actor_aim(actor, check_targets(world, attempt, verdict));
    gt_status status = gti_check_price(world, actor, def, price, verdict);
    if (def->when && !(def->when_needs_target && actor->target == GT_ENTITY_NONE)) {
        gt_error price_error;
        if (status != GT_OK) {
            price_error = world->error;
        }
        gt_status own = check_when(world, actor, def->when, verdict, is_only_when);
        if (own == GT_OK && status != GT_OK) {
            world->error = price_error;
        }
        status = own != GT_OK ? own : status;
    }
    /* A formula may rest on another check, such as that the target has armour. */
    return verdict->refusals != 0 ? GT_OK : status;
}

gt_status gti_can_activate(gt_world *world, const gti_attempt *attempt, gt_activation *result) {
    uint64_t random = world->clock.state.random;
    gti_running actor;
    gti_price price;
    gti_verdict verdict;
    bool is_only_when = false;
    gt_status status = gti_check_attempt(world, attempt, &actor, &price, &verdict, &is_only_when);
    world->clock.state.random = random;
    if (status == GT_OK && result) {
        gti_verdict_tell(&verdict, result);
    }
    return status;
}
