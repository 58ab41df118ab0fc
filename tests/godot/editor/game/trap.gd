extends Node2D

@export_custom(PROPERTY_HINT_NONE, "gametags:tag:Status") var inflicts: StringName = &"Status.Wet"
@export_custom(PROPERTY_HINT_NONE, "gametags:tags") var spares: Array[StringName]
@export_custom(PROPERTY_HINT_NONE, "gametags:query") var springs_on: String = "!State.Dead"
@export_custom(PROPERTY_HINT_NONE, "gametags:effect") var effect: StringName
@export_custom(PROPERTY_HINT_NONE, "gametags:ability") var disarmed_by: String
@export_custom(PROPERTY_HINT_NONE, "gametags:attribute") var scales_with: StringName
@export var potion: Resource
