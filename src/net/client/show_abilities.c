/* Showing an owned entity's abilities. The world holds them for its getters, and never runs them.
 */
#include "effect/run/replica.h"
#include "net/client/receiver.h"

static void tell_of(const gti_showing *s, gt_ability_event event) {
    event.owner = s->told->local;
    gti_notify_ability(s->world, &event);
}

static void tell_of_grant(const gti_showing *s, gt_ability_event_kind kind, uint32_t ability,
                          float level) {
    tell_of(s, (gt_ability_event){
                   .kind = kind, .ability = {ability}, .level = level, .target = GT_ENTITY_NONE});
}

/* The items of a list, which has none if it is not in the view. */
static const void *list_in(const gti_showing *s, gti_item_kind kind, size_t item_size,
                           size_t *count) {
    const gti_item *item = gti_view_find(s->view, kind);
    *count = item ? item->size / item_size : 0;
    return *count > 0 ? gti_body_in(s->view, item) : NULL;
}

static bool show_grants(const gti_showing *s, gti_owner *owner) {
    size_t count = 0;
    const gti_seen_grant *seen = list_in(s, GTI_ITEM_GRANTS, sizeof *seen, &count);
    size_t same = 0;
    if (!GTI_RESERVE_TOTAL(&s->world->pooled, &owner->grants, count)) {
        return false;
    }
    gti_grant *grants = owner->grants.items;
    while (same < gti_min(count, owner->grants.count) &&
           grants[same].ability == seen[same].ability) {
        same++;
    }
    for (size_t i = same; i < owner->grants.count; i++) {
        size_t at = same;
        while (at < count && seen[at].ability != grants[i].ability) {
            at++;
        }
        if (at == count) {
            tell_of_grant(s, GT_ABILITY_TAKEN, grants[i].ability, grants[i].level);
        }
    }
    for (size_t i = same; i < count; i++) {
        if (!gti_grant_of(owner, seen[i].ability)) {
            tell_of_grant(s, GT_ABILITY_GIVEN, seen[i].ability, seen[i].level);
        }
    }
    for (owner->grants.count = 0; owner->grants.count < count; owner->grants.count++) {
        grants[owner->grants.count] = gti_grant_from_seen(seen[owner->grants.count]);
    }
    gti_owner_index_grants(s->world, owner, 0);
    return true;
}

static size_t count_charges_of(const gti_charge *charges, size_t count, uint64_t ability) {
    size_t spent = 0;
    for (size_t i = 0; i < count; i++) {
        spent += charges[i].ability == ability;
    }
    return spent;
}

static bool show_charges(const gti_showing *s, gti_owner *owner) {
    size_t count = 0;
    const gti_charge *seen = list_in(s, GTI_ITEM_CHARGES, sizeof *seen, &count);
    if (!GTI_RESERVE_TOTAL(&s->world->pooled, &owner->charges, count)) {
        return false;
    }
    gti_charge *charges = owner->charges.items;
    bool is_heard = gti_is_ability_heard(s->world, s->told->local, GT_ABILITY_RECHARGED);
    for (size_t i = 0; is_heard && i < owner->charges.count; i++) {
        uint32_t ability = (uint32_t)charges[i].ability;
        const gti_grant *grant = gti_grant_of(owner, ability);
        if (count_charges_of(charges, i, ability) >= count_charges_of(seen, count, ability)) {
            tell_of_grant(s, GT_ABILITY_RECHARGED, ability, grant ? grant->level : 1);
        }
    }
    for (owner->charges.count = 0; owner->charges.count < count; owner->charges.count++) {
        charges[owner->charges.count] = seen[owner->charges.count];
        charges[owner->charges.count].due = gti_local_time(s, seen[owner->charges.count].due);
    }
    return true;
}

/* Tells what a run has done since it was last shown. One that was shown as over starts again. */
static void tell_progress(const gti_showing *s, gti_shown *shown, gt_ability_event event,
                          uint32_t commits, bool is_over) {
    bool starts = shown->handle == 0 || (shown->is_over && !is_over);
    bool commits_late = gti_ability_at(s->world, shown->def)->has_commit_step;
    const char *reason = event.reason;
    shown->handle = shown->handle != 0 ? shown->handle : gti_next_replica_id(s->world);
    event.ability.id = shown->def;
    event.run.id = shown->handle;
    event.reason = NULL;
    if (starts && commits_late) {
        event.kind = GT_ABILITY_STARTED;
        tell_of(s, event);
    }
    for (uint32_t left = commits > shown->commits ? (uint32_t)gti_min(commits - shown->commits, 64)
                                                  : 0;
         left > 0; left--) {
        event.kind = GT_ABILITY_COMMITTED;
        tell_of(s, event);
    }
    if (starts && !commits_late) {
        event.kind = GT_ABILITY_STARTED;
        tell_of(s, event);
    }
    if (is_over && !shown->is_over) {
        event.kind = GT_ABILITY_ENDED;
        event.reason = reason;
        event.is_cancelled = reason != NULL;
        tell_of(s, event);
    }
    shown->commits = (uint32_t)gti_max(shown->commits, commits);
    shown->is_over = is_over;
    shown->level = event.level;
    shown->time = s->now;
}

static void tell_endings(const gti_showing *s) {
    for (size_t i = 0; i < s->told->shown.count; i++) {
        gti_shown *shown = &s->told->shown.items[i];
        if (shown->kind == GTI_ITEM_RUN && !shown->is_matched && !shown->is_over) {
            gt_ability_event event = {.level = shown->level, .target = GT_ENTITY_NONE};
            event.reason =
                shown->number == 0 || !s->is_owned ? "the server does not have it" : NULL;
            if (shown->handle != 0) {
                tell_progress(s, shown, event, 0, true);
            }
            shown->is_over = true;
        }
    }
    GTI_FOR_VIEW(item, s->view, GTI_ITEM_ENDING) {
        const gti_seen_happening *seen = gti_body_in(s->view, item);
        gti_shown *shown = gti_shown_for(s, item);
        tell_progress(
            s, shown,
            (gt_ability_event){.level = seen->level,
                               .target = gti_resolve(s->world, gti_local_of(s, seen->other)),
                               .reason = seen->is_cancelled ? "it was cancelled" : NULL,
                               .context = gti_context_of_happening(seen)},
            seen->count, true);
        shown->is_done = item->id != 0;
    }
}

static bool show_run(const gti_showing *s, gti_owner *owner, const gti_item *item) {
    gt_world *world = s->world;
    const gti_seen_run *seen = gti_body_in(s->view, item);
    gti_shown *shown = gti_shown_for(s, item);
    gti_run *run = gti_add_seen_run(world, owner, seen);
    if (!run) {
        return false;
    }
    for (size_t i = 0; i < run->target_count; i++) {
        run->targets[i] = gti_local_of(s, gti_targets_seen(seen)[i]);
    }
    tell_progress(s, shown,
                  (gt_ability_event){.level = seen->state.level,
                                     .target = gti_resolve(world, gti_first_target(world, run)),
                                     .context = gti_context_seen(seen)},
                  seen->state.commits, false);
    run->is_held = true;
    run->state.id = shown->handle;
    run->state.started = (uint64_t)gti_local_time(s, (gt_time)seen->state.started);
    run->state.wait_started = (uint64_t)gti_local_time(s, (gt_time)seen->state.wait_started);
    run->state.due = seen->state.wait_id != 0 ? gti_local_time(s, seen->state.due) : GT_TIME_NEVER;
    return true;
}

/* What the client gave it before the server spoke for it gives way. */
static gti_owner *open_replica_owner(gt_world *world, gt_entity entity) {
    gti_owner *owner = gti_own_owner_of(world, entity);
    if (owner) {
        GTI_FOR_RUNS(run, owner) {
            gti_grants active = {.tags = run->is_starting ? NULL : run->def->active_tags};
            gti_change_grants(world, entity, active, GTI_NO_GRANTS);
        }
        gti_abilities_forget(world, entity);
    }
    owner = gti_owner_open(world, entity);
    if (owner) {
        owner->is_replica = true;
    }
    return owner;
}

bool gti_show_abilities(const gti_showing *s) {
    gt_world *world = s->world;
    gti_owner *owner = gti_owner_of(world, s->told->local);
    if (!s->is_owned && !(owner && owner->is_replica)) {
        return true;
    }
    owner = open_replica_owner(world, s->told->local);
    if (!owner || !show_grants(s, owner) || !show_charges(s, owner)) {
        return false;
    }
    gti_owner_drop_runs(world, owner);
    tell_endings(s);
    GTI_FOR_VIEW(item, s->view, GTI_ITEM_RUN) {
        if (!show_run(s, owner, item)) {
            return false;
        }
    }
    if (!s->is_owned) {
        gti_owner_close(world, owner);
    }
    return true;
}
