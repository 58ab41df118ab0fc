@tool
extends EditorPlugin
## Opens each class in the editor's help, and looks there for the start of each description.


func _ready() -> void:
	if not "--read-help" in OS.get_cmdline_user_args():
		return
	# Opening a page waits for the engine's own help. That of extensions is merged in after it.
	await get_tree().create_timer(0.5).timeout
	await _open_page("Node")
	await get_tree().create_timer(0.5).timeout
	var missing := 0
	for file in DirAccess.get_files_at("res://doc"):
		var page := await _open_page(file.get_basename())
		var phrases := _read_phrases("res://doc/" + file)
		for phrase in phrases:
			if not phrase in page:
				print('FAILED: the help of %s lacks "%s"' % [file.get_basename(), phrase])
				missing += 1
		print("Looked for %d descriptions of %s" % [phrases.size(), file.get_basename()])
	get_tree().quit(1 if missing > 0 else 0)


func _open_page(name_of_class: String) -> String:
	var editor := EditorInterface.get_script_editor()
	editor.goto_help("class_name:" + name_of_class)
	await get_tree().process_frame
	var text := ""
	for page in editor.find_children(name_of_class, "EditorHelp", true, false):
		for label: RichTextLabel in page.find_children("*", "RichTextLabel", true, false):
			text += label.get_parsed_text()
	return text


## Returns each description, up to its first mark-up or line break.
func _read_phrases(path: String) -> PackedStringArray:
	var phrases := PackedStringArray()
	var parser := XMLParser.new()
	parser.open(path)
	while parser.read() == OK:
		if parser.get_node_type() == XMLParser.NODE_TEXT:
			var phrase := parser.get_node_data().strip_edges().get_slice("\n", 0).get_slice("[", 0)
			if phrase:
				phrases.append(phrase)
	return phrases
