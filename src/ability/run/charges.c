/* Charges, and the action `shorten`. An owner has one timer, for whichever comes back first. */
#include "ability/run/life.h"

static inline uint32_t pool_of(const gt_world *world, const gti_charge *charge) {
    return gti_ability_at(world, (uint32_t)charge->ability)->pool;
}

gti_spent gti_spent_of(const gt_world *world, const gti_owner *owner, const gti_ability_def *def) {
    gti_spent spent = {0};
    for (size_t i = 0; owner && i < owner->charges.count; i++) {
        gti_charge *charge = &owner->charges.items[i];
        if (pool_of(world, charge) == def->pool) {
            spent.count++;
            spent.next = !spent.next || charge->due < spent.next->due ? charge : spent.next;
            spent.last = !spent.last || charge->due > spent.last->due ? charge : spent.last;
        }
    }
    return spent;
}

/* They lie in order of id, so the first of two that are due together is found. */
static gti_charge *first_charge(const gti_owner *owner) {
    gti_charge *first = NULL;
    for (size_t i = 0; i < owner->charges.count; i++) {
        first =
            !first || owner->charges.items[i].due < first->due ? &owner->charges.items[i] : first;
    }
    return first;
}

void gti_schedule_charges(gt_world *world, gti_owner *owner) {
    const gti_charge *first = first_charge(owner);
    gti_timer *timer = &owner->recharge.timer;
    gt_entity entity = owner->recharge.owner.index;
    if (timer->lane != 0 && (!first || first->id != timer->order)) {
        gti_timer_set(world, timer, entity, GT_TIME_NEVER, 0);
    }
    if (first) {
        timer->order = first->id;
        gti_timer_set(world, timer, entity, first->due, (gt_time)first->length);
    }
}

void gti_take_charge(gt_world *world, gti_owner *owner, const gti_ability_def *def,
                     gt_time length) {
    gt_entity entity = owner->recharge.owner.index;
    const gti_charge *last = gti_spent_of(world, owner, def).last;
    gt_time due = gti_time_after(last ? last->due : gti_own_time(world, entity), length);
    owner->charges.items[owner->charges.count++] =
        (gti_charge){++world->clock.state.last_id, (uint64_t)length, due, def->named.id};
    gti_world_stamp(world, entity);
    gti_schedule_charges(world, owner);
}

static void give_back(gt_world *world, gti_owner *owner, const gti_charge *charge) {
    gt_entity entity = owner->recharge.owner.index;
    size_t place = (size_t)(charge - owner->charges.items);
    if (gti_is_ability_heard(world, entity, GT_ABILITY_RECHARGED)) {
        const gti_grant *grant = gti_grant_of(owner, (uint32_t)charge->ability);
        gti_notify_ability(world, &(gt_ability_event){.kind = GT_ABILITY_RECHARGED,
                                                      .owner = entity,
                                                      .ability = {(uint32_t)charge->ability},
                                                      .level = grant ? grant->level : 1,
                                                      .target = GT_ENTITY_NONE});
    }
    for (owner->charges.count--; place < owner->charges.count; place++) {
        owner->charges.items[place] = owner->charges.items[place + 1];
    }
    gti_world_stamp(world, entity);
}

void gti_recharge(gt_world *world, gti_owner *owner) {
    give_back(world, owner, first_charge(owner));
    gti_schedule_charges(world, owner);
}

/* The nearest charge of its pool before a place, or with `way` 1 after it; or NULL. With this, a
 * pool is walked once, and not for each of its charges. */
static const gti_charge *neighbour_of(const gt_world *world, const gti_owner *owner, size_t place,
                                      int way) {
    uint32_t pool = pool_of(world, &owner->charges.items[place]);
    while ((place += (size_t)way) < owner->charges.count) {
        if (pool_of(world, &owner->charges.items[place]) == pool) {
            return &owner->charges.items[place];
        }
    }
    return NULL;
}

void gti_fit_charges(gt_world *world, gti_owner *owner) {
    for (size_t i = owner->charges.count; i-- > 0;) {
        const gti_charge *charge = &owner->charges.items[i];
        const gti_ability_def *def = gti_ability_at(world, (uint32_t)charge->ability);
        if (!neighbour_of(world, owner, i, 1) &&
            gti_spent_of(world, owner, def).count > def->charges) {
            give_back(world, owner, charge);
        }
    }
    gti_schedule_charges(world, owner);
}

typedef struct shortening {
    const gt_query *labels;
    gti_delay by;
} shortening;

static const void *read_shorten(gt_setup *setup, const gt_value *object) {
    shortening *data = gt_setup_allocate(setup, sizeof *data);
    const gt_value *query = gt_value_get(object, "shorten");
    if (data) {
        data->labels = gt_setup_query(setup, query);
        data->by = gti_build_delay(gti_builder_of(setup), gti_setup_need(setup, object, "by"), 0);
    }
    if (data && !data->labels) {
        gt_setup_fail(setup, query,
                      "\"shorten\" needs a query on abilities' tags, but it is empty");
    }
    return data;
}

/* Whether an ability that matches draws on a charge's pool: the one that spent it, or one that the
 * owner has. */
static bool is_shortened(const gt_world *world, const gti_owner *owner, const gti_charge *charge,
                         const gt_query *labels) {
    const gti_ability_def *spender = gti_ability_at(world, (uint32_t)charge->ability);
    bool matches = gt_query_matches(labels, spender->tags);
    for (size_t i = 0; !matches && spender->group_name && i < owner->grants.count; i++) {
        const gti_ability_def *def = gti_ability_at(world, owner->grants.items[i].ability);
        matches = def->pool == spender->pool && gt_query_matches(labels, def->tags);
    }
    return matches;
}

static void shorten_pool(const gt_world *world, gti_owner *owner, uint32_t pool, gt_time by) {
    for (size_t i = 0; i < owner->charges.count; i++) {
        gti_charge *charge = &owner->charges.items[i];
        charge->due -= charge->due != GT_TIME_NEVER && pool_of(world, charge) == pool ? by : 0;
    }
}

static gt_status run_shorten(gt_world *world, const gti_running *actor, gt_entity entity,
                             const void *data) {
    const shortening *how = data;
    gt_time by = 0;
    gt_status status = gti_delay_of(world, actor, how->by, &by);
    gti_owner *owner = status == GT_OK && by > 0 ? gti_owner_of(world, entity) : NULL;
    if (!owner) {
        return status;
    }
    gt_time now = gti_own_time(world, entity);
    for (size_t i = 0; i < owner->charges.count; i++) {
        const gti_charge *charge = &owner->charges.items[i];
        const gti_ability_def *def = gti_ability_at(world, (uint32_t)charge->ability);
        const gti_charge *earlier = neighbour_of(world, owner, i, -1);
        if ((!earlier || earlier->due > charge->due) &&
            gti_spent_of(world, owner, def).next == charge &&
            is_shortened(world, owner, charge, how->labels)) {
            gt_time left = gti_time_until(now, charge->due);
            shorten_pool(world, owner, def->pool, by < left ? by : left);
            gti_world_stamp(world, entity);
        }
    }
    for (size_t i = 0; i < owner->charges.count;) {
        const gti_charge *charge = &owner->charges.items[i];
        if (charge->due <= now && is_shortened(world, owner, charge, how->labels)) {
            give_back(world, owner, charge);
        } else {
            i++;
        }
    }
    gti_schedule_charges(world, owner);
    return GT_OK;
}

const gti_action_type gti_shorten = {.hosted.named.name = "shorten",
                                     .keys = GTI_KEYS(GTI_SHORTEN_KEYS),
                                     .is_for_owner = true,
                                     .read = read_shorten,
                                     .run = run_shorten};
