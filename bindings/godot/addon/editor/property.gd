@tool
extends EditorProperty
## What the pickers share: the list that drops down, and the line that says what is wrong.

const EditDialog := preload("edit_dialog.gd")
const Look := preload("look.gd")
const PickerPopup := preload("picker_popup.gd")

var button := Button.new()
var popup: PickerPopup
var problem := Look.paragraph("")

var _project: GameTagsProject
var _below := VBoxContainer.new()
var _type: Variant.Type


func _init() -> void:
	button.theme_type_variation = &"EditorInspectorButton"
	button.icon = EditorInterface.get_editor_theme().get_icon(&"arrow", &"OptionButton")
	button.icon_alignment = HORIZONTAL_ALIGNMENT_RIGHT
	button.alignment = HORIZONTAL_ALIGNMENT_LEFT
	button.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	button.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	add_child(button)
	add_focusable(button)


func set_up(
	project: GameTagsProject, dialog: EditDialog, type: Variant.Type, kind: String, filter: String
) -> void:
	_project = project
	_type = type
	popup = PickerPopup.new(project, dialog)
	popup.tree.kind = kind
	popup.tree.filter = filter
	add_child(popup)
	problem.add_theme_color_override(&"font_color", Look.color(&"error_color"))
	_below.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	_below.add_child(problem)
	add_child(_below)
	project.changed.connect(_on_project_changed)


func _set_read_only(is_locked: bool) -> void:
	button.disabled = is_locked


func _get_value() -> Variant:
	return get_edited_object().get(get_edited_property())


func _get_text() -> String:
	return "" if _get_value() == null else str(_get_value())


func _show_problem(text: String) -> void:
	problem.text = text
	problem.visible = not text.is_empty()
	_below.visible = problem.visible or _below.get_child_count() > 1
	set_bottom_editor(_below if _below.visible else null)


func _on_project_changed() -> void:
	if is_inside_tree() and is_instance_valid(get_edited_object()):
		update_property()
