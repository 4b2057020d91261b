extends SceneTree
## Times a route and a move range beside AStarGrid2D and plain GDScript, and prints a table.
## They take turns on the same seeded map and starts, and must agree on what each answer costs.

const Plain := preload("plain.gd")
const SIDE := 64
const BUDGET := 6
const QUERIES := 100
const ROUNDS := 7

var _costs := TacCosts.create(TacGrid.create(Rect2i(0, 0, SIDE, SIDE)))
var _astar := AStarGrid2D.new()
var _piece := TacPiece.new()
var _reach := TacReach.create(_costs.grid)
var _starts: Array[Vector2i] = []
var _goals: Array[Vector2i] = []


func _initialize() -> void:
	_make_map()
	var plain := Plain.new(_costs.get_map(), SIDE)
	var routes: Array[Callable] = [
		func(i: int) -> Array[Vector2i]: return _costs.get_id_path(_starts[i], _goals[i]),
		func(i: int) -> Array[Vector2i]: return _astar.get_id_path(_starts[i], _goals[i]),
		func(i: int) -> Array[Vector2i]: return plain.route(_starts[i], _goals[i]),
	]
	var ranges: Array[Callable] = [
		_range_by_reach,
		_range_by_astar,
		func(i: int) -> Array[Vector2i]: return plain.move_range(_starts[i], BUDGET),
	]
	var version: String = "%d.%d.%d" % Engine.get_version_info().values().slice(0, 3)
	print("In Godot %s's editor build, on %s; the best round." % [version, OS.get_processor_name()])
	print("\n| Call | tacgrid | `AStarGrid2D` | Plain GDScript |\n|---|---|---|---|")
	var agree := _time("A route between random cells", routes, _cost_of)
	agree = _time("A move range of %d" % BUDGET, ranges, _sorted) and agree
	quit(0 if agree else 1)


func _make_map() -> void:
	seed(1)
	_astar.region = _costs.grid.region
	_astar.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_NEVER
	_astar.default_estimate_heuristic = AStarGrid2D.HEURISTIC_MANHATTAN
	_astar.update()
	for index in SIDE * SIDE:
		var cell := _costs.grid.get_cell(index)
		var cost: int = [1, 1, 1, 1, 1, 1, 1, 2, 3, TacCosts.BLOCKED].pick_random()
		_costs.set_cost(cell, cost)
		_astar.set_point_weight_scale(cell, cost)
		_astar.set_point_solid(cell, cost == TacCosts.BLOCKED)
	var regions := TacRegions.create(_costs.grid)
	regions.update(_costs)
	while _starts.size() < QUERIES:
		var start := _costs.grid.get_cell(randi() % (SIDE * SIDE))
		var goal := _costs.grid.get_cell(randi() % (SIDE * SIDE))
		if regions.are_joined(start, goal):
			_starts.append(start)
			_goals.append(goal)
	_piece.costs = _costs
	_piece.budget = BUDGET


func _range_by_reach(i: int) -> Array[Vector2i]:
	_piece.at = _starts[i]
	_reach.compute(_piece)
	return _reach.get_stops()


## It has no such query, so this asks for a route to each cell that is near enough.
func _range_by_astar(i: int) -> Array[Vector2i]:
	var found: Array[Vector2i] = []
	for y in range(-BUDGET, BUDGET + 1):
		for x in range(absi(y) - BUDGET, BUDGET - absi(y) + 1):
			var cell := _starts[i] + Vector2i(x, y)
			if _astar.is_in_boundsv(cell) and not _astar.is_point_solid(cell):
				var path := _astar.get_id_path(_starts[i], cell)
				if path and _cost_of(path) <= BUDGET:
					found.append(cell)
	return found


func _cost_of(path: Array[Vector2i]) -> float:
	var total := 0.0
	for step in range(1, path.size()):
		total += _astar.get_point_weight_scale(path[step])
	return total


func _sorted(cells: Array[Vector2i]) -> Array[Vector2i]:
	cells.sort()
	return cells


func _time(title: String, ways: Array[Callable], digest: Callable) -> bool:
	for way in ways:
		if range(QUERIES).map(way).map(digest) != range(QUERIES).map(ways[0]).map(digest):
			push_error("The answers differ: " + title)
			return false
	var best: Array[float] = [INF, INF, INF]
	for attempt in ROUNDS:
		for index in ways.size():
			var began := Time.get_ticks_usec()
			for i in QUERIES:
				ways[index].call(i)
			best[index] = minf(best[index], float(Time.get_ticks_usec() - began) / QUERIES)
	print("| %s | %.1f µs | %.1f µs | %.1f µs |" % ([title] + best))
	return true
