extends Node
## The same node on both peers: a spawner, and a way for the server to run a line on the client.

signal answered(value)

const Checks := preload("support/checks.gd")
const PORT_FILE := "res://port"

var spawner := MultiplayerSpawner.new()
var lines := []
var helper := Checks.new()


func _init():
	name = "Peer"
	helper.name = "Level"
	add_child(helper)
	spawner.name = "Spawner"
	spawner.spawn_path = ^"../Level"
	spawner.spawn_function = _make
	add_child(spawner)


func _make(data):
	var body := Node.new()
	body.name = data.name
	var made := GameplayEntity.new()
	made.name = "GameplayEntity"
	made.archetype = data.archetype
	made.tags = ["Zustand"]
	var gains := lines
	made.tag_added.connect(func(tag): gains.append("%s gains %s" % [data.name, tag]))
	body.add_child(made)
	return body


func entity(body_name: String) -> GameplayEntity:
	return helper.get_node_or_null(body_name + "/GameplayEntity")


func listen(body_name: String, signals: Array):
	lines = helper.record(entity(body_name), signals)


func take_errors():
	var seen := Checks.errors.seen.duplicate()
	Checks.errors.seen.clear()
	return seen


func join():
	var peer := ENetMultiplayerPeer.new()
	peer.create_client("127.0.0.1", FileAccess.get_file_as_string(PORT_FILE).to_int())
	multiplayer.multiplayer_peer = peer


## Leaves, notes what one entity is while offline, and joins again.
func rejoin(body_name: String):
	await helper.steps(10)
	multiplayer.multiplayer_peer.close()
	await helper.steps(3)
	var offline := entity(body_name)
	lines = [offline.is_paired(), offline.get_attribute(&"Health"), offline.get_tags()]
	join()


func clear():
	for child in helper.get_children():
		child.free()
	lines = []
	GameTags.simulated_lag = 0
	GameTags.simulated_loss = 0


func set_line(lag: float, loss: float):
	GameTags.simulated_lag = lag
	GameTags.simulated_loss = loss


func finish():
	Checks.stop_logging()
	print("The client is done")
	get_tree().quit()


@rpc("authority", "reliable")
func evaluate(line: String):
	var expression := Expression.new()
	expression.parse(line, ["GameTags", "driver"])
	var value = expression.execute([GameTags, get_node("/root/GameTagsDriver")], self)
	answer.rpc_id(1, null if value is Object else value)


@rpc("any_peer", "reliable")
func answer(value):
	answered.emit(value)
