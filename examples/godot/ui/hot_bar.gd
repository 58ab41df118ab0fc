extends Control
## Draws a hero's abilities, with cooldown sweeps, charges and costs.

const Art := preload("art.gd")
const Fighter := preload("../arena/fighter.gd")
const Player := preload("../arena/player.gd")

const RADIUS := 29.0

var hero: Fighter


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	if not is_instance_valid(hero):
		return
	var width := size.x / Player.HOT_BAR.size()
	for slot in Player.HOT_BAR.size():
		_draw_slot(Player.HOT_BAR[slot], slot + 1, Vector2((slot + 0.5) * width, RADIUS + 4))


func _draw_slot(ability: StringName, key: int, at: Vector2) -> void:
	var info := hero.entity.get_ability_info(ability)
	var tint := Art.colour(ability)
	var left: float = info.time_to_charge / info.cooldown if info.cooldown > 0 else 0.0
	if not hero.can_use(ability) and info.running == 0:
		tint = tint.lerp(Art.INK, 0.55)
	draw_circle(at, RADIUS, Art.INK.lerp(tint, 0.22), true, -1, true)
	Art.icon(self, ability, at, 16, tint)
	if info.charges == 0:
		Art.sweep(self, at, RADIUS / 2 + 0.5, left, RADIUS - 1, Color(Art.INK, 0.75))
		Art.text(self, "%.1f" % info.time_to_charge, at, 17, Art.PAPER)
	draw_circle(at, RADIUS, tint, false, 2, true)
	Art.sweep(self, at, RADIUS, left, 3, Color("30374d"))
	if info.max_charges > 1:
		Art.text(self, "×%d" % info.charges, at + Vector2(23, 22), 15, Art.PAPER)
	if &"Mana" in info.costs:
		Art.text(self, "%d" % info.costs[&"Mana"], at + Vector2(23, 22), 13, Art.MANA)
	Art.text(self, "%d  %s" % [key, ability], at + Vector2(0, RADIUS + 15), 12, Color(Art.PAPER, 0.75))
