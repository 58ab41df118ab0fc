extends Node2D
## Who is in the arena. The server spawns fighters, and the spawner makes the same on each client.

signal own_hero_spawned(hero: Fighter)

const Bot := preload("bot.gd")
const Fighter := preload("fighter.gd")
const Player := preload("player.gd")
const FIGHTER := preload("fighter.tscn")

const MAX_HEROES := 2
const HERO_HOMES: Array[Vector2] = [Vector2(200, 220), Vector2(200, 380)]
## A client aims at where it saw its target a round trip ago.
const RANGE_SLACK := 150.0

@onready var fighters: Node2D = $Fighters
@onready var _spawner: MultiplayerSpawner = $Spawner


func _ready() -> void:
	_spawner.spawn_function = _make_fighter
	GameTags.input_check = _allows


func add_monsters() -> void:
	_spawner.spawn(["Brute", &"Brute", Vector2(900, 300), 0])
	_spawner.spawn(["Imp 1", &"Imp", Vector2(980, 170), 0])
	_spawner.spawn(["Imp 2", &"Imp", Vector2(980, 430), 0])


func add_hero(peer: int) -> void:
	var seat := 1 if fighters.has_node("Player 1") else 0
	_spawner.spawn(["Player %d" % (seat + 1), &"Mage", HERO_HOMES[seat], peer])


func remove_hero(peer: int) -> void:
	for fighter: Fighter in fighters.get_children():
		if fighter.entity.owner_peer == peer:
			fighter.free()


func clear() -> void:
	for fighter in fighters.get_children():
		fighter.free()


## Runs on every peer. The data is a name, an archetype, a place, and a player's peer or 0.
func _make_fighter(data: Array) -> Fighter:
	var fighter: Fighter = FIGHTER.instantiate()
	var peer: int = data[3]
	fighter.name = data[0]
	fighter.prepare(data[1], data[2], peer if peer else MultiplayerPeer.TARGET_PEER_SERVER)
	if peer == multiplayer.get_unique_id():
		fighter.ready.connect(own_hero_spawned.emit.bind(fighter))
	elif peer == 0 and multiplayer.is_server():
		fighter.add_child(Bot.new())
	return fighter


## The add-on checks a client's costs and cooldowns. How many targets, and how far, is up to the game.
func _allows(
	entity: GameplayEntity, ability: StringName, targets: Array[GameplayEntity], _context: Variant
) -> bool:
	var user: Fighter = entity.get_parent()
	if targets.size() > 1 and not &"Ability.Area" in GameTags.get_ability_labels(ability):
		return false
	return targets.all(
		func(target: GameplayEntity) -> bool:
			return user.distance_to(target.get_parent()) <= user.reach(ability) + RANGE_SLACK
	)
