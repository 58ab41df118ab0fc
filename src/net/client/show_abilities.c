/* Showing an owned entity's abilities. The world holds them for its getters, and never runs them.
 */
#include "effect/run/replica.h"
#include "net/client/receiver.h"

enum {
    MOST_COMMITS = 64 /* of one run that are told at once */
};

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

static bool show_charges(gti_showing *s, gti_owner *owner) {
    if (s->has_shown_charges) {
        return true;
    }
    s->has_shown_charges = true;
    size_t count = 0;
    const gti_charge *seen = list_in(s, GTI_ITEM_CHARGES, sizeof *seen, &count);
    if (!GTI_RESERVE_TOTAL(&s->world->pooled, &owner->charges, count)) {
        return false;
    }
    gti_charge *charges = owner->charges.items;
    bool is_heard =
        s->is_owned && gti_is_ability_heard(s->world, s->told->local, GT_ABILITY_RECHARGED);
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

/* How far a run has got. */
typedef struct progress {
    gti_shown *shown;
    gt_ability_event event; /* with a reason if it was cancelled */
    uint32_t commits;
    bool is_over;
} progress;

/* The item is a run or an ending. */
static progress progress_in(const gti_showing *s, const gti_item *item) {
    progress p = {gti_shown_for(s, item),
                  {.target = GT_ENTITY_NONE},
                  .is_over = item->kind == GTI_ITEM_ENDING};
    if (p.is_over) {
        const gti_seen_happening *seen = gti_body_in(s->view, item);
        p.event.level = seen->level;
        p.event.target = gti_resolve(s->world, gti_local_of(s, seen->other));
        p.event.reason = seen->is_cancelled ? "it was cancelled" : NULL;
        p.event.context = gti_context_of_happening(seen);
        p.commits = seen->count;
        return p;
    }
    const gti_seen_run *seen = gti_body_in(s->view, item);
    for (size_t i = 0; i < seen->target_count && p.event.target == GT_ENTITY_NONE; i++) {
        p.event.target = gti_resolve(s->world, gti_local_of(s, gti_targets_seen(seen)[i]));
    }
    p.event.level = seen->state.level;
    p.event.context = gti_context_seen(seen);
    p.commits = seen->state.commits;
    return p;
}

/* One that was shown as over starts again. */
static bool is_starting(const progress *p) {
    return p->shown->handle == 0 || (p->shown->is_over && !p->is_over);
}

static void tell_of_run(const gti_showing *s, const progress *p, gt_ability_event_kind kind) {
    gt_ability_event event = p->event;
    event.kind = kind;
    event.ability.id = p->shown->def;
    event.run.id = p->shown->handle;
    event.reason = kind == GT_ABILITY_ENDED ? event.reason : NULL;
    event.is_cancelled = event.reason != NULL;
    tell_of(s, event);
}

static bool tell_commits(const gti_showing *s, const progress *p) {
    gti_shown *shown = p->shown;
    if (p->commits <= shown->commits) {
        return true;
    }
    if (!gti_show_costs(s, gti_ability_at(s->world, shown->def))) {
        return false;
    }
    for (size_t left = gti_min(p->commits - shown->commits, MOST_COMMITS); left > 0; left--) {
        tell_of_run(s, p, GT_ABILITY_COMMITTED);
    }
    shown->commits = p->commits;
    return true;
}

static void show_active_tags(gti_showing *s, const progress *p) {
    if (gti_explicit_ids(gti_ability_at(s->world, p->shown->def)->active_tags).count > 0) {
        gti_show_tags(s);
    }
}

/* Its effects and its tags go first. */
static void tell_end(gti_showing *s, const progress *p) {
    if (!p->shown->is_over && p->shown->handle != 0) {
        gti_show_removals(s);
        show_active_tags(s, p);
        tell_of_run(s, p, GT_ABILITY_ENDED);
    }
    p->shown->is_over = true;
    p->shown->time = s->now;
}

static void end_missing_runs(gti_showing *s) {
    for (size_t i = 0; !s->has_ended_missing && i < s->told->shown.count; i++) {
        gti_shown *shown = &s->told->shown.items[i];
        if (shown->kind == GTI_ITEM_RUN && !shown->is_matched && !shown->is_over) {
            progress p = {shown, {.level = shown->level, .target = GT_ENTITY_NONE}, 0, true};
            p.event.reason =
                shown->number == 0 || !s->is_owned ? "the server does not have it" : NULL;
            tell_end(s, &p);
        }
    }
    s->has_ended_missing = true;
}

/* Those among the view's first so many items, or with `stops_at_cancel` up to one that was
 * cancelled. */
static void tell_endings(gti_showing *s, size_t count, bool stops_at_cancel) {
    for (; s->ended < count; s->ended++) {
        const gti_item *item = &s->view->items.items[s->ended];
        if (item->kind == GTI_ITEM_ENDING) {
            progress p = progress_in(s, item);
            if (stops_at_cancel && p.event.reason) {
                return;
            }
            tell_end(s, &p);
            p.shown->is_done = item->id != 0;
        }
    }
}

/* As on the server, a run pays, then those that it cancels end, and then it has its tags. */
static bool tell_start(gti_showing *s, gti_owner *owner, const gti_item *item) {
    progress p = progress_in(s, item);
    gti_shown *shown = p.shown;
    const gti_ability_def *def = gti_ability_at(s->world, shown->def);
    bool starts = is_starting(&p);
    if ((starts || p.commits > shown->commits) &&
        ((!gti_grant_of(owner, shown->def) && !show_grants(s, owner)) || !show_charges(s, owner))) {
        return false;
    }
    if (starts) {
        size_t before = p.is_over ? (size_t)(item - s->view->items.items) : s->view->items.count;
        tell_endings(s, before, true);
        uint64_t earlier = shown->handle;
        shown->handle = earlier != 0 ? earlier : gti_next_replica_id(s->world);
        if (!def->has_commit_step && !tell_commits(s, &p)) {
            shown->handle = earlier;
            return false;
        }
        end_missing_runs(s);
        tell_endings(s, before, false);
        if (!p.is_over) {
            show_active_tags(s, &p);
        }
        tell_of_run(s, &p, GT_ABILITY_STARTED);
        shown->is_over = false;
    }
    shown->level = p.event.level;
    shown->time = s->now;
    return tell_commits(s, &p);
}

static bool show_run(const gti_showing *s, gti_owner *owner, const gti_item *item) {
    const gti_seen_run *seen = gti_body_in(s->view, item);
    gti_run *run = gti_add_seen_run(s->world, owner, seen);
    if (!run) {
        return false;
    }
    for (size_t i = 0; i < run->target_count; i++) {
        run->targets[i] = gti_local_of(s, gti_targets_seen(seen)[i]);
    }
    run->is_held = true;
    run->state.id = gti_shown_for(s, item)->handle;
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

static bool has_abilities(const gti_showing *s) {
    const gti_owner *owner = gti_owner_of(s->world, s->told->local);
    return s->is_owned || (owner && owner->is_replica);
}

bool gti_show_starts(gti_showing *s) {
    if (!has_abilities(s)) {
        return true;
    }
    gti_owner *owner = open_replica_owner(s->world, s->told->local);
    bool ok = owner != NULL;
    GTI_FOR_VIEW(item, s->view, GTI_ITEM_ENDING) {
        ok = ok && tell_start(s, owner, item);
    }
    GTI_FOR_VIEW(item, s->view, GTI_ITEM_RUN) {
        ok = ok && tell_start(s, owner, item);
    }
    return ok;
}

bool gti_show_abilities(gti_showing *s) {
    if (!has_abilities(s)) {
        return true;
    }
    gti_owner *owner = gti_owner_of(s->world, s->told->local);
    if (!show_grants(s, owner)) {
        return false;
    }
    gti_owner_drop_runs(s->world, owner);
    end_missing_runs(s);
    tell_endings(s, s->view->items.count, false);
    bool ok = show_charges(s, owner);
    GTI_FOR_VIEW(item, s->view, GTI_ITEM_RUN) {
        ok = ok && show_run(s, owner, item);
    }
    if (ok && !s->is_owned) {
        gti_owner_close(s->world, owner);
    }
    return ok;
}
