@tool
extends "hands.gd"
## One sitting at the editor. Each step starts from where the one before left off.

const TAG_FILE := "Config/DefaultGameplayTags.ini"

var dock: Control
var dialog: ConfirmationDialog


func _ready() -> void:
	EditorInterface.get_editor_settings().set_setting(
		"interface/editor/unfocused_low_processor_mode_sleep_usec", 7000
	)
	await EditorInterface.get_resource_filesystem().sources_changed
	await files_settle()
	# Drawing in software is most of the time that a frame takes, and only pictures need it.
	RenderingServer.render_loop_enabled = false
	print("Copying the add-on in")
	move_in("res://.gametags", "res://addons/gametags")
	EditorInterface.get_resource_filesystem().scan()
	# A new extension has Godot reload all scripts, which ends every function that is waiting.
	_expect("the add-on")
	GDExtensionManager.extensions_reloaded.connect(_start_soon, CONNECT_ONE_SHOT)


func _start_soon() -> void:
	get_tree().create_timer(0).timeout.connect(_run)


func _run() -> void:
	for step: Callable in [
		_find_the_dock,
		_create_a_project,
		_follow_the_disk,
		_open_findings,
		_add,
		_pick,
		_pick_several,
		_type_a_query,
		_rename_with_unsaved_work,
		_remove,
		_refuse_with_a_new_scene,
		_break_files,
		_name_an_imported_table,
		_debug_two_games,
	]:
		print("%s at %.1f s" % [step.get_method(), Time.get_ticks_msec() / 1000.0])
		await step.call()
	finish()


func _find_the_dock() -> void:
	await until("the dock", func() -> bool: return _with_script("tools.gd") != [])
	await files_settle()
	dock = _with_script("tools.gd")[0].dock
	dialog = _with_script("tools.gd")[0].dialog
	await show_tab(dock)


func _create_a_project() -> void:
	await picture("welcome")
	await click(dock.create_button)
	holds(read("gametags.ini"), "effects = Data/*.json")
	holds(rows(dock.tags), "Status\nBurning\n")
	for file: String in ["Config/", "Data/", "gametags.ini"]:
		lacks(rows(dock.findings), file)
	await files_settle()


func _follow_the_disk() -> void:
	move_in("res://.game", "res://")
	EditorInterface.get_resource_filesystem().scan()
	await until("the new tags", func() -> bool: return "Stunned" in rows(dock.tags))
	await files_settle()
	holds(read("Data/damage.csv.import"), 'importer="keep"')
	await click(dock.tags.search)
	await type("bur")
	same(rows(dock.tags), "Status\nBurning\n", "the search")
	dock.tags.search.clear()


func _open_findings() -> void:
	var script := "extends Node\n\n\nfunc f(e: GameplayEntity):\n\te.add_tag(&'State.Ded')\n"
	write("typo.gd", script)
	await until("a finding", func() -> bool: return "typo.gd:5" in rows(dock.findings))
	await click_row(dock.findings, "typo.gd:5")
	same(_buffer().text, script, "the open script")
	same(_buffer().get_caret_line(), 4, "its line")
	await click_row(dock.findings, "arena.tscn")
	await until("the scene", func() -> bool: return _inspected() == "Trap")
	_buffer().text = "extends Node\n"


func _add() -> void:
	await click_row(dock.tags, "Status")
	await click(dock.add_button)
	await type("Wet")
	await _preview_has("already")
	same(dialog.get_ok_button().disabled, true, "a refused addition's button")
	dialog.name_box.text = ""
	await type("Status.Slowed")
	await click(dialog.comment_box)
	await type("[b]Half[/b] speed")
	await _preview_has("[b]Half[/b] speed")
	lacks(read(TAG_FILE), "Slowed")
	await click(dialog.get_ok_button())
	holds(read(TAG_FILE), '(Tag="Status.Slowed",DevComment="[b]Half[/b] speed")')
	same(dock.tags.get_selected_name(), "Status.Slowed", "the selected tag")


func _pick() -> void:
	var trap := await _inspect("Trap")
	same(_picker("effect").button.text, "Brun", "an unknown value")
	holds(_picker("effect").problem.text, "Burn")
	await click(_picker("effect").button)
	same(rows(_picker("effect").popup.tree), "Burn\nRage\n", "the effects, without the dropped one")
	await click_row(_picker("effect").popup.tree, "Burn")
	same(trap.effect, &"Burn", "the picked effect")
	same(_picker("effect").problem.visible, false, "its problem")
	await undo()
	same(trap.effect, &"Brun", "the effect after undo")
	same(_picker("effect").button.text, "Brun", "its picker")
	await click(_picker("disarmed_by").button)
	await type("met", KEY_ENTER)
	same(trap.disarmed_by, "Meteor", "the picked ability")
	await click(_picker("scales_with").button)
	await type("pow", KEY_ENTER)
	same(trap.scales_with, &"Power", "the picked attribute")
	await click(_picker("inflicts").button)
	lacks(rows(_picker("inflicts").popup.tree), "Team")
	await type("Status.Oiled", KEY_ENTER)
	await _preview_has("Status.Oiled")
	await click(dialog.get_ok_button())
	holds(read(TAG_FILE), "Status.Oiled")
	same(trap.inflicts, &"Status.Oiled", "the tag that the picker added")
	await undo()
	same(trap.inflicts, &"Status.Wet", "the tag after undo")


func _pick_several() -> void:
	var entity := await _inspect("Mage/GameplayEntity")
	same(_picker("archetype").button.text, "Mage", "the archetype")
	await click(_picker("tags").button)
	await click_row(_picker("tags").popup.tree, "Wet")
	await type("", KEY_ESCAPE)
	same(entity.tags, PackedStringArray(["Status.Wet"]), "an entity's tags")
	var trap := await _inspect("Trap")
	await click(_picker("spares").button)
	for leaf: String in ["Blue", "Casting", "Dead", "Casting"]:
		await click_row(_picker("spares").popup.tree, leaf)
	await picture("list")
	await type("", KEY_ESCAPE)
	same(trap.spares, [&"Team.Blue", &"State.Dead"], "the checked tags")
	same(trap.spares.get_typed_builtin(), TYPE_STRING_NAME, "their type")


func _type_a_query() -> void:
	var trap := await _inspect("Trap")
	var picker := _picker("springs_on")
	await click(picker.box)
	await type("", KEY_END)
	await type(" && ")
	same(picker.problem.visible, true, "half a query's problem")
	await picture("pickers")
	await click(picker.button)
	await type("wet", KEY_ENTER)
	same(trap.springs_on, "!State.Dead && Status.Wet", "the query")
	same(picker.problem.visible, false, "a whole query's problem")
	await click(_picker("effect").button)
	await type("rage", KEY_ENTER)


func _rename_with_unsaved_work() -> void:
	EditorInterface.open_scene_from_path("res://orc.tscn")
	await settle()
	var built_in: Script = EditorInterface.get_edited_scene_root().get_script()
	await _append_to(built_in, "# Unsaved in the orc")
	EditorInterface.open_scene_from_path("res://arena.tscn")
	await _append_to(load("res://arena.gd"), 'func f():\n\tmage.add_tag(&"Status.Wet")')
	var script_buffer := _buffer()
	dock.tags.reveal("Status.Wet")
	dock.tags.item_activated.emit()
	await settle()
	var tag_buffer := _buffer()
	holds(tag_buffer.get_line(tag_buffer.get_caret_line()), "Status.Wet")
	tag_buffer.insert_text('+GameplayTagList=(Tag="Team.Unsaved")\n', 1, 0)
	var potion := load("res://potion.tres")
	EditorInterface.edit_resource(potion)
	await settle()
	_picker("price").emit_changed(&"price", 7)
	await click_row(dock.tags, "Wet")
	await click(dock.rename_button)
	await type("Soaked")
	await _preview_has("Status.Soaked")
	lacks(dialog.preview.get_parsed_text(), "add_tag")
	await picture("rename")
	await click(dialog.get_ok_button())
	await _preview_has("add_tag")
	lacks(read("arena.gd"), "Soaked")
	await click(dialog.get_ok_button())
	await until("the rename", func() -> bool: return dock.tags.get_selected_name() == "Status.Soaked")
	holds(script_buffer.text, 'mage.add_tag(&"Status.Soaked")')
	same(tag_buffer.text, read(TAG_FILE), "the open tag file")
	holds(tag_buffer.text, "Team.Unsaved")
	same([potion.cures, potion.price], [&"Status.Soaked", 7], "the open resource")
	same(EditorInterface.get_edited_scene_root().name, &"Arena", "the current scene")
	var trap := await _inspect("Trap")
	same(trap.inflicts, &"Status.Soaked", "a script's default")
	same(trap.springs_on, "!State.Dead && Status.Soaked", "an unsaved query")
	holds(str(trap.get_node("../Orc/GameplayEntity").tags), "Status.Soaked")
	# Saving all once more writes no old name back.
	for scene in EditorInterface.get_open_scenes():
		EditorInterface.open_scene_from_path(scene)
		await settle()
		EditorInterface.save_scene()
	for file: String in ["arena.gd", "arena.tscn", "orc.tscn", "potion.tres", "trap.gd"]:
		lacks(read(file), "Status.Wet")
		holds(read(file), "Status.Soaked")
	holds(read("orc.tscn"), "# Unsaved in the orc")
	holds(read("arena.tscn"), 'disarmed_by = "Meteor"')
	holds(read("potion.tres"), "price = 7")
	same(rows(dock.findings), "", "the findings after a rename")


func _remove() -> void:
	EditorInterface.open_scene_from_path("res://arena.tscn")
	await _inspect("Trap")
	await click(_picker("inflicts").button)
	await type("stun", KEY_ENTER)
	await click_row(dock.tags, "Stunned")
	await click(dock.remove_button)
	await click(dialog.get_ok_button())
	await _preview_has("arena.tscn")
	same(dialog.get_ok_button().disabled, true, "the button, for a tag in an unsaved scene")
	await click(dialog.get_cancel_button())
	await click_row(dock.tags, "Oiled")
	await type("", KEY_DELETE)
	await click(dialog.get_ok_button())
	await until("the removal", func() -> bool: return "Oiled" not in rows(dock.tags))
	lacks(read(TAG_FILE), "Oiled")
	holds(read(TAG_FILE), "Stunned")


func _refuse_with_a_new_scene() -> void:
	find("EditorSceneTabs").find_children("*", "Button", true, false).filter(
		func(button: Button) -> bool: return button.tooltip_text.begins_with("Add a new scene")
	)[0].pressed.emit()
	await settle()
	EditorInterface.add_root_node(Node.new())
	await click_row(dock.tags, "Slowed")
	await click(dock.remove_button)
	await click(dialog.get_ok_button())
	await _preview_has("has no file yet")
	holds(read(TAG_FILE), "Slowed")
	await click(dialog.get_cancel_button())
	EditorInterface.close_scene()
	await settle()
	EditorInterface.open_scene_from_path("res://arena.tscn")
	await settle()


func _name_an_imported_table() -> void:
	write("Data/heal.csv", "Name,en\nMend,5\n")
	EditorInterface.get_resource_filesystem().scan()
	var made := "res://Data/heal.en.translation"
	await until("translations", func() -> bool: return FileAccess.file_exists(made))
	await files_settle()
	write("Data/heal.csv", "Name,1\nMend,5\n")
	write("Data/more.json", '{"curves": ["heal.csv"]}')
	await until("the table", func() -> bool: return '"keep"' in read("Data/heal.csv.import"))
	same(FileAccess.file_exists(made), false, "the translation")
	await files_settle()


func _break_files() -> void:
	var effects := read("Data/effects.json")
	var tags := read(TAG_FILE)
	var settings := read("gametags.ini")
	write("Data/effects.json", effects.replace('"6s"', '"soon"'))
	write(TAG_FILE, tags + "+GameplayTagList=(Tag=\n")
	await until("a tag finding", func() -> bool: return TAG_FILE in rows(dock.findings))
	write(TAG_FILE, tags)
	await until("an effect finding", func() -> bool: return TAG_FILE not in rows(dock.findings))
	await click_row(dock.findings, "effects.json")
	holds(_buffer().get_line(_buffer().get_caret_line()), "soon")
	await _inspect("Trap")
	same(_picker("effect").problem.visible, false, "a problem, by the last good effects")
	write("gametags.ini", "[project\n= = =\n")
	await until("a setting", func() -> bool: return "gametags.ini" in rows(dock.findings))
	write("gametags.ini", settings)
	write("Data/effects.json", effects)
	_buffer().text = effects
	await until("no findings", func() -> bool: return rows(dock.findings).is_empty())


func _debug_two_games() -> void:
	var address := "tcp://127.0.0.1:%d" % await _open_debug_server()
	var games: Array[int] = []
	for health: String in ["80", "35"]:
		var arguments := ["--headless", "--path", ProjectSettings.globalize_path("res://")]
		arguments += ["--max-fps", "20", "--remote-debug", address, "arena.tscn", "--", health]
		games.append(OS.create_process(OS.get_environment("GAMETAGS_GODOT"), arguments))
		await until("a session", func() -> bool: return _with_script("debugger_tab.gd").size() == games.size())
		var tab: Control = _with_script("debugger_tab.gd")[-1]
		same(rows(tab.entities), "", "a tab that was never in view")
		await show_tab(tab)
		await until("entities", func() -> bool: return rows(tab.entities) == "Mage\nOrc\n")
		await until("details", func() -> bool: return "Health|%s\n" % health in rows(tab.details))
	var first: Control = _with_script("debugger_tab.gd")[0]
	await show_tab(first)
	for line: String in ["Health|80", "Status.Burning|", "Power|15", "Burn|4.5 s left, from Orc"]:
		holds(rows(first.details), line)
	holds(rows(first.details).get_slice("Power", 1).get_slice("Effects", 0), "Rage")
	holds(rows(first.details), "Meteor|cooldown 2.5 of 4.0 s")
	var panel: SplitContainer = find("EditorBottomPanel").get_parent()
	panel.split_offset = -560
	await picture("debugger")
	write(".break", "")
	await until("the breakpoint", first._session.is_breaked)
	await show_tab(first)
	await until("the state there", func() -> bool: return "Health|1\n" in rows(first.details))
	first._session.send_message("continue")
	await until("the game", func() -> bool: return "Health|2\n" in rows(first.details))
	await click(first.search)
	await type("team.red")
	await until("the search", func() -> bool: return rows(first.entities) == "Orc\n")
	await click_row(first.entities, "Orc")
	await until("the orc", func() -> bool: return "Health|200" in rows(first.details))
	write(".stop", "")
	await until("the games' end", func() -> bool: return not games.any(OS.is_process_running))
	await until("the tab", func() -> bool: return "stopped" in first.status.text)


## On a port that is free.
func _open_debug_server() -> int:
	var probe := TCPServer.new()
	probe.listen(0, "127.0.0.1")
	var port := probe.get_local_port()
	probe.stop()
	EditorInterface.get_editor_settings().set_setting("network/debug/remote_port", port)
	for menu: PopupMenu in get_tree().root.find_children("*", "PopupMenu", true, false):
		for i in menu.item_count:
			if menu.get_item_text(i) == "Keep Debug Server Open":
				menu.id_pressed.emit(menu.get_item_id(i))
	await settle()
	return port


func _with_script(file: String) -> Array[Node]:
	var found: Array[Node] = []
	for node in get_tree().root.find_children("*", "", true, false):
		var script: Script = node.get_script()
		if script and script.resource_path.get_file() == file:
			found.append(node)
	return found


func _buffer() -> TextEdit:
	return EditorInterface.get_script_editor().get_current_editor().get_base_editor()


func _append_to(script: Script, text: String) -> void:
	EditorInterface.edit_script(script)
	await settle()
	_buffer().insert_text("\n" + text + "\n", _buffer().get_line_count() - 1, 0)


func _inspected() -> String:
	var node := EditorInterface.get_inspector().get_edited_object() as Node
	return node.name if node else &""


func _inspect(path: NodePath) -> Node:
	var node := EditorInterface.get_edited_scene_root().get_node(path)
	EditorInterface.get_selection().clear()
	EditorInterface.edit_node(node)
	await until("the inspector", func() -> bool: return _inspected() == node.name)
	return node


func _picker(property: StringName) -> EditorProperty:
	var inspector := EditorInterface.get_inspector()
	for each: EditorProperty in inspector.find_children("*", "EditorProperty", true, false):
		if each.get_edited_property() == property:
			return each
	return null


func _preview_has(text: String) -> void:
	await until(
		"a preview with " + text,
		func() -> bool: return dialog.visible and text in dialog.preview.get_parsed_text()
	)
