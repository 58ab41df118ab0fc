extends Node2D
## A body that walks and picks targets. What its abilities do is in Data.

const Fighter := preload("fighter.gd")

## Where a fighter's centre may be.
const FIELD := Rect2(80, 122, 992, 356)
const SIZE := 20.0
const LONGEST_GLIDE := 200.0

## The synchroniser sends this from the fighter's owner. Other peers glide towards it.
@export var sent_position: Vector2

## A Player or a Bot sets these, on the owner's peer.
var heading := Vector2.ZERO
var target: Fighter

var entity: GameplayEntity
var home: Vector2


func prepare(archetype: StringName, place: Vector2, peer: int) -> void:
	entity = $GameplayEntity
	entity.archetype = archetype
	entity.owner_peer = peer
	$Synchronizer.set_multiplayer_authority(peer)
	home = place
	position = place
	sent_position = place


func _physics_process(delta: float) -> void:
	if entity.is_owned():
		position += heading.limit_length() * entity.get_attribute(&"Speed") * delta
		position = position.clamp(FIELD.position, FIELD.end)
		sent_position = position
	elif position.distance_to(sent_position) > LONGEST_GLIDE:
		position = sent_position
	else:
		position = position.lerp(sent_position, 1.0 - exp(-18.0 * delta))


## Returns whether it started. On a client that is a prediction, and this is the same call.
func use(ability: StringName) -> bool:
	return entity.activate(ability, targets_for(ability))


func can_use(ability: StringName) -> bool:
	return entity.can_activate(ability, targets_for(ability))


func targets_for(ability: StringName) -> Array[Fighter]:
	var targets: Array[Fighter] = []
	var is_area := &"Ability.Area" in GameTags.get_ability_labels(ability)
	for enemy in enemies():
		if (is_area or enemy == target) and distance_to(enemy) <= reach(ability):
			targets.append(enemy)
	return targets


func reach(ability: StringName) -> float:
	var labels := GameTags.get_ability_labels(ability)
	if &"Ability.Area" in labels:
		return entity.get_attribute(&"Radius")
	return entity.get_attribute(&"Range") if &"Ability.Aimed" in labels else 0.0


func enemies() -> Array[Fighter]:
	var found: Array[Fighter] = []
	for other in (
		GameTags.select("Team.Monsters && !State.Dead")
		if entity.has_tag(&"Team.Heroes")
		else GameTags.select("Team.Heroes && !State.Dead")
	):
		found.append(other.get_parent())
	return found


## Targets the living enemy that is nearest to a point.
func aim_near(point: Vector2) -> void:
	target = null
	for enemy in enemies():
		if not target or enemy.position.distance_to(point) < target.position.distance_to(point):
			target = enemy


func distance_to(other: Fighter) -> float:
	return position.distance_to(other.position)


func _on_tag_removed(tag: StringName) -> void:
	if tag == &"State.Dead" and entity.is_owned():
		position = home
		sent_position = home
