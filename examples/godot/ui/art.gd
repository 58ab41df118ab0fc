extends RefCounted
## Colours and icons, by the name of an ability, an effect or an archetype.

const INK := Color("0e1017")
const PAPER := Color("e8ecf6")
const HEALTH := Color("62d98b")
const HARM := Color("f2606b")
const MANA := Color("5b9df9")
const GOLD := Color("ffd166")
const FIRE := Color("ff9147")
const FROST := Color("8fe3ff")
const ARCANE := Color("b79cff")
const VENOM := Color("b4e04f")

## Outlines as x, y, x, y..., from -10 to 10.
const BOLT := [3, -10, -7, 2, -1, 2, -3, 10, 7, -2, 1, -2]
const FLAME := [1, -10, 3, -4, 7, 0, 7, 5, 3, 9, -3, 9, -7, 5, -7, 0, -4, -5, -2, -1]
const FLAKE := [0, -10, 2, -3.5, 9, -5, 4, 0, 9, 5, 2, 3.5, 0, 10, -2, 3.5, -9, 5, -4, 0, -9, -5, -2, -3.5]
const ARROW := [-9, -8, -1, -8, 9, 0, -1, 8, -9, 8, -1, 0]
const SHIELD := [0, -9, 8, -6, 7, 3, 0, 10, -7, 3, -8, -6]
const CROSS := [-3, -9, 3, -9, 3, -3, 9, -3, 9, 3, 3, 3, 3, 9, -3, 9, -3, 3, -9, 3, -9, -3, -3, -3]
const DROP := [0, -10, 6, 1, 6, 6, 2, 9, -2, 9, -6, 6, -6, 1]
const SPARK := [0, -10, 3, -3, 10, 0, 3, 3, 0, 10, -3, 3, -10, 0, -3, -3]
const HAT := [2, -10, 5, 4, 10, 7, -10, 7, -5, 4]
const HORNS := [-9, -9, -4, -3, 4, -3, 9, -9, 9, 1, 4, 9, -4, 9, -9, 1]

const ICONS: Dictionary[StringName, Array] = {
	&"Mage": [HAT, MANA],
	&"Brute": [HORNS, HARM],
	&"Imp": [DROP, VENOM],
	&"Bolt": [BOLT, ARCANE],
	&"Fireball": [FLAME, FIRE],
	&"Nova": [FLAKE, FROST],
	&"Dash": [ARROW, PAPER],
	&"Barrier": [SHIELD, GOLD],
	&"Mend": [CROSS, HEALTH],
	&"Burning": [FLAME, FIRE],
	&"Frozen": [FLAKE, FROST],
	&"Poisoned": [DROP, VENOM],
	&"Stunned": [SPARK, HARM],
	&"Shielded": [SHIELD, GOLD],
	&"Mending": [CROSS, HEALTH],
	&"Protected": [SHIELD, PAPER],
}


static func colour(name: StringName) -> Color:
	return ICONS[name][1] if name in ICONS else PAPER


static func icon(on: CanvasItem, name: StringName, at: Vector2, radius: float, tint: Color) -> void:
	var outline: Array = ICONS[name][0] if name in ICONS else SPARK
	var points := PackedVector2Array()
	for i in range(0, outline.size(), 2):
		points.append(at + Vector2(outline[i], outline[i + 1]) * radius / 10.0)
	on.draw_colored_polygon(points, tint)
	points.append(points[0])
	on.draw_polyline(points, tint, 0.6, true)


## Centred on a point, with an outline.
static func text(on: CanvasItem, words: String, at: Vector2, size: int, tint: Color) -> void:
	var font := ThemeDB.fallback_font
	var corner := at + Vector2(-100, size * 0.36)
	var centred := HORIZONTAL_ALIGNMENT_CENTER
	on.draw_string_outline(font, corner, words, centred, 200, size, 5, Color(INK, tint.a))
	on.draw_string(font, corner, words, centred, 200, size, tint)


## Part of a circle that ends at twelve o'clock, and shrinks clockwise as its share falls.
static func sweep(
	on: CanvasItem, at: Vector2, radius: float, share: float, width: float, tint: Color
) -> void:
	if share > 0.0:
		on.draw_arc(at, radius, TAU * (0.75 - minf(share, 1.0)), TAU * 0.75, 48, tint, width, true)
