extends SceneTree
## Starts the demo as it is, with a witness beside it, and on the server a referee too.


func _initialize() -> void:
	var game: Node = preload("main.tscn").instantiate()
	var witness := preload("witness.gd").new(game)
	root.add_child(witness)
	root.add_child(game)
	if "--server" in OS.get_cmdline_user_args():
		root.add_child(preload("referee.gd").new(witness))
