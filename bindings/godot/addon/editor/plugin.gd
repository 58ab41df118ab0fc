@tool
extends EditorPlugin
## All that the add-on puts into the editor. The extension starts it.

const Exporter := preload("export.gd")
const Tables := preload("tables.gd")

var _project := GameTagsProject.new()
var _exporter := Exporter.new()


func _enter_tree() -> void:
	_wait_for_help()
	add_export_plugin(_exporter)
	_project.refresh()
	Tables.keep(_project)
	_project.changed.connect(_on_project_changed)
	EditorInterface.get_resource_filesystem().resources_reimporting.connect(_on_importing)
	if DisplayServer.get_name() != "headless":
		var folder := (get_script() as Script).resource_path.get_base_dir()
		var tools: GDScript = load(folder.path_join("tools.gd"))
		var plugin: EditorPlugin = tools.new(_project)
		add_child(plugin)


func _exit_tree() -> void:
	remove_export_plugin(_exporter)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_project.free()


func _on_project_changed() -> void:
	if Tables.keep(_project):
		EditorInterface.get_resource_filesystem().scan.call_deferred()


func _on_importing(_paths: PackedStringArray) -> void:
	_project.refresh()
	Tables.keep(_project)


## Godot crashes if it quits while a thread is still reading its help, as it does at the end of the
## `--import` that first meets an extension. Showing an object makes it wait for that thread.
func _wait_for_help() -> void:
	var inspector := EditorInterface.get_inspector()
	if DisplayServer.get_name() == "headless" and not inspector.get_edited_object():
		inspector.edit(self)
		inspector.edit(null)
