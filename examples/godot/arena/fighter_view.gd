extends Node2D
## Draws its parent, with a health bar and status icons. It only reads the entity.

const Art := preload("../ui/art.gd")
const Fighter := preload("fighter.gd")

const BAR := Rect2(-30, -40, 60, 6)

## The share of health that was there a moment ago.
var _recent_health := 0.0

@onready var _fighter: Fighter = get_parent()
@onready var _entity: GameplayEntity = $"../GameplayEntity"


func _process(delta: float) -> void:
	_recent_health = maxf(_share_of(&"Health"), _recent_health - 0.4 * delta)
	# A client has the node a moment before it has the server's word on it.
	visible = _entity.has_tag(&"Team")
	queue_redraw()


func _draw() -> void:
	Art.text(self, _fighter.name, Vector2(0, 37), 12, Color(Art.PAPER, 0.7))
	if _entity.has_tag(&"State.Dead"):
		draw_circle(Vector2.ZERO, Fighter.SIZE, Color(Art.PAPER, 0.15), false, 2, true)
		Art.icon(self, _entity.archetype, Vector2.ZERO, 11, Color("454b60"))
		return
	_draw_body()
	_draw_health()
	_draw_statuses()


func _draw_body() -> void:
	var is_frozen := _entity.has_tag(&"State.Disabled.Frozen")
	var tint := Art.FROST if is_frozen else Art.colour(_entity.archetype)
	tint.a = 0.5 if _entity.has_tag(&"State.Invulnerable") else 1.0
	draw_circle(Vector2(0, 4), Fighter.SIZE + 2, Color(Art.INK, 0.6), true, -1, true)
	draw_circle(Vector2.ZERO, Fighter.SIZE, tint, true, -1, true)
	Art.icon(self, _entity.archetype, Vector2.ZERO, 11, Art.INK)
	if _entity.has_tag(&"State.Shielded"):
		draw_circle(Vector2.ZERO, Fighter.SIZE + 4, Art.GOLD, false, 2, true)
	if _entity.has_tag(&"State.Casting"):
		for i in 3:
			var angle := GameTags.get_time() * 7.0 + i * TAU / 3.0
			draw_arc(Vector2.ZERO, Fighter.SIZE + 8, angle, angle + 1.1, 10, Art.FIRE, 2, true)


func _draw_health() -> void:
	draw_rect(BAR.grow(2), Art.INK)
	_fill(_recent_health, Color(Art.PAPER, 0.6))
	_fill(_share_of(&"Health"), Art.HEALTH if _entity.has_tag(&"Team.Heroes") else Art.HARM)
	_fill(_share_of(&"Shield"), Art.GOLD)


func _draw_statuses() -> void:
	var shown := _entity.get_effects().filter(
		func(effect: Dictionary) -> bool: return effect.effect in Art.ICONS
	)
	var at := Vector2(-13.0 * (shown.size() - 1), -57)
	for effect: Dictionary in shown:
		var tint := Art.colour(effect.effect)
		var left: float = effect.time_left / effect.duration if effect.duration < INF else 1.0
		draw_circle(at, 11, Art.INK, true, -1, true)
		Art.sweep(self, at, 10.5, left, 1.2, tint)
		Art.icon(self, effect.effect, at, 6.5, tint)
		if effect.stacks > 1:
			Art.text(self, str(effect.stacks), at + Vector2(9, 7), 12, Art.PAPER)
		at.x += 26


func _fill(share: float, tint: Color) -> void:
	draw_rect(Rect2(BAR.position, BAR.size * Vector2(share, 1)), tint)


func _share_of(attribute: StringName) -> float:
	return _entity.get_attribute(attribute) / _entity.get_attribute(&"MaxHealth")
