#include "check.hpp"

struct Damage {
    int amount;
};

namespace {

using Entities = std::vector<gt::Entity>;

struct Private {
    int value;
};

void a_world_counts_and_selects(void ** /*state*/) {
    Fixture f;
    const gt::World &w = f.world;
    auto b = tags_of(f, "B");
    CHECK(must(w.spawn()) == 0 && w.spawn_at(1) && w.is_alive(1) && w.registry() == f.registry &&
          !w.user());
    CHECK(w.add(1, f.a1) && w.grant(1, f.a1, 3) && w.revoke(1, f.a1) && w.has_added(1, f.a1));
    CHECK(w.count(1, f.a) == 3 && w.count_exact(1, f.a) == 0 && w.count_granted(1, f.a1) == 2);
    CHECK(w.remove(1, f.a1) && w.has(1, f.a) && !w.has_exact(1, f.a));
    CHECK(w.set_tags(0, b) && w.tags(0) == b && w.passes(0, b) && w.select(b) == Entities{0});
    CHECK(w.remove_tags(0, b) && w.tags(0).empty() && w.add_tags(0, b) && w.clear(0) &&
          !w.has(0, f.b));
    CHECK(w.despawn(0) && w.entities() == Entities{1});
    gt::Status refused = w.revoke(1, f.b);
    CHECK(refused.status() == GT_ERROR_REFUSED);
    assert_string_equal(refused.message(), gt_world_error(w)->message);

    gt::Query query = must(gt::Query::parse(f.registry, "A"));
    for (gt::Entity e = 2; e <= 200; e++) {
        CHECK(w.add(e, f.a));
    }
    Entities found;
    gt::Entity two[2];
    CHECK(w.select(query, found).size() == 200 && found.back() == 200 &&
          w.select_count(query) == 200);
    CHECK(w.select(query, two) == 200 && two[1] == 2 && w.matches(1, query));
    const gt::Entity *memory = found.data();
    CHECK(w.select(b, found).empty() && w.select(query, found).size() == 200 &&
          found.data() == memory);
}

void the_world_owns_its_lambdas(void ** /*state*/) {
    Fixture f;
    const gt::World &w = f.world;
    auto calls = std::make_shared<int>(0);
    auto count = [calls](const auto & /*event*/) {
        ++*calls;
    };
    CHECK(!w.listen(0, gt::Tag(), count) && calls.use_count() == 2);
    {
        gt::ScopedListener scoped;
        scoped = w.scoped(must(w.listen(0, f.a, count, gt::every_change)));
        auto batch = w.batch();
        CHECK(w.is_listening(scoped.get()) && w.grant(0, f.a) && w.grant(0, f.a) && *calls == 0);
        CHECK(batch.end() && *calls == 2);
    }
    CHECK(calls.use_count() == 2 && w.listen_any(0, count, gt::once));
    gt::Listener watcher = must(w.watch(0, must(gt::Query::parse(f.registry, "B")), count));
    CHECK(w.add(0, f.b) && w.add(0, f.c) && *calls == 4);
    w.unlisten(watcher);
    CHECK(w.listen(0, f.a, [only = std::unique_ptr<int>(), calls](const gt_tag_event &) {}));
    w.unlisten_entity(0);
    CHECK(calls.use_count() == 2 && w.listen_any(1, count));
    f.world = gt::World();
    CHECK(calls.use_count() == 2);
}

void payload_names_agree_with_c_and_never_collide(void ** /*state*/) {
    gt_payload_type in_c = GT_PAYLOAD_TYPE(gt_cue);
    assert_string_equal(gt::payload_type<const gt_cue>().name, in_c.name);
    assert_string_equal(gt::payload_type<Damage>().name, "Damage");
    assert_string_not_equal(gt::payload_type<Private>().name, private_type_of_effect_tests().name);
    const char *first = nullptr;
    {
        struct Local {};
        first = gt::payload_type<Local>().name;
    }
    struct Local {};
    assert_string_not_equal(gt::payload_type<Local>().name, first);
}

void messages_reach_handlers_of_their_type(void ** /*state*/) {
    Fixture f;
    const gt::World &w = f.world;
    int total = 0;
    gt_delivery delivery{};
    CHECK(w.subscribe<Damage>(f.a, [&](const Damage &damage) { total += damage.amount; }));
    CHECK(w.subscribe(
        f.a, [&](const gt_message &m) { total += gt::payload_as<Damage>(m) ? 100 : 0; },
        gt::exact));
    CHECK(w.broadcast(f.a1, Damage{1}) && w.broadcast(f.a, Damage{2}) && w.broadcast(f.a) &&
          total == 103);
    CHECK(w.broadcast(f.a1, Private{1}, &delivery) && delivery.wrong_type == 1);
    CHECK(w.set_hierarchy([](gt::Entity e) { return e > 0 ? e - 1 : GT_ENTITY_NONE; },
                          [](gt::Entity e) { return e < 3 ? Entities{e + 1} : Entities{}; }));
    CHECK(w.subscribe_entity<Damage>(
        GT_ENTITY_ANY, f.b, [](const Damage &, const gt_message &m) { return m.entity == 1; }));
    CHECK(w.send(3, GT_ROUTE_UP, f.b, Damage{}, &delivery) && delivery.heard == 3 &&
          delivery.stopped_at == 1);
    CHECK(w.send(2, GT_ROUTE_DOWN, f.b, Damage{}, &delivery) && delivery.heard == 2);
}

void tags_cross_a_link(void ** /*state*/) {
    Fixture f;
    gt::NetTable table = must(gt::NetTable::create(f.registry));
    CHECK(table.size() == 4 && table.tag(table.index(f.b)) == f.b &&
          table.hash() == gt_net_table_hash(table));
    CHECK(table.index_bits() == 3 && table.first_segment_bits() == 0 &&
          table.container_size_bits() == 6);
    gt::NetUsage usage = must(gt::NetUsage::create(table));
    auto desc = GT_DESC(gt_net_link_desc);
    desc.mode = GT_NET_DYNAMIC;
    gt::NetLink out = must(gt::NetLink::create(table, desc));
    Fixture peer;
    std::string skipped;
    CHECK(peer.registry.declare({"D"}));
    gt::NetTable theirs = must(gt::NetTable::create(peer.registry));
    gt::NetLink in = must(gt::NetLink::create(
        theirs, desc, [&](const char *name, gt_skip_reason) { skipped = name; }));

    uint8_t packet[256];
    gt::BitWriter writer(packet);
    CHECK(writer.write(5, 3) && table.write_hello(writer) && table.write_names(writer));
    CHECK(out.write(writer, must(f.registry.request("Mine"))) &&
          out.write(writer, tags_of(f, "B, C")) && out.write_token_acks(writer));
    gt::BitReader reader(writer.bytes());
    uint64_t five = 0;
    std::string differs;
    gt::Tag tag;
    gt::BoundContainer tags(peer.registry);
    CHECK(reader.read(five, 3) && five == 5);
    const gt::Result<gt_net_agreement> hello = theirs.read_hello(reader);
    CHECK(hello && !hello->agrees && hello->reason[0] != '\0');
    CHECK(theirs.read_names(reader, [&](const char *name, gt_net_difference) { differs = name; }) &&
          differs == "D");
    CHECK(in.read(reader, tag) && !tag && skipped == "Mine");
    CHECK(in.read(reader, tags) && tags.to_text() == "B, C" && in.read_token_acks(reader));
    gt::BitWriter counter;
    CHECK(counter.write(1, 9) && counter.position == 9);

    usage.add(f.b, 7);
    CHECK(usage.sends(f.b) == 7 && usage.to_text() == "7\tB\n" && must(usage.advise()).sends == 7 &&
          !must(usage.report()).empty());
}

void worlds_replicate(void ** /*state*/) {
    Fixture f;
    gt::World client = must(gt::World::create(f.registry));
    gt::NetTable table = must(gt::NetTable::create(f.registry));
    gt::NetLink out = must(gt::NetLink::create(table));
    gt::NetLink in = must(gt::NetLink::create(table));
    CHECK(gt::NetSender::create(f.world, out) && gt::NetReceiver::create(client, in));
    auto sender = must(gt::NetSender::create(f.world, out, GT_DESC(gt_net_sender_desc),
                                             [](gt::Entity e) { return e == 1; }));
    auto receiver = must(gt::NetReceiver::create(client, in, GT_DESC(gt_net_receiver_desc),
                                                 [](gt::Entity e) { return e + 10; }));
    uint8_t packet[256];
    gt::BitWriter writer(packet);
    gt::BitReader reader(packet);
    sender.refresh(GT_ENTITY_ANY);
    CHECK(f.world.add(1, f.a) && f.world.add(2, f.a) && sender.write(writer) &&
          receiver.read(reader));
    CHECK(client.entities() == Entities{11} && client.has(11, f.a) && !sender.is_idle());
    CHECK(receiver.write_ack(writer) && sender.read_ack(reader) && sender.is_idle());
    CHECK(receiver.withdraw() && !client.has(11, f.a));
}

void a_senders_c_functions_keep_their_user(void ** /*state*/) {
    Fixture f;
    gt::World client = must(gt::World::create(f.registry));
    gt::NetTable table = must(gt::NetTable::create(f.registry));
    gt::NetLink out = must(gt::NetLink::create(table));
    gt::NetLink in = must(gt::NetLink::create(table));
    auto receiver = must(gt::NetReceiver::create(client, in));
    int calls = 0;
    gt_net_sender_desc desc = GT_DESC(gt_net_sender_desc);
    desc.user = &calls;
    desc.priority = [](gt_entity, void *user) {
        return float(*static_cast<int *>(user) = 1);
    };
    desc.release = [](void *user) {
        *static_cast<int *>(user) += 10;
    };
    {
        auto sender =
            must(gt::NetSender::create(f.world, out, desc, [](gt::Entity) { return true; }));
        uint8_t packet[256];
        gt::BitWriter writer(packet);
        gt::BitReader reader(packet);
        CHECK(f.world.add(1, f.a) && sender.set_owned(1) && sender.write(writer));
        CHECK(receiver.read(reader) && receiver.owns(1) && calls == 1);
    }
    CHECK(calls == 11);
}

void saves_and_snapshots_bring_state_back(void ** /*state*/) {
    Fixture f;
    auto tags = tags_of(f, "");
    CHECK(must(gt::load_tag(f.registry, must(gt::save(f.registry, f.b)))) == f.b);
    CHECK(gt::load(tags, must(gt::save(f.registry, tags_of(f, "C, B")))) &&
          tags.to_text() == "C, B");
    CHECK(must(gt::load_query(f.registry, must(gt::save(must(gt::Query::parse(f.registry, "B"))))))
              .matches(tags));
    gt::Snapshot snapshot = must(gt::Snapshot::create(f.registry));
    CHECK(f.world.add(3, must(f.registry.request("Mine"))) && snapshot.take(f.world));
    uint64_t hash = gt::state_hash(f.world);
    CHECK(f.world.despawn(3) && gt::state_hash(f.world) != hash && !gt::is_replaying(f.world));
    CHECK(snapshot.restore(f.world) && gt::state_hash(f.world) == hash);
    Fixture other;
    std::string skipped;
    auto note = [&](const char *name, gt_skip_reason) {
        skipped = name;
    };
    CHECK(gt::load(other.world, must(gt::save(f.world)), gt::report_skips(note)) &&
          skipped == "Mine");
    CHECK(other.world.is_alive(3) && gt::load(other.world, {}).status() == GT_ERROR_DAMAGED);
}

} // namespace

int run_world_tests() {
    const CMUnitTest tests[] = {
        cmocka_unit_test(a_world_counts_and_selects),
        cmocka_unit_test(the_world_owns_its_lambdas),
        cmocka_unit_test(payload_names_agree_with_c_and_never_collide),
        cmocka_unit_test(messages_reach_handlers_of_their_type),
        cmocka_unit_test(tags_cross_a_link),
        cmocka_unit_test(worlds_replicate),
        cmocka_unit_test(a_senders_c_functions_keep_their_user),
        cmocka_unit_test(saves_and_snapshots_bring_state_back),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
