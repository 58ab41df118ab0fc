extends Node
## Plays its parent: circles the nearest enemy, and tries whatever abilities it has.

const Fighter := preload("fighter.gd")

const THINK_TIME := 0.25
const ELBOW_ROOM := 110.0

var _wait := 0.0
var _turn := 1.0

@onready var _fighter: Fighter = get_parent()


func _physics_process(delta: float) -> void:
	_wait -= delta
	if _wait > 0.0:
		return
	_wait = THINK_TIME
	_fighter.aim_near(_fighter.position)
	_fighter.heading = _steer() if _fighter.target else Vector2.ZERO
	if _fighter.target:
		_fight()


func _steer() -> Vector2:
	var to_target := _fighter.target.position - _fighter.position
	var too_far := to_target.length() - 0.8 * _fighter.entity.get_attribute(&"Range")
	if randf() < 0.08:
		_turn = -_turn
	var forward := to_target.normalized()
	var heading := forward * clampf(too_far / 40.0, -0.4, 1.0) + forward.orthogonal() * _turn * 0.3
	for other: Fighter in _fighter.get_parent().get_children():
		if other != _fighter.target and _fighter.distance_to(other) < ELBOW_ROOM:
			heading += other.position.direction_to(_fighter.position) * 0.6
	return heading + (Fighter.FIELD.get_center() - _fighter.position) / Vector2(700, 220)


func _fight() -> void:
	var me: GameplayEntity = _fighter.entity
	var is_hurt := me.get_attribute(&"Health") < 0.7 * me.get_attribute(&"MaxHealth")
	for ability in me.get_abilities():
		var labels := GameTags.get_ability_labels(ability)
		var is_attack := _fighter.reach(ability) > 0.0
		var is_wanted := is_attack or (is_hurt and &"Ability.Recovery" in labels)
		if is_wanted and _fighter.can_use(ability):
			_fighter.use(ability)
			return
