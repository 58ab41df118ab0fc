extends Node2D
## Draws every fighter's cues: numbers, shots and bursts.

const Art := preload("../ui/art.gd")

## As long as the InFlight effects last.
const FLIGHT_TIME := 0.2


func _ready() -> void:
	GameTags.cue_played.connect(_on_cue_played)


func _on_cue_played(entity: GameplayEntity, cue: StringName, info: Dictionary) -> void:
	var at: Vector2 = entity.get_parent().position
	var other: Vector2 = info.source.get_parent().position if info.source else at
	match cue:
		&"Cue.Number.Damage":
			var tint := Art.HARM if entity.has_tag(&"Team.Heroes") else Art.PAPER
			_number("%d" % info.amount, at, 18, tint)
		&"Cue.Number.Critical":
			_number("%d!" % info.amount, at, 28, Art.FIRE)
		&"Cue.Number.Absorbed":
			_number("(%d)" % info.amount, at, 15, Art.GOLD)
		&"Cue.Number.Heal":
			_number("+%d" % info.amount, at, 18, Art.HEALTH)
		&"Cue.Shot.Bolt":
			_shot(at, other, 4, Art.ARCANE)
		&"Cue.Shot.Fireball":
			_shot(at, other, 10, Art.FIRE)
		&"Cue.Shot.Spit":
			_shot(at, other, 4, Art.VENOM)
		&"Cue.Shot.Smash":
			_burst(other, 46, Art.HARM)
		&"Cue.Burst.Frost":
			_burst(at, entity.get_attribute(&"Radius"), Art.FROST)
		&"Cue.Burst.Revive":
			_burst(entity.get_parent().home, 60, Art.PAPER)


func _number(words: String, at: Vector2, size: int, tint: Color) -> void:
	var drift := Vector2([-1, 1].pick_random() * randf_range(50, 75), randf_range(-50, -10))
	_animate(
		1.0,
		func(on: CanvasItem, t: float) -> void:
			var place := at + drift * (0.4 + 0.6 * ease(t, 0.4))
			Art.text(on, words, place, size, Color(tint, 1.0 - ease(t, 4.0)))
	)


func _shot(from: Vector2, to: Vector2, radius: float, tint: Color) -> void:
	_animate(
		FLIGHT_TIME,
		func(on: CanvasItem, t: float) -> void:
			var head := from.lerp(to, t)
			var side := from.direction_to(to).orthogonal() * radius
			var corners := [head + side, head - side, head.move_toward(from, 90)]
			on.draw_primitive(corners, [tint, tint, Color(tint, 0)], [])
			on.draw_circle(head, radius, tint.lightened(0.4), true, -1, true)
	)


func _burst(at: Vector2, radius: float, tint: Color) -> void:
	_animate(
		0.5,
		func(on: CanvasItem, t: float) -> void:
			var reached := radius * ease(t, 0.2)
			on.draw_circle(at, reached, Color(tint, 0.2 * (1.0 - t)))
			on.draw_circle(at, reached, Color(tint, 1.0 - t), false, 3, true)
	)


## Calls paint in each frame, with a canvas and a time from 0 to 1.
func _animate(seconds: float, paint: Callable) -> void:
	var canvas := Node2D.new()
	add_child(canvas)
	var tween := canvas.create_tween()
	canvas.draw.connect(
		func() -> void: paint.call(canvas, clampf(tween.get_total_elapsed_time() / seconds, 0.01, 1))
	)
	tween.tween_method(canvas.queue_redraw.unbind(1), 0.0, 1.0, seconds)
	tween.tween_callback(canvas.queue_free)
