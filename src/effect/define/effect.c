/* Defining an effect. */
#include "effect/define/effect.h"

#include "library/setup.h"

enum {
    MOST_MODIFIERS = 255
};

/* A time above 0, or 0 if there is no value. */
static gt_time read_time(gt_setup *setup, const gt_value *value, bool may_be_infinite) {
    if (value && value->kind == GT_VALUE_NUMBER) {
        gti_setup_fail(setup, value, GT_ERROR_SYNTAX,
                       "\"%s\" needs a unit, in text such as \"%gs\"", value->key, value->number);
    }
    if (!value || !gti_setup_expect(setup, value, GT_VALUE_TEXT)) {
        return 0;
    }
    if (may_be_infinite && gti_span_is(gti_span_of(value->text), "infinite")) {
        return GT_TIME_NEVER;
    }
    gt_error cause;
    gt_time time = 0;
    if (gt_time_parse(&time, value->text, &cause) != GT_OK) {
        gti_setup_fail(setup, value, cause.status, "%s%s", cause.message,
                       may_be_infinite ? "; or write \"infinite\"" : "");
    } else if (time == 0) {
        gti_setup_fail(setup, value, GT_ERROR_SYNTAX,
                       "\"%s\" must be positive; leave it out for none", value->key);
    }
    return time;
}

static void read_timing(gt_setup *setup, const gt_value *value, gti_effect_def *def) {
    def->duration = read_time(setup, gt_value_get(value, "duration"), true);
    def->period = read_time(setup, gt_value_get(value, "period"), false);
    gt_setup_needs_duration(setup, gt_value_get(value, "period"));
    def->executes_on_apply = gt_setup_bool(setup, gt_value_get(value, "execute_on_apply"), true);
    def->on_uninhibit =
        gt_setup_choice(setup, gt_value_get(value, "on_uninhibit"), "keep restart execute");
}

static void read_modifiers(gt_setup *setup, const gt_value *list, gti_effect_def *def) {
    if (gti_setup_expect(setup, list, GT_VALUE_LIST) && list->count > MOST_MODIFIERS) {
        gti_setup_fail(setup, list, GT_ERROR_LIMIT, "an effect's limit is %d modifiers",
                       MOST_MODIFIERS);
    }
    def->modifiers = list && gti_setup_ok(setup)
                         ? gt_setup_allocate(setup, list->count * sizeof *def->modifiers)
                         : NULL;
    for (size_t i = 0; def->modifiers && i < list->count &&
                       gt_setup_object(setup, &list->items[i], "attribute op magnitude");
         i++) {
        const gt_value *value = &list->items[i];
        gti_modifier *modifier = &def->modifiers[def->modifier_count++];
        modifier->attribute =
            gt_setup_attribute(setup, gti_setup_need(setup, value, "attribute")).id;
        modifier->op = (gti_op)gt_setup_choice(setup, gt_value_get(value, "op"), GTI_OP_WORDS);
        gti_setup_read_magnitude(setup, gti_setup_need(setup, value, "magnitude"),
                                 &modifier->magnitude);
        def->follows |= modifier->magnitude.follows;
        def->follows_source |= modifier->magnitude.follows && !modifier->magnitude.from_target;
        def->modified |= (uint64_t)1 << modifier->attribute % 64;
    }
}

static void read_stacking(gt_setup *setup, const gt_value *value, gti_stacking *stacking) {
    gt_setup_needs_duration(setup, value);
    stacking->is_enabled =
        gt_setup_object(setup, value, "by keep limit duration period expiry overflow");
    stacking->by_source = gt_setup_choice(setup, gt_value_get(value, "by"), "target source") == 1;
    stacking->duration =
        gt_setup_choice(setup, gt_value_get(value, "duration"), "refresh keep extend");
    stacking->keep = gt_setup_choice(setup, gt_value_get(value, "keep"), "latest first highest");
    stacking->restarts_period =
        gt_setup_choice(setup, gt_value_get(value, "period"), "keep restart") == 1;
    stacking->expiry = gt_setup_choice(setup, gt_value_get(value, "expiry"), "all one refresh");
    float limit = gt_setup_number(setup, gt_value_get(value, "limit"), 0);
    if (limit < 0 || limit > (float)GT_MAX_STACKS || limit != (float)(uint32_t)limit) {
        gti_setup_fail(setup, gt_value_get(value, "limit"), GT_ERROR_LIMIT,
                       "\"limit\" must be a whole number from 0 to %u", GT_MAX_STACKS);
        return;
    }
    stacking->limit = limit > 0 ? (uint32_t)limit : GT_MAX_STACKS;

    const gt_value *overflow = gt_value_get(value, "overflow");
    gt_setup_object(setup, overflow, "apply deny clear");
    stacking->on_overflow = gt_setup_effects(setup, gt_value_get(overflow, "apply"));
    stacking->denies_overflow = gt_setup_bool(setup, gt_value_get(overflow, "deny"), false);
    stacking->clears_on_overflow = gt_setup_bool(setup, gt_value_get(overflow, "clear"), false);
    if (stacking->clears_on_overflow && !stacking->denies_overflow) {
        gt_setup_fail(setup, gt_value_get(overflow, "clear"), "\"clear\" needs \"deny\"");
    }
}

static void read_component(gt_setup *setup, const gt_value *settings, gti_effect_def *def) {
    gt_value name = *settings;
    name.kind = GT_VALUE_TEXT;
    name.text = settings->key;
    const gti_host_def *type = gti_def_or_null(setup->library, GTI_COMPONENTS,
                                               gti_setup_name(setup, &name, GTI_COMPONENTS));
    for (size_t i = 0; type && i < def->component_count; i++) {
        if (def->components[i].type == type) {
            gti_setup_fail(setup, settings, GT_ERROR_SYNTAX,
                           "\"%s\" is given twice; an effect has at most one of each component",
                           type->hosted.named.name);
        }
    }
    if (!type || !gti_setup_ok(setup)) {
        return;
    }
    const void *data = type->desc.setup ? type->desc.setup(setup, settings, type->desc.user) : NULL;
    const bool has_hook[GTI_HOOK_KINDS] = {[GTI_HOOK_CAN_APPLY] = type->desc.can_apply,
                                           [GTI_HOOK_ADDED] = type->desc.added,
                                           [GTI_HOOK_APPLIED] = type->desc.applied,
                                           [GTI_HOOK_EXECUTED] = type->desc.executed,
                                           [GTI_HOOK_CHANGED] = type->desc.changed,
                                           [GTI_HOOK_REMOVED] = type->desc.removed,
                                           [GTI_HOOK_WATCHED] = type->desc.watched,
                                           [GTI_HOOK_BLOCKS_EFFECT] = type->desc.blocks_effect,
                                           [GTI_HOOK_BLOCKS_ABILITY] = type->desc.blocks_ability};
    for (size_t kind = 0; kind < GTI_HOOK_KINDS; kind++) {
        def->hooks[kind] |= (uint32_t)has_hook[kind] << def->component_count;
    }
    def->components[def->component_count++] = (gti_component){type, data, def->data_size};
    def->data_size += (uint32_t)gti_round_to_8(type->desc.state_size);
}

void gti_define_effect(gt_setup *setup, const gt_value *value, gti_named *def) {
    gti_effect_def *effect = (gti_effect_def *)def;
    effect->asset_tags = effect->target_tags = effect->cues =
        gti_setup_keep_tags(setup, &(gt_container){{0}});
    gt_setup_object(setup, value,
                    "duration period execute_on_apply on_uninhibit modifiers stacking components");
    read_timing(setup, value, effect);
    read_modifiers(setup, gt_value_get(value, "modifiers"), effect);
    read_stacking(setup, gt_value_get(value, "stacking"), &effect->stacking);
    effect->data_size = (uint32_t)gti_round_to_8(effect->modifier_count * sizeof(float));
    effect->is_lasting = effect->duration != 0 && effect->period == 0;

    const gt_value *components = gt_value_get(value, "components");
    if (gti_setup_expect(setup, components, GT_VALUE_OBJECT) &&
        components->count > GT_MAX_COMPONENTS) {
        gti_setup_fail(setup, components, GT_ERROR_LIMIT, "an effect's limit is %d components",
                       GT_MAX_COMPONENTS);
    }
    effect->components = components && gti_setup_ok(setup)
                             ? gt_setup_allocate(setup, components->count * sizeof(gti_component))
                             : NULL;
    for (size_t i = 0; effect->components && i < components->count; i++) {
        read_component(setup, &components->items[i], effect);
    }
    effect->has_cues = effect->cues && !gt_container_is_empty(effect->cues);
    effect->ticks_plainly = effect->modifier_count == 1 && effect->modifiers &&
                            effect->modifiers[0].op == GTI_OP_ADD && !effect->has_cues &&
                            effect->hooks[GTI_HOOK_EXECUTED] == 0;
    effect->is_attentive = effect->follows || effect->watch_count > 0 ||
                           effect->hooks[GTI_HOOK_BLOCKS_EFFECT] ||
                           effect->hooks[GTI_HOOK_BLOCKS_ABILITY];
}
