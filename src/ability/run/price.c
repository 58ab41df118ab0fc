/* An ability's cost and cooldown: working them out, checking them, and paying. */
#include "ability/run/life.h"

gti_text *gti_verdict_add(gti_verdict *verdict, gt_refusal refusal) {
    if (verdict->refusals == 0) {
        verdict->text = gti_text_over(verdict->reason, sizeof verdict->reason);
    } else {
        gti_text_add(&verdict->text, "; ");
    }
    verdict->refusals |= refusal;
    return &verdict->text;
}

void gti_verdict_tell(gti_verdict *verdict, gt_activation *result) {
    const char *reason = gti_verdict_reason(verdict);
    result->refusals = verdict->refusals;
    memcpy(result->reason, reason, strlen(reason) + 1);
}

gt_status gti_work_out_price(gt_world *world, const gti_running *actor, const gti_ability_def *def,
                             gti_price *price) {
    gt_status status = GT_OK;
    for (size_t i = 0; status == GT_OK && i < def->cost_count; i++) {
        status = gti_magnitude_of(world, actor, &def->costs[i].magnitude, &price->costs[i]);
    }
    return status != GT_OK ? status : gti_delay_of(world, actor, def->cooldown, &price->cooldown);
}

/* The part of a base that is shown, as for a hit. */
static inline float base_to_pay_from(const gt_world *world, gt_entity entity, uint32_t attribute) {
    return gti_within_limits(gti_attributes_of(world)->plan, gti_values_of(world, entity),
                             attribute, gti_value_of(world, entity, attribute).base);
}

static inline void check_cost(const gt_world *world, gt_entity entity, uint32_t attribute,
                              float cost, gti_verdict *verdict) {
    gti_limit min = gti_attributes_of(world)->plan->rules[attribute].limits[0];
    float least = min.attribute != 0      ? gti_value_of(world, entity, min.attribute).current
                  : min.value == -FLT_MAX ? 0
                                          : min.value;
    float base = base_to_pay_from(world, entity, attribute);
    if (cost > 0 && base - cost < least && !gti_is_unknown(world, entity, attribute)) {
        gti_text_printf(gti_verdict_add(verdict, GT_REFUSAL_COST),
                        "it costs %g %s, but there is %g to spend", (double)cost,
                        gti_def_name(gti_library_of(world), GTI_ATTRIBUTES, attribute),
                        (double)(base > least ? base - least : 0));
    }
}

gt_status gti_check_price(gt_world *world, const gti_running *actor, const gti_ability_def *def,
                          gti_price *price, gti_verdict *verdict) {
    gt_entity entity = actor->state.source.index;
    gti_spent spent = gti_spent_of(world, gti_owner_of(world, entity), def);
    if (spent.next && spent.count >= def->charges) {
        gti_text_printf(gti_verdict_add(verdict, GT_REFUSAL_COOLDOWN), "its cooldown has %gs to go",
                        (double)gti_time_until(gti_own_time(world, entity), spent.next->due) / 1e6);
    }
    bool lacks_target = actor->target == GT_ENTITY_NONE && def->price_needs_target;
    if (lacks_target && !(verdict->refusals & GT_REFUSAL_TARGET)) {
        gti_text_add(gti_verdict_add(verdict, GT_REFUSAL_TARGET), "it needs a target");
    }
    gt_status status = lacks_target ? GT_OK : gti_work_out_price(world, actor, def, price);
    for (size_t i = 0; status == GT_OK && i < def->cost_count; i++) {
        const gti_cost *cost = &def->costs[i];
        if (lacks_target && cost->reads_target) {
            continue;
        }
        status = lacks_target ? gti_magnitude_of(world, actor, &cost->magnitude, &price->costs[i])
                              : GT_OK;
        if (status == GT_OK) {
            check_cost(world, entity, cost->attribute, price->costs[i], verdict);
        }
    }
    return status;
}

bool gti_reserve_payment(gt_world *world, gti_owner *owner, const gti_ability_def *def,
                         const gti_price *price) {
    gt_entity entity = owner->recharge.owner.index;
    bool ok = price->cooldown == 0 || GTI_RESERVE(&world->pooled, &owner->charges, 1);
    for (size_t i = 0; ok && i < def->cost_count; i++) {
        ok = gti_value_reserve(world, entity, def->costs[i].attribute);
    }
    return ok && gti_attributes_reserve_changes(world, entity, def->cost_count);
}

void gti_pay(gt_world *world, gti_owner *owner, gti_run *run, const gti_running *actor,
             const gti_price *price) {
    const gti_ability_def *def = run->def;
    gt_entity entity = run->alarm.owner.index;
    gti_effects_of(world)->executing = actor;
    for (size_t i = 0; i < def->cost_count; i++) {
        gti_add_to_base(world, entity, def->costs[i].attribute, -price->costs[i]);
    }
    gti_effects_of(world)->executing = NULL;
    if (price->cooldown > 0) {
        gti_take_charge(world, owner, def, price->cooldown);
    }
    run->state.commits += run->state.commits < UINT32_MAX;
    gti_notify_run(world, run, GT_ABILITY_COMMITTED, NULL);
}
