@tool
extends ConfirmationDialog
## Adds, renames or removes a tag, after showing what that will change.

## With the tag's new name, which is empty after a removal.
signal applied(tag: String)

enum Action { ADD, RENAME, REMOVE }

const Look := preload("look.gd")
const OpenFiles := preload("open_files.gd")
const Places := preload("places.gd")

const MOST_LINES := 1000

var name_box := LineEdit.new()
var comment_box := LineEdit.new()
var merge_box := CheckBox.new()
var subtree_box := CheckBox.new()
var force_box := CheckBox.new()
var preview := RichTextLabel.new()

var _project: GameTagsProject
var _action := Action.ADD
var _tag := ""
var _when_added := Callable()
var _shown := {}
var _note := Label.new()
var _pause := Timer.new()


func _init(project: GameTagsProject) -> void:
	_project = project
	dialog_hide_on_ok = false
	var column := VBoxContainer.new()
	add_child(column)
	name_box.placeholder_text = "Name, such as Status.Burning"
	comment_box.placeholder_text = "What it is for (optional)"
	for box: LineEdit in [name_box, comment_box]:
		column.add_child(box)
		box.keep_editing_on_text_submit = true
		box.text_changed.connect(_on_typed)
		box.text_submitted.connect(_on_confirmed.unbind(1))
	var options := HBoxContainer.new()
	column.add_child(options)
	merge_box.text = "Merge"
	merge_box.tooltip_text = "The new name may be a tag already."
	subtree_box.text = "With the tags below it"
	force_box.text = "Even if in use"
	for box: CheckBox in [merge_box, subtree_box, force_box]:
		options.add_child(box)
		box.toggled.connect(_show_plan.unbind(1))
	preview.size_flags_vertical = Control.SIZE_EXPAND_FILL
	preview.selection_enabled = true
	preview.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	column.add_child(preview)
	_note.modulate.a = 0.7
	column.add_child(_note)
	_pause.one_shot = true
	_pause.wait_time = 0.25
	_pause.timeout.connect(_show_plan)
	add_child(_pause)
	confirmed.connect(_on_confirmed)


## `when_added` is called with the new tag.
func ask_to_add(start: String, when_added := Callable()) -> void:
	_when_added = when_added
	_note.text = ""
	_ask(Action.ADD, "Add Tag", "Add", start)


func ask_to_rename(tag: String) -> void:
	_note.text = "Open files are saved first. Scenes are then reloaded, which clears their undo history."
	_ask(Action.RENAME, "Rename " + tag, "Rename", tag)
	name_box.select(tag.rfind(".") + 1)


func ask_to_remove(tag: String) -> void:
	_note.text = "Open files are saved first."
	_ask(Action.REMOVE, "Remove " + tag, "Remove", tag)


func _ask(action: Action, heading: String, verb: String, tag: String) -> void:
	_action = action
	_tag = tag
	title = heading
	ok_button_text = verb
	name_box.text = tag
	comment_box.text = ""
	name_box.visible = action != Action.REMOVE
	comment_box.visible = action == Action.ADD
	merge_box.visible = action == Action.RENAME
	subtree_box.visible = action == Action.REMOVE
	force_box.visible = action == Action.REMOVE
	_note.visible = action != Action.ADD
	for box: CheckBox in [merge_box, subtree_box, force_box]:
		box.set_pressed_no_signal(false)
	_show_plan()
	popup_centered_clamped(Look.scaled(760, 320 if action == Action.ADD else 520))
	if name_box.visible:
		name_box.grab_focus()
		name_box.caret_column = tag.length()


func _on_typed(_text: String) -> void:
	_pause.start()


## Empty until a name is typed.
func _plan() -> Dictionary:
	_project.refresh()
	var typed := name_box.text.strip_edges()
	if _action == Action.REMOVE:
		return _project.plan_remove(_tag, subtree_box.button_pressed, force_box.button_pressed)
	if typed.is_empty() or typed.ends_with("."):
		return {}
	if _action == Action.ADD:
		return _project.plan_add(typed, comment_box.text.strip_edges())
	return {} if typed == _tag else _project.plan_rename(_tag, typed, merge_box.button_pressed)


func _show_plan(remark := "") -> void:
	_pause.stop()
	_shown = _plan()
	get_ok_button().disabled = _shown.get("is_refused", true)
	preview.clear()
	if remark:
		_write(remark + "\n", &"warning_color")
	if _shown.is_empty():
		_write("Type a name to see what will change.", &"font_disabled_color")
		return
	var findings: Array[Dictionary] = _shown.findings
	for finding: Dictionary in findings.slice(0, MOST_LINES):
		var place := Places.describe(finding)
		var text := "%s%s" % [place + ": " if place else "", finding.message]
		_write(text, &"error_color" if finding.is_error else &"warning_color")
	if findings:
		preview.newline()
	var diff: String = _shown.diff
	_write_diff(diff.replace("\r", "").split("\n"))


func _write_diff(lines: PackedStringArray) -> void:
	var changes: Array[String] = []
	for line in lines:
		if line.begins_with("+") or line.begins_with("-") and not line.begins_with("--- "):
			changes.append(line)
	var code_font := EditorInterface.get_editor_theme().get_font(&"source", &"EditorFonts")
	for line: String in changes.slice(0, MOST_LINES):
		if line.begins_with("+++ "):
			preview.push_bold()
			_write(line.trim_prefix("+++ ").trim_prefix("b/"), &"font_color")
		else:
			preview.push_font(code_font)
			var text := "%s %s" % [line[0], line.substr(1).strip_edges()]
			_write(text, &"success_color" if line[0] == "+" else &"error_color")
		preview.pop()
	if changes.size() > MOST_LINES:
		_write("and %d more lines" % (changes.size() - MOST_LINES), &"font_disabled_color")


## As plain text, whatever brackets it has.
func _write(line: String, color: StringName) -> void:
	preview.push_color(Look.color(color))
	preview.add_text(line + "\n")
	preview.pop()


func _on_confirmed() -> void:
	if not _pause.is_stopped():
		_show_plan()
		# What an addition changes is no surprise, unless there is a warning.
		if _action != Action.ADD or _shown.get("findings"):
			return
	if get_ok_button().disabled:
		return
	# The editor shows its progress in a dialog, which cannot open beside this one.
	hide()
	var paths: PackedStringArray = _shown.paths
	var failure := OpenFiles.save_texts(paths)
	if not failure and _action != Action.ADD:
		failure = await OpenFiles.save_all()
	if not failure and _plan() != _shown:
		failure = "Files were saved since the last preview. This is what will change now."
	if not failure:
		failure = _project.apply_plan()
	if failure:
		_show_plan(failure)
		popup_centered(size)
		return
	await OpenFiles.read_all_again(paths)
	_project.refresh()
	var tag := "" if _action == Action.REMOVE else name_box.text.strip_edges()
	applied.emit(tag)
	if _action == Action.ADD and _when_added.is_valid():
		_when_added.call(tag)
