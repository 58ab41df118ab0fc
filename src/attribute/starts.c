/* Archetypes' starting values: working them out for the plan, and giving them to an entity. */
#include "attribute/values.h"
#include "base/digest.h"
#include "base/sort.h"
#include "library/setup.h"

typedef struct planner {
    gt_setup *setup;
    const gti_attribute_plan *plan;
    gti_start *by_id; /* an id of 0 marks one that is not in `listed` */
    uint16_t *listed;
    size_t count;
} planner;

static gti_start *list_start(planner *p, uint32_t id) {
    if (p->by_id[id].id == 0) {
        const gti_attribute_def *def = gti_def(p->setup->library, GTI_ATTRIBUTES, id);
        p->by_id[id] = (gti_start){.id = (uint16_t)id, .given = def->base};
        p->listed[p->count++] = (uint16_t)id;
    }
    return &p->by_id[id];
}

/* Lists what an archetype and those that it extends name, and all that those limit. */
static void list_starts(planner *p, const gti_starts_def *def) {
    for (; def; def = gti_def_or_null(p->setup->library, GTI_ARCHETYPES, def->extends)) {
        for (size_t i = 0; i < def->count; i++) {
            gti_start *start = list_start(p, def->values[i].attribute.id);
            start->given = start->is_named ? start->given : def->values[i].value;
            start->is_named = true;
        }
    }
    for (size_t i = 0; i < p->count; i++) {
        const gti_attribute_rule *rule = &p->plan->rules[p->listed[i]];
        for (size_t other = 0; other < rule->limited_count; other++) {
            list_start(p, p->plan->limited[rule->first_limited + other]);
        }
    }
}

static int compare_start_ranks(const void *a, const void *b, const void *plan) {
    const gti_attribute_rule *rules = ((const gti_attribute_plan *)plan)->rules;
    return rules[*(const uint16_t *)a].rank - rules[*(const uint16_t *)b].rank;
}

static int compare_start_ids(const void *a, const void *b, const void *context) {
    (void)context;
    return *(const uint16_t *)a - *(const uint16_t *)b;
}

static void clamp_start(const planner *p, gti_start *start) {
    float bounds[2];
    for (size_t side = 0; side < 2; side++) {
        gti_limit limit = p->plan->rules[start->id].limits[side];
        bounds[side] = limit.attribute == 0                ? limit.value
                       : p->by_id[limit.attribute].id != 0 ? p->by_id[limit.attribute].value
                                                           : p->plan->rules[limit.attribute].start;
    }
    start->value = 0 + gti_clamp(start->given, bounds[0], bounds[1]);
}

/* Returns a digest of them. */
static uint64_t plan_one(planner *p, const gti_starts_def *def, gti_starts *starts) {
    list_starts(p, def);
    gti_start *in_order = gt_setup_allocate(p->setup, p->count * sizeof *in_order);
    gti_values *values = gt_setup_allocate(p->setup, sizeof *values + p->count * sizeof(gti_value));
    *starts = (gti_starts){values, in_order, p->count};
    uint64_t digest = gti_digest(0, def->named.hash);
    gti_sort(p->listed, p->count, sizeof *p->listed, compare_start_ranks, p->plan);
    for (size_t i = 0; in_order && i < p->count; i++) {
        clamp_start(p, &p->by_id[p->listed[i]]);
        in_order[i] = p->by_id[p->listed[i]];
        digest = gti_digest_pair(digest, p->plan->rules[p->listed[i]].rank,
                                 gti_float_bits(in_order[i].value));
    }
    gti_sort(p->listed, p->count, sizeof *p->listed, compare_start_ids, NULL);
    for (size_t i = 0; i < p->count; i++) {
        gti_start *start = &p->by_id[p->listed[i]];
        if (values) {
            values->items[values->count++] = (gti_value){start->id, 0, start->value, start->value};
            values->low_ids |= start->id < 64 ? (uint64_t)1 << start->id : 0;
        }
        start->id = 0;
    }
    p->count = 0;
    return digest;
}

void gti_plan_starts(gt_setup *setup, gti_attribute_plan *plan) {
    plan->archetype_count = gti_catalog_count(setup->library, GTI_ARCHETYPES);
    if (plan->archetype_count == 0) {
        return;
    }
    gti_starts *starts = gt_setup_allocate(setup, (plan->archetype_count + 1) * sizeof *starts);
    planner p = {setup, plan, gt_setup_allocate(setup, (plan->count + 1) * sizeof(gti_start)),
                 gt_setup_allocate(setup, plan->count * sizeof(uint16_t)), 0};
    plan->starts = starts;
    for (uint32_t id = 1; id <= plan->archetype_count && gti_setup_ok(setup); id++) {
        plan->digest += plan_one(&p, gti_def(setup->library, GTI_ARCHETYPES, id), &starts[id]);
    }
}

/* Such a value is written, so that limits which the archetype's effects move are applied last. */
static bool waits_for_limits(const gti_attribute_plan *plan, const gti_start *start) {
    const gti_attribute_rule *rule = &plan->rules[start->id];
    return start->is_named && rule->on_limit_change != GTI_LIMIT_KEEPS &&
           (rule->on_limit_change == GTI_LIMIT_SCALES || start->given != start->value);
}

bool gti_starts_reserve(gt_world *world, gt_entity entity, uint32_t archetype) {
    const gti_attribute_plan *plan = gti_attributes_of(world)->plan;
    const gti_starts *starts = &plan->starts[archetype];
    bool ok = gti_values_reserve(world, entity);
    for (size_t i = 0; ok && i < starts->count; i++) {
        ok = !waits_for_limits(plan, &starts->in_order[i]) ||
             gti_value_reserve(world, entity, starts->in_order[i].id);
    }
    return ok && gti_attributes_reserve_changes(world, entity, starts->count);
}

void gti_starts_give(gt_world *world, gt_entity entity, uint32_t archetype) {
    const gti_attribute_plan *plan = gti_attributes_of(world)->plan;
    const gti_starts *starts = &plan->starts[archetype];
    gti_values_of(world, entity)->archetype = (uint16_t)archetype;
    gti_world_stamp(world, entity);
    for (const gti_start *start = starts->in_order; start < starts->in_order + starts->count;
         start++) {
        gti_value_move_start(world, entity, start->id, plan->rules[start->id].start,
                             waits_for_limits(plan, start) ? 0 + start->given : start->value,
                             start->is_named);
    }
    gti_attributes_settle(world);
}
