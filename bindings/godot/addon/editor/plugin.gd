@tool
extends EditorPlugin
## All that the add-on puts into the editor. The extension starts it.

var _exporter: EditorExportPlugin


func _enter_tree() -> void:
	_wait_for_help()
	var folder := (get_script() as Script).resource_path.get_base_dir()
	if ResourceLoader.exists(folder.path_join("export.gd")):
		_exporter = (load(folder.path_join("export.gd")) as GDScript).new()
		add_export_plugin(_exporter)


func _exit_tree() -> void:
	if _exporter:
		remove_export_plugin(_exporter)


## Godot crashes if it quits while a thread is still reading its help, as it does at the end of the
## `--import` that first meets an extension. Showing an object makes it wait for that thread.
func _wait_for_help() -> void:
	var inspector := EditorInterface.get_inspector()
	if DisplayServer.get_name() == "headless" and not inspector.get_edited_object():
		inspector.edit(self)
		inspector.edit(null)
