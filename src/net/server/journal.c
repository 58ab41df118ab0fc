/* What has just happened in a server's world. A replay's are left out, as they were told once. */
#include "net/subsystem.h"

enum {
    LONGEST_JOURNAL = 1 << 14,
    FEW_EXPIRED = 256,
    EXPIRED_LIFE = 1000000
};

static bool is_too_old(const gt_world *world, gt_time time, gt_time life) {
    gt_time age = world->clock.state.now - time;
    return age >= life || age <= -life;
}

static void trim_journal_to(gt_world *world, size_t most) {
    gti_server *server = gti_server_of(world);
    gti_happening *entries = server->journal.items;
    while (server->journal_start < server->journal.count &&
           (server->journal.count - server->journal_start > most ||
            is_too_old(world, entries[server->journal_start].time, GTI_CUE_LIFE))) {
        gti_inputs_release(world, entries[server->journal_start++].inputs);
    }
    if (server->journal_start > 0 && server->journal_start * 2 >= server->journal.count) {
        server->journal.count -= server->journal_start;
        memmove(entries, entries + server->journal_start, server->journal.count * sizeof *entries);
        server->journal_dropped += server->journal_start;
        server->journal_start = 0;
    }
}

void gti_journal_trim(gt_world *world) {
    gti_server *server = gti_server_of(world);
    trim_journal_to(world, LONGEST_JOURNAL);
    if (server->expired[0].count >= FEW_EXPIRED &&
        is_too_old(world, server->expired_since, EXPIRED_LIFE)) {
        gti_map oldest = server->expired[1];
        gti_map_clear(&oldest);
        server->expired[1] = server->expired[0];
        server->expired[0] = oldest;
        server->expired_since = world->clock.state.now;
    }
}

/* An ability's own inputs, which have no users, have no context either. */
static void add_to_journal(gt_world *world, gti_happening entry, gti_inputs *inputs) {
    gti_server *server = gti_server_of(world);
    trim_journal_to(world, LONGEST_JOURNAL - 1);
    if (!GTI_RESERVE(gti_world_allocator(world), &server->journal, 1)) {
        gti_world_defer_no_memory(world);
        return;
    }
    entry.time = world->clock.state.now;
    entry.inputs = inputs && inputs->users > 0 ? gti_inputs_share(inputs) : NULL;
    server->journal.items[server->journal.count++] = entry;
}

static void journal_cue(gt_world *world, gt_tag channel, const gt_cue *cue,
                        const gti_running *sender) {
    if (sender && sender->def->seen_by != GTI_SEEN_BY_NONE && !world->rollback.is_replaying) {
        add_to_journal(
            world,
            (gti_happening){gti_happening_of_cue(world, channel, cue), GTI_ITEM_CUE,
                            sender->def->seen_by, .entity = gti_reference_to(world, cue->target),
                            .holder = {sender->target, sender->target_birth},
                            .actor = sender->state.source, .grants = sender->def->target_tags},
            sender->inputs);
    }
}

static void journal_expiry(gt_world *world, const gti_running *running) {
    gti_server *server = gti_server_of(world);
    const gt_allocator *allocator = gti_world_allocator(world);
    bool ok = server->expired[1].capacity > 0 ||
              (gti_map_reserve(allocator, &server->expired[0], FEW_EXPIRED + FEW_EXPIRED / 4) &&
               gti_map_reserve(allocator, &server->expired[1], FEW_EXPIRED + FEW_EXPIRED / 4));
    if (!ok || ((running->state.id <= server->last_id || running->is_replica) &&
                !gti_map_put(allocator, &server->expired[0], running->state.id, 1))) {
        gti_world_defer_no_memory(world);
    }
}

static void journal_end(gt_world *world, const gti_run *run, bool is_cancelled) {
    gti_reference owner = run->alarm.owner;
    if (gti_map_get(&gti_server_of(world)->owners, owner.birth) != 0 &&
        !world->rollback.is_replaying) {
        add_to_journal(world,
                       (gti_happening){gti_happening_of_end(world, run, is_cancelled),
                                       GTI_ITEM_ENDING, GTI_SEEN_BY_OWNER, .entity = owner,
                                       .holder = owner, .actor = owner,
                                       .grants = run->def->body.target_tags},
                       run->inputs);
    }
}

void gti_journal_attach(gt_world *world) {
    static const gti_effect_observer observer = {journal_cue, journal_expiry};
    bool has_senders = gti_server_of(world)->sender_count > 0;
    if (world->definitions) {
        gti_effects_of(world)->observer = has_senders ? &observer : NULL;
        gti_abilities_of(world)->hooks.on_end = has_senders ? journal_end : NULL;
    }
    if (!has_senders) {
        trim_journal_to(world, 0);
    }
}

void gti_server_free(gt_world *world) {
    const gt_allocator *allocator = gti_world_allocator(world);
    gti_server *server = gti_server_of(world);
    GTI_ARRAY_FREE(allocator, &server->journal);
    gti_map_free(allocator, &server->expired[0]);
    gti_map_free(allocator, &server->expired[1]);
    gti_map_free(allocator, &server->owners);
    GTI_ARRAY_FREE(allocator, &server->stamped);
    GTI_ARRAY_FREE(allocator, &server->taken);
    gti_view_free(&server->view);
}
