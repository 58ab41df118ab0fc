/* Attributes and effects in deltas. The client's library is in another order than the server's. */
#include "peer.h"
#include "support/sweep.h"

#define NAMES "Ability Cue Hasted Poisoned Stunned"
#define SECOND INT64_C(1000000)

#define MODIFIES(attribute, op, by)                                                                \
    GT_LIST("modifiers", GT_OBJECT(NULL, GT_TEXT("attribute", attribute), GT_TEXT("op", op),       \
                                   GT_NUMBER("magnitude", by)))

enum {
    FIGHTERS = 6,
    MOST_EFFECTS = 128
};

static const char *const attribute_names[] = {"Health", "Speed"};
static const char *const effect_names[] = {"Poison", "Haste", "Silence", "Hit"};

typedef struct side {
    peer p;
    gt_world *world;
    gt_effect_library *library;
    unsigned added, removed, others, cues;
    unsigned events[GT_EFFECT_RESTORED + 1];
    gt_effect_event last_change;
    bool despawns_when_added;
    float speed_when_added;
} side;

static gt_attribute attribute(const side *s, const char *name) {
    return gt_attribute_require(s->library, name, NULL);
}

static float value(const side *s, gt_entity entity, const char *name) {
    return gt_world_attribute(s->world, entity, attribute(s, name));
}

static uint32_t stacks(const side *s, gt_entity entity, const char *name) {
    return gt_world_stacks(s->world, entity, gt_effect_require(s->library, name, NULL));
}

static bool note_added(const gt_hook *hook) {
    side *s = hook->user;
    assert_int_equal((*(int *)hook->state)++, 0);
    s->added++;
    s->speed_when_added = value(s, hook->target, "Speed");
    if (hook->is_replica) {
        gt_hook_remove(hook);
        gt_hook_set_on(hook, false);
    }
    if (s->despawns_when_added) {
        assert_ok(gt_world_despawn(hook->world, hook->target));
    }
    return !hook->is_replica;
}

static void note_removed(const gt_hook *hook) {
    assert_int_equal((*(int *)hook->state)++, 1);
    ((side *)hook->user)->removed++;
}

static void note_other(const gt_hook *hook) {
    ((side *)hook->user)->others++;
}

static void note_event(const gt_effect_event *event, void *user) {
    side *s = user;
    s->events[event->kind]++;
    s->last_change = event->kind == GT_EFFECT_ATTRIBUTE_CHANGED ? *event : s->last_change;
}

static bool note_cue(const gt_message *message, void *user) {
    (void)message;
    ((side *)user)->cues++;
    return false;
}

/* The client's has the first two of each list swapped, and lacks the last. */
static void define_library(side *s, bool is_client) {
    gt_value attributes[] = {GT_OBJECT("Health", GT_NUMBER("base", 100)),
                             GT_OBJECT("Speed", GT_NUMBER("base", 500)),
                             GT_OBJECT("Secret", GT_NUMBER("base", 1))};
    gt_value effects[] = {
        GT_OBJECT("Poison", GT_TEXT("duration", "5s"), GT_TEXT("period", "1s"),
                  MODIFIES("Health", "add", -1),
                  GT_OBJECT("stacking", GT_TEXT("by", "target"), GT_NUMBER("limit", 3)),
                  GT_OBJECT("components", GT_BOOL("tally", true), GT_TEXT("cues", "Cue"),
                            GT_TEXT("target_tags", "Poisoned"),
                            GT_OBJECT("additional_effects", GT_TEXT("on_end", "Hit")))),
        GT_OBJECT("Haste", GT_TEXT("duration", "10s"), MODIFIES("Speed", "add", 50),
                  GT_OBJECT("components", GT_BOOL("tally", true), GT_TEXT("target_tags", "Hasted"),
                            GT_OBJECT("target_tag_requirements", GT_TEXT("ongoing", "!Stunned")))),
        GT_OBJECT("Silence", GT_TEXT("duration", "infinite"),
                  GT_OBJECT("components", GT_TEXT("block_ability_tags", "Ability"),
                            GT_OBJECT("target_tag_requirements", GT_TEXT("ongoing", "!Stunned")))),
        GT_OBJECT("Hit", MODIFIES("Health", "add", -10)),
        GT_OBJECT("Hidden", GT_TEXT("duration", "3s"))};
    gt_value *lists[] = {attributes, effects};
    for (size_t i = 0; is_client && i < TEST_COUNT(lists); i++) {
        gt_value first = lists[i][0];
        lists[i][0] = lists[i][1];
        lists[i][1] = first;
    }
    gt_value all = GT_OBJECT(
        NULL,
        {"attributes", GT_VALUE_OBJECT, .items = attributes,
         .count = TEST_COUNT(attributes) - is_client},
        {"effects", GT_VALUE_OBJECT, .items = effects, .count = TEST_COUNT(effects) - is_client});
    gt_component_desc tally =
        GT_DESC(gt_component_desc, .name = "tally", .state_size = sizeof(int), .added = note_added,
                .removed = note_removed, .applied = note_other, .executed = note_other, .user = s);
    s->library = gt_effect_library_create(s->p.s.registry, NULL);
    assert_ok(gt_effect_library_add_component(s->library, &tally, NULL));
    gt_error error;
    assert_that(gt_effect_library_define(s->library, &all, NULL, &error) == GT_OK, "%s",
                error.message);
}

static void open_side(side *s, gt_allocator allocator, bool is_client) {
    *s = (side){0};
    scene_open(&s->p.s, allocator);
    declare(&s->p.s, NAMES);
    s->world = s->p.s.world;
    s->p.table = gt_net_table_create(s->p.s.registry, NULL, NULL);
    s->p.link = gt_net_link_create(s->p.table, NULL, NULL);
    define_library(s, is_client);
    assert_ok(gt_world_enable_effects(s->world, s->library, NULL));
    gt_world_listen_effects(s->world, GT_ENTITY_ANY, NULL, note_event, s, NULL);
    gt_world_subscribe(s->world, tag(&s->p.s, "Cue"), NULL, note_cue, s, NULL);
}

static void close_side(side *s) {
    gt_net_sender_destroy(s->p.sender);
    gt_net_receiver_destroy(s->p.receiver);
    gt_net_link_destroy(s->p.link);
    gt_net_table_destroy(s->p.table);
    gt_world_destroy(s->world);
    s->p.s.world = NULL;
    gt_effect_library_destroy(s->library);
    scene_close(&s->p.s);
}

typedef struct match {
    test_heap heap;
    side server;
    side client;
    packet delta;
} match;

static void open_match(match *m, gt_allocator for_server, gt_allocator for_client) {
    open_side(&m->server, for_server, false);
    open_side(&m->client, for_client, true);
    peers_connect(&m->server.p, NULL, &m->client.p, NULL);
}

static int set_up(void **state) {
    match *m = *state = test_zeroed(1, sizeof *m);
    open_match(m, test_heap_allocator(&m->heap), test_heap_allocator(&m->heap));
    return 0;
}

static int tear_down(void **state) {
    match *m = *state;
    close_side(&m->server);
    close_side(&m->client);
    assert_int_equal(m->heap.blocks, 0);
    free(m);
    return 0;
}

static gt_active_effect apply_at(side *s, gt_entity entity, const char *name, float level) {
    gt_application result;
    assert_ok(gt_world_apply_effect(s->world, entity, gt_effect_require(s->library, name, NULL),
                                    GT_ENTITY_NONE, &GT_DESC(gt_apply_desc, .level = level),
                                    &result));
    return result.active;
}

static gt_active_effect apply(side *s, gt_entity entity, const char *name) {
    return apply_at(s, entity, name, 1);
}

static void sync_match(match *m) {
    peers_sync(&m->server.p, &m->client.p);
}

static gt_effect_info only_effect(const side *s, gt_entity entity) {
    gt_effect_info info;
    assert_int_equal(gt_world_effects(s->world, entity, &info, 1), 1);
    return info;
}

/* What a buff bar would show, of what both libraries have. */
static void describe_side(side *s, bool with_times, test_text *out) {
    for (gt_entity entity = 0; entity < FIGHTERS; entity++) {
        test_text_add(out, "\n%d: %u %u", gt_world_is_alive(s->world, entity),
                      (unsigned)gt_world_count(s->world, entity, tag(&s->p.s, "Hasted")),
                      (unsigned)gt_world_count(s->world, entity, tag(&s->p.s, "Poisoned")));
        for (size_t i = 0; i < TEST_COUNT(attribute_names); i++) {
            gt_attribute id = attribute(s, attribute_names[i]);
            test_text_add(out, " %g/%g", (double)gt_world_attribute(s->world, entity, id),
                          (double)gt_world_attribute_base(s->world, entity, id));
        }
        gt_effect_info all[MOST_EFFECTS];
        size_t count = gt_world_effects(s->world, entity, all, MOST_EFFECTS);
        assert_in_range(count, 0, MOST_EFFECTS);
        for (size_t i = 0; i < count; i++) {
            const char *name = gt_effect_name(s->library, all[i].effect);
            if (strcmp(name, "Hidden") != 0) {
                test_text_add(out, " %s x%u on %d level %g %lld", name, (unsigned)all[i].stacks,
                              all[i].is_on, (double)all[i].level,
                              with_times ? (long long)all[i].time_left : 0);
            }
        }
    }
}

static void assert_mirrored(side *server, side *client, bool with_times) {
    test_text expected = {0};
    test_text actual = {0};
    describe_side(server, with_times, &expected);
    describe_side(client, with_times, &actual);
    assert_string_equal(test_text_get(&actual), test_text_get(&expected));
    test_text_free(&expected);
    test_text_free(&actual);
}

static void a_client_shows_effects_and_carries_nothing_out(void **state) {
    match *m = *state;
    side *client = &m->client;
    apply_at(&m->server, 1, "Poison", 4);
    apply(&m->server, 1, "Hidden");
    sync_match(m);
    gt_effect_info info = only_effect(client, 1);
    assert_true(info.is_replica && info.is_on && info.level == 4);
    assert_true(info.source == 1 && info.next_tick == GT_TIME_NEVER);
    assert_true(client->last_change.value == 99 && client->last_change.previous_base == 100);
    apply(&m->server, 1, "Poison");
    sync_match(m);
    assert_mirrored(&m->server, client, true);

    assert_ok(gt_world_remove_effect(client->world, info.active));
    assert_ok(gt_world_dispel(client->world, 1, info.effect));
    assert_ok(gt_world_advance(client->world, 60 * SECOND));
    assert_true(gt_world_effect_info(client->world, info.active, &info));
    assert_true(info.time_left == 0 && info.stacks == 2);
    assert_true(value(client, 1, "Health") == value(&m->server, 1, "Health"));

    assert_ok(gt_world_advance(m->server.world, 60 * SECOND));
    sync_match(m);
    assert_mirrored(&m->server, client, true);
    assert_false(gt_world_effect_info(client->world, info.active, &info));
    assert_true(client->added == 1 && client->removed == 1 && client->others == 0);
    assert_int_equal(client->cues, 3); /* added, the first tick, and removed */
    const unsigned *events = client->events;
    assert_true(events[GT_EFFECT_ADDED] == 1 && events[GT_EFFECT_EXPIRED] == 1);
    assert_int_equal(events[GT_EFFECT_REMOVED], 0);
    assert_int_equal(events[GT_EFFECT_STACKS_CHANGED], 1);
    assert_int_equal(events[GT_EFFECT_APPLIED] + events[GT_EFFECT_EXECUTED], 0);
}

static void effects_have_the_golden_bytes(void **state) {
    match *m = *state;
    apply_at(&m->server, 1, "Poison", 0.1F);
    apply(&m->server, 1, "Haste");
    assert_ok(gt_world_advance(m->server.world, 3 * SECOND / 2));
    packet delta = delta_packet(&m->server.p, SIZE_MAX);
    assert_packet(
        &delta, 652,
        "21 a0 10 a8 ea 32 28 71 a0 60 f4 23 33 f2 05 55 43 a0 99 99 b9 87 81 3f 57 07 e0 13 78 88 "
        "a0 80 81 99 1b 11 00 21 14 84 01 52 59 18 1b 1d 5a e8 08 51 30 05 57 56 46 16 42 83 18 40 "
        "bd a5 cd bd b9 85 0e 21 05 48 61 73 74 65 82 01 6e bc 65 08 01 00");
}

static void time_passes_without_being_sent(void **state) {
    match *m = *state;
    assert_ok(gt_world_advance(m->client.world, 77 * SECOND));
    apply(&m->server, 1, "Haste");
    delta_packet(&m->server.p, SIZE_MAX);
    assert_ok(gt_world_advance(m->server.world, 2 * SECOND));
    sync_match(m);
    assert_true(only_effect(&m->client, 1).time_left == 8 * SECOND);
    assert_ok(gt_world_advance(m->server.world, SECOND));
    assert_ok(gt_world_advance(m->client.world, SECOND));
    gt_net_sender_refresh(m->server.p.sender, 1);
    assert_int_equal(delta_packet(&m->server.p, SIZE_MAX).bits,
                     PACKET_OF(DELTA_HEAD(1), DELTA_END).bits);
    assert_ok(gt_world_set_attribute_base(m->server.world, 1, attribute(&m->server, "Health"), 5));
    sync_match(m);
    assert_true(only_effect(&m->client, 1).time_left == 7 * SECOND);
}

static void the_server_switches_replicas(void **state) {
    match *m = *state;
    gt_container *ability = set(&m->client.p.s, "Ability");
    gt_tag stunned = tag(&m->server.p.s, "Stunned");
    apply(&m->server, 1, "Silence");
    sync_match(m);
    assert_true(gt_world_is_ability_blocked(m->client.world, 1, ability));
    assert_true(only_effect(&m->client, 1).time_left == GT_TIME_NEVER);
    assert_ok(gt_world_add(m->server.world, 1, stunned));
    sync_match(m);
    assert_false(gt_world_is_ability_blocked(m->client.world, 1, ability));
    char text[128];
    gt_world_explain_effect(m->client.world, only_effect(&m->client, 1).active, text, sizeof text);
    assert_string_equal(text, "Silence (the server's) is off, because of the server's word\n");
    assert_ok(gt_world_set_attribute_base(m->server.world, 1, attribute(&m->server, "Speed"), 1));
    sync_match(m);
    gt_world_explain_attribute(m->client.world, 1, attribute(&m->client, "Speed"), text,
                               sizeof text);
    assert_contains(text, "as the server says");
    assert_ok(gt_world_remove(m->server.world, 1, stunned));
    sync_match(m);
    assert_int_equal(m->client.events[GT_EFFECT_INHIBITED], 1);
    assert_int_equal(m->client.events[GT_EFFECT_UNINHIBITED], 1);
}

static void withdrawing_leaves_what_is_local(void **state) {
    match *m = *state;
    gt_active_effect own = apply(&m->client, 1, "Haste");
    apply(&m->server, 1, "Haste");
    apply(&m->server, 1, "Haste");
    sync_match(m);
    gt_effect_info all[3];
    assert_int_equal(gt_world_effects(m->client.world, 1, all, 3), 3);
    assert_true(all[0].active.id == own.id && all[1].is_replica && all[1].active.id != own.id);
    assert_true(value(&m->client, 1, "Speed") == 650 && m->client.speed_when_added == 650);
    assert_ok(gt_net_receiver_withdraw(m->client.p.receiver, NULL));
    assert_true(only_effect(&m->client, 1).active.id == own.id);
    assert_true(m->client.last_change.previous_value == 650 && m->client.last_change.value == 550);
    assert_int_equal(m->client.removed, 2);
}

static void replicas_go_with_their_entity(void **state) {
    match *m = *state;
    apply(&m->server, 1, "Haste");
    apply(&m->server, 2, "Haste");
    sync_match(m);
    assert_ok(gt_world_despawn(m->server.world, 1));
    assert_ok(gt_world_despawn(m->server.world, 2));
    apply(&m->server, 2, "Poison");
    sync_match(m);
    assert_mirrored(&m->server, &m->client, true);
    assert_true(m->client.added == 3 && m->client.removed == 2);

    /* As with tags, the next change brings back all that the client despawned. */
    assert_ok(gt_world_despawn(m->client.world, 2));
    assert_true(m->client.removed == 3 && value(&m->client, 2, "Health") == 100);
    assert_ok(gt_world_add(m->server.world, 2, tag(&m->server.p.s, "Stunned")));
    sync_match(m);
    assert_mirrored(&m->server, &m->client, true);
}

static void a_client_follows_a_server_that_goes_back(void **state) {
    match *m = *state;
    gt_snapshot *snapshot = gt_snapshot_create(m->server.p.s.registry, NULL);
    apply(&m->server, 1, "Haste");
    assert_ok(gt_world_snapshot(m->server.world, snapshot, NULL));
    assert_ok(gt_world_advance(m->server.world, 3 * SECOND));
    gt_active_effect lost = apply(&m->server, 1, "Poison");
    apply(&m->server, 2, "Haste");
    sync_match(m);
    assert_ok(gt_world_restore(m->server.world, snapshot));
    assert_true(apply(&m->server, 1, "Silence").id == lost.id);
    sync_match(m);
    assert_mirrored(&m->server, &m->client, true);
    assert_true(m->client.added == 3 && m->client.removed == 2);
    gt_snapshot_destroy(snapshot);
}

static void snapshots_and_the_hash_leave_replicas_alone(void **state) {
    match *m = *state;
    gt_snapshot *snapshot = gt_snapshot_create(m->client.p.s.registry, NULL);
    apply(&m->server, 1, "Hit");
    sync_match(m);
    uint64_t hash = gt_world_hash(m->client.world);
    assert_ok(gt_world_snapshot(m->client.world, snapshot, NULL));
    apply(&m->server, 1, "Poison");
    sync_match(m);
    assert_true(gt_world_hash(m->client.world) == hash);
    assert_ok(gt_world_restore(m->client.world, snapshot));
    assert_mirrored(&m->server, &m->client, true);
    gt_snapshot_destroy(snapshot);
}

static void a_hook_may_despawn_the_target(void **state) {
    match *m = *state;
    m->client.despawns_when_added = true;
    apply(&m->server, 1, "Haste");
    apply(&m->server, 1, "Haste");
    sync_match(m);
    assert_false(gt_world_is_alive(m->client.world, 1));
    assert_true(m->client.added == 1 && m->client.removed == 1);
}

static void a_client_without_effects_gets_the_tags(void **state) {
    match *m = *state;
    peer *plain = peer_in_mode(NAMES, GT_NET_FAST);
    apply(&m->server, 1, "Haste");
    apply(&m->server, 2, "Poison");
    peers_connect(&m->server.p, NULL, plain, NULL);
    peers_sync(&m->server.p, plain);
    assert_holds(&plain->s, gt_world_tags(plain->s.world, 1), "Hasted");
    assert_holds(&plain->s, gt_world_tags(plain->s.world, 2), "Poisoned");
    peer_destroy(plain);
}

static void a_client_can_pass_on_what_it_is_told(void **state) {
    match *m = *state;
    side last;
    open_side(&last, test_heap_allocator(&m->heap), false);
    peers_connect(&m->client.p, NULL, &last.p, NULL);
    apply(&m->server, 1, "Haste");
    apply(&m->server, 1, "Poison");
    sync_match(m);
    peers_sync(&m->client.p, &last.p);
    assert_mirrored(&m->server, &last, true);
    close_side(&last);
}

static void effects_do_not_pile_up_for_a_silent_client(void **state) {
    match *m = *state;
    gt_active_effect last = {0};
    for (int i = 0; i < 300; i++) {
        assert_ok(gt_world_remove_effect(m->server.world, last));
        last = apply(&m->server, 1, "Haste");
        m->delta = delta_packet(&m->server.p, 600);
        take_delta(&m->client.p, &m->delta);
    }
    assert_mirrored(&m->server, &m->client, true);
    assert_true(m->client.added == 300 && m->client.removed == 299);
}

static void play_move(side *s, test_random *random) {
    gt_entity entity = test_random_below(random, FIGHTERS);
    uint32_t move = test_random_below(random, 24);
    gt_tag stunned = tag(&s->p.s, "Stunned");
    if (move < 12) {
        apply_at(s, entity, move < 11 ? effect_names[move % 4] : "Hidden", (float)(1 + move % 3));
    } else if (move < 15) {
        assert_ok(gt_world_dispel(s->world, entity,
                                  gt_effect_require(s->library, effect_names[move % 3], NULL)));
    } else if (move < 19) {
        assert_ok((move % 2 ? gt_world_add : gt_world_remove)(s->world, entity, stunned));
    } else if (move == 19) {
        assert_ok(gt_world_despawn(s->world, entity));
    } else {
        assert_ok(gt_world_advance(s->world, test_random_below(random, 2 * SECOND)));
    }
}

static void a_fight_is_mirrored_through_loss_and_to_a_late_joiner(void **state) {
    match *m = *state;
    side *client = &m->client;
    test_random random = test_random_seeded(6);
    channel *ways = test_zeroed(2, sizeof *ways);
    for (int frame = 1; frame <= 4000; frame++) {
        play_move(&m->server, &random);
        packet p = delta_packet(&m->server.p, 4000);
        channel_send(&ways[0], &random, &p);
        if (channel_receive(&ways[0], &random, &p)) {
            take_delta(&client->p, &p);
        }
        p = ack_packet(&client->p);
        channel_send(&ways[1], &random, &p);
        if (channel_receive(&ways[1], &random, &p)) {
            take_ack(&m->server.p, &p);
        }
        if (frame % 50 == 0) {
            sync_match(m);
            assert_mirrored(&m->server, client, false);
        }
    }
    free(ways);
    assert_ok(gt_net_receiver_withdraw(client->p.receiver, NULL));
    assert_true(client->added > 300 && client->removed == client->added && client->others == 0);
    assert_int_equal(client->events[GT_EFFECT_ADDED],
                     client->events[GT_EFFECT_REMOVED] + client->events[GT_EFFECT_EXPIRED]);

    side late;
    open_side(&late, test_heap_allocator(&m->heap), true);
    peers_connect(&m->server.p, NULL, &late.p, NULL);
    peers_sync(&m->server.p, &late.p);
    assert_mirrored(&m->server, &late, true);
    close_side(&late);
}

static void a_steady_frame_does_not_allocate(void **state) {
    match *m = *state;
    size_t calls = 0;
    for (int frame = 0; frame < 600; frame++) {
        calls = frame == 200 ? m->heap.calls : calls;
        apply(&m->server, (gt_entity)frame % FIGHTERS, effect_names[frame / FIGHTERS % 2]);
        assert_ok(gt_world_advance(m->server.world, SECOND / 2));
        assert_ok(gt_world_advance(m->client.world, SECOND / 2));
        sync_match(m);
    }
    assert_int_equal(m->heap.calls, calls);
    assert_mirrored(&m->server, &m->client, true);
}

/* Entity 1 is born, and then 2 with this record. Name 1 is of an attribute, and 2 of an effect,
 * both of which the client lacks. */
#define NAME_NOTE(number, kind) 1, 4, 26, 8, number, 6, kind, 4, 1, 8, 'X', 8
#define WITH_RECORD(...)                                                                           \
    PACKET_OF(DELTA_HEAD(1), NEXT_ENTITY(1), IS_WHOLE, RECORDS_END, NEXT_ENTITY(1), IS_WHOLE,      \
              __VA_ARGS__, RECORDS_END, 0, 1, NAME_NOTE(1, 1), NAME_NOTE(2, 2), 0, 4)
#define VALUE_RECORD(name, numbers) 2, 2, name, 6, numbers, 2
#define EFFECT_RECORD(number, size) 3, 2, 7, 4, number, 4, 0, 2, size, 8
#define FLOAT_BITS(bits) 0, 1, bits, 32

static void damaged_records_change_nothing(void **state) {
    match *m = *state;
    const struct {
        packet delta;
        const char *cause;
    } cases[] = {
        {WITH_RECORD(VALUE_RECORD(1, 1), FLOAT_BITS(0x7FC00000)), "not a finite"},
        {WITH_RECORD(VALUE_RECORD(1, 2), FLOAT_BITS(7), FLOAT_BITS(0xFF800000)), "not a finite"},
        {WITH_RECORD(VALUE_RECORD(1, 3)), "three numbers"},
        {WITH_RECORD(VALUE_RECORD(2, 0)), "never told"},
        {WITH_RECORD(VALUE_RECORD(3, 0)), "never told"},
        {WITH_RECORD(VALUE_RECORD(1, 0), VALUE_RECORD(1, 0)), "twice"},
        {WITH_RECORD(EFFECT_RECORD(1, 53), 2, 6, 0, 6, FLOAT_BITS(0x7F800000), 0, 8),
         "not a finite"},
        {WITH_RECORD(EFFECT_RECORD(0, 53), 2, 6, 0, 6, FLOAT_BITS(7), 0, 8),
         "does not fit its kind"},
        {WITH_RECORD(EFFECT_RECORD(1, 54), 2, 6, 0, 6, FLOAT_BITS(7), 0, 9), "bits to spare"},
        {WITH_RECORD(EFFECT_RECORD(1, 52), 2, 6, 0, 6, FLOAT_BITS(7), 0, 7), "ends too soon"}};
    for (size_t i = 0; i < TEST_COUNT(cases); i++) {
        gt_bit_reader reader = packet_reader(&cases[i].delta);
        gt_error error;
        gt_net_receiver_read(m->client.p.receiver, &reader, &error);
        assert_error(&error, GT_ERROR_DAMAGED, cases[i].cause);
        assert_false(gt_world_is_alive(m->client.world, 1));
    }
    m->delta = WITH_RECORD(EFFECT_RECORD(1, 53), 2, 6, 0, 6, FLOAT_BITS(7), 0, 8);
    take_delta(&m->client.p, &m->delta);
    assert_true(gt_world_is_alive(m->client.world, 1));
    assert_int_equal(gt_world_effects(m->client.world, 2, NULL, 0), 0);
}

/* The sweeps need more than the pool's first block, so their delta is a long one. */
typedef struct ordeal {
    match m;
    enum {
        WRITING,
        READING,
        WITHDRAWING
    } task;
    uint8_t bytes[32768];
    size_t bits;
    bool is_read;
} ordeal;

static gt_status write_delta(ordeal *o, gt_error *error) {
    gt_bit_writer writer = gt_bit_writer_over(o->bytes, sizeof o->bytes);
    gt_status status = gt_net_sender_write(o->m.server.p.sender, &writer, error);
    o->bits = writer.position;
    return status;
}

static gt_status read_delta(ordeal *o, gt_error *error) {
    gt_bit_reader reader = {o->bytes, o->bits, 0};
    gt_status status = gt_net_receiver_read(o->m.client.p.receiver, &reader, error);
    o->is_read = reader.position == o->bits;
    return status;
}

static bool has_read_delta(void *state) {
    return ((ordeal *)state)->is_read;
}

static void set_up_ordeal(void *state, gt_allocator allocator) {
    ordeal *o = state;
    gt_allocator other = test_heap_allocator(&o->m.heap);
    open_match(&o->m, o->task == WRITING ? allocator : other,
               o->task == WRITING ? other : allocator);
    gt_active_effect first = apply(&o->m.server, 0, "Haste");
    apply(&o->m.server, 1, "Poison");
    sync_match(&o->m);
    assert_ok(gt_world_remove_effect(o->m.server.world, first));
    for (gt_entity i = 0; i < 600; i++) {
        apply(&o->m.server, i / 3, effect_names[i % 3]);
    }
    o->bits = 0;
    assert_ok(o->task != WRITING ? write_delta(o, NULL) : GT_OK);
    assert_ok(o->task == WITHDRAWING ? read_delta(o, NULL) : GT_OK);
}

static gt_status undergo(void *state, gt_error *error) {
    ordeal *o = state;
    return o->task == WRITING   ? write_delta(o, error)
           : o->task == READING ? read_delta(o, error)
                                : gt_net_receiver_withdraw(o->m.client.p.receiver, error);
}

static void describe_ordeal(void *state, test_text *out) {
    ordeal *o = state;
    side *client = &o->m.client;
    describe_side(client, true, out);
    test_text_add(out, "\n%zu %u %u %u", o->bits, client->added, client->removed,
                  (unsigned)stacks(client, 199, "Silence"));
    for (size_t kind = 0; kind < TEST_COUNT(client->events); kind++) {
        test_text_add(out, " %u", client->events[kind]);
    }
}

static void tear_down_ordeal(void *state) {
    ordeal *o = state;
    close_side(&o->m.server);
    close_side(&o->m.client);
}

static void running_out_of_memory_loses_nothing(void **state) {
    (void)state;
    ordeal *o = test_zeroed(1, sizeof *o);
    for (o->task = WRITING; o->task <= READING; o->task++) {
        /* An event goes without its reason when there is no memory for that. */
        test_sweep_run_in_parts(&(test_sweep){o, set_up_ordeal, undergo, describe_ordeal,
                                              tear_down_ordeal, .may_absorb = o->task != WRITING},
                                has_read_delta);
    }
    test_heap heap = {0};
    set_up_ordeal(o, test_heap_allocator(&heap));
    test_heap_fail_from(&heap, 1);
    gt_status status = undergo(o, NULL);
    assert_int_equal(stacks(&o->m.client, 199, "Silence"), status == GT_ERROR_MEMORY);
    tear_down_ordeal(o);
    free(o);
}

#define IN_A_MATCH(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_MATCH(a_client_shows_effects_and_carries_nothing_out),
        IN_A_MATCH(effects_have_the_golden_bytes),
        IN_A_MATCH(time_passes_without_being_sent),
        IN_A_MATCH(the_server_switches_replicas),
        IN_A_MATCH(withdrawing_leaves_what_is_local),
        IN_A_MATCH(replicas_go_with_their_entity),
        IN_A_MATCH(a_client_follows_a_server_that_goes_back),
        IN_A_MATCH(snapshots_and_the_hash_leave_replicas_alone),
        IN_A_MATCH(a_hook_may_despawn_the_target),
        IN_A_MATCH(a_client_without_effects_gets_the_tags),
        IN_A_MATCH(a_client_can_pass_on_what_it_is_told),
        IN_A_MATCH(effects_do_not_pile_up_for_a_silent_client),
        IN_A_MATCH(a_fight_is_mirrored_through_loss_and_to_a_late_joiner),
        IN_A_MATCH(a_steady_frame_does_not_allocate),
        IN_A_MATCH(damaged_records_change_nothing),
        cmocka_unit_test(running_out_of_memory_loses_nothing)};
    return TEST_RUN(tests, NULL, NULL);
}
