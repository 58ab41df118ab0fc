extends Node
## The exported game. It prints what it sees, for test.sh to compare with expected.txt.

@onready var snake: GameplayEntity = $Snake
@onready var orc: GameplayEntity = $Orc/GameplayEntity


func _ready() -> void:
	show_value("is a release", OS.has_feature("template_release"))
	show_value("has the editor's scripts", DirAccess.dir_exists_absolute("res://addons/gametags/editor"))
	show_value("data", DirAccess.get_files_at("res://Data"))
	show_value("red team", GameTags.select("Team.Red").size())

	orc.apply_effect(&"Poison", snake, 3.0)
	show_value("health after poison", orc.get_attribute(&"Health"))

	show_value("bite started", snake.activate(&"Bite", [orc]))
	await snake.ability_ended
	show_value("health after the bite", orc.get_attribute(&"Health"))
	await get_tree().process_frame

	orc.attribute_changed.connect(_free_node.bind($Orc).unbind(3))
	orc.apply_effect(&"Poison", snake)
	show_value("red team after a free in a signal", GameTags.select("Team.Red").size())

	snake.tag_added.connect(_free_node.bind(snake).unbind(1))
	snake.activate(&"Bite", [snake])
	await get_tree().create_timer(0.2).timeout
	show_value("entities after a free in an ability", GameTags.get_entities().size())
	get_tree().quit()


func show_value(what: String, value: Variant) -> void:
	print("= %s: %s" % [what, value])


func _free_node(node: Node) -> void:
	node.free()
