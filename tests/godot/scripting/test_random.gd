extends "support/checks.gd"
## Random calls, also from inside signals. What a script follows by signals must end up as the truth.

const NAMES := ["a", "b", "c", "d", "e"]
const TAGS := [&"Status", &"Status.Wet", &"Status.Burning.Badly", &"State.Dead"]

var random := RandomNumberGenerator.new()
var followed := {}
var saved := PackedByteArray()
var depth := 0


func pick(choices: Array):
	return choices[random.randi() % choices.size()]


func state_of(entity: GameplayEntity) -> Dictionary:
	var state := {"Health": entity.get_attribute(&"Health"), "Power": entity.get_attribute(&"Power")}
	state["Mana"] = entity.get_attribute(&"Mana")
	var words := Array(entity.get_tags()) + Array(entity.get_cues())
	words += entity.get_effects().map(func(each): return each.handle)
	words += entity.get_runs().map(func(each): return each.ability)
	for word in words:
		state[str(word)] = state.get(str(word), 0) + 1
	return state


func count(state: Dictionary, word, change: int):
	state[str(word)] = state.get(str(word), 0) + change
	if state[str(word)] == 0:
		state.erase(str(word))
	react()


func note(state: Dictionary, attribute: StringName, value: float):
	state[str(attribute)] = value
	react()


func react():
	if depth < 2 and random.randf() < 0.15:
		depth += 1
		act()
		depth -= 1


func follow(entity: GameplayEntity):
	var state := state_of(entity)
	followed[entity.get_instance_id()] = state
	entity.attribute_changed.connect(func(what, value, _old): note(state, what, value))
	entity.effect_added.connect(func(_effect, handle): count(state, handle, 1))
	entity.effect_removed.connect(func(_effect, handle, _expired): count(state, handle, -1))
	for each in ["tag_added", "cue_started", "ability_started"]:
		entity.connect(each, func(word, ..._rest): count(state, word, 1))
	for each in ["tag_removed", "cue_ended", "ability_ended"]:
		entity.connect(each, func(word, ..._rest): count(state, word, -1))


func act():
	var body_name: String = pick(NAMES)
	var me := GameTags.find_entity(get_node_or_null(body_name))
	var other := GameTags.find_entity(get_node_or_null(pick(NAMES)))
	if not me:
		if depth == 0:
			follow(spawn(pick([&"Mage", &"Orc"]), [], body_name))
		return
	match random.randi() % 12:
		0:
			me.add_tag(pick(TAGS))
		1:
			me.remove_tag(pick(TAGS))
		2, 3:
			me.apply_effect(pick([&"Burn", &"Rage"]), other)
		4, 5:
			me.activate(pick([&"Meteor", &"Flick", &"Guard"]), [other])
		6:
			me.cancel(pick([&"Meteor", &"Guard"]))
		7:
			me.dispel_matching("")
		8:
			me.set_base(&"Mana", 50)
		9:
			if not other:
				me.get_parent().name = pick(NAMES.filter(func(each): return not has_node(each)))
		10:
			if random.randf() < 0.3:
				me.get_parent().free()


func test_signals_add_up_to_the_state():
	random.seed = 1
	for i in 6000:
		match random.randi() % 20:
			0:
				saved = GameTags.save()
			1:
				check(saved.is_empty() or GameTags.load(saved))
			2, 3:
				GameTags.advance(random.randf())
			_:
				act()
		for body in get_children():
			var entity := GameTags.find_entity(body)
			if followed[entity.get_instance_id()] != state_of(entity):
				fail("step %d: %s, not %s" % [i, followed[entity.get_instance_id()], state_of(entity)])
				return
	depth = 2
