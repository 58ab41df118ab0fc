/* Reading an entity's abilities, for a hot bar or a debugger. */
#include "ability/run/life.h"

size_t gt_world_abilities(const gt_world *world, gt_entity entity, gt_ability *out,
                          size_t capacity) {
    const gti_owner *owner = gti_owner_of(world, entity);
    for (size_t i = 0; owner && i < gti_min(owner->grants.count, capacity); i++) {
        out[i].id = owner->grants.items[i].ability;
    }
    return owner ? owner->grants.count : 0;
}

static gt_ability_info state_of(const gt_world *world, gt_entity entity,
                                const gti_ability_def *def) {
    const gti_owner *owner = gti_owner_of(world, entity);
    const gti_grant *grant = gti_grant_of(owner, def->named.id);
    gti_spent spent = gti_spent_of(world, owner, def);
    gt_ability_info info = {
        .is_given = grant != NULL,
        .level = grant ? grant->level : 1,
        .charges = spent.count < def->charges ? def->charges - spent.count : 0,
        .max_charges = def->charges,
        .time_to_charge =
            spent.next ? gti_time_until(gti_own_time(world, entity), spent.next->due) : 0,
        .cooldown = spent.next ? (gt_time)spent.next->length : 0,
        .cost_count = def->cost_count};
    GTI_FOR_RUNS(run, owner) {
        info.running += run->def->named.id == def->named.id;
    }
    return info;
}

gt_status gt_world_ability_info(gt_world *world, gt_entity entity, gt_ability ability,
                                gt_entity target, gt_ability_info *info) {
    gt_status status = gti_check_target(world, entity, GTI_ABILITIES, ability.id);
    status = status != GT_OK ? status : gti_check_targets(world, &target, 1);
    if (status != GT_OK) {
        return status;
    }
    gti_world_enter(world);
    gti_world_catch_up(world);
    const gti_ability_def *def = gti_ability_at(world, ability.id);
    *info = state_of(world, entity, def);
    gti_running actor;
    gti_price price = {{0}, 0};
    gti_actor_open(&actor, def, gti_reference_to(world, entity), info->level);
    gti_actor_aim(&actor, gti_reference_to(world, target));
    actor.state.source.index = entity;
    actor.source_is_unborn = actor.state.source.birth == 0;
    bool was_previewing = world->clock.is_previewing;
    world->clock.is_previewing = true;
    status = gti_work_out_price(world, &actor, def, &price);
    world->clock.is_previewing = was_previewing;
    info->cooldown = info->cooldown > 0 ? info->cooldown : price.cooldown;
    for (size_t i = 0; i < def->cost_count; i++) {
        info->costs[i] = (gt_attribute_value){{def->costs[i].attribute}, price.costs[i]};
    }
    return gti_world_leave(world, status);
}

static gt_run_info run_info_of(const gt_world *world, const gti_run *run) {
    const gti_run_state *state = &run->state;
    gt_time now = gti_own_time(world, run->alarm.owner.index);
    return (gt_run_info){{state->id},
                         {run->def->named.id},
                         state->level,
                         gti_resolve(world, gti_first_target(world, run)),
                         state->is_released,
                         gti_time_until((gt_time)state->started, now),
                         gti_time_until(now, state->due),
                         gti_time_until((gt_time)state->wait_started, state->due)};
}

size_t gt_world_runs(const gt_world *world, gt_entity entity, gt_run_info *out, size_t capacity) {
    size_t count = 0;
    GTI_FOR_RUNS(run, gti_owner_of(world, entity)) {
        if (count++ < capacity) {
            out[count - 1] = run_info_of(world, run);
        }
    }
    return count;
}

bool gti_has_run(const gt_world *world, gt_entity entity, uint64_t id) {
    GTI_FOR_RUNS(run, gti_owner_of(world, entity)) {
        if (run->state.id == id) {
            return true;
        }
    }
    return false;
}

static void explain_givers(gti_text *text, const gt_world *world, gt_entity entity,
                           const gti_grant *grant) {
    if (grant->is_from_host) {
        gti_text_printf(text, "  given by the game or an archetype, at level %g\n",
                        (double)grant->host_level);
    }
    GTI_FOR_RUNNING (world, running, entity, GTI_ATTENTIVE) {
        gti_ids granted = gti_abilities_granted_by(running);
        for (size_t i = 0; i < granted.count; i++) {
            if (granted.items[i] == grant->ability) {
                gti_text_printf(text, "  given by %s #%llu, at level %g\n",
                                running->def->named.name, (unsigned long long)running->state.id,
                                (double)running->state.level);
            }
        }
    }
}

static void explain_run(gti_text *text, const gt_world *world, const gti_run *run) {
    const gti_ability_step *step = gti_waiting_step(run);
    gt_run_info info = run_info_of(world, run);
    gti_text_printf(text, "  run #%llu started %gs ago", (unsigned long long)info.run.id,
                    (double)info.elapsed / 1e6);
    if (info.target != GT_ENTITY_NONE) {
        gti_text_printf(text, " at entity %u", (unsigned)info.target);
    }
    gti_text_add(text, step ? ", and waits" : "");
    if (step && step->kind == GTI_STEP_WAIT_FOR) {
        gti_text_printf(text, " for %s", gt_tag_name(world->registry, (gt_tag){step->channel}));
    } else if (step && step->kind == GTI_STEP_HOSTED) {
        gti_text_printf(text, " in %s", step->type->hosted.named.name);
    } else if (step && step->until_release) {
        gti_text_add(text, " for its release");
    }
    if (step && info.time_left != GT_TIME_NEVER) {
        gti_text_printf(text, ", with %gs to go", (double)info.time_left / 1e6);
    }
    gti_text_add_char(text, '\n');
}

size_t gt_world_explain_ability(const gt_world *world, gt_entity entity, gt_ability ability,
                                char *out, size_t capacity) {
    gti_text text = gti_text_over(out, capacity);
    const gti_ability_def *def =
        world->definitions ? gti_def_or_null(gti_library_of(world), GTI_ABILITIES, ability.id)
                           : NULL;
    if (!def) {
        gti_text_add(&text, "there is no such ability\n");
        return gti_text_finish(&text);
    }
    const gti_owner *owner = gti_owner_of(world, entity);
    gt_ability_info info = state_of(world, entity, def);
    if (info.is_given) {
        gti_text_printf(&text, "%s is at level %g\n", def->named.name, (double)info.level);
        explain_givers(&text, world, entity, gti_grant_of(owner, ability.id));
    } else {
        gti_text_printf(&text, "%s is not given\n", def->named.name);
    }
    gti_text_printf(&text, "  charges: %u of %u", (unsigned)info.charges, (unsigned)def->charges);
    if (def->group_name) {
        gti_text_printf(&text, ", shared as %s", def->group_name);
    }
    if (info.cooldown > 0) {
        gti_text_printf(&text, "; the next in %gs of %gs", (double)info.time_to_charge / 1e6,
                        (double)info.cooldown / 1e6);
    }
    gti_text_add_char(&text, '\n');
    GTI_FOR_RUNS(run, owner) {
        if (run->def->named.id == ability.id) {
            explain_run(&text, world, run);
        }
    }
    return gti_text_finish(&text);
}

uint32_t gti_explain_active_tags(gti_text *text, const gt_world *world, gt_entity entity,
                                 gt_tag tag) {
    uint32_t count = 0;
    GTI_FOR_RUNS(run, gti_owner_of(world, entity)) {
        if (!run->is_starting && gt_container_has_exact(run->def->active_tags, tag)) {
            gti_text_printf(text, "  1 %s, granted by the ability %s #%llu\n",
                            gt_tag_name(world->registry, tag), run->def->named.name,
                            (unsigned long long)run->state.id);
            count++;
        }
    }
    return count;
}
