extends "../suite.gd"
## Every shape, layout and offset axis, against the layer's own neighbors and positions.

const VALUES := [1, 2, 5, -1]
## Between them they start on odd and even rows and columns, and cross both axes.
const REGIONS: Array[Rect2i] = [Rect2i(-5, -4, 9, 8), Rect2i(-8, -3, 6, 11), Rect2i(3, -9, 7, 1)]

var _layer: TileMapLayer
var _region: Rect2i
var _cells: Array[Vector2i]


func list_tests(tests: Dictionary[String, Callable]) -> void:
	for shape in 4:
		for layout in 6:
			for axis in 2:
				var title := "shape %d, layout %d, axis %d" % [shape, layout, axis]
				tests[title] = _test_tile_set.bind(shape, layout, axis)


func _test_tile_set(shape: int, layout: int, axis: int) -> void:
	_layer = layer_of(VALUES)
	_layer.tile_set.tile_shape = shape as TileSet.TileShape
	_layer.tile_set.tile_layout = layout as TileSet.TileLayout
	_layer.tile_set.tile_offset_axis = axis as TileSet.TileOffsetAxis
	seed(shape * 100 + layout * 10 + axis)
	for region in REGIONS:
		_paint(region)
		var costs := TacCosts.from_layer(_layer, "value")
		check(costs.grid.region, region)
		_check_neighbors(costs.grid, false)
		if shape <= TileSet.TILE_SHAPE_ISOMETRIC:
			_check_neighbors(TacGrid.from_layer(_layer, true), true)
		_check_walks(costs)
		_check_terrain(costs)
		_check_sets(costs.grid)
		_check_patterns(costs.grid)
		_check_sides(costs.grid)
		_check_facing(costs.grid)
	_check_wrapping(shape, layout)
	_layer.free()


## One cell in ten is empty, but never the first or the last.
func _paint(region: Rect2i) -> void:
	_layer.clear()
	_region = region
	_cells = []
	for y in range(region.position.y, region.end.y):
		for x in range(region.position.x, region.end.x):
			_cells.append(Vector2i(x, y))
	for cell in _cells:
		if cell == _cells[0] or cell == _cells[-1] or randi() % 10 > 0:
			_layer.set_cell(cell, 0, Vector2i([0, 0, 0, 1, 1, 2, 3].pick_random(), 0))


func _cost(cell: Vector2i) -> int:
	var tile := _layer.get_cell_tile_data(cell)
	return posmod(tile.get_custom_data("value"), 256) if tile else TacCosts.BLOCKED


func _around(cell: Vector2i) -> Array[Vector2i]:
	return _layer.get_surrounding_cells(cell).filter(_region.has_point)


## The layer's neighbor across the side or the corner that lies in a direction.
func _toward(cell: Vector2i, direction: int, corners: bool) -> Array[Vector2i]:
	var tile_set := _layer.tile_set
	var is_upright := direction % 2 == 1
	var is_side := is_upright == (tile_set.tile_shape == TileSet.TILE_SHAPE_SQUARE)
	if tile_set.tile_shape > TileSet.TILE_SHAPE_ISOMETRIC and is_upright:
		var is_level := direction in [TacGrid.EAST, TacGrid.WEST]
		is_side = is_level == (tile_set.tile_offset_axis == TileSet.TILE_OFFSET_AXIS_HORIZONTAL)
	if not is_side and not corners:
		return []
	var neighbor := posmod(direction - TacGrid.EAST, 8) * 2 + int(not is_side)
	return [_layer.get_neighbor_cell(cell, neighbor)]


func _check_neighbors(grid: TacGrid, corners: bool) -> void:
	for cell in _cells:
		var expected: Array[Vector2i] = []
		for direction in range(TacGrid.NORTH, TacGrid.NORTH_WEST + 1):
			for next in _toward(cell, direction, corners):
				check(grid.get_neighbor(cell, direction), next, "neighbor")
				check(grid.get_direction(cell, next), direction, "direction")
				check(grid.get_distance(cell, next), 1, "distance")
				expected.append(next)
		check_same_cells(grid.get_neighbors(cell), expected.filter(_region.has_point), "neighbors")
		if not corners:
			check_same_cells(grid.get_neighbors(cell), _around(cell), "surrounding cells")
	check(_cells.map(grid.get_index), range(_cells.size()))
	check(range(_cells.size()).map(grid.get_cell), _cells)


## By the layer alone.
func _cheapest_from(start: Vector2i, cost_of: Callable) -> Array:
	var best := {start: 0}
	var open: Array[Vector2i] = [start]
	while open:
		var cell: Vector2i = open.pop_front()
		for next in _around(cell):
			var cost: int = cost_of.call(next)
			if cost != TacCosts.BLOCKED and best[cell] + cost < best.get(next, TacGrid.UNREACHABLE):
				best[next] = best[cell] + cost
				open.append(next)
	return _cells.map(func(cell: Vector2i) -> int: return best.get(cell, TacGrid.UNREACHABLE))


func _check_walks(costs: TacCosts) -> void:
	check(costs.get_map(), _cells.map(_cost), "costs")
	var start: Vector2i = _cells.pick_random()
	var cheapest := _cheapest_from(start, _cost)
	var reach := TacReach.create(costs.grid)
	reach.compute(piece_at(start, costs, 1000))
	check(reach.get_map(), cheapest, "reach")
	for i in _cells.size():
		var path := costs.get_id_path(start, _cells[i])
		var total := 0 if path else TacGrid.UNREACHABLE
		for step in range(1, path.size()):
			check(path[step] in _around(path[step - 1]), true, "a step")
			total += _cost(path[step])
		check(total, cheapest[i], "route")

	var field := TacField.create(costs.grid)
	field.from_sources = true
	field.extra = PackedByteArray(_cells.map(_cost))
	field.compute(TacCosts.create(costs.grid), [start])
	var dearer := func(cell: Vector2i) -> int: return _cost(cell) + 1
	check(field.get_map(), _cheapest_from(start, dearer), "a field with extra costs")
	check(field.get_direction_map(), _cells.map(field.get_direction))
	for cell in _cells:
		if field.get_direction(cell) != TacGrid.NO_DIRECTION:
			check([field.get_next(cell)], _toward(cell, field.get_direction(cell), false), "flow")


func _check_terrain(costs: TacCosts) -> void:
	var terrain := TacTerrain.from_layer(_layer, "value", 4, null, {1: 0, 2: 1, 5: 2, -1: 3})
	var table: Array[int] = [1, 2, 5, TacCosts.BLOCKED]
	check(TacCosts.by_kind(terrain, table).get_map(), costs.get_map(), "by kind")
	check(terrain.get_map(), _cells.map(terrain.get_kind))
	var reach := TacReach.create(costs.grid)
	var by_pair := TacCosts.by_pair(terrain, table + table + table + table)
	reach.compute(piece_at(_cells[0], by_pair, 999))
	check(reach.get_map(), _cheapest_from(_cells[0], _cost), "by pair")
	reach.compute(piece_at(_cells[0], TacCosts.by_kind(TacTerrain.create(costs.grid, 1), [1]), 999))
	check_same_cells(reach.get_stops(), _walkable_if_open(), "even terrain")


## In some layouts the cells of one row do not touch.
func _walkable_if_open() -> Array[Vector2i]:
	var steps := _cheapest_from(_cells[0], func(_cell: Vector2i) -> int: return 1)
	return _cells.filter(func(at: Vector2i) -> bool: return steps[_cells.find(at)] < 999)


## Nothing outside the region may show.
func _check_sets(grid: TacGrid) -> void:
	var corner := _cells[0]
	var cells := TacSet.create(grid, [corner])
	check_same_cells(cells.get_zone_of_control().get_cells(), _around(corner), "zone of control")
	var piece := piece_at(corner, null, 0)
	piece.shape = TacShape.create(grid, 1, 99)
	var threats := TacThreats.create(grid)
	threats.add(piece)
	check_same_cells(threats.get_zone().get_cells(), _cells, "zone")
	var obstacles := TacObstacles.new()
	obstacles.opaque = TacSet.create(grid)
	check_same_cells(obstacles.get_view([corner], [99]).get_cells(), _cells, "view")
	for outside in _layer.get_surrounding_cells(corner):
		if not _region.has_point(outside):
			check([grid.has_cell(outside), threats.is_safe(outside)], [false, true], "outside")
			var trace := obstacles.trace(corner, outside)
			check([trace.cause, trace.at], [TacTrace.TRACE_OUTSIDE, outside], "trace")
	cells.dilate()
	check_same_cells(cells.get_cells(), _around(corner) + [corner], "dilate")
	cells.invert()
	check(cells.size(), _cells.size() - _around(corner).size() - 1, "invert")


func _check_patterns(grid: TacGrid) -> void:
	var origin: Vector2i = _cells.pick_random()
	var pattern: Array[Vector2i] = [origin + Vector2i(1, -1), origin + Vector2i(-2, 1)]
	var shape := TacShape.from_cells(grid, origin, pattern, TacShape.SHAPE_OMIT_OWN_TILES)
	for cell in _cells:
		var slide := _layer.map_to_local(cell) - _layer.map_to_local(origin)
		var expected: Array[Vector2i] = []
		for at in pattern:
			expected.append(_layer.local_to_map(_layer.map_to_local(at) + slide))
		var area := shape.get_area(cell).get_cells()
		check_same_cells(area, expected.filter(_region.has_point), "shape")
		var moved := TacSet.create(grid, [origin])
		moved.shift(pattern[0], expected[0])
		check(moved.get_cells(), [cell], "shift")


func _check_sides(grid: TacGrid) -> void:
	var cell: Vector2i = _cells.pick_random()
	for next in _around(cell):
		var side := grid.get_direction(cell, next)
		var costs := TacCosts.create(grid)
		costs.set_edge(cell, side, TacCosts.EDGE_ADD, 6, false)
		check([costs.get_step_cost(cell, next), costs.get_step_cost(next, cell)], [7, 1], "edge")
		var obstacles := TacObstacles.new()
		obstacles.walls = TacWalls.create(grid)
		obstacles.walls.set_wall(cell, side)
		var cover := TacCover.create(grid)
		cover.set_level(cell, side, 2)
		check(cover.get_against(cell, [next]), 2, "cover")
		for other in _around(cell):
			check(obstacles.sees(cell, 3, other), other != next, "wall")


func _check_facing(grid: TacGrid) -> void:
	var cell: Vector2i = _cells.pick_random()
	var tank := piece_at(cell, TacCosts.create(grid), 1)
	tank.gait = TacGait.new()
	tank.gait.turn_cost = 5
	var reach := TacReach.create(grid)
	for next in _around(cell):
		tank.gait.facing = grid.get_direction(cell, next)
		reach.compute(tank)
		check_same_cells(reach.get_stops(), [cell, next], "facing")
		check(reach.get_path(next).get_facings(), [tank.gait.facing, tank.gait.facing])


func _check_wrapping(shape: int, layout: int) -> void:
	_paint(Rect2i(-3, -5, 6, 8))
	var grid := TacGrid.from_layer(_layer, false, true, true)
	var can_wrap := layout <= TileSet.TILE_LAYOUT_STACKED_OFFSET
	if shape == TileSet.TILE_SHAPE_ISOMETRIC:
		can_wrap = layout >= TileSet.TILE_LAYOUT_DIAMOND_RIGHT
	if shape != TileSet.TILE_SHAPE_SQUARE and not can_wrap:
		refused(grid, null, "this layout cannot wrap")
		return
	for cell in _cells:
		var expected := _layer.get_surrounding_cells(cell).map(
			func(at: Vector2i) -> Vector2i: return Vector2i(wrapi(at.x, -3, 3), wrapi(at.y, -5, 3))
		)
		check_same_cells(grid.get_neighbors(cell), expected, "round a seam")
