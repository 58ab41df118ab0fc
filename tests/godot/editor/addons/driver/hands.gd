@tool
extends EditorPlugin
## Clicks, keys and checks. It names none of the add-on's classes, since it starts before them.

const PATIENCE_MSEC := 90_000

var checks := 0
var failures := 0

var _expected := ""
var _deadline := 0


func same(actual: Variant, expected: Variant, what: String) -> void:
	checks += 1
	if typeof(actual) != typeof(expected) or actual != expected:
		failures += 1
		print("FAILED %s: %s, and not %s" % [what, var_to_str(actual), var_to_str(expected)])


func holds(text: String, part: String) -> void:
	same(part if part in text else text, part, "a text's part")


func lacks(text: String, part: String) -> void:
	same(text if part in text else "", "", "a text without " + part)


func until(what: String, condition: Callable) -> void:
	_expect(what)
	while not condition.call():
		await get_tree().process_frame
	_expect("what follows " + what)
	checks += 1
	await settle()


func _expect(what: String) -> void:
	_expected = what
	_deadline = Time.get_ticks_msec() + PATIENCE_MSEC


## A wait that never ends, or a step that an error cut short, ends the run.
func _process(_delta: float) -> void:
	if _expected and Time.get_ticks_msec() > _deadline:
		same(false, true, "waiting for " + _expected)
		_expected = ""
		await picture("failure")
		finish()


func finish() -> void:
	write(".stop", "")
	print("%d checks, %d failures" % [checks, failures])
	get_tree().quit(1 if failures else 0)


## Lets containers lay out what has changed.
func settle() -> void:
	for i in 3:
		await get_tree().process_frame


func files_settle() -> void:
	var files := EditorInterface.get_resource_filesystem()
	await until("the scan", func() -> bool: return not files.is_scanning() and not is_busy())


## Whether the editor shows its progress, and so takes no input.
func is_busy() -> bool:
	var progress: Node = find("ProgressDialog")
	return progress.get(&"visible")


func find(of_class: String, below: Node = get_tree().root) -> Node:
	return below.find_children("*", of_class, true, false).front()


func click(control: Control, at := control.size / 2) -> void:
	await until("the editor", func() -> bool: return not is_busy())
	var point := control.get_screen_transform() * at - Vector2(get_tree().root.position)
	if control.get_window() != get_tree().root:
		point = Vector2(control.get_window().position) + control.get_global_transform() * at
	var motion := InputEventMouseMotion.new()
	motion.position = point
	get_tree().root.push_input(motion)
	for is_down: bool in [true, false]:
		var event := InputEventMouseButton.new()
		event.button_index = MOUSE_BUTTON_LEFT
		event.position = point
		event.pressed = is_down
		get_tree().root.push_input(event)
	await settle()


func click_row(tree: Tree, text: String) -> void:
	var item := tree.get_root()
	while item and text not in item.get_text(0):
		item = item.get_next_in_tree()
	same(item != null, true, "a row with " + text)
	tree.scroll_to_item(item)
	await settle()
	await click(tree, tree.get_item_area_rect(item).get_center())


func press(code: Key, character := 0, with_control := false) -> void:
	for is_down: bool in [true, false]:
		var event := InputEventKey.new()
		event.keycode = code
		event.unicode = character
		event.command_or_control_autoremap = with_control
		event.pressed = is_down
		get_tree().root.push_input(event)


func type(text: String, then := KEY_NONE) -> void:
	for character in text:
		press(KEY_NONE, character.unicode_at(0))
	await settle()
	if then != KEY_NONE:
		press(then)
		await settle()


func undo() -> void:
	press(KEY_Z, 0, true)
	await settle()


## Brings a dock or a tab to the front.
func show_tab(control: Control) -> void:
	var node: Node = control
	while node:
		if node.is_class("EditorDock"):
			node.call(&"make_visible")
		elif node.get_parent() is TabContainer:
			(node as Control).show()
		node = node.get_parent()
	await settle()


## A tree's rows, one on each line.
func rows(tree: Tree) -> String:
	var lines := ""
	var item := tree.get_root().get_first_child() if tree.get_root() else null
	while item:
		for column in tree.columns:
			lines += item.get_text(column) + ("\n" if column == tree.columns - 1 else "|")
		item = item.get_next_in_tree()
	return lines


func read(file: String) -> String:
	return FileAccess.get_file_as_string("res://" + file)


func write(file: String, text: String) -> void:
	FileAccess.open("res://" + file, FileAccess.WRITE).store_string(text)


func move_in(from: String, to: String) -> void:
	DirAccess.make_dir_recursive_absolute(to)
	for folder in DirAccess.get_directories_at(from):
		move_in(from.path_join(folder), to.path_join(folder))
	for file in DirAccess.get_files_at(from):
		DirAccess.rename_absolute(from.path_join(file), to.path_join(file))


func picture(picture_name: String) -> void:
	await settle()
	RenderingServer.force_draw()
	get_tree().root.get_texture().get_image().save_png("res://.pictures/%s.png" % picture_name)
