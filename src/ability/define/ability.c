#include "ability/define/ability.h"

#include "effect/run/inputs.h"

static void read_costs(gti_builder *b, const gt_value *object, gti_ability_def *def) {
    gt_setup *setup = b->setup;
    if (gti_setup_expect(setup, object, GT_VALUE_OBJECT) && object->count > GT_MAX_COSTS) {
        gti_setup_fail(setup, object, GT_ERROR_LIMIT, "a cost's limit is %u attributes",
                       GT_MAX_COSTS);
    }
    gti_cost *costs = object && gti_setup_ok(setup)
                          ? gt_setup_allocate(setup, object->count * sizeof *costs)
                          : NULL;
    def->costs = costs;
    for (; costs && gti_setup_ok(setup) && def->cost_count < object->count; def->cost_count++) {
        const gt_value *item = &object->items[def->cost_count];
        gt_value name = gti_key_as_text(item);
        gti_cost *cost = &costs[def->cost_count];
        cost->attribute = gt_setup_attribute(setup, &name).id;
        for (const gti_cost *earlier = costs; earlier < cost; earlier++) {
            if (earlier->attribute == cost->attribute) {
                gti_setup_fail(setup, item, GT_ERROR_SYNTAX, "%s is given twice",
                               gti_quote(gti_span_of(item->key)).text);
            }
        }
        if (gti_setup_ok(setup)) {
            b->rules.check_attribute(setup, &name, cost->attribute);
        }
        b->reads_target = false;
        gti_build_magnitude(b, item, &cost->magnitude, 0);
        cost->reads_target = b->reads_target;
        def->price_needs_target = def->price_needs_target || b->reads_target;
    }
}

static void read_charges(gti_builder *b, const gt_value *value, gti_ability_def *def) {
    gt_setup *setup = b->setup;
    const gt_value *count = gt_value_get(value, "charges");
    const gt_value *group = gt_value_get(value, "cooldown_group");
    def->cooldown = gti_build_delay(b, gt_value_get(value, "cooldown"), 0);
    float charges = gt_setup_number(setup, count, 1);
    if (charges < 1 || charges > (float)GT_MAX_CHARGES || charges != (float)(uint32_t)charges) {
        gti_setup_fail(setup, count, GT_ERROR_LIMIT,
                       "\"charges\" must be a whole number from 1 to %u", GT_MAX_CHARGES);
        return;
    }
    def->charges = (uint32_t)charges;
    uint32_t number = gti_setup_group(setup, group);
    def->pool = number != 0 ? GT_MAX_ABILITIES + number : def->named.id;
    def->group_name = number != 0 ? gti_setup_keep_text(setup, gti_span_of(group->text)) : NULL;
}

static void read_trigger(gt_setup *setup, const gt_value *value, gti_ability_def *def) {
    if (!value) {
        return;
    }
    if (value->kind == GT_VALUE_TEXT) {
        gt_setup_choice(setup, value, GTI_TRIGGER_WORDS);
        def->trigger = GTI_ON_GIVEN;
    } else if (gt_setup_object(setup, value, GTI_KEYS(GTI_TRIGGER_KEYS)) && value->count != 1) {
        gt_setup_fail(setup, value,
                      "a trigger is \"given\", or has one of \"event\", \"gained\" and \"while\"");
    } else if (gt_value_get(value, "event")) {
        def->trigger = GTI_ON_EVENT;
        def->trigger_channel = (uint16_t)gt_setup_tag(setup, value->items).id;
    } else if (gti_setup_ok(setup)) {
        def->trigger = gt_value_get(value, "gained") ? GTI_ON_GAINED : GTI_WHILE;
        def->trigger_query = gt_setup_query(setup, value->items);
        if (!def->trigger_query) {
            gt_setup_fail(setup, value->items, "this trigger needs a query, but it is empty");
        }
    }
}

static const gt_container *read_tag_set(gti_builder *b, const gt_value *value) {
    const gt_container *tags = gt_setup_tags(b->setup, value);
    return tags ? tags : b->def->asset_tags;
}

static void make_inputs(gt_setup *setup, gti_ability_def *def) {
    gti_inputs inputs = {.size = (uint32_t)gti_round_to_8(sizeof inputs),
                         .ability = (uint16_t)def->named.id};
    def->inputs = gti_setup_keep(setup, &inputs, sizeof inputs);
}

void gti_define_ability(gt_setup *setup, const gt_value *value, gti_named *def) {
    gti_ability_def *ability = (gti_ability_def *)def;
    if (def->id > GT_MAX_ABILITIES) {
        gti_setup_fail(setup, value, GT_ERROR_LIMIT, "the limit is %u abilities", GT_MAX_ABILITIES);
        return;
    }
    gti_builder b;
    ability->body.named = (gti_named){.name = def->name, .storage = def->storage};
    gti_builder_open(&b, setup, &ability->body);
    b.rules.forbidden = GTI_MENTIONS_STACKS | GTI_MENTIONS_CALLER | GTI_MENTIONS_LABELS;
    b.rules.place = "in an ability";
    b.rules.names_hint = "an ability has level, amount and elapsed";
    gt_setup_object(setup, value, GTI_KEYS(GTI_ABILITY_KEYS));
    ability->tags = read_tag_set(&b, gt_value_get(value, "tags"));
    ability->active_tags = read_tag_set(&b, gt_value_get(value, "active_tags"));
    ability->owner_requires = gt_setup_query(setup, gt_value_get(value, "requires"));
    ability->target_requires = gt_setup_query(setup, gt_value_get(value, "target_requires"));
    ability->cancels = gt_setup_query(setup, gt_value_get(value, "cancels"));
    ability->blocks = gt_setup_query(setup, gt_value_get(value, "blocks"));
    ability->cancel_when = gt_setup_query(setup, gt_value_get(value, "cancel_when"));
    ability->again = gt_setup_choice(setup, gt_value_get(value, "again"), GTI_AGAIN_WORDS);
    read_trigger(setup, gt_value_get(value, "trigger"), ability);
    const gt_value *net = gt_value_get(value, "net");
    ability->net = net || ability->trigger == GTI_NO_TRIGGER
                       ? gt_setup_choice(setup, net, GTI_NET_WORDS)
                       : GTI_NET_SERVER;
    ability->when = gt_setup_formula(setup, gt_value_get(value, "when"));
    ability->when_needs_target = b.reads_target;
    b.reads_target = false;
    read_costs(&b, gt_value_get(value, "cost"), ability);
    read_charges(&b, value, ability);
    ability->price_needs_target = ability->price_needs_target || b.reads_target;
    gti_build_steps(&b, gt_value_get(value, "steps"), ability);
    make_inputs(setup, ability);
    gti_builder_close(&b);
}

/* An attribute may have gained a handler since the ability was defined. */
static void check_handled(gt_setup *setup, const gti_ability_def *def, const gt_value *section) {
    gti_ids read = def->body.read_attributes;
    for (size_t i = 0; i < read.count && gti_setup_ok(setup); i++) {
        const gti_attribute_def *attribute = gti_def(setup->library, GTI_ATTRIBUTES, read.items[i]);
        if (attribute->handler != 0) {
            gti_setup_fail_handled(
                setup, gti_setup_blame(setup, GTI_ABILITIES, &def->named, section), attribute);
        }
    }
}

/* `firsts` has the id of each group's first ability. */
static void check_group(gt_setup *setup, const gti_ability_def *def, const gt_value *section,
                        gti_map *firsts) {
    const gti_ability_def *first =
        gti_def_or_null(setup->library, GTI_ABILITIES, (uint32_t)gti_map_get(firsts, def->pool));
    if (!first) {
        gti_setup_check_memory(setup, gti_map_put(&setup->library->registry->allocator, firsts,
                                                  def->pool, def->named.id));
    } else if (first->charges != def->charges) {
        const gti_ability_def *blamed = gt_value_get(section, def->named.name) ? def : first;
        const gti_ability_def *other = blamed == def ? first : def;
        gti_setup_fail(setup, gti_setup_blame(setup, GTI_ABILITIES, &blamed->named, section),
                       GT_ERROR_SYNTAX,
                       "its \"charges\" is %u, but that of %s is %u, and both are in the "
                       "cooldown_group %s; give them the same",
                       (unsigned)blamed->charges, gti_quote_def(other).text,
                       (unsigned)other->charges, gti_quote(gti_span_of(def->group_name)).text);
    }
}

void gti_check_abilities(gt_setup *setup, const gt_value *definitions) {
    const gt_value *section = gt_value_get(definitions, "abilities");
    size_t count = section || gt_value_get(definitions, "attributes")
                       ? gti_catalog_count(setup->library, GTI_ABILITIES)
                       : 0;
    gti_map firsts = {0};
    for (uint32_t id = 1; id <= count && gti_setup_ok(setup); id++) {
        const gti_ability_def *def = gti_def(setup->library, GTI_ABILITIES, id);
        check_handled(setup, def, section);
        if (def->group_name) {
            check_group(setup, def, section, &firsts);
        }
    }
    gti_map_free(&setup->library->registry->allocator, &firsts);
}

size_t gt_effect_library_ability_count(const gt_effect_library *library) {
    return gti_catalog_count(library, GTI_ABILITIES);
}

gt_ability gt_ability_require_n(const gt_effect_library *library, const char *name, size_t length,
                                gt_error *error) {
    return (gt_ability){
        gti_catalog_require(&library->catalogs[GTI_ABILITIES], gti_span_n(name, length), error)};
}

gt_ability gt_ability_require(const gt_effect_library *library, const char *name, gt_error *error) {
    return gt_ability_require_n(library, name, gti_span_of(name).length, error);
}

const char *gt_ability_name(const gt_effect_library *library, gt_ability ability) {
    return gti_def_name(library, GTI_ABILITIES, ability.id);
}

const gt_container *gt_ability_tags(const gt_effect_library *library, gt_ability ability) {
    static const gt_container no_tags = {0};
    const gti_ability_def *def = gti_def_or_null(library, GTI_ABILITIES, ability.id);
    return def ? def->tags : &no_tags;
}
