extends SceneTree
## Plays the sample with the mouse, and prints "ok" if it answers as it should.


func _initialize() -> void:
	var main: Node2D = load("res://main.tscn").instantiate()
	root.add_child(main)
	await process_frame
	var start := Vector2i(-4, 0)
	var goal := Vector2i(-3, 1)
	assert(main.knight.at == start and main.reach.can_stop(goal))
	assert(main.threats.is_safe(start) and not main.threats.is_safe(Vector2i(2, 3)))

	_point(main, InputEventMouseMotion.new(), goal)
	assert(main.path.size() == 3 and main.path[0] == start and main.path[-1] == goal)
	await main.draw
	var click := InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_LEFT
	click.pressed = true
	_point(main, click, Vector2i(6, 4))
	assert(main.knight.at == start and main.path.is_empty())
	_point(main, click, goal)
	assert(main.knight.at == goal and main.reach.get_cost(goal) == 0)
	print("ok")
	quit()


func _point(main: Node2D, event: InputEventMouse, cell: Vector2i) -> void:
	event.position = main.to_global(main.ground.map_to_local(cell))
	root.push_input(event, true)
