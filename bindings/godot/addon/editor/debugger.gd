@tool
extends EditorDebuggerPlugin
## Gives each debugging session its tab.

const Tab := preload("debugger_tab.gd")

var _tabs: Dictionary[int, Tab] = {}


func _setup_session(session_id: int) -> void:
	_tabs[session_id] = Tab.new(get_session(session_id))
	get_session(session_id).add_session_tab(_tabs[session_id])


func _has_capture(capture: String) -> bool:
	return capture == "gametags"


func _capture(message: String, data: Array, session_id: int) -> bool:
	if message != "gametags:state" or data.size() != 4:
		return false
	_tabs[session_id].show_state.callv(data)
	return true
