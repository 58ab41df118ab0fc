@tool
extends "property.gd"
## The picker for one name, or for a list of them.

var _rows: Array[Control] = []


func _ready() -> void:
	button.pressed.connect(func() -> void: popup.open_below(button, _get_names()))
	popup.picked.connect(_on_picked)


func _update_property() -> void:
	var names := _get_names()
	for row in _rows:
		_below.remove_child(row)
		row.queue_free()
	_rows.clear()
	popup.tree.checked = names
	# With no name, it is the filter that is judged.
	var problems := PackedStringArray()
	for each in names if names else PackedStringArray([""]):
		var wrong := _project.get_problem(popup.tree.kind, each, popup.tree.filter)
		if wrong and wrong not in problems:
			problems.append(wrong)
		if popup.tree.has_check_boxes and names:
			_add_row(each, not wrong.is_empty())
	button.remove_theme_color_override(&"font_color")
	if names.is_empty():
		button.text = "None"
		button.add_theme_color_override(&"font_color", Look.color(&"font_placeholder_color"))
	elif popup.tree.has_check_boxes:
		button.text = "%d chosen" % names.size()
	else:
		button.text = names[0]
		if problems:
			button.add_theme_color_override(&"font_color", Look.color(&"error_color"))
	button.tooltip_text = "\n".join(names)
	_show_problem("\n".join(problems))


func _add_row(text: String, is_wrong: bool) -> void:
	var caption := Label.new()
	caption.text = text
	caption.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	caption.horizontal_alignment = HORIZONTAL_ALIGNMENT_RIGHT
	caption.size_flags_horizontal = SIZE_EXPAND_FILL
	if is_wrong:
		caption.add_theme_color_override(&"font_color", Look.color(&"error_color"))
	var remove := Look.tool_button(&"Close", "Take it out", _on_picked.bind(text, false))
	remove.disabled = read_only
	var row := HBoxContainer.new()
	row.add_child(caption)
	row.add_child(remove)
	_rows.append(row)
	_below.add_child(row)
	_below.move_child(problem, -1)


func _get_names() -> PackedStringArray:
	var names := PackedStringArray()
	if _type in [TYPE_ARRAY, TYPE_PACKED_STRING_ARRAY]:
		for each: Variant in _get_value() if _get_value() else []:
			names.append(str(each))
	elif popup.tree.has_check_boxes:
		for each in _get_text().split(",", false):
			names.append(each.strip_edges())
	elif _get_text():
		names.append(_get_text())
	return names


func _on_picked(picked_name: String, is_on: bool) -> void:
	var before := _get_names()
	var names := before.duplicate()
	if not is_on:
		names.erase(picked_name)
	elif picked_name.is_empty():
		names.clear()
	elif not popup.tree.has_check_boxes:
		names = [picked_name]
	elif picked_name not in names:
		names.append(picked_name)
	if names != before:
		emit_changed(get_edited_property(), _to_value(names))


## Of the property's own type. An array is a new one, since undo holds the old.
func _to_value(names: PackedStringArray) -> Variant:
	if _type == TYPE_PACKED_STRING_ARRAY:
		return names
	if _type != TYPE_ARRAY:
		return type_convert(", ".join(names), _type)
	var old: Array = _get_value() if _get_value() is Array else []
	var item_type := TYPE_STRING if old.get_typed_builtin() == TYPE_STRING else TYPE_STRING_NAME
	return Array(Array(names), item_type, &"", null)
