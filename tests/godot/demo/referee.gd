extends Node
## Leads the match from the server. Each stage waits for what it needs, and never for a time.

const Fighter := preload("arena/fighter.gd")
const Relay := preload("relay.gd")
const Witness := preload("witness.gd")

const PATIENCE_MS := 60_000

var _witness: Witness
var _relays: Array[Relay] = []
var _heroes: Array[GameplayEntity] = []


func _init(witness: Witness) -> void:
	_witness = witness


func _ready() -> void:
	await _admit("early")
	await _until("the first player has burnt a monster", _is_any_under.bind(&"Burning"))
	await _admit("late")
	await _until("both predict, and the server runs it", _have_predicted)
	await _until("a bolt at every monster is refused", _have_all_seen.bind(["Bolt not allowed"]))
	await _until("a player has scored", func() -> bool: return _heroes.any(_has_scored))
	await _until("all saw both players and a monster die and respawn", _have_died_and_respawned)
	await _until("a monster burns again", _is_any_under.bind(&"Burning"))

	# Time stops in the middle of the fight, so that there is something to compare.
	_witness.stand_still.rpc()
	for entity: GameplayEntity in GameTags.get_entities():
		entity.pace = 0
	await _until("the clients stand still", _have_all_seen.bind(["stood still"]))
	await _until("all agree", _agree)
	var summary := "All three agree after %.0f s." % (Time.get_ticks_msec() / 1000.0)
	for relay in _relays:
		summary += " A relay lost %d of %d." % [relay.lost, relay.lost + relay.passed]
		relay.loss = 0

	while _heroes:
		var peer: int = _heroes.pop_front().owner_peer
		_witness.go_home.rpc_id(peer)
		await _until("a player has left", func() -> bool: return not peer in multiplayer.get_peers())
		await _until("its fighter has gone for the other", _agree_on_names)
	print(summary)
	get_tree().quit()


## It does not return if patience runs out.
func _until(goal: String, is_reached: Callable) -> void:
	var deadline := Time.get_ticks_msec() + PATIENCE_MS
	while not is_reached.call():
		if Time.get_ticks_msec() > deadline:
			push_error("It never came to this: " + goal)
			for peer in _witness.reports:
				print("Peer %d has %s" % [peer, JSON.stringify(_witness.reports[peer], " ")])
				print("and should have ", JSON.stringify(_witness.view(peer), " "))
			get_tree().quit(1)
		await get_tree().physics_frame
	print("%5d ms: %s" % [Time.get_ticks_msec(), goal])


func _admit(client: String) -> void:
	var relay := Relay.new(multiplayer.multiplayer_peer.host.get_local_port())
	add_child(relay)
	_relays.append(relay)
	FileAccess.open("res://port", FileAccess.WRITE).store_string(str(relay.get_port()))
	DirAccess.rename_absolute("res://port", "res://%s.port" % client)
	var count := _relays.size()
	await _until(client + " has joined", func() -> bool: return _witness.reports.size() == count)
	_heroes.assign(GameTags.select("Team.Heroes"))


func _is_any_under(effect: StringName) -> bool:
	return GameTags.get_entities().any(
		func(entity: GameplayEntity) -> bool: return entity.has_effect(effect)
	)


func _has_scored(hero: GameplayEntity) -> bool:
	return hero.get_attribute(&"Kills") > 0


func _have_predicted() -> bool:
	for hero in _heroes:
		for ability in Witness.TO_PREDICT:
			if not "predicted " + ability in _witness.reports[hero.owner_peer].seen:
				return false
			if not "%s started %s" % [hero.get_parent().name, ability] in _witness.seen:
				return false
	return true


## The monsters would take a while to kill both players, so this lends them some blows.
func _have_died_and_respawned() -> bool:
	var brute: Fighter = _witness.game.arena.fighters.get_node("Brute")
	var sights := ["Cue.Number.Damage"]
	for victim: Node in [brute, _heroes[0].get_parent(), _heroes[1].get_parent()]:
		var death := "%s died" % victim.name
		if not _have_all_seen([death]):
			victim.entity.apply_effect(&"SmashHit", brute)
		sights += [death, "%s respawned" % victim.name]
	return _have_all_seen(sights)


func _have_all_seen(sights: Array) -> bool:
	return _witness.reports.values().all(
		func(report: Dictionary) -> bool: return report.seen.has_all(sights)
	)


func _agree() -> bool:
	return _witness.reports.keys().all(
		func(peer: int) -> bool: return _witness.reports[peer].view == _witness.view(peer)
	)


func _agree_on_names() -> bool:
	return _heroes.all(
		func(hero: GameplayEntity) -> bool:
			return _witness.reports[hero.owner_peer].view.size() == _witness.fighters().size()
	)
