extends SceneTree

const Peer := preload("peer.gd")


func _initialize():
	await process_frame
	Peer.Checks.start_logging()
	var peer := Peer.new()
	root.add_child(peer)
	# It is there before the connection, as a level's own nodes are.
	peer.helper.spawn(&"Mage", ["Status.Wet"], "statue")
	while not FileAccess.file_exists(Peer.PORT_FILE):
		await physics_frame
	peer.join()
