extends Resource

@export_custom(PROPERTY_HINT_NONE, "gametags:tag") var cures: StringName
@export var price := 1
