extends Node2D
## Sets up a moment of a fight, and holds it.

@onready var mage: GameplayEntity = $Mage/GameplayEntity


func _ready() -> void:
	GameTags.auto_advance = false
	mage.activate(&"Meteor")
	mage.apply_effect(&"Burn", $Orc)
	mage.set_base(&"Health", OS.get_cmdline_user_args()[0].to_float())
	GameTags.advance(1.5)
	print(mage.has_tag(&"Status.Wet"))


func _process(_delta: float) -> void:
	if FileAccess.file_exists("res://.break") and mage.get_base(&"Health") == 80:
		mage.set_base(&"Health", 1)
		breakpoint
		mage.set_base(&"Health", 2)
	if FileAccess.file_exists("res://.stop"):
		get_tree().quit()
