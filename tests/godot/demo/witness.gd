extends Node
## Notes what one peer sees. A client also presses buttons, and reports to the server.

const Fighter := preload("arena/fighter.gd")
const Main := preload("main.gd")

const TO_PREDICT: Array[StringName] = [&"Dash", &"Barrier", &"Fireball", &"Bolt"]
## What the effect files give only to an entity's owner.
const OWNER_ONLY: Array[StringName] = [&"Mana", &"Focus"]
const STARTING_MANA := 100.0

var game: Main
## On the server, each client's latest report.
var reports: Dictionary[int, Dictionary] = {}
## A key for each thing that this peer has seen, such as "Brute died".
var seen: Dictionary[String, bool] = {}

var _starts := 0


func _init(main: Main) -> void:
	name = "Witness"
	game = main
	game.get_node("Arena/Fighters").child_entered_tree.connect(_watch)


func _physics_process(_delta: float) -> void:
	var own := multiplayer.get_unique_id()
	if multiplayer.is_server() or not MultiplayerPeer.TARGET_PEER_SERVER in multiplayer.get_peers():
		return
	for fighter in fighters():
		if fighter.entity.is_owned() and fighter.can_process():
			_press_buttons(fighter)
	if Engine.get_physics_frames() % 15 == 0:
		var report := var_to_bytes({seen = seen, view = view(own)})
		_report.rpc_id(1, report.compress(FileAccess.COMPRESSION_GZIP))


func fighters() -> Array[Fighter]:
	return Array(game.arena.fighters.get_children(), TYPE_OBJECT, &"Node2D", Fighter)


## Every fighter, as a peer should see it.
func view(peer: int) -> Dictionary:
	var all := {}
	for fighter in fighters():
		var entity := fighter.entity
		# A client holds nothing back, so what the server let slip would show.
		var is_hidden := multiplayer.is_server() and entity.owner_peer != peer
		var lines: Array[String] = ["at %s" % fighter.sent_position, "owner %d" % entity.owner_peer]
		for tag in entity.get_tags():
			lines.append("%s x%d" % [tag, entity.count_tag(tag)])
		for attribute in GameTags.get_attribute_names():
			if attribute != &"Damage":
				var value := entity.get_attribute(attribute)
				value = STARTING_MANA if is_hidden and attribute in OWNER_ONLY else value
				lines.append("%s %s" % [attribute, value])
		for effect in entity.get_effects():
			if not (is_hidden and effect.effect in OWNER_ONLY):
				var source: StringName = effect.source.get_parent().name if effect.source else &""
				lines.append(str([effect.effect, effect.stacks, effect.is_on, source]))
		for ability: StringName in [] if is_hidden else entity.get_abilities():
			var info := entity.get_ability_info(ability)
			lines.append(str([ability, info.charges, info.running]))
		lines.sort()
		all[str(fighter.name)] = "; ".join(lines)
	return all


func _watch(fighter: Fighter) -> void:
	var entity := fighter.entity
	var note := func(tag: StringName, what: String) -> void:
		if tag == &"State.Dead":
			seen["%s %s" % [fighter.name, what]] = true
	entity.tag_added.connect(note.bind("died"))
	entity.tag_removed.connect(note.bind("respawned"))
	entity.cue_played.connect(func(cue: StringName, _info: Dictionary) -> void: seen[cue] = true)
	entity.ability_started.connect(_on_started.bind(fighter))
	entity.ability_rejected.connect(_on_rejected)


func _on_rejected(ability: StringName, refusals: int, _reason: String) -> void:
	if refusals == GameplayEntity.REFUSAL_NOT_ALLOWED:
		seen["%s not allowed" % ability] = true


func _on_started(ability: StringName, fighter: Fighter) -> void:
	_starts += 1
	seen["%s started %s" % [fighter.name, ability]] = true


## A start that is heard within the call cannot have come from the server.
func _press_buttons(fighter: Fighter) -> void:
	if not "Bolt not allowed" in seen and fighter.enemies().size() > 1:
		fighter.entity.activate(&"Bolt", fighter.enemies())
	for ability in TO_PREDICT:
		var before := _starts
		if fighter.use(ability) and _starts > before:
			seen["predicted " + ability] = true


@rpc("any_peer", "unreliable_ordered", "call_remote", 1)
func _report(bytes: PackedByteArray) -> void:
	var report := bytes.decompress_dynamic(1 << 20, FileAccess.COMPRESSION_GZIP)
	reports[multiplayer.get_remote_sender_id()] = bytes_to_var(report)


## Ends this peer's inputs, and its walking.
@rpc("call_local", "reliable")
func stand_still() -> void:
	for fighter in fighters():
		fighter.process_mode = PROCESS_MODE_DISABLED
	seen["stood still"] = true


@rpc("reliable")
func go_home() -> void:
	game.leave.call_deferred()
	get_tree().quit()
