@tool
extends RefCounted
## The editor's own icons, colours and sizes.


static func icon(icon_name: StringName) -> Texture2D:
	return EditorInterface.get_editor_theme().get_icon(icon_name, &"EditorIcons")


static func color(color_name: StringName) -> Color:
	return EditorInterface.get_editor_theme().get_color(color_name, &"Editor")


static func scaled(width: float, height: float) -> Vector2:
	return Vector2(width, height) * EditorInterface.get_editor_scale()


static func tool_button(icon_name: StringName, tooltip: String, pressed: Callable) -> Button:
	var button := Button.new()
	button.theme_type_variation = &"FlatButton"
	button.icon = icon(icon_name)
	button.tooltip_text = tooltip
	button.accessibility_name = tooltip
	button.pressed.connect(pressed)
	return button


static func search_box(placeholder: String) -> LineEdit:
	var box := LineEdit.new()
	box.placeholder_text = placeholder
	box.right_icon = icon(&"Search")
	box.clear_button_enabled = true
	box.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	return box


## A label that wraps.
static func paragraph(text: String) -> Label:
	var label := Label.new()
	label.text = text
	label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	label.custom_minimum_size = scaled(100, 0)
	return label


## Makes a tree fill its place, and show users' names untranslated.
static func set_up_tree(tree: Tree) -> void:
	tree.hide_root = true
	tree.theme_type_variation = &"TreeSecondary"
	tree.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	tree.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	tree.size_flags_vertical = Control.SIZE_EXPAND_FILL
