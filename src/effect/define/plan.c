/* What follows from all effects together: that handlers are used rightly, and what each application
 * has to capture for the handlers and follow-ups that it may set off. */
#include "effect/define/builder.h"

static const gti_attribute_def *handled_attribute(const gt_setup *setup, uint32_t id) {
    const gti_attribute_def *def = gti_def_or_null(setup->library, GTI_ATTRIBUTES, id);
    return def && def->handler != 0 ? def : NULL;
}

static const gti_attribute_def *misused_by(const gt_setup *setup, const gti_effect_def *def,
                                           const gti_modifier *modifier) {
    return def->is_lasting || modifier->op != GTI_OP_ADD
               ? handled_attribute(setup, modifier->attribute)
               : NULL;
}

void gti_check_modifier(gt_setup *setup, const gt_value *value, const gti_effect_def *def,
                        const gti_modifier *modifier) {
    if (misused_by(setup, def, modifier)) {
        gti_setup_fail_handled(setup, value, misused_by(setup, def, modifier));
    }
}

/* An attribute may get a handler after the effects that use it were defined. */
static void check_earlier_effect(gt_setup *setup, const gti_effect_def *def,
                                 const gt_value *attributes) {
    const gti_attribute_def *misused = NULL;
    for (size_t i = 0; !misused && i < def->modifier_count; i++) {
        misused = misused_by(setup, def, &def->modifiers[i]);
    }
    for (size_t i = 0; !misused && i < def->read_attributes.count; i++) {
        misused = handled_attribute(setup, def->read_attributes.items[i]);
    }
    if (misused) {
        gti_setup_blame(setup, GTI_EFFECTS, &def->named, NULL);
        gti_setup_fail_handled(setup, gt_value_get(attributes, misused->named.name), misused);
    }
}

void gti_check_handlers(gt_setup *setup, const gt_value *definitions) {
    const gt_effect_library *library = setup->library;
    const gt_value *attributes = gt_value_get(definitions, "attributes");
    for (uint32_t id = 1; id <= gti_catalog_count(library, GTI_ATTRIBUTES); id++) {
        const gti_attribute_def *def = handled_attribute(setup, id);
        const gti_effect_def *handler = def ? gti_def(library, GTI_EFFECTS, def->handler) : NULL;
        if (handler && handler->duration != 0) {
            const gt_value *value = gti_setup_blame(setup, GTI_ATTRIBUTES, &def->named, attributes);
            gti_setup_fail(
                setup,
                value ? value
                      : gt_value_get(gt_value_get(definitions, "effects"), handler->named.name),
                GT_ERROR_SYNTAX, "its handler %s has a duration, but has to be instant",
                gti_quote_def(handler).text);
        }
    }
    for (uint32_t id = 1;
         attributes && id <= gti_catalog_count(library, GTI_EFFECTS) && gti_setup_ok(setup); id++) {
        check_earlier_effect(setup, gti_def(library, GTI_EFFECTS, id), attributes);
    }
}

typedef struct capture_planner {
    gt_setup *setup;
    size_t count;
    gti_ids *needs; /* by id: all that it and what it sets off read of the source */
    gti_id_array scratch;
    gti_id_array order; /* what an effect sets off comes before it, unless there is a cycle */
} capture_planner;

static size_t child_count(const gti_effect_def *def) {
    return def->follow_ups.count + def->modifier_count;
}

/* An effect that this one may apply, or 0. */
static uint32_t child_at(const capture_planner *p, const gti_effect_def *def, size_t i) {
    const gti_attribute_def *handled =
        i < def->modifier_count ? handled_attribute(p->setup, def->modifiers[i].attribute) : NULL;
    return i >= def->modifier_count ? def->follow_ups.items[i - def->modifier_count]
           : handled                ? handled->handler
                                    : 0;
}

static void order_effects(capture_planner *p) {
    uint32_t *tried =
        gt_setup_allocate(p->setup, (p->count + 1) * sizeof *tried); /* children, plus 1 */
    gti_id_array *stack = &p->scratch;
    for (uint32_t root = 1; root <= p->count && gti_setup_ok(p->setup); root++) {
        if (tried[root] == 0) {
            tried[root] = 1;
            gti_build_note(p->setup, stack, root);
        }
        while (stack->count > 0 && gti_setup_ok(p->setup)) {
            uint32_t id = stack->items[stack->count - 1];
            const gti_effect_def *def = gti_def(p->setup->library, GTI_EFFECTS, id);
            uint32_t child = tried[id] <= child_count(def) ? child_at(p, def, tried[id]++ - 1) : id;
            if (child == id && tried[id] > child_count(def)) {
                gti_build_note(p->setup, &p->order, stack->items[--stack->count]);
            } else if (child != 0 && tried[child] == 0) {
                tried[child] = 1;
                gti_build_note(p->setup, stack, child);
            }
        }
    }
}

static void gather_keys(capture_planner *p, gti_ids keys) {
    for (size_t i = 0; i < keys.count; i++) {
        gti_build_note(p->setup, &p->scratch, keys.items[i]);
    }
}

static void gather_childrens_needs(capture_planner *p, const gti_effect_def *def) {
    p->scratch.count = 0;
    for (size_t i = 0; i < child_count(def); i++) {
        gather_keys(p, p->needs[child_at(p, def, i)]);
    }
}

/* What was gathered, which is `subset` again if it has no more than that. */
static gti_ids keep_gathered(capture_planner *p, gti_ids subset) {
    size_t count = p->scratch.count = gti_make_set(p->scratch.items, p->scratch.count);
    const uint32_t *items = count > subset.count
                                ? gti_setup_keep(p->setup, p->scratch.items, count * sizeof *items)
                                : NULL;
    return items ? (gti_ids){items, count} : subset;
}

/* Returns whether they grew. */
static bool widen_needs(capture_planner *p, const gti_effect_def *def) {
    gather_childrens_needs(p, def);
    gather_keys(p, def->captures.keys_for_spec);
    for (size_t i = 0; i < def->captures.keys.count; i++) {
        uint32_t key = def->captures.keys.items[i];
        if (key % 4 != GTI_OF_TARGET) {
            gti_build_note(p->setup, &p->scratch, gti_capture_key(key / 4, GTI_OF_SOURCE));
        }
    }
    size_t before = p->needs[def->named.id].count;
    p->needs[def->named.id] = keep_gathered(p, p->needs[def->named.id]);
    return p->needs[def->named.id].count > before;
}

const void *gti_plan_captures(gt_setup *setup, const gt_value *definitions) {
    if (!gt_value_get(definitions, "effects") && !gt_value_get(definitions, "attributes")) {
        return NULL;
    }
    const gt_effect_library *library = setup->library;
    capture_planner p = {setup, .count = gti_catalog_count(library, GTI_EFFECTS)};
    gti_capture_plan *plans = gt_setup_allocate(setup, (p.count + 1) * sizeof *plans);
    if (library->facts.count == 0) {
        return plans;
    }
    p.needs = gt_setup_allocate(setup, (p.count + 1) * sizeof *p.needs);
    order_effects(&p);
    /* Passes go to and fro, or needs would move back along a cycle by only one effect in each. */
    for (bool has_grown = true, goes_back = false; has_grown; goes_back = !goes_back) {
        has_grown = false;
        for (size_t i = 0; i < p.order.count && gti_setup_ok(setup); i++) {
            uint32_t id = p.order.items[goes_back ? p.order.count - 1 - i : i];
            has_grown = widen_needs(&p, gti_def(library, GTI_EFFECTS, id)) || has_grown;
        }
    }
    for (uint32_t id = 1; id <= p.count && gti_setup_ok(setup); id++) {
        const gti_effect_def *def = gti_def(library, GTI_EFFECTS, id);
        gather_childrens_needs(&p, def);
        gather_keys(&p, def->captures.keys);
        plans[id].keys =
            def->duration != 0 ? keep_gathered(&p, def->captures.keys) : def->captures.keys;
        gather_keys(&p, p.needs[id]);
        plans[id].keys_for_spec = keep_gathered(&p, plans[id].keys);
        if (def->captures.last_keys.count > 0 && def->hooks[GTI_HOOK_REMOVED] != 0) {
            gather_keys(&p, def->captures.last_keys);
            plans[id].last_keys = keep_gathered(&p, plans[id].keys_for_spec);
        }
    }
    GTI_ARRAY_FREE(&library->registry->allocator, &p.scratch);
    GTI_ARRAY_FREE(&library->registry->allocator, &p.order);
    return plans;
}
