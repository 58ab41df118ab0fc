extends SceneTree
## Runs each test_ function of each test_*.gd in the project, on a node of its own.

const Checks := preload("checks.gd")


func _initialize() -> void:
	await process_frame
	Checks.start_logging()
	var count := 0
	for file in DirAccess.get_files_at("res://"):
		if file.begins_with("test_") and file.ends_with(".gd"):
			count += await _run_file(file)
	Checks.stop_logging()
	print("%d tests, %d failures" % [count, Checks.failures])
	quit(1 if Checks.failures > 0 or count == 0 else 0)


func _run_file(file: String) -> int:
	var script: GDScript = load("res://" + file)
	if not script or not script.can_instantiate():
		print("FAILED %s: %s" % [file, Checks.errors.seen])
		Checks.failures += 1
		return 0
	var count := 0
	for method in script.get_script_method_list():
		if method.name.begins_with("test_"):
			var suite: Checks = script.new()
			suite.name = method.name
			GameTags.auto_advance = false
			root.add_child(suite)
			await suite.call(method.name)
			suite.logged_nothing()
			suite.free()
			GameTags.drop_unclaimed()
			count += 1
	return count
