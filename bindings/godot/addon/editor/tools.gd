@tool
extends EditorPlugin
## The dock, the pickers and the debugger tab, and the watch on the disk that they share.

const Debugger := preload("debugger.gd")
const Dock := preload("dock.gd")
const EditDialog := preload("edit_dialog.gd")
const Inspector := preload("inspector.gd")

## In seconds. A large project is looked at less often, so that it takes this share of the time.
const SHORTEST_WATCH := 1.0
const WATCH_SHARE := 0.01

var dock: Dock
var dialog: EditDialog

var _project: GameTagsProject
var _inspector: Inspector
var _debugger := Debugger.new()
var _watch := Timer.new()


func _init(project: GameTagsProject) -> void:
	_project = project
	_watch.timeout.connect(_look_at_disk)
	_watch.autostart = true
	add_child(_watch)
	scene_saved.connect(_project.refresh.unbind(1), CONNECT_DEFERRED)
	resource_saved.connect(_project.refresh.unbind(1), CONNECT_DEFERRED)


func _enter_tree() -> void:
	dialog = EditDialog.new(_project)
	add_child(dialog)
	dock = Dock.new(_project, dialog)
	add_control_to_dock(DOCK_SLOT_LEFT_UR, dock)
	_inspector = Inspector.new(_project, dialog)
	add_inspector_plugin(_inspector)
	add_debugger_plugin(_debugger)


func _exit_tree() -> void:
	remove_debugger_plugin(_debugger)
	remove_inspector_plugin(_inspector)
	remove_control_from_docks(dock)
	dock.free()


func _notification(what: int) -> void:
	if what == NOTIFICATION_APPLICATION_FOCUS_IN:
		_project.refresh.call_deferred()


func _look_at_disk() -> void:
	var started := Time.get_ticks_usec()
	_project.refresh()
	var seconds := (Time.get_ticks_usec() - started) / 1e6
	_watch.start(clampf(seconds / WATCH_SHARE, SHORTEST_WATCH, 10 * SHORTEST_WATCH))
