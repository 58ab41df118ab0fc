extends Node
## The game's side of the debugger tab. It does nothing until the tab asks.
##
## Details are sent as rows, each an array of a name, a value and the rows below it.

const MOST_ENTITIES := 300

var _search := ""
var _selected := 0
var _is_asked := false


func _enter_tree() -> void:
	EngineDebugger.register_message_capture(&"gametags", _on_message)


func _exit_tree() -> void:
	EngineDebugger.unregister_message_capture(&"gametags")


func _on_message(message: String, data: Array) -> bool:
	if message != "ask" or data.size() != 3:
		return false
	_search = data[0]
	_selected = data[1]
	# A message can arrive in the middle of a script. At a breakpoint, no later moment will come.
	if data[2]:
		_answer()
	elif not _is_asked:
		_is_asked = true
		_answer.call_deferred()
	return true


func _answer() -> void:
	_is_asked = false
	var listed: Array[Array] = []
	var details: Array[Array] = []
	var count := 0
	for entity in GameTags.get_entities():
		if entity.get_instance_id() == _selected:
			details = _describe(entity)
		if _search.is_empty() or _is_found(entity):
			count += 1
			if count <= MOST_ENTITIES:
				listed.append([entity.get_instance_id(), _name_of(entity), str(entity.get_path())])
	EngineDebugger.send_message("gametags:state", [listed, count, _selected, details])


func _is_found(entity: GameplayEntity) -> bool:
	var words := "%s %s %s" % [entity.get_parent().get_path(), _name_of(entity), entity.archetype]
	return (words + " " + " ".join(entity.get_tags())).containsn(_search)


func _name_of(entity: Node) -> String:
	var is_plain := entity.name == &"GameplayEntity" or entity.name.begins_with("@")
	return entity.get_parent().name if is_plain and entity.get_parent() else entity.name


func _describe(entity: GameplayEntity) -> Array[Array]:
	var tags: Array[Array] = []
	for tag in entity.get_tags():
		var origins := PackedStringArray()
		for line in _lines(entity.explain_tag(tag)).slice(1):
			origins.append(line.trim_prefix("1 %s, " % tag))
		tags.append([tag, "; ".join(origins), []])
	var attributes: Array[Array] = []
	for attribute in GameTags.get_attribute_names():
		var working := _notes(_lines(entity.explain_attribute(attribute)).slice(1))
		var value := _number(entity.get_attribute(attribute))
		attributes.append([attribute, value, working if working.size() > 1 else []])
	var effects: Array[Array] = []
	for effect in entity.get_effects():
		effects.append(_describe_effect(entity, effect))
	var abilities: Array[Array] = []
	for ability in entity.get_abilities():
		abilities.append([ability, _describe_ability(entity.get_ability_info(ability)), []])
	return [
		["Tags", "", tags],
		["Attributes", "", attributes],
		["Effects", "", effects],
		["Abilities", "", abilities],
	]


func _describe_effect(entity: GameplayEntity, effect: Dictionary) -> Array:
	var time_left: float = effect.time_left
	var level: float = effect.level
	var handle: int = effect.handle
	var source: Node = effect.source
	var words: Array[String] = ["no end" if is_inf(time_left) else "%.1f s left" % time_left]
	if effect.stacks > 1:
		words.append("%d stacks" % effect.stacks)
	if level != 1.0:
		words.append("level " + _number(level))
	if source:
		words.append("from " + _name_of(source))
	if effect.is_on:
		return [effect.effect, ", ".join(words), []]
	words.append("off")
	return [effect.effect, ", ".join(words), _notes(_lines(entity.explain_effect(handle)))]


func _describe_ability(info: Dictionary) -> String:
	var words: Array[String] = []
	if info.running > 0:
		words.append("running")
	if info.max_charges > 1:
		words.append("%d of %d charges" % [info.charges, info.max_charges])
	if info.time_to_charge > 0:
		words.append("cooldown %.1f of %.1f s" % [info.time_to_charge, info.cooldown])
	return ", ".join(words) if words else "no cooldown running"


func _lines(explanation: String) -> PackedStringArray:
	var lines := PackedStringArray()
	for line in explanation.split("\n", false):
		lines.append(line.strip_edges())
	return lines


func _notes(lines: PackedStringArray) -> Array[Array]:
	var rows: Array[Array] = []
	for line in lines:
		rows.append(["", line, []])
	return rows


func _number(value: float) -> String:
	return String.num(value, 3).trim_suffix(".0")
