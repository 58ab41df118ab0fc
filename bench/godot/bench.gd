extends SceneTree
## Tags against Godot's groups, on the same nodes. Each pair is timed in turn, and its best counts.

const NODES := 10000
const ROUNDS := 25
const TEAMS: Array[StringName] = [&"Team.Red", &"Team.Blue", &"Team.Green"]

var _entities: Array[GameplayEntity] = []


func _initialize() -> void:
	await process_frame
	for i: int in NODES:
		var entity := GameplayEntity.new()
		root.add_child(entity)
		_mark(entity, TEAMS[i % 3])
		_mark(entity, &"State.Dead" if i % 2 == 0 else &"Status.Wet")
		_entities.append(entity)
	var agree := _compare("has_tag", _has_tag, "is_in_group", _is_in_group, NODES)
	agree = _compare("GameTags.select", _select, "filtering a group", _filter_group, 1) and agree
	quit(0 if agree else 1)


func _mark(entity: GameplayEntity, tag: StringName) -> void:
	entity.add_tag(tag)
	entity.add_to_group(tag)


func _has_tag() -> int:
	var found := 0
	for entity: GameplayEntity in _entities:
		if entity.has_tag(&"State.Dead"):
			found += 1
	return found


func _is_in_group() -> int:
	var found := 0
	for entity: GameplayEntity in _entities:
		if entity.is_in_group(&"State.Dead"):
			found += 1
	return found


func _select() -> int:
	return GameTags.select("Team.Red && !State.Dead").size()


## A typed loop, which is faster than Array.filter().
func _filter_group() -> int:
	var found: Array[Node] = []
	for node: Node in get_nodes_in_group(&"Team.Red"):
		if not node.is_in_group(&"State.Dead"):
			found.append(node)
	return found.size()


func _nanoseconds(work: Callable, repeats: int) -> float:
	var start := Time.get_ticks_usec()
	for i: int in repeats:
		work.call()
	return (Time.get_ticks_usec() - start) * 1000.0 / repeats


func _compare(ours: String, work: Callable, theirs: String, peer: Callable, calls: int) -> bool:
	var best := INF
	var peer_best := INF
	for i: int in ROUNDS:
		best = minf(best, _nanoseconds(work, 4) / calls)
		peer_best = minf(peer_best, _nanoseconds(peer, 4) / calls)
	print("%-16s %9.1f ns   %-18s %9.1f ns   %5.2fx" % [ours, best, theirs, peer_best, peer_best / best])
	if work.call() != peer.call():
		printerr("%s and %s give different answers" % [ours, theirs])
		return false
	return true
