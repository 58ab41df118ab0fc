extends "support/checks.gd"
## These run in order, on one connection.

const Peer := preload("peer.gd")

var peer: Peer


func _ready():
	GameTags.auto_advance = true
	peer = get_node_or_null("/root/Peer")


func client() -> int:
	return multiplayer.get_peers()[0]


func ask(line: String):
	peer.evaluate.rpc_id(client(), line)
	return await peer.answered


## Waits until a line gives this value on the client.
func until(line: String, expected = true):
	var deadline := Time.get_ticks_msec() + 20000
	var value = await ask(line)
	while typeof(value) != typeof(expected) or value != expected:
		if Time.get_ticks_msec() > deadline:
			fail("%s is %s, and not %s" % [line, value, expected])
			return
		value = await ask(line)


func until_here(condition: Callable):
	var deadline := Time.get_ticks_msec() + 20000
	while not condition.call() and Time.get_ticks_msec() < deadline:
		await steps(1)
	check(condition.call())


func spawn_both(body_name: String, archetype: StringName, owned := false) -> GameplayEntity:
	var made := GameTags.find_entity(peer.spawner.spawn({"name": body_name, "archetype": archetype}))
	if owned:
		made.owner_peer = client()
	await until("helper.has_node('%s')" % body_name)
	await until("entity('%s').is_paired()" % body_name)
	if owned:
		await until("entity('%s').get_abilities().size()" % body_name, 3)
	return made


func tidy():
	peer.clear()
	await steps(2)
	await ask("clear()")
	same(await ask("take_errors()"), [])


func test_a_late_joiner_takes_the_servers_word_for_a_node_that_it_had():
	peer = Peer.new()
	get_tree().root.add_child(peer)
	var statue := peer.helper.spawn(&"Orc", [], "statue")
	statue.set_base(&"Health", 150)
	var server := ENetMultiplayerPeer.new()
	server.set_bind_ip("127.0.0.1")
	server.create_server(0)
	multiplayer.multiplayer_peer = server
	FileAccess.open("res://port.new", FileAccess.WRITE).store_string(str(server.host.get_local_port()))
	DirAccess.rename_absolute("res://port.new", Peer.PORT_FILE)
	await multiplayer.peer_connected
	await until("entity('statue').get_attribute('Health')", 150.0)
	same(await ask("entity('statue').get_tags()"), [&"Team.Red"])
	same(await ask("[entity('statue').archetype, GameTags.get_entities().size()]"), [&"Orc", 1])
	await ask("entity('statue').add_tag('State.Dead')")
	same(await ask("entity('statue').has_tag('State')"), false)
	same(await ask("GameTags.load(GameTags.save())"), false)
	same((await ask("take_errors()")).size(), 2)


func test_reconnecting():
	await ask("call_deferred('rejoin', 'statue')")
	await multiplayer.peer_disconnected
	peer.entity("statue").set_base(&"Health", 120)
	await multiplayer.peer_connected
	await until("entity('statue').get_attribute('Health')", 120.0)
	same(await ask("lines"), [false, 100.0, [&"Status.Wet", &"Team.Blue"]])
	await tidy()


func test_a_spawned_node_never_applies_its_own_tags():
	var body := peer.spawner.spawn({"name": "orc", "archetype": &"Orc"})
	GameTags.find_entity(body).remove_tag(&"Zustand")
	await until("lines", ["orc gains Team.Red"])
	body.free()
	await until("GameTags.get_entities().size()", 0)
	await tidy()


func test_the_state_may_come_before_the_node():
	var orc := peer.helper.spawn(&"Orc", [], "orc")
	orc.pace = 0
	orc.apply_effect(&"Burn")
	await spawn_both("later", &"Orc")
	await ask("helper.spawn('Mage', [], 'orc')")
	await until("entity('orc').get_tags()", [&"Team.Red", &"Status.Burning"])
	same(await ask("entity('orc').get_cues()"), [&"Cue.Flames"])
	await ask("listen('orc', ['cue_ended'])")
	orc.free()
	await until("lines", ["cue_ended Cue.Flames"])
	same(await ask("GameTags.select('Team').size()"), 1)
	await tidy()


func test_a_clients_own_node_has_its_own_entity():
	same(await ask("helper.spawn('Orc', [], 'ghost').get_attribute('Health')"), 100.0)
	await until("entity('ghost').get_attribute('Health')", 200.0)
	await ask("helper.spawn('Orc', [], 'hurt').set_base('Health', 7)")
	same(await ask("[entity('hurt').get_attribute('Health'), entity('hurt').has_tag('Team')]"), [7.0, true])
	await tidy()


func test_an_owners_ability_is_predicted_over_a_bad_line():
	var mage := await spawn_both("mage", &"Mage", true)
	var orc := await spawn_both("orc", &"Orc")
	var contexts := []
	orc.cue_played.connect(func(_cue, info): contexts.append(info.context))
	await ask("[set_line(0.2, 0.2), listen('mage', ['ability_started', 'ability_ended'])]")
	same(
		await ask(
			(
				"[entity('mage').is_owned(), entity('mage').activate('Meteor', [entity('orc')], 7),"
				+ "entity('mage').get_attribute('Mana'), entity('mage').has_tag('State.Casting')]"
			)
		),
		[true, true, 30.0, true]
	)
	await until("entity('orc').get_attribute('Health')", 170.0)
	await until("lines", ["ability_started Meteor", "ability_ended Meteor false"])
	same([mage.get_attribute(&"Mana"), mage.is_owned(), contexts], [30.0, false, [7]])
	await tidy()


func test_only_the_owner_sees_and_commands():
	var mage := await spawn_both("mage", &"Mage")
	mage.set_base(&"Mana", 25)
	mage.set_base(&"Health", 1)
	await until("entity('mage').get_attribute('Health')", 1.0)
	same(await ask("[entity('mage').get_attribute('Mana'), entity('mage').activate('Guard')]"), [50.0, false])
	await ask("listen('mage', ['owner_changed'])")
	mage.owner_peer = client()
	await until("entity('mage').get_attribute('Mana')", 25.0)
	await until("lines", ["owner_changed"])
	same(await ask("entity('mage').activate('Guard')"), true)
	await until_here(mage.is_running.bind(&"Guard"))
	await ask("entity('mage').release('Guard')")
	await until_here(func(): return not mage.is_running(&"Guard"))
	await tidy()


func test_the_input_check_can_refuse_but_not_change():
	var mage := await spawn_both("mage", &"Mage", true)
	var orc := await spawn_both("orc", &"Orc")
	var asked := []
	GameTags.input_check = func(entity, ability, targets, context):
		asked.append_array([entity, ability, targets, context])
		entity.add_tag(&"State.Dead")
		targets[0].get_parent().free()
		return false
	await ask("[listen('mage', ['ability_rejected']), entity('mage').activate('Meteor', [entity('orc')], 'x')]")
	await until("lines.size()", 1)
	await until("entity('mage').get_attribute('Mana')", 50.0)
	logged("may only look")
	same([asked[0], asked[1], asked[3], mage.has_tag(&"State")], [mage, &"Meteor", "x", false])
	check(not is_instance_valid(orc))
	GameTags.input_check = Callable()
	await tidy()


func test_hidden_entities():
	var orc := await spawn_both("orc", &"Orc")
	orc.public_visibility = false
	await until("[entity('orc').is_paired(), entity('orc').get_tags().size()]", [false, 0])
	orc.set_visibility_for(client(), true)
	await until("entity('orc').has_tag('Team.Red')")
	orc.replicated = false
	await until("GameTags.get_entities().size()", 0)
	await tidy()


func test_a_load_on_the_server_reaches_the_client():
	var mage := await spawn_both("mage", &"Mage", true)
	var bytes := GameTags.save()
	mage.set_base(&"Mana", 5)
	await until("entity('mage').get_attribute('Mana')", 5.0)
	GameTags.load(bytes)
	await until("entity('mage').get_attribute('Mana')", 50.0)
	same(await ask("entity('mage').activate('Guard')"), true)
	await until_here(mage.is_running.bind(&"Guard"))
	await tidy()


func test_renaming_on_each_side_in_turn_loses_nothing():
	var orc := peer.helper.spawn(&"Orc", [], "orc")
	await ask("helper.spawn('Orc', [], 'orc')")
	await until("entity('orc').is_paired()")
	await ask("listen('orc', ['tag_added', 'tag_removed'])")
	orc.get_parent().name = "chief"
	orc.set_base(&"Health", 9)
	await until("entity('orc').get_attribute('Health')", 9.0)
	await ask("entity('orc').get_parent().set_name('chief')")
	same(await ask("[lines, entity('chief').get_attribute('Health')]"), [[], 9.0])
	await tidy()


func test_a_host_plays_too():
	var mage := await spawn_both("mage", &"Mage")
	var guest := await spawn_both("guest", &"Mage", true)
	check(mage.is_owned() and mage.activate(&"Meteor", [guest]))
	await until("entity('guest').get_attribute('Health')", 70.0)
	same(await ask("entity('mage').is_owned()"), false)
	await tidy()


func test_a_paused_server_still_replicates_and_time_may_be_scaled():
	var mage := await spawn_both("mage", &"Mage", true)
	get_tree().paused = true
	mage.apply_effect(&"Burn")
	mage.add_tag(&"Status.Wet")
	await until("entity('mage').has_tag('Status.Wet')")
	same(mage.get_effects()[0].time_left, 3.0)
	get_tree().paused = false
	Engine.time_scale = 4
	await until_here(func(): return not mage.has_effect(&"Burn"))
	Engine.time_scale = 1
	await until("[entity('mage').get_attribute('Health'), entity('mage').get_cues().size()]", [85.0, 0])
	same(await ask("entity('mage').activate('Guard')"), true)
	await until_here(mage.is_running.bind(&"Guard"))
	await tidy()


func test_saving_a_file_changes_both_peers():
	await spawn_both("mage", &"Mage", true)
	var rules := FileAccess.get_file_as_string("res://Data/rules.json")
	FileAccess.open("res://edited", FileAccess.WRITE).store_string(
		rules.replace('"magnitude": "level"', '"magnitude": 9')
	)
	DirAccess.rename_absolute("res://edited", "res://Data/rules.json")
	await GameTags.reloaded
	await until("entity('mage').preview_effect('Rage').modifiers[0].magnitude", 9.0)
	same(
		await ask("[entity('mage').activate('Flick'), entity('mage').get_attribute('Power')]"),
		[true, 12.0]
	)
	await until_here(func(): return peer.entity("mage").get_attribute(&"Power") == 12)
	await tidy()


func test_bad_packets_are_logged_and_do_no_harm():
	var mage := await spawn_both("mage", &"Mage", true)
	var driver := get_node("/root/GameTagsDriver")
	var random := RandomNumberGenerator.new()
	random.seed = 1
	for i in 30:
		var bytes := range(random.randi() % 40).map(func(_at): return random.randi() % 256)
		await ask("driver.rpc_id(1, '_receive_state', PackedByteArray(%s))" % [bytes])
	await ask("driver.rpc_id(1, '_receive_paths', [0, '/root', 1])")
	await ask("driver.rpc_id(1, '_receive_state', 'text')")
	driver.rpc_id(client(), &"_receive_paths", [0, 1, 2, -5])
	driver.rpc_id(client(), &"_receive_state", PackedByteArray([255]))
	await steps(30)
	check(not errors.seen.is_empty() and not (await ask("take_errors()")).is_empty())
	errors.seen.clear()
	mage.set_base(&"Health", 5)
	await until("entity('mage').get_attribute('Health')", 5.0)
	await tidy()


func test_the_client_leaves():
	await spawn_both("mage", &"Mage", true)
	peer.evaluate.rpc_id(client(), "finish()")
	await until_here(func(): return multiplayer.get_peers().is_empty())
	await steps(2)
	check(peer.entity("mage").has_tag(&"Team.Blue"))
