extends Node
## Plays its parent from the keyboard and the mouse.

const Fighter := preload("fighter.gd")

const HOT_BAR: Array[StringName] = [&"Bolt", &"Fireball", &"Nova", &"Dash", &"Barrier", &"Mend"]

@onready var _fighter: Fighter = get_parent()


func _physics_process(_delta: float) -> void:
	_fighter.heading = Input.get_vector(&"left", &"right", &"up", &"down")
	_fighter.aim_near(_fighter.get_global_mouse_position())
	for slot in HOT_BAR.size():
		var action := "slot_%d" % (slot + 1)
		var ability := HOT_BAR[slot]
		# Holding the first key keeps firing.
		if Input.is_action_just_pressed(action) or (slot == 0 and Input.is_action_pressed(action)):
			_fighter.use(ability)
		if Input.is_action_just_released(action) and _fighter.entity.is_running(ability):
			_fighter.entity.release(ability)
