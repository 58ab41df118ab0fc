@tool
extends "property.gd"
## The editor for a query, which shows its error as it is typed.

var box := LineEdit.new()


func _init() -> void:
	super()
	box.placeholder_text = "A && !B"
	box.text_changed.connect(_on_typed)
	_below.add_child(box)
	add_focusable(box)
	button.text = "Insert Tag"
	button.pressed.connect(_open)


func _ready() -> void:
	popup.picked.connect(_insert)
	popup.clear_button.hide()


func _set_read_only(is_locked: bool) -> void:
	super(is_locked)
	box.editable = not is_locked


func _update_property() -> void:
	if box.text != _get_text():
		box.text = _get_text()
		box.caret_column = box.text.length()
	_show_problem(_project.get_problem("query", box.text, ""))


func _open() -> void:
	popup.open_below(button, [])


func _insert(tag: String, _is_on: bool) -> void:
	box.insert_text_at_caret(tag)
	box.grab_focus()
	_on_typed(box.text)


func _on_typed(text: String) -> void:
	emit_changed(get_edited_property(), type_convert(text, _type), &"", true)
	_show_problem(_project.get_problem("query", text, ""))
