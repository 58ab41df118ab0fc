/* Calling components, and what they can ask for in return. */
#include "effect/state.h"

void gti_call_open_plain(gti_call *call, const gti_instance *instance, void *user) {
    call->hook = (gt_hook){.world = instance->world,
                           .user = user,
                           .active = {instance->id},
                           .effect = {instance->def->named.id},
                           .target = instance->target,
                           .source = instance->source,
                           .level = instance->level,
                           .stacks = instance->stacks,
                           .has_expired = instance->has_expired,
                           .is_replica = instance->is_replica};
    call->instance = (gti_instance *)instance;
    call->application = instance;
    call->component = GT_MAX_COMPONENTS;
    call->is_check = false;
    call->failure = GT_OK;
    call->reason[0] = '\0';
}

const gt_component_desc *gti_call_open(gti_call *call, const gti_instance *instance,
                                       size_t component) {
    const gti_component *own = &instance->def->components[component];
    gti_call_open_plain(call, instance, own->type->desc.user);
    call->hook.data = own->data;
    call->hook.state = own->type->desc.state_size > 0 ? instance->state + own->state_offset : NULL;
    call->component = (uint32_t)component;
    return &own->type->desc;
}

typedef void hook_fn(const gt_hook *hook);

static hook_fn *hook_of(const gt_component_desc *hooks, gti_hook_kind kind) {
    hook_fn *const all[] = {hooks->applied, hooks->executed, hooks->changed, hooks->removed,
                            hooks->watched};
    return all[kind];
}

void gti_run_hooks(gti_instance *instance, const gti_instance *application, gti_hook_kind kind) {
    bool outlives_removal = kind == GTI_HOOK_APPLIED || kind == GTI_HOOK_REMOVED;
    size_t skipped = kind == GTI_HOOK_REMOVED ? instance->not_added : 0;
    for (size_t i = 0; i + skipped < instance->def->component_count &&
                       (outlives_removal || !instance->is_removed);
         i++) {
        hook_fn *hook = hook_of(&instance->def->components[i].type->desc, kind);
        if (!hook) {
            continue;
        }
        gti_call call;
        gti_call_open(&call, instance, i);
        if (application) {
            call.application = application;
            call.hook.source = application->source;
            call.hook.level = application->level;
        }
        hook(&call.hook);
    }
}

void gti_run_added_hooks(gti_instance *instance) {
    for (size_t i = 0; i < instance->def->component_count && !instance->is_removed; i++) {
        gti_call call;
        const gt_component_desc *hooks = gti_call_open(&call, instance, i);
        instance->not_added = (uint8_t)(instance->def->component_count - 1 - i);
        if (hooks->added && !hooks->added(&call.hook) && !instance->is_replica) {
            instance->off |= 1U << i;
        }
    }
}

static gti_call *call_of(const gt_hook *hook) {
    return (gti_call *)hook;
}

float gt_hook_magnitude(const gt_hook *hook, const gt_magnitude *magnitude) {
    gti_call *call = call_of(hook);
    float value = 0;
    gt_status status =
        magnitude ? gti_magnitude_of(call->application, magnitude, &value, &hook->world->error)
                  : GT_OK;
    if (status != GT_OK && call->is_check) {
        call->failure = status;
    } else if (status != GT_OK) {
        gti_world_defer_error(hook->world);
    }
    return value;
}

bool gti_effect_matches(const gti_effect_def *def, const gt_effect_match *match) {
    for (; def && match; match = match->next) {
        if ((match->effect == 0 || match->effect == def->named.id) &&
            (!match->asset_tags || gt_query_matches(match->asset_tags, def->asset_tags)) &&
            (!match->target_tags || gt_query_matches(match->target_tags, def->target_tags))) {
            return true;
        }
    }
    return false;
}

bool gt_hook_matches(const gt_hook *hook, const gt_effect_match *match, gt_effect effect) {
    return gti_effect_matches(
        gti_def_or_null(gti_effects_of(hook->world)->library, GTI_EFFECTS, effect.id), match);
}

bool gt_hook_ask(const gt_hook *hook, const gt_predicate_list *predicates) {
    gti_call *call = call_of(hook);
    for (size_t i = 0; predicates && i < predicates->count; i++) {
        const gti_host_def *host = predicates->items[i];
        gti_call inner = *call;
        inner.hook.user = host->desc.user;
        inner.reason[0] = '\0';
        bool agrees = host->predicate(&inner.hook);
        call->failure = inner.failure;
        if (!agrees) {
            gti_text text = gti_text_over(call->reason, sizeof call->reason);
            gti_text_printf(&text, "%s said no%s%s", host->named.name, inner.reason[0] ? ": " : "",
                            inner.reason);
            gti_text_finish(&text);
            return false;
        }
    }
    return true;
}

void gt_hook_apply(const gt_hook *hook, const gt_effect_list *effects) {
    gti_apply_inherited(call_of(hook)->application, effects);
}

void gt_hook_set_on(const gt_hook *hook, bool on) {
    gti_instance *instance = call_of(hook)->instance;
    uint32_t component = call_of(hook)->component;
    if (instance->actor && component < GT_MAX_COMPONENTS) {
        instance->off = on ? instance->off & ~(1U << component) : instance->off | 1U << component;
        if (!instance->is_starting) {
            gti_instance_update(instance);
        }
    }
}

void gt_hook_remove(const gt_hook *hook) {
    gti_instance_remove(call_of(hook)->instance, false, call_of(hook)->reason);
}

void gt_hook_remove_matching(const gt_hook *hook, const gt_effect_match *match) {
    const gti_instance *instance = call_of(hook)->instance;
    if (!instance->is_replica && !gti_instance_lost_target(instance)) {
        char reason[GTI_REASON_SIZE];
        gti_text text = gti_text_over(reason, sizeof reason);
        gti_text_printf(&text, "%s removed it", instance->def->named.name);
        gti_remove_matching(hook->world, hook->target, match, instance, gti_text_span(&text).text);
    }
}

void gt_hook_explain(const gt_hook *hook, const char *words, const gt_query *query,
                     gt_entity entity) {
    gti_text text = gti_text_over(call_of(hook)->reason, GTI_REASON_SIZE);
    gti_text_add(&text, words);
    if (query) {
        char shown[GTI_REASON_SIZE];
        gt_query_step root = {0};
        gt_query_to_text(query, shown, sizeof shown);
        gt_query_explain(query, gt_world_tags(hook->world, entity), &root, 1);
        gti_text_printf(&text, " %s", shown);
        if (root.decided_by.id != 0) {
            gti_text_printf(&text, ", %s it has %s", root.result ? "and" : "but",
                            gt_tag_name(hook->world->registry, root.decided_by));
        }
    }
    gti_text_finish(&text);
}
