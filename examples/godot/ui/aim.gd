extends Node2D
## Marks the player's own hero, and its target, which is in gold while in range.

const Art := preload("art.gd")
const Fighter := preload("../arena/fighter.gd")

var hero: Fighter


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	if not is_instance_valid(hero):
		return
	draw_circle(hero.position, Fighter.SIZE, Art.PAPER, false, 2, true)
	if not is_instance_valid(hero.target):
		return
	var is_near := hero.distance_to(hero.target) <= hero.entity.get_attribute(&"Range")
	var tint := Art.GOLD if is_near else Color(Art.PAPER, 0.3)
	for side: float in [0.0, PI]:
		draw_arc(hero.target.position, Fighter.SIZE + 12, side - 0.5, side + 0.5, 10, tint, 2, true)
