extends "support/checks.gd"
## Saves, and reloading the project's files.

const RULES := "res://Data/rules.json"
const TAGS := "res://Config/DefaultGameplayTags.ini"


func test_a_load_signals_the_differences():
	var mage := spawn(&"Mage", [], "mage")
	var orc := spawn(&"Orc", [], "orc")
	var burn := orc.apply_effect(&"Burn", mage)
	mage.activate(&"Meteor", [orc])
	var bytes := GameTags.save()
	GameTags.advance(5)
	orc.add_tag(&"State.Dead")
	var lines := record(
		orc, ["tag_added", "tag_removed", "attribute_changed", "effect_added", "cue_started"]
	)
	check(GameTags.load(bytes))
	same(
		lines,
		[
			"tag_removed State.Dead",
			"tag_added Status.Burning",
			"attribute_changed Health 200.0 155.0",
			"effect_added Burn %d" % burn,
			"cue_started Cue.Flames"
		]
	)
	GameTags.advance(5)
	same([orc.get_attribute(&"Health"), orc.get_cues()], [155.0, []])


func test_nodes_find_their_entities_by_path_before_or_after_a_load():
	var mage := spawn(&"Mage", [], "mage")
	spawn(&"Orc", [], "orc").apply_effect(&"Burn", mage)
	mage.set_base(&"Health", 7)
	var bytes := GameTags.save()
	for child in get_children():
		child.free()
	var stranger := spawn(&"Orc", [], "stranger")
	stranger.set_base(&"Health", 1)
	var orc := spawn(&"Orc", [], "orc")
	GameTags.load(bytes)
	same([orc.was_loaded(), stranger.was_loaded()], [true, false])
	same(stranger.get_attribute(&"Health"), 200.0)
	same(GameTags.get_unclaimed_paths(), [NodePath("%s/mage/GameplayEntity" % get_path())])
	same(GameTags.select("Team.Blue"), [])
	mage = spawn(&"Mage", [], "mage")
	same([mage.get_attribute(&"Health"), orc.get_effects()[0].source], [7.0, mage])
	same([GameTags.get_unclaimed_paths(), orc.get_cues()], [[], [&"Cue.Flames"]])


func test_a_damaged_save_changes_nothing():
	var orc := spawn(&"Orc", [], "orc")
	orc.apply_effect(&"Burn")
	var bytes := GameTags.save()
	orc.set_base(&"Health", 3)
	for i in range(0, bytes.size(), 3):
		var flipped := bytes.duplicate()
		flipped[i] ^= 0x10
		for damaged in [flipped, bytes.slice(0, i)]:
			check(not GameTags.load(damaged))
			logged("")
	same([orc.get_attribute(&"Health"), GameTags.select("Status.Burning")], [3.0, [orc]])


func test_the_golden_save_loads():
	check(GameTags.load(FileAccess.get_file_as_bytes("res://godot.v1.gtsave")))
	var mage := spawn(&"", [], "mage")
	var orc := spawn(&"", [], "orc")
	same([mage.archetype, mage.is_running(&"Meteor")], [&"Mage", true])
	GameTags.advance(5)
	same([orc.get_attribute(&"Health"), mage.get_attribute(&"Mana")], [155.0, 30.0])


func _rewrite(path: String, text: String) -> void:
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


func _wait(seconds: float) -> void:
	var until := Time.get_ticks_msec() + seconds * 1000
	while Time.get_ticks_msec() < until:
		await get_tree().physics_frame
	await steps(2)


func test_saving_a_file_changes_the_running_game():
	var rules := FileAccess.get_file_as_string(RULES)
	var tags := FileAccess.get_file_as_string(TAGS)
	var orc := spawn(&"Orc")
	orc.apply_effect(&"Rage")
	var lines := record(orc, ["attribute_changed", "cue_played"])
	_rewrite(TAGS, tags + '+GameplayTagList=(Tag="Sound.Hit")\n')
	var edited := rules.replace('"magnitude": "level"', '"magnitude": 9')
	_rewrite(RULES, "\ufeff" + edited.replace("Cue.Hit", "Sound.Hit").replace("\n", "\r\n"))
	await GameTags.reloaded
	orc.apply_effect(&"Hit", null, 1, {&"Data.Damage": 0})
	same(lines, ["attribute_changed Power 10.0 2.0", "cue_played Sound.Hit"])

	_rewrite(TAGS, tags + '+GameplayTagList=(Tag="Never")\n')
	_rewrite(RULES, rules.replace('"magnitude": "level"', '"magnitude": "levle"'))
	await _wait(1)
	logged("res://Data/rules.json:25:")
	check("level" in GameTags.get_load_error() and not GameTags.is_tag(&"Never"))
	same(orc.get_attribute(&"Power"), 10.0)

	_rewrite(TAGS, tags)
	_rewrite(RULES, rules)
	check(GameTags.reload())
	same([orc.get_attribute(&"Power"), GameTags.get_load_error()], [2.0, ""])


func test_a_new_file_is_noticed():
	same(GameTags.get_files(), PackedStringArray(["res://gametags.ini", TAGS, RULES]))
	_rewrite("res://Data/new.json", '{"attributes": {"Luck": {"base": 7}}}')
	await GameTags.reloaded
	same(spawn().get_attribute(&"Luck"), 7.0)
