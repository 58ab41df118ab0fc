@tool
extends RefCounted
## Godot takes each .csv for translations. This has it keep the project's tables as they are.


## Returns the tables whose import setting it changed.
static func keep(project: GameTagsProject) -> PackedStringArray:
	var changed := PackedStringArray()
	for path in project.get_files():
		if path.get_extension().to_lower() != "csv":
			continue
		var settings := ConfigFile.new()
		if FileAccess.file_exists(path + ".import"):
			settings.load(path + ".import")
		if settings.get_value("remap", "importer", "csv_translation") != "csv_translation":
			continue
		for made: String in settings.get_value("deps", "files", []):
			if made.begins_with(path.get_basename() + ".") and made.ends_with(".translation"):
				DirAccess.remove_absolute(made)
		settings.clear()
		settings.set_value("remap", "importer", "keep")
		if settings.save(path + ".import") == OK:
			changed.append(path)
	return changed
