extends Node
## A bad line for one client. It passes UDP datagrams on late, and loses some, in both directions.

const LOOPBACK := "127.0.0.1"
const ROUND_TRIP_MS := 150

var loss := 0.1
var passed := 0
var lost := 0

var _to_client := PacketPeerUDP.new()
var _to_server := PacketPeerUDP.new()
var _queue: Array[Dictionary] = []
var _random := RandomNumberGenerator.new()


func _init(server_port: int) -> void:
	_random.seed = 1
	_to_client.bind(0, LOOPBACK, 1 << 20)
	_to_server.bind(0, LOOPBACK, 1 << 20)
	_to_server.set_dest_address(LOOPBACK, server_port)


func get_port() -> int:
	return _to_client.get_local_port()


func _process(_delta: float) -> void:
	while _to_client.get_available_packet_count() > 0:
		_carry(_to_client.get_packet(), _to_server)
		_to_client.set_dest_address(LOOPBACK, _to_client.get_packet_port())
	while _to_server.get_available_packet_count() > 0:
		_carry(_to_server.get_packet(), _to_client)
	while _queue and _queue[0].due <= Time.get_ticks_msec():
		var datagram: Dictionary = _queue.pop_front()
		datagram.way.put_packet(datagram.bytes)


func _carry(bytes: PackedByteArray, way: PacketPeerUDP) -> void:
	if _random.randf() < loss:
		lost += 1
		return
	passed += 1
	_queue.append({bytes = bytes, way = way, due = Time.get_ticks_msec() + ROUND_TRIP_MS / 2.0})
