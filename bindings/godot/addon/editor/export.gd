@tool
extends EditorExportPlugin
## Packs the files that a load reads, which Godot would leave out, and leaves out the editor's.

const SETTINGS := "res://gametags.ini"

## Godot would pack a JSON file a second time, and the translations that it takes a CSV file for.
var _skipped := PackedStringArray()
var _is_broken := false
var _has_extension := false


# Plug-ins run in the order of their names, and "GDScript" packs every script that reaches it.
func _get_name() -> String:
	return "Add-on gametags"


func _export_begin(
	_features: PackedStringArray, _is_debug: bool, _path: String, _flags: int
) -> void:
	_skipped.clear()
	_is_broken = false
	_has_extension = false
	if not FileAccess.file_exists(SETTINGS):
		_report(
			EditorExportPlatform.EXPORT_MESSAGE_WARNING,
			"There is no gametags.ini beside project.godot, so the game has no tags."
		)
		return
	_is_broken = not GameTags.reload()
	if _is_broken:
		_report(
			EditorExportPlatform.EXPORT_MESSAGE_ERROR,
			"The game's tags and effects will not load. " + GameTags.get_load_error()
		)
	for path in GameTags.get_files():
		if FileAccess.file_exists(path):
			add_file(path, FileAccess.get_file_as_bytes(path), false)
			_skipped.append(path)
			_skipped.append_array(_list_imports(path))


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	_has_extension = _has_extension or path.get_file() == "gametags.gdextension"
	var script: Script = get_script()
	if path in _skipped or path.begins_with(script.resource_path.get_base_dir() + "/"):
		skip()


func _export_end() -> void:
	if not _has_extension:
		_report(
			EditorExportPlatform.EXPORT_MESSAGE_WARNING,
			"The game lacks the add-on. Add *.gdextension to the preset's filter of files to export."
		)
	# A plug-in cannot stop an export. It can change the status of one on the command line.
	for argument in OS.get_cmdline_args():
		if _is_broken and argument.begins_with("--export-"):
			(Engine.get_main_loop() as SceneTree).quit.call_deferred(1)


func _list_imports(path: String) -> PackedStringArray:
	var settings := ConfigFile.new()
	if settings.load(path + ".import") != OK:
		return []
	return settings.get_value("deps", "dest_files", [])


func _report(type: EditorExportPlatform.ExportMessageType, message: String) -> void:
	get_export_platform().add_message(type, "gametags", message)
