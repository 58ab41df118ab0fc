#include "wire.h"

#include "base/utf8.h"
#include "effect/notation.h"

#include <math.h>

enum {
    MOST_MESSAGES = 32,
    MOST_ENTITIES = 256
};

void fuzz_wire_check_name(const char *name) {
    gti_span text = gti_span_of(name);
    assert_true(text.length > 0 && gti_utf8_valid_length(text) == text.length);
    assert_null(strpbrk(name, "\r\n"));
}

static void check_skip(const char *name, gt_skip_reason reason, void *user) {
    (void)reason;
    (void)user;
    fuzz_wire_check_name(name);
}

static void count_event(const gt_tag_event *event, void *wire) {
    assert_int_not_equal(event->count, event->previous_count);
    ((fuzz_wire *)wire)->event_count++;
}

static void count_effect_event(const gt_effect_event *event, void *wire) {
    assert_true(isfinite(event->value) && isfinite(event->base));
    ((fuzz_wire *)wire)->event_count++;
}

static void enable_effects(fuzz_wire *wire) {
    gt_value definitions = notation_read(
        "{attributes: {Speed: {base: 5}, Mana: {base: 100, min: 0, replicate: owner}},"
        "archetypes: {Mage: {attributes: {Mana: 80}, abilities: [Dash]}}, effects: {"
        "Haste: {duration: 1s, modifiers: [{attribute: Speed, magnitude: 'caller(A, 2)'}],"
        "        components: {target_tags: D, cues: D}},"
        "Drain: {duration: 'target.Speed', period: 20ms, stacking: {by: target, limit: 3},"
        "        modifiers: [{attribute: Mana, magnitude: -1}], components: {cues: A.B}}},"
        "abilities: {Dash: {cost: {Mana: 5}, cooldown: 30ms, steps: ["
        "    {apply: Haste, to: source, until_end: true}, {wait: 90ms, until: release}, Drain]}}}");
    gt_error error;
    wire->library = gt_effect_library_create(wire->registry, NULL);
    assert_that(gt_effect_library_define(wire->library, &definitions, NULL, &error) == GT_OK, "%s",
                error.message);
    notation_free(&definitions);
    wire->dash = gt_ability_require(wire->library, "Dash", NULL);
    assert_ok(gt_world_enable_effects(wire->world, wire->library, NULL));
    gt_world_listen_effects(wire->world, GT_ENTITY_ANY, NULL, count_effect_event, wire, NULL);
}

static uint64_t digest_counts(const fuzz_wire *wire) {
    gt_entity entities[MOST_ENTITIES];
    size_t count = gt_world_entities(wire->world, entities, MOST_ENTITIES);
    uint64_t digest = 0;
    for (size_t i = 0; i < count && i < MOST_ENTITIES; i++) {
        for (size_t index = 0; index < gt_net_table_count(wire->table); index++) {
            uint64_t held = gt_world_count_exact(wire->world, entities[i],
                                                 gt_net_table_tag(wire->table, index));
            digest = held > 0 ? digest * 1000003 + held * (entities[i] + index * 65537) : digest;
        }
    }
    return digest;
}

uint64_t fuzz_wire_digest(fuzz_wire *wire) {
    uint8_t bytes[1024];
    gt_bit_writer ack = gt_bit_writer_over(bytes, sizeof bytes);
    assert_ok(gt_net_receiver_write_ack(wire->receiver, &ack, NULL));
    uint64_t digest = digest_counts(wire) * 1000003 + gt_world_entities(wire->world, NULL, 0);
    for (size_t i = 0; i < ack.position / 8; i++) {
        digest = digest * 1000003 + bytes[i];
    }
    return (digest * 1000003 + wire->event_count) * 1000003 + ack.position;
}

static void open_wire(fuzz_wire *wire, const gt_allocator *allocator, unsigned form) {
    wire->registry = fuzz_registry(allocator);
    wire->table = gt_net_table_create(
        wire->registry, &GT_DESC(gt_net_table_desc, .first_segment_bits = form == 3), NULL);
    gt_net_link_desc desc = GT_DESC(gt_net_link_desc, .mode = (gt_net_mode)(form % 3),
                                    .max_tokens = 4, .on_skip = check_skip);
    wire->link = gt_net_link_create(wire->table, &desc, NULL);
    wire->mirror = gt_net_link_create(wire->table, &desc, NULL);
    wire->world = gt_world_create(wire->registry, NULL, NULL);
    enable_effects(wire);
    wire->sender = gt_net_sender_create(wire->world, wire->link, NULL, NULL);
    wire->receiver = gt_net_receiver_create(wire->world, wire->link, NULL, NULL);
    assert_ok(gt_world_grant(wire->world, 1, gt_tag_find(wire->registry, "D"), 1));
    gt_world_listen(wire->world, GT_ENTITY_ANY, GT_TAG_NONE,
                    &GT_DESC(gt_listen_desc, .any_tag = true, .every_change = true), count_event,
                    wire, NULL);
}

static void close_wire(fuzz_wire *wire) {
    assert_ok(gt_net_receiver_withdraw(wire->receiver, NULL));
    /* What is left was granted here, so it can be revoked. */
    gt_entity entities[MOST_ENTITIES];
    size_t count = gt_world_entities(wire->world, entities, MOST_ENTITIES);
    for (size_t i = 0; i < count && i < MOST_ENTITIES; i++) {
        if (wire->is_server && entities[i] <= FUZZ_HERO) {
            continue;
        }
        assert_int_equal(gt_world_effects(wire->world, entities[i], NULL, 0), 0);
        for (size_t index = 0; index < gt_net_table_count(wire->table); index++) {
            gt_tag tag = gt_net_table_tag(wire->table, index);
            assert_ok(gt_world_revoke(wire->world, entities[i], tag,
                                      gt_world_count_exact(wire->world, entities[i], tag)));
        }
    }
    assert_int_equal(gt_registry_count(wire->registry), gt_net_table_count(wire->table));
    gt_net_receiver_destroy(wire->receiver);
    gt_net_sender_destroy(wire->sender);
    gt_world_destroy(wire->world);
    gt_effect_library_destroy(wire->library);
    gt_net_link_destroy(wire->mirror);
    gt_net_link_destroy(wire->link);
    gt_net_table_destroy(wire->table);
    gt_registry_destroy(wire->registry);
}

bool fuzz_wire_run(const gt_allocator *allocator, gti_span input, fuzz_wire_fn *take) {
    fuzz_wire wire = {0};
    open_wire(&wire, allocator, input.length > 0 ? (unsigned char)input.text[0] % 4U : 0);
    gt_bit_reader reader = gt_bit_reader_over(input.text, input.length);
    bool is_read = true;
    reader.position = 8;
    for (size_t i = 0; i < MOST_MESSAGES && reader.position < reader.length; i++) {
        size_t start = reader.position;
        gt_error error;
        wire.message_count++;
        if (take(&wire, &reader, &error) != GT_OK) {
            fuzz_check_error(&error);
            assert_int_equal(reader.position, start);
            is_read = false;
            reader.position++;
        }
        assert_in_range(reader.position, start, reader.length);
        reader.position = (reader.position + 7) / 8 * 8;
    }
    close_wire(&wire);
    return is_read;
}
