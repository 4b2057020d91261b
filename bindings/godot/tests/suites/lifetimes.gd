extends "../suite.gd"
## Objects may go in any order, and threads may share what they only read.

const REGION := Rect2i(-20, -20, 41, 41)


class Knight:
	extends TacPiece
	var title := "knight"


func _make_everything() -> Array[RefCounted]:
	var grid := TacGrid.create(REGION)
	var terrain := TacTerrain.create(grid, 2)
	var heights := TacHeights.create(grid)
	var costs := TacCosts.by_kind(terrain, [1, 2])
	costs.follow_heights(heights, [1], [1])
	var piece := piece_at(Vector2i.ZERO, costs, 2)
	piece.shape = TacShape.create(grid, 1, 1)
	var reach := TacReach.create(grid)
	reach.compute(piece)
	var threats := TacThreats.create(grid)
	threats.add(piece)
	var field := TacField.create(grid)
	field.compute(costs, [Vector2i.ZERO])
	var path := reach.get_path(Vector2i.ONE)
	return [grid, terrain, heights, costs, piece, reach, threats, field, path, threats.get_zone()]


func _use(object: RefCounted) -> void:
	if object is TacTerrain:
		check(object.set_kind(Vector2i(9, 9), 1), OK)
	elif object is TacHeights:
		check(object.set_height(Vector2i(9, 9), 1), OK)
	elif object is TacCosts:
		check(object.get_id_path(Vector2i.ZERO, Vector2i.ONE).size(), 3)
	elif object is TacPiece:
		check(TacReach.create(object.costs.grid).compute(object), OK)
	elif object is TacReach:
		check(object.get_stops().size(), 13)
	elif object is TacThreats:
		check(object.get_zone().size(), 25)
	elif object is TacField:
		check(object.get_value(Vector2i.ONE), 2)
	elif object is not TacGrid:
		check(object.get("grid").region, REGION)


func test_any_order() -> void:
	seed(1)
	for attempt in 50:
		var objects := _make_everything()
		objects.shuffle()
		while objects:
			objects.pop_back()
			for object in objects:
				_use(object)


func test_nothing_is_left_in_memory() -> void:
	var before := 0
	for attempt in 3:
		before = OS.get_static_memory_usage()
		for object in _make_everything():
			_use(object)
	check(OS.get_static_memory_usage() - before, 0)


func test_a_new_shape_cannot_pass_for_a_freed_one() -> void:
	var grid := TacGrid.create(REGION)
	var piece := piece_at(Vector2i.ZERO, null, 0)
	piece.shape = TacShape.create(grid, 1, 1)
	var first: WeakRef = weakref(piece.shape)
	var threats := TacThreats.create(grid)
	threats.add(piece)
	var spare := TacThreats.create(grid)
	spare.copy_from(threats)
	piece.shape = null
	piece.shape = TacShape.create(grid, 2, 2)
	check(threats.update([piece], []), 1)
	check(threats.update([piece], []), 0)
	check(threats.is_safe(Vector2i(2, 0)), false)
	check(first.get_ref() != null, true)
	spare.remove(piece.id)
	check(first.get_ref() == null, true)


func test_a_script_may_extend_a_piece() -> void:
	var knight := Knight.new()
	knight.costs = TacCosts.create(TacGrid.create(REGION))
	knight.at = Vector2i.ZERO
	var reach := TacReach.create(knight.costs.grid)
	reach.compute(knight)
	check([knight.title, reach.get_stops()], ["knight", [Vector2i.ZERO]])


func test_only_settings_are_made_by_new() -> void:
	check([ClassDB.can_instantiate("TacCosts"), ClassDB.can_instantiate("TacPiece")], [false, true])


func test_threads_share_a_map() -> void:
	var piece := piece_at(Vector2i.ZERO, TacCosts.create(TacGrid.create(REGION)), 9)
	var count_wrong := func() -> int:
		var wrong := 0
		var reach := TacReach.create(piece.costs.grid)
		for i in 2000:
			reach.compute(piece)
			wrong += int(reach.get_stops().size() != 181)
			var path := piece.costs.get_id_path(piece.at, Vector2i(i % 20, 7))
			wrong += int(path.size() != i % 20 + 8)
		return wrong
	var threads: Array[Thread] = [Thread.new(), Thread.new(), Thread.new(), Thread.new()]
	for thread in threads:
		thread.start(count_wrong)
	for thread in threads:
		check(thread.wait_to_finish(), 0)
