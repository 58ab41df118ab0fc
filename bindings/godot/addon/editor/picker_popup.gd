@tool
extends PopupPanel
## The list that drops down from a property.

## With check boxes, `is_on` says which way the box went. An empty name is none.
signal picked(picked_name: String, is_on: bool)

const EditDialog := preload("edit_dialog.gd")
const Look := preload("look.gd")
const NameTree := preload("name_tree.gd")

var tree: NameTree
var add_button := Look.tool_button(&"Add", "Add a tag to the project", _add)
var clear_button := Look.tool_button(&"Clear", "Choose none", _pick.bind(""))

var _project: GameTagsProject
var _dialog: EditDialog


func _init(project: GameTagsProject, dialog: EditDialog) -> void:
	_project = project
	_dialog = dialog
	tree = NameTree.new(project)
	tree.allow_reselect = true
	tree.search.keep_editing_on_text_submit = true
	tree.search.text_submitted.connect(_on_submitted.unbind(1))
	tree.item_activated.connect(_on_chosen)
	tree.item_mouse_selected.connect(_on_chosen.unbind(2))
	tree.item_edited.connect(_on_checked)
	var bar := HBoxContainer.new()
	for control: Control in [tree.search, add_button, clear_button]:
		bar.add_child(control)
	var column := VBoxContainer.new()
	column.add_child(bar)
	column.add_child(tree)
	add_child(column)


func open_below(control: Control, current: PackedStringArray) -> void:
	_project.refresh()
	add_button.visible = tree.kind == "tag"
	tree.checked = current
	tree.search.text = ""
	tree.deselect_all()
	tree.fill()
	var extent := Look.scaled(280, 340).max(Vector2(control.size.x, 0))
	popup(Rect2(control.get_screen_position() + control.size - Vector2(extent.x, 0), extent))
	for each in current:
		tree.reveal(each)
	tree.search.grab_focus()


func _pick(picked_name: String) -> void:
	hide()
	picked.emit(picked_name, true)


func _on_chosen() -> void:
	if visible and not tree.has_check_boxes and tree.get_row().get("is_selectable"):
		_pick(tree.get_selected_name())


func _on_checked() -> void:
	var row: Dictionary = tree.get_edited().get_metadata(0)
	picked.emit(row.name, tree.get_edited().is_checked(0))


func _on_submitted() -> void:
	if tree.get_row().get("is_selectable"):
		_pick(tree.get_selected_name())
	elif tree.kind == "tag" and tree.search.text.strip_edges():
		_add()


func _add() -> void:
	hide()
	_dialog.ask_to_add(tree.search.text.strip_edges(), _pick)
