extends Node
## The menu, the command line and the connection.

const Arena := preload("arena/arena.gd")
const Hud := preload("ui/hud.gd")

const LOOPBACK := "127.0.0.1"
const USAGE := """Options, after Godot's own and a --:
  --solo, --host, --join   skip the menu
  --server                 host with no player of its own; it is the default with --headless
  --address=127.0.0.1      where to listen or to join; 0.0.0.0 lets other machines in
  --port=24680             0 listens on any free one
  --lag=0                  a simulated round trip, in milliseconds
  --autopilot              a bot plays for you"""

var _has_autopilot := false

@onready var arena: Arena = $Arena
@onready var _hud: Hud = $Hud
@onready var _menu: CanvasLayer = $Menu
@onready var _address: LineEdit = %Address
@onready var _port: SpinBox = %Port
@onready var _status: Label = %Status


func _ready() -> void:
	multiplayer.peer_connected.connect(_on_peer_connected)
	multiplayer.peer_disconnected.connect(_on_peer_disconnected)
	multiplayer.connected_to_server.connect(func() -> void: _play("Joined " + _place()))
	multiplayer.connection_failed.connect(
		func() -> void: _fail("No game with a free seat answers at " + _place()), CONNECT_DEFERRED
	)
	multiplayer.server_disconnected.connect(_fail.bind("The server has gone"), CONNECT_DEFERRED)
	_read_command_line()


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"ui_cancel"):
		leave()


func solo() -> void:
	leave()
	arena.add_monsters()
	arena.add_hero(MultiplayerPeer.TARGET_PEER_SERVER)
	_play("Solo")


func host(is_playing := true) -> void:
	leave()
	if not _address.text.is_valid_ip_address():
		_fail("To host, give an IP address of this machine, such as " + LOOPBACK)
		return
	var peer := ENetMultiplayerPeer.new()
	peer.set_bind_ip(_address.text)
	if peer.create_server(int(_port.value), Arena.MAX_HEROES - int(is_playing)) != OK:
		_fail("Cannot listen on " + _place())
		return
	multiplayer.multiplayer_peer = peer
	_port.value = peer.host.get_local_port()
	arena.add_monsters()
	if is_playing:
		arena.add_hero(MultiplayerPeer.TARGET_PEER_SERVER)
	_play("Hosting on " + _place())


func join() -> void:
	leave()
	var peer := ENetMultiplayerPeer.new()
	if peer.create_client(_address.text, int(_port.value)) != OK:
		_fail("Cannot reach " + _place())
		return
	multiplayer.multiplayer_peer = peer
	_status.text = "Joining %s..." % _place()


func leave() -> void:
	multiplayer.multiplayer_peer.close()
	multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()
	arena.clear()
	_hud.hide()
	_menu.show()
	_status.text = ""


func _read_command_line() -> void:
	var start := host.bind(false) if _is_headless() else Callable()
	for argument in OS.get_cmdline_user_args():
		var value := argument.get_slice("=", 1)
		var number := value.to_int() if value.is_valid_int() else -1
		match Array(argument.split("=")):
			["--solo"]:
				start = solo
			["--host"]:
				start = host
			["--server"]:
				start = host.bind(false)
			["--join"]:
				start = join
			["--autopilot"]:
				_has_autopilot = true
			["--address", _]:
				_address.text = value
			["--port", _] when number >= 0 and number <= _port.max_value:
				_port.value = number
			["--lag", _] when number >= 0 and number <= _hud.lag.max_value:
				_hud.lag.value = number
			_:
				printerr("Cannot use %s\n%s" % [argument, USAGE])
				get_tree().quit(2)
				return
	if start:
		start.call()


func _play(title: String) -> void:
	print(title)
	_menu.hide()
	_hud.open(title, multiplayer.multiplayer_peer is ENetMultiplayerPeer)


func _fail(message: String) -> void:
	printerr(message)
	leave()
	_status.text = message
	if _is_headless():
		get_tree().quit(1)


func _place() -> String:
	return "%s:%d" % [_address.text, _port.value]


func _is_headless() -> bool:
	return DisplayServer.get_name() == "headless"


func _on_peer_connected(peer: int) -> void:
	if multiplayer.is_server():
		arena.add_hero(peer)


func _on_peer_disconnected(peer: int) -> void:
	if multiplayer.is_server():
		arena.remove_hero(peer)


func _on_own_hero_spawned(hero: Arena.Fighter) -> void:
	if _has_autopilot:
		hero.add_child(Arena.Bot.new())
	else:
		hero.add_child(Arena.Player.new())
	_hud.hero = hero
