extends CanvasLayer
## The player's own bars, the score and the lag slider.

const Aim := preload("aim.gd")
const Fighter := preload("../arena/fighter.gd")
const HotBar := preload("hot_bar.gd")

var hero: Fighter:
	set = _set_hero
var _fading: Tween

@onready var lag: HSlider = $Lag
@onready var _aim: Aim = $Aim
@onready var _hot_bar: HotBar = $HotBar
@onready var _cast: ProgressBar = $Cast
@onready var _notice: Label = $Notice


func open(title: String, is_online: bool) -> void:
	$Title.text = title
	lag.editable = is_online
	_on_lag_changed(lag.value)
	show()


func _process(_delta: float) -> void:
	$Score.text = _score()
	_cast.hide()
	if not is_instance_valid(hero):
		return
	_show_attribute($Health, &"Health")
	_show_attribute($Mana, &"Mana")
	for run in hero.entity.get_runs():
		if &"Ability.Cast" in GameTags.get_ability_labels(run.ability) and run.duration > 0:
			_cast.show()
			_cast.ratio = 1.0 - run.time_left / run.duration
			$Cast/Label.text = "%s  %.1f" % [run.ability, run.time_left]


func _set_hero(value: Fighter) -> void:
	hero = value
	_aim.hero = hero
	_hot_bar.hero = hero
	hero.entity.ability_refused.connect(_on_refused)
	hero.entity.ability_rejected.connect(_on_rejected)


func _show_attribute(bar: ProgressBar, attribute: StringName) -> void:
	bar.max_value = hero.entity.get_attribute_max(attribute)
	bar.value = hero.entity.get_attribute(attribute)
	bar.get_node("Label").text = "%s  %d / %d" % [attribute, bar.value, bar.max_value]


func _score() -> String:
	var parts := PackedStringArray()
	for player: GameplayEntity in GameTags.select("Team.Heroes"):
		parts.append("%s:  %d" % [player.get_parent().name, player.get_attribute(&"Kills")])
	parts.sort()
	var lost := 0.0
	for monster: GameplayEntity in GameTags.select("Team.Monsters"):
		lost += monster.get_attribute(&"Kills")
	parts.append("Monsters:  %d" % lost)
	return "        ".join(parts)


func _tell(words: String) -> void:
	if _fading:
		_fading.kill()
	_notice.text = words
	_notice.modulate.a = 1.0
	_fading = create_tween()
	_fading.tween_property(_notice, ^"modulate:a", 0.0, 0.4).set_delay(0.8)


func _on_refused(_ability: StringName, refusals: int, _reason: String) -> void:
	if refusals == GameplayEntity.REFUSAL_COST:
		_tell("Not enough mana")
	elif refusals == GameplayEntity.REFUSAL_TARGET:
		_tell("Out of range")


func _on_rejected(ability: StringName, _refusals: int, _reason: String) -> void:
	_tell("The server refused %s" % ability)


func _on_lag_changed(milliseconds: float) -> void:
	GameTags.simulated_lag = milliseconds / 1000.0
	$Lag/Label.text = "Lag  %d ms" % milliseconds if lag.editable else "Lag: host or join"
