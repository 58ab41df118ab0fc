extends SceneTree
## Does what one step of the tutorial says, and looks at the labels.

const PATIENCE_MS := 60_000

var main: Node


func _initialize() -> void:
	await process_frame
	main = load("res://main.tscn").instantiate()
	root.add_child(main)
	await call(OS.get_cmdline_user_args()[0])
	quit()


func step_1() -> void:
	await shows("Mage: 100 health, 100 mana", "Team.Blue")
	press("Soak")
	await shows("Orc: 100 health, 100 mana", "Status.Wet", "Team.Red")
	press("Dry")
	await shows("Orc: 100 health, 100 mana", "Team.Red")


func step_2() -> void:
	press("Burn")
	await seconds(3.8)
	await shows("Orc: 85 health, 100 mana", "Status.Burning", "Team.Red")
	await seconds(0.3)
	await shows("Orc: 80 health, 100 mana", "Team.Red")
	for button: String in ["Burn", "Soak", "Burn"]:
		press(button)
	await seconds(5)
	await shows("Orc: 80 health, 100 mana", "Status.Wet", "Team.Red")

	var reloads := []
	GameTags.reloaded.connect(func() -> void: reloads.append(true))
	var rules := FileAccess.get_file_as_string("res://Data/burn.json")
	FileAccess.open("res://Data/burn.json", FileAccess.WRITE).store_string(rules.replace("-5", "-10"))
	await until(func() -> bool: return not reloads.is_empty())
	press("Dry")
	press("Burn")
	await seconds(5)
	await shows("Orc: 40 health, 100 mana", "Team.Red")


func step_3() -> void:
	var pressed_at := GameTags.get_time()
	press("Fireball")
	await seconds(0.8)
	await shows("Mage: 100 health, 70 mana", "State.Casting", "Team.Blue")
	await shows("Orc: 100 health, 100 mana", "Team.Red")
	await seconds(0.3)
	await shows("Mage: 100 health, 70 mana", "Team.Blue")
	await shows("Orc: 100 health, 100 mana", "Status.Burning", "Team.Red")
	GameTags.advance(pressed_at + 1.5 - GameTags.get_time())
	press("Fireball")


func step_4_host() -> void:
	main.port = 0
	press("Host")
	var port: int = get_multiplayer().multiplayer_peer.host.get_local_port()
	FileAccess.open("res://port.new", FileAccess.WRITE).store_string(str(port))
	DirAccess.rename_absolute("res://port.new", "res://port")
	await until(is_shown.bind("Orc: 80 health, 100 mana", "Team.Red"))
	await shows("Mage: 100 health, 70 mana", "Team.Blue")
	await until(func() -> bool: return FileAccess.file_exists("res://client_is_dry"))
	press("Soak")
	await until(func() -> bool: return get_multiplayer().get_peers().is_empty())


func step_4_client() -> void:
	await until(func() -> bool: return FileAccess.file_exists("res://port"))
	main.port = FileAccess.get_file_as_string("res://port").to_int()
	press("Join")
	var mage: GameplayEntity = main.mage
	await until(
		func() -> bool:
			return mage.is_paired() and main.orc.is_paired() and mage.can_activate(&"Fireball", [main.orc])
	)
	press("Fireball")
	expect(mage.get_attribute(&"Mana") == 70 and mage.has_tag(&"State.Casting"), "a prediction")
	await until(is_shown.bind("Orc: 80 health, 100 mana", "Team.Red"))
	press("Soak")
	await shows("Orc: 80 health, 100 mana", "Team.Red")
	await shows("Mage: 100 health, 70 mana", "Team.Blue")
	FileAccess.open("res://client_is_dry", FileAccess.WRITE)
	await until(is_shown.bind("Orc: 80 health, 100 mana", "Status.Wet", "Team.Red"))


func press(text: String) -> void:
	var buttons := main.get_children().filter(func(each: Node) -> bool: return each.text == text)
	buttons[0].pressed.emit()


func is_shown(values: String, ...tags: Array) -> bool:
	var lines: PackedStringArray = main.get_node(values.get_slice(":", 0)).text.split("\n")
	var shown := Array(lines[-1].split(", "))
	shown.sort()
	return lines[0] == values and shown == tags


func shows(...line: Array) -> void:
	for i in 2:
		await process_frame
	expect(is_shown.callv(line), str(line))


func seconds(time: float) -> void:
	await create_timer(time, true, true).timeout


func until(condition: Callable) -> void:
	var deadline := Time.get_ticks_msec() + PATIENCE_MS
	while not condition.call() and Time.get_ticks_msec() < deadline:
		await process_frame
	expect(condition.call(), str(condition.get_bound_arguments()))


func expect(is_so: bool, what: String) -> void:
	if not is_so:
		var labels := [main.get_node("Mage").text, main.get_node("Orc").text]
		push_error("Expected %s, and saw %s" % [what, labels])
