@tool
extends RefCounted
## Godot ignores a request for a scene while it is changing to another, so each of these waits.


## Returns the scene's root, or null if it did not open.
static func switch_to(path: String) -> Node:
	await _settle()
	EditorInterface.open_scene_from_path(path)
	await _settle()
	var root := EditorInterface.get_edited_scene_root()
	return root if root and root.scene_file_path == path else null


## Reads every open scene again, and keeps the current one and its selection.
static func read_all_again() -> void:
	var current := EditorInterface.get_edited_scene_root()
	if not current:
		await _read_each_again()
		return
	var current_path := current.scene_file_path
	var selected: Array[NodePath] = []
	for node in EditorInterface.get_selection().get_selected_nodes():
		selected.append(current.get_path_to(node))
	await _read_each_again()
	current = await switch_to(current_path)
	for path in selected:
		if current and current.has_node(path):
			EditorInterface.get_selection().add_node(current.get_node(path))


## The name of a scene that has changes, or "". Only its tab tells.
static func find_unsaved() -> String:
	for tabs in EditorInterface.get_base_control().find_children("*", "EditorSceneTabs", true, false):
		for bar: TabBar in tabs.find_children("*", "TabBar", true, false):
			for i in bar.tab_count:
				if bar.get_tab_title(i).ends_with("(*)"):
					return bar.get_tab_title(i).trim_suffix("(*)")
	return ""


static func _read_each_again() -> void:
	for scene in EditorInterface.get_open_scenes():
		if scene:
			await _settle()
			EditorInterface.reload_scene_from_path(scene)


## A change of scene ends in a deferred call.
static func _settle() -> void:
	for i in 2:
		await EditorInterface.get_base_control().get_tree().process_frame
