@tool
extends HSplitContainer
## One running game's entities. It asks for them only while it is in view.

const Look := preload("look.gd")

const INTERVAL := 0.2

var search := Look.search_box("Filter by name or tag")
var entities := Tree.new()
var details := Tree.new()
var status := Label.new()

var _session: EditorDebuggerSession
var _selected := 0
var _timer := Timer.new()


func _init(session: EditorDebuggerSession) -> void:
	name = "Entities"
	_session = session
	Look.set_up_tree(entities)
	entities.hide_folding = true
	entities.create_item()
	entities.item_selected.connect(_on_selected)
	status.text = "No game is running."
	status.modulate.a = 0.7
	status.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	var left := VBoxContainer.new()
	left.custom_minimum_size = Look.scaled(220, 0)
	for control: Control in [search, entities, status]:
		left.add_child(control)
	add_child(left)
	Look.set_up_tree(details)
	details.columns = 2
	details.set_column_expand_ratio(1, 2)
	details.create_item()
	add_child(details)
	_timer.timeout.connect(_ask)
	add_child(_timer)
	visibility_changed.connect(_follow)
	session.started.connect(_on_started)
	session.stopped.connect(_on_stopped)


func show_state(listed: Array, count: int, described: int, rows: Array) -> void:
	status.text = "1 entity" if count == 1 else "%d entities" % count
	if count > listed.size():
		status.text = "The first %d of %d" % [listed.size(), count]
	if _selected == 0 and listed:
		_selected = listed[0][0]
	var items := _resize(entities.get_root(), listed.size())
	entities.set_block_signals(true)
	for i in items.size():
		items[i].set_metadata(0, listed[i][0])
		items[i].set_text(0, str(listed[i][1]))
		items[i].set_tooltip_text(0, str(listed[i][2]))
		if listed[i][0] != _selected:
			items[i].deselect(0)
		elif not items[i].is_selected(0):
			items[i].select(0)
	entities.set_block_signals(false)
	if described == _selected:
		_fill(details.get_root(), rows)
		for heading in details.get_root().get_children():
			heading.set_custom_font(0, get_theme_font(&"bold", &"EditorFonts"))


## Items are used again, so that scrolling and folding stay as they are.
func _resize(parent: TreeItem, count: int) -> Array[TreeItem]:
	var items := parent.get_children()
	while items.size() > count:
		items[-1].free()
		items.resize(items.size() - 1)
	while items.size() < count:
		items.append(parent.create_child())
	return items


func _fill(parent: TreeItem, rows: Array) -> void:
	var items := _resize(parent, rows.size())
	for i in rows.size():
		var below: Array = rows[i][2]
		items[i].set_text(0, str(rows[i][0]))
		items[i].set_text(1, str(rows[i][1]))
		if items[i].get_text(0).is_empty():
			items[i].set_custom_color(1, Look.color(&"font_readonly_color"))
		_fill(items[i], below)


func _follow() -> void:
	if is_visible_in_tree() and _session.is_active():
		_timer.start(INTERVAL)
	else:
		_timer.stop()


func _ask() -> void:
	if _session.is_active():
		var is_paused := _session.is_breaked()
		_session.send_message("gametags:ask", [search.text.strip_edges(), _selected, is_paused])


func _on_selected() -> void:
	_selected = entities.get_selected().get_metadata(0)
	_ask()


func _on_started() -> void:
	_selected = 0
	show_state([], 0, 0, [])
	_follow()


func _on_stopped() -> void:
	_timer.stop()
	status.text = "The game has stopped."
