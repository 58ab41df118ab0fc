/* Calling components, and what they can ask for in return. */
#include "effect/run/life.h"

void gti_call_open_plain(gti_call *call, const gt_world *world, const gti_running *running,
                         void *user) {
    gt_hook *hook = &call->hook;
    hook->world = (gt_world *)world;
    hook->data = hook->state = NULL;
    hook->user = user;
    hook->active.id = running->state.id;
    hook->effect.id = running->def->named.id;
    hook->target = running->target;
    hook->source = gti_source_of(world, running);
    hook->level = running->state.level;
    hook->stacks = running->state.stacks;
    hook->has_expired = running->has_expired;
    hook->is_replica = running->is_replica;
    hook->amount = gti_moment_of(running).amount;
    hook->context = gti_context_in(running->inputs);
    call->running = (gti_running *)running;
    call->application = running;
    call->incoming = NULL;
    call->component = GT_MAX_COMPONENTS;
    call->is_check = false;
    call->failure = GT_OK;
    call->reason[0] = '\0';
}

static bool say_no(const gt_hook *hook) {
    (void)hook;
    return false;
}

static bool say_yes(const gt_hook *hook) {
    return !say_no(hook);
}

static void say_nothing(const gt_hook *hook) {
    (void)hook;
}

static bool block_no_effect(const gt_hook *hook, gt_effect incoming) {
    (void)incoming;
    return say_no(hook);
}

static bool block_no_ability(const gt_hook *hook, const gt_container *ability_tags) {
    (void)ability_tags;
    return say_no(hook);
}

/* What a rehearsal has in place of the host's components. It leaves every decision to the server.
 */
static const gt_component_desc understudy = {.can_apply = say_no,
                                             .added = say_yes,
                                             .applied = say_nothing,
                                             .executed = say_nothing,
                                             .changed = say_nothing,
                                             .removed = say_nothing,
                                             .watched = say_nothing,
                                             .switched = say_nothing,
                                             .blocks_effect = block_no_effect,
                                             .blocks_ability = block_no_ability};

const gt_component_desc *gti_call_open(gti_call *call, const gt_world *world,
                                       const gti_running *running, size_t component) {
    const gti_component *own = &running->def->components[component];
    gti_call_open_plain(call, world, running, own->type->desc.user);
    call->hook.data = own->data;
    call->hook.state =
        own->type->desc.state_size > 0 ? gti_running_data(running) + own->state_offset : NULL;
    call->component = (uint32_t)component;
    return GTI_UNLIKELY(world->rehearsed != 0) &&
                   own->type->hosted.named.id > gti_library_of(world)->built_in_components
               ? &understudy
               : &own->type->desc;
}

typedef void hook_fn(const gt_hook *hook);

static hook_fn *hook_of(const gt_component_desc *hooks, gti_hook_kind kind) {
    hook_fn *const all[] = {hooks->applied, hooks->executed, hooks->changed,
                            hooks->removed, hooks->watched,  hooks->switched};
    return all[kind];
}

/* An earlier hook may have changed tags, and a later one may change them back. */
static void note_what_is_seen(gt_world *world, gti_running *running) {
    running->has_seen_others =
        running->has_seen_others ||
        (running->is_stored && gti_watch_answers(world, running) != running->watch_answers);
}

/* A hook may write to its state. `inputs` were held for it, as its context lies there. */
static void end_hook(gt_world *world, const gti_call *call, gti_inputs *inputs) {
    gti_inputs_release(world, inputs);
    if (call->hook.state && call->running->is_stored) {
        gti_world_stamp(world, call->running->target);
    }
}

void gti_run_some_hooks(gt_world *world, gti_running *running, const gti_running *application,
                        gti_hook_kind kind) {
    const gti_effect_def *def = running->def;
    bool outlives_removal = kind == GTI_HOOK_APPLIED || kind == GTI_HOOK_REMOVED;
    size_t skipped = kind == GTI_HOOK_REMOVED ? running->not_added : 0;
    for (uint64_t left = def->hooks[kind] & gti_low_bits(def->component_count - skipped);
         left != 0 && (outlives_removal || !running->is_removed); left &= left - 1) {
        gti_call call;
        const gt_component_desc *hooks = gti_call_open(&call, world, running, gti_lowest_bit(left));
        if (application) {
            call.application = application;
            call.hook.source = gti_source_of(world, application);
            call.hook.level = application->state.level;
            call.hook.context = gti_context_in(application->inputs);
        }
        if (kind == GTI_HOOK_WATCHED || kind == GTI_HOOK_CHANGED) {
            note_what_is_seen(world, running);
        }
        gti_inputs *inputs = gti_inputs_share(running->inputs);
        hook_of(hooks, kind)(&call.hook);
        end_hook(world, &call, inputs);
    }
}

void gti_run_added_hooks(gt_world *world, gti_running *running) {
    const gti_effect_def *def = running->def;
    for (uint32_t left = def->hooks[GTI_HOOK_ADDED]; left != 0 && !running->is_removed;
         left &= left - 1) {
        gti_call call;
        const gt_component_desc *hooks = gti_call_open(&call, world, running, gti_lowest_bit(left));
        running->not_added = (uint8_t)(def->component_count - 1 - call.component);
        note_what_is_seen(world, running);
        gti_inputs *inputs = gti_inputs_share(running->inputs);
        if (!hooks->added(&call.hook) && !running->is_replica) {
            running->state.inhibited_by |= 1U << call.component;
        }
        end_hook(world, &call, inputs);
    }
    running->not_added = running->is_removed ? running->not_added : 0;
}

static gti_call *call_of(const gt_hook *hook) {
    return (gti_call *)hook;
}

/* In a check it fails the application, and otherwise the outermost call. A replica may lack what it
 * reads through nobody's fault. */
static void note_failure(const gt_hook *hook, gt_status status) {
    if (status != GT_OK && call_of(hook)->is_check) {
        call_of(hook)->failure = status;
    } else if (status != GT_OK && !hook->is_replica) {
        gti_world_defer_error(hook->world);
    }
}

float gt_hook_magnitude(const gt_hook *hook, const gt_magnitude *magnitude) {
    float value = 0;
    if (magnitude) {
        note_failure(hook,
                     gti_magnitude_of(hook->world, call_of(hook)->application, magnitude, &value));
    }
    return value;
}

float gt_hook_caller_value(const gt_hook *hook, gt_tag tag, float fallback) {
    float value = gti_caller_value_in(call_of(hook)->application->inputs, tag.id);
    return gti_is_set(value) ? value : fallback;
}

bool gt_hook_has_labels(const gt_hook *hook, const gt_query *query) {
    return query && gti_has_labels(call_of(hook)->application, query);
}

bool gt_hook_matches(const gt_hook *hook, const gt_effect_match *match, gt_effect effect) {
    const gti_running *incoming = call_of(hook)->incoming;
    return gti_effect_matches(
        gti_def_or_null(gti_library_of(hook->world), GTI_EFFECTS, effect.id),
        incoming && incoming->def->named.id == effect.id ? incoming->inputs : NULL, match);
}

bool gt_hook_ask(const gt_hook *hook, const gt_predicate_list *predicates) {
    gti_call *call = call_of(hook);
    for (size_t i = 0; predicates && i < predicates->count; i++) {
        const gti_host_def *host = predicates->items[i];
        gti_call inner = *call;
        inner.hook.user = host->hosted.user;
        inner.reason[0] = '\0';
        bool agrees = hook->world->rehearsed == 0 && host->predicate(&inner.hook);
        call->failure = inner.failure;
        if (!agrees) {
            gti_text text = gti_text_over(call->reason, sizeof call->reason);
            gti_text_printf(&text, "%s said no%s%s", host->hosted.named.name,
                            inner.reason[0] ? ": " : "", inner.reason);
            gti_text_finish(&text);
            return false;
        }
    }
    return true;
}

void gt_hook_apply(const gt_hook *hook, const gt_effect_list *effects) {
    gti_apply_inherited(hook->world, call_of(hook)->application, effects);
}

void gt_hook_act(const gt_hook *hook, const gt_action_list *actions) {
    const gti_running *running = call_of(hook)->running;
    gti_action_owner owner = {running->target, running->state.id, .effect = running};
    for (size_t i = 0; actions && !hook->is_replica && i < actions->count; i++) {
        gti_run_action(hook->world, call_of(hook)->application, &owner, &actions->items[i]);
    }
}

void gt_hook_set_on(const gt_hook *hook, bool on) {
    gti_running *running = call_of(hook)->running;
    uint32_t component = call_of(hook)->component;
    if (running->is_stored && !running->is_replica && component < GT_MAX_COMPONENTS) {
        uint32_t others = running->state.inhibited_by & ~(1U << component);
        running->state.inhibited_by = others | (uint32_t)!on << component;
        gti_world_stamp(hook->world, running->target);
        if (!running->is_starting) {
            gti_update_switch(hook->world, running);
        }
    }
}

void gt_hook_remove(const gt_hook *hook) {
    gti_remove(hook->world, call_of(hook)->running, false, call_of(hook)->reason);
}

void gt_hook_remove_matching(const gt_hook *hook, const gt_effect_match *match) {
    const gti_running *running = call_of(hook)->running;
    if (!running->is_replica && !gti_lost_target(hook->world, running)) {
        char reason[GTI_REASON_SIZE];
        gti_text text = gti_text_over(reason, sizeof reason);
        gti_text_printf(&text, "%s removed it", running->def->named.name);
        gti_remove_matching(hook->world, hook->target, match, running, GT_MAX_STACKS,
                            gti_text_span(&text).text);
    }
}

void gt_hook_explain(const gt_hook *hook, const char *words, const gt_query *query,
                     gt_entity entity) {
    gti_text text = gti_text_over(call_of(hook)->reason, GTI_REASON_SIZE);
    gti_text_add_query(&text, hook->world, words, query, entity);
    gti_text_finish(&text);
}

void gt_hook_explain_formula(const gt_hook *hook, const char *words, const gt_magnitude *formula) {
    gti_text text = gti_text_over(call_of(hook)->reason, GTI_REASON_SIZE);
    gti_text_add(&text, words);
    if (formula && formula->formula) {
        gti_text_printf(&text, " %s, which is ", formula->formula->text);
        gti_text_add_filled(&text, hook->world, call_of(hook)->application, formula);
    }
    gti_text_finish(&text);
}
