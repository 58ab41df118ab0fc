@tool
extends VBoxContainer
## The Tags dock: the tree, its edits, and the findings.

const EditDialog := preload("edit_dialog.gd")
const Look := preload("look.gd")
const NameTree := preload("name_tree.gd")
const Places := preload("places.gd")
const Starter := preload("starter.gd")

const MOST_FINDINGS := 500

var tags: NameTree
var findings := Tree.new()
var create_button := Button.new()
var add_button := Look.tool_button(&"Add", "Add a tag", _add)
var rename_button := Look.tool_button(&"Rename", "Rename the tag everywhere (F2)", _rename)
var remove_button := Look.tool_button(&"Remove", "Remove the tag (Delete)", _remove)

var _project: GameTagsProject
var _dialog: EditDialog
var _welcome := VBoxContainer.new()
var _welcome_text := Look.paragraph(
	"This project has no gametags.ini yet. Create one, with a few tags and a first effect file?"
)
var _split := VSplitContainer.new()
var _summary := Label.new()
var _is_stale := true


func _init(project: GameTagsProject, dialog: EditDialog) -> void:
	name = "Tags"
	_project = project
	_dialog = dialog
	_welcome.add_child(_welcome_text)
	create_button.text = "Create gametags.ini"
	create_button.icon = Look.icon(&"Add")
	create_button.pressed.connect(_create)
	_welcome.add_child(create_button)
	add_child(_welcome)
	_split.size_flags_vertical = SIZE_EXPAND_FILL
	_split.add_child(_make_tag_pane())
	_split.add_child(_make_finding_pane())
	add_child(_split)
	project.changed.connect(_on_project_changed)
	dialog.applied.connect(_on_applied)
	visibility_changed.connect(_fill)


func _ready() -> void:
	_fill()


func _make_tag_pane() -> Control:
	tags = NameTree.new(_project)
	tags.search.placeholder_text = "Filter Tags"
	tags.search.text_changed.connect(_update_buttons.unbind(1))
	tags.item_selected.connect(_update_buttons)
	tags.nothing_selected.connect(_deselect)
	tags.item_activated.connect(_open.bind(tags))
	tags.gui_input.connect(_on_tree_input)
	var bar := HBoxContainer.new()
	for control: Control in [add_button, tags.search, rename_button, remove_button]:
		bar.add_child(control)
	var pane := VBoxContainer.new()
	pane.size_flags_vertical = SIZE_EXPAND_FILL
	pane.size_flags_stretch_ratio = 2.0
	pane.add_child(bar)
	pane.add_child(tags)
	return pane


func _make_finding_pane() -> Control:
	Look.set_up_tree(findings)
	findings.hide_folding = true
	findings.scroll_horizontal_enabled = false
	findings.allow_reselect = true
	findings.item_mouse_selected.connect(_open.bind(findings).unbind(2), CONNECT_DEFERRED)
	findings.item_activated.connect(_open.bind(findings), CONNECT_DEFERRED)
	_summary.theme_type_variation = &"HeaderSmall"
	var pane := VBoxContainer.new()
	pane.add_child(_summary)
	pane.add_child(findings)
	return pane


func _on_project_changed() -> void:
	_is_stale = true
	_fill()


func _fill() -> void:
	if not _is_stale or not is_visible_in_tree():
		return
	_is_stale = false
	_split.visible = FileAccess.file_exists("res://gametags.ini")
	_welcome.visible = not _split.visible
	tags.fill()
	_update_buttons()
	_fill_findings()


func _fill_findings() -> void:
	var errors: Array[Dictionary] = []
	var warnings: Array[Dictionary] = []
	for finding in _project.get_findings():
		(errors if finding.is_error else warnings).append(finding)
	var all := errors + warnings
	findings.clear()
	var root := findings.create_item()
	for finding: Dictionary in all.slice(0, MOST_FINDINGS):
		var item := findings.create_item(root)
		item.set_icon(0, Look.icon(&"StatusError" if finding.is_error else &"StatusWarning"))
		item.set_text(0, "%s: %s" % [Places.describe(finding), finding.message])
		item.set_autowrap_mode(0, TextServer.AUTOWRAP_WORD_SMART)
		item.set_tooltip_text(0, "%s [%s]" % [Places.describe(finding), finding.code])
		item.set_metadata(0, finding)
	_summary.text = "No findings"
	if all:
		_summary.text = "%s, %s" % [_count(errors.size(), "error"), _count(warnings.size(), "warning")]
	findings.visible = not all.is_empty()
	(findings.get_parent() as Control).size_flags_vertical = SIZE_EXPAND_FILL if all else SIZE_FILL
	_split.collapsed = all.is_empty()


func _count(number: int, noun: String) -> String:
	return "%d %s%s" % [number, noun, "" if number == 1 else "s"]


func _update_buttons() -> void:
	rename_button.disabled = tags.get_selected() == null
	remove_button.disabled = rename_button.disabled


func _deselect() -> void:
	tags.deselect_all()
	_update_buttons()


func _open(tree: Tree) -> void:
	if tree.get_selected():
		var place: Dictionary = tree.get_selected().get_metadata(0)
		var path: String = place.path
		var line: int = place.line
		var column: int = place.get("column", 1)
		Places.open(path, line, column)


func _on_tree_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key and key.pressed and key.keycode in [KEY_F2, KEY_DELETE] and tags.get_selected():
		accept_event()
		(_rename if key.keycode == KEY_F2 else _remove).call()


func _on_applied(tag: String) -> void:
	if tag and tags.search.text:
		tags.search.clear()
	tags.reveal(tag)
	_update_buttons()


func _create() -> void:
	var failure := Starter.create()
	if failure:
		_welcome_text.text = failure
	_project.refresh()


func _add() -> void:
	var parent := tags.get_selected_name()
	_dialog.ask_to_add(parent + "." if parent else tags.search.text.strip_edges())


func _rename() -> void:
	_dialog.ask_to_rename(tags.get_selected_name())


func _remove() -> void:
	_dialog.ask_to_remove(tags.get_selected_name())
