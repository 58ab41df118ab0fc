@tool
extends Tree
## The tags, or the names of one kind of definition, with a search. Each item's metadata is its row.

const Look := preload("look.gd")

## Beyond this many rows, branches start closed.
const MOST_OPEN_ROWS := 60

var search := Look.search_box("Filter")
var kind := "tag"
var filter := ""
var has_check_boxes := false
var checked := PackedStringArray()

var _project: GameTagsProject
var _items: Dictionary[String, TreeItem] = {}
var _is_closed: Dictionary[String, bool] = {}


func _init(project: GameTagsProject) -> void:
	_project = project
	Look.set_up_tree(self)
	search.text_changed.connect(_on_search_changed)
	search.gui_input.connect(_on_search_input)
	item_collapsed.connect(_on_collapsed)


## The selected item's row, or an empty one.
func get_row() -> Dictionary:
	return get_selected().get_metadata(0) if get_selected() else {}


func get_selected_name() -> String:
	return get_row().get("name", "")


func reveal(wanted: String) -> void:
	if wanted in _items:
		if _items[wanted].get_parent() != get_root():
			_items[wanted].get_parent().uncollapse_tree()
		_items[wanted].select(0)
		scroll_to_item(_items[wanted])


## Fills it anew, and returns the name that the search most likely means.
func fill() -> String:
	var selected := get_selected_name()
	var rows := _project.find_tags(search.text, filter) if kind == "tag" else _find_names()
	var best := ""
	clear()
	_items.clear()
	set_block_signals(true)
	var parents: Array[TreeItem] = [create_item()]
	for row in rows:
		var depth: int = row.depth
		parents.resize(depth + 1)
		var item := _add_item(parents[depth], row)
		if search.text.is_empty():
			item.collapsed = _is_closed.get(row.name, rows.size() > MOST_OPEN_ROWS)
		parents.append(item)
		if row.is_best:
			best = row.name
	if selected in _items:
		_items[selected].select(0)
	set_block_signals(false)
	return best


func _add_item(parent: TreeItem, row: Dictionary) -> TreeItem:
	var whole: String = row.name
	var comment: String = row.get("comment", "")
	var item := create_item(parent)
	if has_check_boxes and row.is_selectable:
		item.set_cell_mode(0, TreeItem.CELL_MODE_CHECK)
		item.set_editable(0, true)
		item.set_checked(0, whole in checked)
	item.set_text(0, whole.get_extension() if row.depth > 0 else whole)
	item.set_tooltip_text(0, (whole + "\n" + comment).strip_edges())
	item.set_metadata(0, row)
	if not row.is_selectable:
		item.set_custom_color(0, Look.color(&"font_disabled_color"))
	_items[whole] = item
	return item


func _find_names() -> Array[Dictionary]:
	var wanted := search.text.strip_edges().to_lower()
	var names := _project.get_names(kind)
	names.sort()
	var rows: Array[Dictionary] = []
	for each in names:
		if wanted.is_empty() or wanted in each.to_lower():
			var is_best := rows.is_empty() or each.to_lower() == wanted
			rows.append({"name": each, "depth": 0, "is_selectable": true, "is_best": is_best})
	return rows


func _on_search_changed(text: String) -> void:
	var best := fill()
	if text:
		reveal(best)


func _on_search_input(event: InputEvent) -> void:
	var is_down := event.is_action_pressed(&"ui_down", true)
	if not is_down and not event.is_action_pressed(&"ui_up", true):
		return
	search.accept_event()
	var item := get_selected()
	if item:
		item = item.get_next_visible() if is_down else item.get_prev_visible()
	elif get_root():
		item = get_root().get_first_child()
	if item and item != get_root():
		item.select(0)
		scroll_to_item(item)


func _on_collapsed(item: TreeItem) -> void:
	if search.text.is_empty():
		var row: Dictionary = item.get_metadata(0)
		_is_closed[row.name] = item.collapsed
