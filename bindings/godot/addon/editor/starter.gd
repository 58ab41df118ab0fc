@tool
extends RefCounted
## A project's first files.

const TAGS := """[/Script/GameplayTags.GameplayTagsSettings]
+GameplayTagList=(Tag="State.Dead",DevComment="")
+GameplayTagList=(Tag="Status.Burning",DevComment="Loses health each second")
+GameplayTagList=(Tag="Team.Blue",DevComment="")
+GameplayTagList=(Tag="Team.Red",DevComment="")
"""

const EFFECTS := """{
  "attributes": {
    "Health": {"base": 100, "min": 0, "max": 100}
  },
  "effects": {
    "Hit": {"modifiers": [{"attribute": "Health", "magnitude": -10}]}
  },
  "abilities": {
    "Strike": {"cooldown": "1s", "steps": [{"apply": "Hit"}]}
  },
  "archetypes": {
    "Fighter": {"abilities": ["Strike"]}
  }
}
"""


## Writes those that are missing. Returns why it could not, or "".
static func create() -> String:
	var effects := "Data/effects.json"
	var pattern := "Data/*.json"
	if DirAccess.dir_exists_absolute("res://Data"):
		for file in DirAccess.get_files_at("res://Data"):
			if file.get_extension() == "json":
				# The game's own JSON files are not effect files.
				effects = "Data/gametags/effects.json"
				pattern = "Data/gametags/*.json"
	var texts: Dictionary[String, String] = {
		"res://Config/DefaultGameplayTags.ini": TAGS,
		"res://" + effects: EFFECTS,
		"res://gametags.ini": "[project]\neffects = %s\n" % pattern,
	}
	for path in texts:
		if not FileAccess.file_exists(path):
			DirAccess.make_dir_recursive_absolute(path.get_base_dir())
			var file := FileAccess.open(path, FileAccess.WRITE)
			if not file or not file.store_string(texts[path]):
				return "%s could not be written." % path
			file.close()
	EditorInterface.get_resource_filesystem().scan()
	return ""
