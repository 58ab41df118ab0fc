extends SceneTree
## Parses the scripts named after `--`, with the engine's default warnings as errors.
## With `--typed` among them, a declaration with no type is an error too.

const WARNINGS := "debug/gdscript/warnings/"
const WARN := 1
const ERROR := 2


func _initialize() -> void:
	var paths := OS.get_cmdline_user_args()
	_make_warnings_errors(paths.erase("--typed"))
	# The parser hears of new settings at the end of a frame.
	await process_frame
	await process_frame
	for path in paths:
		ResourceLoader.load(path, "GDScript", ResourceLoader.CACHE_MODE_IGNORE)
	print("Parsed %d scripts" % paths.size())
	quit()


func _make_warnings_errors(needs_types: bool) -> void:
	for property in ProjectSettings.get_property_list():
		var setting: String = property.name
		if setting.begins_with(WARNINGS) and is_same(ProjectSettings.get(setting), WARN):
			ProjectSettings.set_setting(setting, ERROR)
	if needs_types:
		ProjectSettings.set_setting(WARNINGS + "untyped_declaration", ERROR)
	# Add-ons are exempt by default: by the first in Godot 4.5, and by the second since.
	ProjectSettings.set_setting(WARNINGS + "exclude_addons", false)
	ProjectSettings.set_setting(WARNINGS + "directory_rules", {})
