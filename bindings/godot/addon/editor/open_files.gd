@tool
extends RefCounted
## Keeps what the editor has open in step with an edit of the files: saved before, and read after.

const SceneTabs := preload("scene_tabs.gd")


## Saves every script, resource and scene that has changes. Returns why it could not, or "".
static func save_all() -> String:
	for root in EditorInterface.get_open_scene_roots():
		if root and root.scene_file_path.is_empty():
			return 'The new scene "%s" has no file yet. Save or close it first.' % root.name
	var buffers := _buffers()
	var failure := save_texts(buffers.keys())
	if failure:
		return failure
	for resource in _loaded_resources(EditorInterface.get_resource_filesystem().get_filesystem()):
		if _has_changes(resource, {}):
			if ResourceSaver.save(resource) != OK:
				return "%s could not be saved." % resource.resource_path
			EditorInterface.set_object_edited(resource, false)
	await _mark_scenes_of_built_in_scripts(buffers)
	EditorInterface.save_all_scenes()
	var unsaved := SceneTabs.find_unsaved()
	return "The scene %s could not be saved." % unsaved if unsaved else ""


## Saves those of these files that have changes in the script editor. Returns as save_all() does.
static func save_texts(paths: PackedStringArray) -> String:
	var buffers := _buffers()
	for path in paths:
		if path not in buffers or not _is_unsaved(buffers[path]):
			continue
		var text := buffers[path].text
		if "::" in path:
			var file_path := path.get_slice("::", 0)
			if file_path.ends_with("scn") and file_path not in EditorInterface.get_open_scenes():
				return "%s has changes, but its scene is closed. Open it, or close the script." % path
			var script := ResourceLoader.get_cached_ref(path) as Script
			if script:
				script.source_code = text
				EditorInterface.set_object_edited(script, true)
			continue
		var file := FileAccess.open(path, FileAccess.WRITE)
		if not file or not file.store_string(text):
			return "%s could not be saved." % path
		file.close()
		_read_text_again(path, buffers[path])
	return ""


## Reads these files again wherever the editor holds them. All must have been saved before.
static func read_all_again(paths: PackedStringArray) -> void:
	var buffers := _buffers()
	var scenes_in_use := _scenes_in_use(buffers.keys())
	var reaches_scenes := false
	for path in paths:
		var is_loaded := path.get_extension() in ["tscn", "tres"] and ResourceLoader.has_cached(path)
		if path in scenes_in_use or is_loaded:
			ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_REPLACE)
		_read_text_again(path, buffers[path] if path in buffers else null)
		reaches_scenes = reaches_scenes or path.get_extension() in ["gd", "tscn", "tres"]
	for path in buffers:
		var script := ResourceLoader.get_cached_ref(path) as Script
		if script and "::" in path and path.get_slice("::", 0) in paths:
			_set_text(buffers[path], script.source_code)
	# A scene also holds values from other scenes and from scripts' defaults. It would save an old
	# one as an override, so even those whose own file is unchanged are read again.
	if reaches_scenes:
		var undo := EditorInterface.get_editor_undo_redo()
		undo.clear_history(EditorUndoRedoManager.GLOBAL_HISTORY, false)
		await SceneTabs.read_all_again()


## A built-in script is saved with its scene, which it does not mark as changed.
static func _mark_scenes_of_built_in_scripts(buffers: Dictionary[String, TextEdit]) -> void:
	var current := EditorInterface.get_edited_scene_root()
	for path in buffers:
		var scene := path.get_slice("::", 0)
		if scene in EditorInterface.get_open_scenes() and _is_unsaved(buffers[path]):
			if await SceneTabs.switch_to(scene):
				EditorInterface.mark_scene_as_unsaved()
	if current and current != EditorInterface.get_edited_scene_root():
		await SceneTabs.switch_to(current.scene_file_path)


static func _read_text_again(path: String, buffer: TextEdit) -> void:
	var text := FileAccess.get_file_as_string(path)
	var resource := ResourceLoader.get_cached_ref(path)
	if resource is Script:
		(resource as Script).source_code = text
		(resource as Script).reload(true)
	elif resource is JSON:
		(resource as JSON).parse(text, true)
	if buffer:
		_set_text(buffer, text)
	EditorInterface.get_resource_filesystem().update_file(path)


static func _set_text(buffer: TextEdit, text: String) -> void:
	if buffer.text != text:
		var caret := Vector2i(buffer.get_caret_column(), buffer.get_caret_line())
		var scroll := buffer.scroll_vertical
		buffer.text = text
		buffer.set_caret_line(caret.y)
		buffer.set_caret_column(caret.x)
		buffer.scroll_vertical = scroll
	buffer.tag_saved_version()


## Those whose built-in scripts and resources may be in memory, as a dictionary's keys.
static func _scenes_in_use(open_texts: PackedStringArray) -> Dictionary[String, bool]:
	var waiting: Array[String] = []
	for path in EditorInterface.get_open_scenes() + open_texts:
		waiting.append(path.get_slice("::", 0))
	var scenes: Dictionary[String, bool] = {}
	while waiting:
		var path: String = waiting.pop_back()
		if path.get_extension() in ["tscn", "scn"] and path not in scenes:
			scenes[path] = true
			for dependency in ResourceLoader.get_dependencies(path):
				waiting.append(dependency.rsplit("::", true, 1)[-1])
	return scenes


## The script editor's tabs by path, those of plain text and JSON included.
static func _buffers() -> Dictionary[String, TextEdit]:
	var buffers: Dictionary[String, TextEdit] = {}
	var scripts := EditorInterface.get_script_editor().get_open_scripts()
	for editor in EditorInterface.get_script_editor().get_open_script_editors():
		var path := ""
		if editor.is_class("ScriptTextEditor") and scripts:
			path = scripts[0].resource_path
			scripts.remove_at(0)
		else:
			path = _path_of_text(editor)
		if path and editor.get_base_editor() is TextEdit:
			buffers[path] = editor.get_base_editor()
	return buffers


## Only the list of open files has the path of one that is no script.
static func _path_of_text(editor: ScriptEditorBase) -> String:
	var list: ItemList = (
		EditorInterface.get_script_editor().find_children("*", "ItemList", true, false).front()
	)
	for filter: LineEdit in list.get_parent().find_children("*", "LineEdit", false, false):
		if filter.text:
			filter.clear()
	for i in list.item_count:
		if list.get_item_metadata(i) == editor.get_index():
			return list.get_item_tooltip(i)
	return ""


static func _is_unsaved(buffer: TextEdit) -> bool:
	return buffer.get_version() != buffer.get_saved_version()


static func _loaded_resources(folder: EditorFileSystemDirectory) -> Array[Resource]:
	var resources: Array[Resource] = []
	for i in folder.get_file_count():
		var path := folder.get_file_path(i)
		if path.get_extension() == "tres" and ResourceLoader.has_cached(path):
			resources.append(ResourceLoader.get_cached_ref(path))
	for i in folder.get_subdir_count():
		resources.append_array(_loaded_resources(folder.get_subdir(i)))
	return resources


## Whether a resource, or one that is built into it, was changed in the inspector.
static func _has_changes(resource: Resource, seen: Dictionary) -> bool:
	seen[resource] = true
	if EditorInterface.is_object_edited(resource):
		return true
	var values: Array = []
	for property in resource.get_property_list():
		if property.usage & PROPERTY_USAGE_STORAGE:
			var property_name: StringName = property.name
			values.append(resource.get(property_name))
	while values:
		var value: Variant = values.pop_back()
		if value is Array:
			var items: Array = value
			values.append_array(items)
		elif value is Dictionary:
			var fields: Dictionary = value
			values.append_array(fields.keys() + fields.values())
		elif value is Resource and value not in seen:
			var part: Resource = value
			if part.is_built_in() and _has_changes(part, seen):
				return true
	return false
