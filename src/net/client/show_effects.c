/* Showing a view's effects as replicas, and playing its cues. */
#include "effect/run/replica.h"
#include "net/client/receiver.h"

enum {
    LINGER = 1000000 /* how long a prediction that is over waits for the server to catch up */
};

static void remove_unmatched(const gti_showing *s) {
    for (size_t i = 0; i < s->told->shown.count; i++) {
        gti_shown *shown = &s->told->shown.items[i];
        if (shown->kind != GTI_ITEM_EFFECT || shown->is_matched) {
            continue;
        }
        gti_running *replica = gti_running_find(s->world, (gt_active_effect){shown->handle});
        if (replica) {
            gti_replica_remove(s->world, replica,
                               shown->presence == GTI_EXPIRED ||
                                   (shown->presence == GTI_PRESENT && s->connection && shown->time <= s->now));
        }
        shown->is_done = true;
    }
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
        gti_replica_update(world, replica, effect->stacks, effect->is_on);
    } else {
        replica->state.stacks = effect->stacks;
        replica->state.is_on = effect->is_on;
        gti_replica_add(world, replica, item->presence == GTI_PRESENT_BEFORE);
        shown->handle = replica->state.id;
    }
    return true;
}

bool gti_show_effects(const gti_showing *s) {
    remove_unmatched(s);
    GTI_FOR_VIEW (item, s->view, GTI_ITEM_EFFECT) {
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
void gti_show_cues(const gti_showing *s) {
    GTI_FOR_VIEW (item, s->view, GTI_ITEM_CUE) {
        const gti_seen_happening *seen = gti_body_in(s->view, item);
        gti_shown *shown = gti_shown_for(s, item);
        if (!shown->is_over && seen->age < GTI_CUE_LIFE) {
            play_cue(s, seen);
        }
        shown->is_over = true;
        shown->is_done = item->id != 0;
        shown->time = s->now;
    }
    for (size_t i = 0; i < s->told->shown.count; i++) {
        gti_shown *shown = &s->told->shown.items[i];
        if (shown->is_over && !shown->is_matched) {
            shown->is_done = shown->origin == 0 || !s->is_owned || s->now - shown->time > LINGER;
        }
    }
}
