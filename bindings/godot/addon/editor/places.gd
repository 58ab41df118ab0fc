@tool
extends RefCounted
## Opens a place in a file.

const SceneTabs := preload("scene_tabs.gd")


## As in "Data/rules.json:12".
static func describe(finding: Dictionary) -> String:
	var path: String = finding.path
	return path.trim_prefix("res://") + (":%d" % finding.line if finding.line > 0 else "")


static func open(path: String, line: int, column: int) -> void:
	if not FileAccess.file_exists(path):
		return
	match path.get_extension():
		"tscn":
			_open_scene(path, line)
		"scn":
			EditorInterface.open_scene_from_path(path)
		"tres", "res":
			EditorInterface.edit_resource(load(path))
		"gd", "json":
			_open_resource(load(path), line, column)
		_:
			_open_text(path, line, column)


static func _open_resource(resource: Resource, line: int, column: int) -> void:
	if resource is Script:
		EditorInterface.edit_script(resource as Script, maxi(line, 1), column)
	elif resource:
		EditorInterface.edit_resource(resource)
		EditorInterface.get_script_editor().goto_line(maxi(line - 1, 0))
	EditorInterface.set_main_screen_editor("Script")


## The script editor has no call that opens any text file, so this does as Find in Files does.
static func _open_text(path: String, line: int, column: int) -> void:
	for connection in EditorInterface.get_script_editor().get_incoming_connections():
		var source: Signal = connection.signal
		if source.get_name() == &"result_selected":
			var open_result: Callable = connection.callable
			open_result.call(path, maxi(line, 1), maxi(column - 1, 0), maxi(column - 1, 0))
			EditorInterface.set_main_screen_editor("Script")
			return
	EditorInterface.select_file(path)


## Selects the node that the line belongs to, or opens the built-in script that it is in.
static func _open_scene(path: String, line: int) -> void:
	var root := await SceneTabs.switch_to(path)
	var lines := FileAccess.get_file_as_string(path).split("\n").slice(0, line)
	lines.reverse()
	var pattern := RegEx.create_from_string(r'^\[node name="(.*?)"(?:.*? parent="(.*?)")?')
	for text in lines:
		if text.begins_with('[sub_resource type="GDScript"'):
			_open_text(path, line, 1)
			return
		var header := pattern.search(text)
		if header and root:
			var parent := header.get_string(2)
			var node := root.get_node_or_null(parent.path_join(header.get_string(1)) if parent else ".")
			if node:
				EditorInterface.get_selection().clear()
				EditorInterface.edit_node(node)
			return
