extends Node2D
## Draws the ground.

const Fighter := preload("fighter.gd")

const TILE := 38.0
const LINE := Color("272d40")

@export var ground: StyleBox


func _draw() -> void:
	var field := Fighter.FIELD.grow_individual(40, 50, 40, 50)
	draw_style_box(ground, field)
	for x in range(-13, 14):
		for y in range(-5, 6):
			draw_rect(Rect2(field.get_center() + Vector2(x, y) * TILE - Vector2.ONE, Vector2(2, 2)), LINE)
	for radius: float in [TILE * 1.5, TILE * 4.5]:
		draw_circle(field.get_center(), radius, LINE, false, 1.5, true)
