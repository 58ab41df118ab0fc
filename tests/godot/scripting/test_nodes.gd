extends "support/checks.gd"


func test_reparenting_loses_nothing():
	var orc := spawn(&"Orc", ["Status.Burning.Badly"])
	orc.remove_tag(&"Status.Burning.Badly")
	orc.apply_effect(&"Burn")
	GameTags.advance(1)
	var lines := record(orc, ["tag_added", "tag_removed", "attribute_changed", "effect_added"])
	orc.get_parent().reparent(spawn().get_parent())
	same(lines, [])
	same([orc.get_attribute(&"Health"), orc.get_tags()], [195.0, [&"Team.Red", &"Status.Burning"]])


func test_a_node_can_be_changed_before_it_enters_the_tree():
	var orc := GameplayEntity.new()
	orc.archetype = &"Orc"
	orc.add_tag(&"Status.Wet")
	check(orc.matches("Team.Red && Status.Wet"))
	same(GameTags.select("Status.Wet"), [])
	add_child(orc)
	same(GameTags.select("Status.Wet"), [orc])


func test_properties_set_after_spawning():
	var me := spawn(&"", ["Status.Wet"])
	me.archetype = &"Orc"
	me.tags = ["State.Dead"]
	same(me.get_tags(), [&"Team.Red", &"State.Dead"])
	me.archetype = &"Mage"
	logged("archetype")
	same(me.archetype, &"Orc")


func test_a_scene_keeps_the_properties():
	var body := spawn(&"Orc", ["Status.Wet"]).get_parent()
	body.get_child(0).owner = body
	var scene := PackedScene.new()
	scene.pack(body)
	add_child(scene.instantiate())
	add_child(body.duplicate())
	same(GameTags.select("Team.Red && Status.Wet").size(), 3)


func test_freeing_inside_each_signal():
	for each in ["tag_added", "attribute_changed", "effect_added", "cue_started", "effect_removed"]:
		for frees_body in [false, true]:
			var orc := spawn(&"Orc")
			var doomed: Node = orc.get_parent() if frees_body else orc
			orc.connect(each, func(..._arguments): doomed.free())
			var lines := record(orc, [each])
			orc.apply_effect(&"Burn")
			GameTags.advance(5)
			check(not is_instance_valid(doomed))
			same([lines, GameTags.select("Team.Red")], [[], []])


func test_a_new_node_hears_nothing_of_the_one_just_freed():
	var orc := spawn(&"Orc")
	var lines := []
	orc.effect_added.connect(
		func(_effect, _handle):
			orc.get_parent().free()
			lines.append(record(spawn(), ["tag_added", "tag_removed", "cue_started", "cue_ended"]))
	)
	orc.apply_effect(&"Burn")
	same(lines, [[]])


func test_cues_end_when_their_node_is_freed():
	var orc := spawn(&"Orc", [], "orc")
	var lines := record(GameTags, ["cue_started", "cue_ended"])
	orc.apply_effect(&"Burn")
	orc.free()
	same(lines, ["cue_started orc Cue.Flames", "cue_ended orc Cue.Flames"])


func test_connection_flags():
	var me := spawn()
	var lines := []
	me.tag_added.connect(func(_tag): lines.append("once"), CONNECT_ONE_SHOT)
	me.tag_added.connect(func(_tag): lines.append("deferred"), CONNECT_DEFERRED)
	me.tag_added.connect((func(): lines.append("unbound")).unbind(1))
	me.add_tag(&"Status.Wet")
	me.add_tag(&"State.Dead")
	me.set_block_signals(true)
	me.add_tag(&"Team.Red")
	me.set_block_signals(false)
	me.remove_tag.call_deferred(&"Status.Wet")
	same(await me.tag_removed, &"Status.Wet")
	same(lines, ["once", "unbound", "unbound", "deferred", "deferred"])
	await steps(1)


func test_handlers_that_feed_each_other_are_an_error():
	var me := spawn()
	me.tag_added.connect(me.remove_tag)
	me.tag_removed.connect(me.add_tag)
	me.add_tag(&"Status.Wet")
	logged("Status")


func test_broadcasts():
	var lines := []
	var note := func(channel, payload): lines.append([channel, payload])
	var wide := GameTags.subscribe(&"Message", note)
	var exact := GameTags.subscribe(&"Message.Alarm", note, true)
	var gone := Node.new()
	GameTags.subscribe(&"Message", gone.set_meta)
	gone.free()
	GameTags.broadcast(&"Message.Alarm.Fire", {"node": self})
	GameTags.unsubscribe(wide)
	GameTags.broadcast(&"Message.Alarm")
	GameTags.unsubscribe(exact)
	GameTags.broadcast(&"Message.Alarm")
	same(lines, [[&"Message.Alarm.Fire", {"node": self}], [&"Message.Alarm", null]])


func test_messages_follow_the_tree():
	var ship := spawn(&"", [], "ship")
	var deck := Node.new()
	ship.get_parent().add_child(deck)
	var turret := spawn(&"", [], "turret", deck)
	var gunner := spawn(&"", [], "gunner", turret.get_parent())
	var lines := []
	for each in [ship, turret, gunner]:
		each.message_received.connect(func(..._arguments): lines.append(each))
	gunner.send_message(&"Message.Alarm", 1, GameplayEntity.ROUTE_UP)
	ship.send_message(&"Message.Alarm", 1, GameplayEntity.ROUTE_DESCENDANTS)
	same(lines, [gunner, turret, ship, turret, gunner])
	lines.clear()
	turret.message_received.connect(GameTags.stop_message.unbind(3))
	check(gunner.send_message(&"Message.Alarm", 1, GameplayEntity.ROUTE_ANCESTORS))
	same(lines, [turret])


## The check is that of the log: nothing crashes or leaks when the game ends.
func test_what_is_still_connected_at_exit():
	var kept := RefCounted.new()
	GameTags.cue_ended.connect(func(..._arguments): kept.get_class())
	GameTags.input_check = func(..._arguments): return kept != null
	check(GameTags.subscribe(&"Team", func(..._arguments): kept.get_class()) != 0)
	var lasting := spawn(&"", [], "", get_tree().root)
	lasting.pace = 0
	lasting.apply_effect(&"Burn")
	get_tree().root.remove_child(lasting.get_parent())
	get_tree().root.tree_exiting.connect(lasting.get_parent().free)
