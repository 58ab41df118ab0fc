@tool
extends EditorInspectorPlugin
## Gives a picker to each property whose hint is "gametags:KIND" or "gametags:KIND:Root,Root".

const EditDialog := preload("edit_dialog.gd")
const NameProperty := preload("name_property.gd")
const QueryProperty := preload("query_property.gd")

const KINDS: Array[String] = ["tag", "tags", "query", "effect", "ability", "archetype", "attribute"]

var _project: GameTagsProject
var _dialog: EditDialog


func _init(project: GameTagsProject, dialog: EditDialog) -> void:
	_project = project
	_dialog = dialog


func _can_handle(_object: Object) -> bool:
	return true


func _parse_property(
	_object: Object,
	type: Variant.Type,
	property: String,
	_hint: PropertyHint,
	hint_string: String,
	_usage: int,
	_wide: bool
) -> bool:
	if not hint_string.begins_with("gametags:"):
		return false
	var parts := hint_string.split(":", true, 2)
	var kind := parts[1].strip_edges()
	var filter := parts[2].strip_edges() if parts.size() > 2 else ""
	var is_text := type in [TYPE_STRING, TYPE_STRING_NAME]
	var is_list := type in [TYPE_ARRAY, TYPE_PACKED_STRING_ARRAY]
	if kind not in KINDS:
		push_warning('%s: "%s" is no picker. Use %s.' % [property, hint_string, ", ".join(KINDS)])
		return false
	if not is_text and (kind == "query" or not is_list):
		push_warning('%s: "%s" is not for a %s.' % [property, hint_string, type_string(type)])
		return false
	if kind == "query":
		var query := QueryProperty.new()
		query.set_up(_project, _dialog, type, "tag", filter)
		add_property_editor(property, query)
	else:
		var names := NameProperty.new()
		names.set_up(_project, _dialog, type, "tag" if kind == "tags" else kind, filter)
		names.popup.tree.has_check_boxes = is_list or kind == "tags"
		add_property_editor(property, names)
	return true
