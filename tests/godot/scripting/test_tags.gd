extends "support/checks.gd"


func test_tags_match_by_hierarchy():
	var me := spawn(&"Mage", ["Status.Wet"])
	same(me.get_tags(), [&"Status.Wet", &"Team.Blue"])
	check(me.has_tag(&"Status") and not me.has_tag_exact(&"Status"))
	check(me.has_tag("status.wet") and me.has_tag_exact(&"Status.Soaked"))
	check(me.matches("Status && !State.Dead") and not me.matches("Team.Red"))
	me.remove_tag(&"Status.Wet")
	check(not me.has_tag(&"Status"))
	me.grant_tag(&"Zustand.Böse", 2)
	me.revoke_tag(&"Zustand.Böse")
	same(me.count_tag(&"Zustand"), 1)
	check("grant" in me.explain_tag(&"Zustand.Böse"))
	check(GameTags.tag_matches(&"Status.Wet", &"Status"))


func test_signals_name_the_tag_itself():
	var me := spawn()
	var lines := record(me, ["tag_added", "tag_removed"])
	me.add_tag(&"Status.Burning.Badly")
	me.add_tag(&"Status")
	me.remove_tag(&"Status.Burning.Badly")
	same(
		lines,
		["tag_added Status.Burning.Badly", "tag_added Status", "tag_removed Status.Burning.Badly"]
	)


func test_signals_follow_random_changes():
	var names := [&"Status", &"Status.Wet", &"Status.Burning", &"Status.Burning.Badly"]
	var me := spawn()
	var told := {}
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var change := func():
		var tag: StringName = names[random.randi() % names.size()]
		match random.randi() % 3:
			0:
				me.add_tag(tag)
			1:
				me.remove_tag(tag)
			2:
				me.tags = [tag]
	me.tag_added.connect(
		func(tag):
			check(not tag in told)
			told[tag] = true
			if random.randf() < 0.4:
				change.call()
				change.call()
	)
	me.tag_removed.connect(func(tag): check(told.erase(tag)))
	for i in 2000:
		change.call()
		check(told.size() == me.get_tags().size() and told.has_all(me.get_tags()))


func test_a_tag_that_comes_and_goes_in_one_call_is_signalled():
	var me := spawn(&"Mage")
	var lines := record(me, ["tag_added", "tag_removed"])
	me.activate(&"Flick")
	same(lines, ["tag_added State.Quick", "tag_removed State.Quick"])


func test_select_gives_the_nodes_in_the_tree():
	var orc := spawn(&"Orc")
	var dead := spawn(&"Orc", ["State.Dead"])
	spawn(&"Mage")
	var found := GameTags.select("Team.Red && !State.Dead")
	same(found, [orc])
	same(found.get_typed_class_name(), &"GameplayEntity")
	remove_child(orc.get_parent())
	same(GameTags.select("Team.Red"), [dead])
	same(GameTags.get_entities().size(), 2)
	add_child(orc.get_parent())
	same(GameTags.select("Team.Red").size(), 2)


func test_many_different_queries():
	var orc := spawn(&"Orc")
	for i in 1500:
		check(orc.matches("Team.Red" + " ".repeat(i % 1200)))


func test_unknown_names_are_errors_with_suggestions():
	var me := spawn(&"Mage", ["Status.Wet"])
	check(not me.has_tag(&"Status.Wett"))
	logged("Status.Wet")
	me.add_tag(&"")
	logged("")
	check(not me.matches("!Status.Wett"))
	logged("Status.Wet")
	same(GameTags.select("Status &&"), [])
	logged("")
	same(me.get_attribute(&"Helth"), 0.0)
	logged("Health")
	same(me.apply_effect(&"Burm"), 0)
	logged("Burn")
	check(not me.activate(&"Meteo"))
	logged("Meteor")
	check(spawn(&"Orcc", ["Team.Red"]).has_tag(&"Team.Red"))
	logged("Orc")
	check(GameTags.is_tag(&"Status") and not GameTags.is_tag(&"Nothing"))


func test_another_thread_is_refused():
	var me := spawn()
	var thread := Thread.new()
	thread.start(func(): me.add_tag(&"Status.Wet"))
	thread.wait_to_finish()
	logged("main thread")
	check(not me.has_tag(&"Status.Wet"))
