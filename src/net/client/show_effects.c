/* Showing a view's effects as replicas, and playing its cues. */
#include "effect/run/replica.h"
#include "net/client/receiver.h"

static const char *why_off(const gti_showing *s) {
    return s->is_owned ? "it is predicted to be off" : "the server says so";
}

static bool show_effect(const gti_showing *s, const gti_item *item) {
    gt_world *world = s->world;
    const gti_seen_effect *effect = gti_body_in(s->view, item);
    gti_shown *shown = gti_shown_for(s, item);
    gti_running *old = gti_running_find(world, (gt_active_effect){shown->handle});
    gti_running *replica =
        old ? old
            : gti_replica_make(world, gti_def(gti_library_of(world), GTI_EFFECTS, effect->effect),
                               s->told->local);
    if (!replica || !gti_fill_from_seen(world, replica, effect)) {
        if (replica && !old) {
            gti_running_free(world, replica);
        }
        return false;
    }
    replica->state.source = gti_local_of(s, effect->source);
    /* A delta's trip varies, so a time that has not changed is left to count down. */
    if (!old || s->is_owned || shown->time != effect->expires) {
        replica->state.expires = gti_local_time(s, effect->expires);
    }
    replica->state.next_tick = gti_local_time(s, effect->next_tick);
    shown->time = effect->expires;
    if (old) {
        gti_replica_update(world, replica, effect->stacks, effect->is_on, why_off(s));
    } else {
        replica->state.stacks = effect->stacks;
        replica->state.is_on = effect->is_on;
        gti_replica_add(world, replica, item->presence == GTI_PRESENT_BEFORE, why_off(s));
        shown->handle = replica->state.id;
    }
    return true;
}

bool gti_show_effects(gti_showing *s) {
    gti_show_removals(s);
    GTI_FOR_VIEW(item, s->view, GTI_ITEM_EFFECT) {
        if (!show_effect(s, item)) {
            return false;
        }
    }
    return true;
}

static uint64_t handle_for_number(const gti_told *told, uint64_t number) {
    for (size_t i = 0; number != 0 && i < told->shown.count; i++) {
        if (told->shown.items[i].number == number && told->shown.items[i].kind == GTI_ITEM_EFFECT) {
            return told->shown.items[i].handle;
        }
    }
    return 0;
}

static void play_cue(const gti_showing *s, const gti_seen_happening *seen) {
    gt_cue cue = {.kind = GT_EFFECT_EXECUTED,
                  .target = s->told->local,
                  .source = gti_resolve(s->world, gti_local_of(s, seen->other)),
                  .effect = {seen->effect},
                  .active = {handle_for_number(s->told, seen->id)},
                  .level = seen->level,
                  .stacks = seen->count,
                  .amount = seen->amount,
                  .context = gti_context_of_happening(seen),
                  .ability = {seen->ability}};
    gti_send_cue(s->world, (gt_tag){seen->channel}, &cue, NULL);
}

/* A predicted cue is remembered until the server's comes, which is then not played again. */
static void show_cue(const gti_showing *s, const gti_item *item) {
    const gti_seen_happening *seen = gti_body_in(s->view, item);
    gti_shown *shown = gti_shown_for(s, item);
    if (!shown->is_over && seen->age < GTI_CUE_LIFE) {
        play_cue(s, seen);
    }
    shown->is_over = true;
    shown->is_done = item->id != 0;
    shown->time = s->now;
}

void gti_show_cues(const gti_showing *s) {
    GTI_FOR_VIEW(item, s->view, GTI_ITEM_CUE) {
        show_cue(s, item);
    }
}

/* NULL if it has expired. */
static const char *why_gone(const gti_showing *s, const gti_shown *shown) {
    if (!s->connection) {
        return "the server's word was withdrawn";
    }
    if (shown->presence == GTI_EXPIRED ||
        (shown->presence == GTI_PRESENT && shown->time <= s->now)) {
        return NULL;
    }
    return s->is_owned && shown->presence == GTI_PRESENT ? "it is predicted to be gone"
                                                         : "the server's is gone";
}

static bool is_going(const gti_shown *shown) {
    return shown->kind == GTI_ITEM_EFFECT && !shown->is_matched && !shown->is_done;
}

/* Cues keep their order, so these are all up to the last one of an effect that goes. */
static void show_parting_cues(const gti_showing *s) {
    const gti_item *last = NULL;
    GTI_FOR_VIEW(item, s->view, GTI_ITEM_CUE) {
        uint32_t effect = ((const gti_seen_happening *)gti_body_in(s->view, item))->effect;
        for (size_t i = 0; effect != 0 && last != item && i < s->told->shown.count; i++) {
            const gti_shown *shown = &s->told->shown.items[i];
            last = shown->def == effect && is_going(shown) ? item : last;
        }
    }
    GTI_FOR_VIEW(item, s->view, GTI_ITEM_CUE) {
        if (last && item <= last) {
            show_cue(s, item);
        }
    }
}

void gti_show_removals(gti_showing *s) {
    bool is_first = true;
    for (size_t i = 0; !s->has_shown_removals && i < s->told->shown.count; i++) {
        gti_shown *shown = &s->told->shown.items[i];
        if (!is_going(shown)) {
            continue;
        }
        if (is_first) {
            show_parting_cues(s);
            is_first = false;
        }
        gti_running *replica = gti_running_find(s->world, (gt_active_effect){shown->handle});
        if (replica) {
            gti_replica_remove(s->world, replica, why_gone(s, shown));
        }
        shown->is_done = true;
    }
    s->has_shown_removals = true;
}
