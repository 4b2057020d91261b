extends "../suite.gd"
## What C's cases do not ask, on maps small enough to work out.

const ZERO := Vector2i.ZERO
const NONE := TacGrid.UNREACHABLE

var row := TacGrid.create(Rect2i(-2, 0, 5, 1))
var board := TacGrid.create(Rect2i(-3, -3, 7, 7), TacGrid.SQUARE8)


func _at(xs: Array[int]) -> Array[Vector2i]:
	return Array(xs.map(func(x: int) -> Vector2i: return Vector2i(x, 0)), TYPE_VECTOR2I, "", null)


func test_every_method_and_property_is_used_by_a_test() -> void:
	var source := FileAccess.get_file_as_string("res://case.gd")
	for file in DirAccess.get_files_at("res://suites"):
		source += FileAccess.get_file_as_string("res://suites/" + file)
	for type in ClassDB.get_class_list():
		if not type.begins_with("Tac"):
			continue
		for method in ClassDB.class_get_method_list(type, true):
			var name: String = method.name
			var property := name.trim_prefix("get_").trim_prefix("set_")
			var used := RegEx.create_from_string('[."](%s|%s)\\b' % [name, property])
			check(used.search(source) != null, true, type + "." + name)


func test_grids() -> void:
	check(row.get_line(Vector2i(1, 0), Vector2i(-1, 0)), _at([1, 0, -1]))
	var ring := TacGrid.create(row.region, TacGrid.SQUARE4, true)
	check([ring.wraps_x, ring.wraps_y, row.wraps_x], [true, false, false])
	check(ring.get_line(Vector2i(2, 0), Vector2i(-1, 0)), _at([2, -2, -1]))
	check(ring.get_distance(Vector2i(2, 0), Vector2i(-12, 0)), 1)
	for topology in 6:
		check(TacGrid.create(Rect2i(-1, -1, 2, 2), topology).topology, topology)


func test_sets() -> void:
	var cells := TacSet.create(row, _at([-2, -1, 0, 1]))
	var other := cells.duplicate()
	other.erase(Vector2i(-2, 0))
	other.add(Vector2i(2, 0))
	check([cells.has(ZERO), cells.equals(other), other.size()], [true, false, 4])
	cells.intersect(other)
	other.subtract(cells)
	check([cells.get_cells(), other.get_cells()], [_at([-1, 0, 1]), _at([2])])
	other.copy_from(cells)
	cells.clear()
	check([cells.is_empty(), other.is_empty()], [true, false])
	var all := TacSet.create(board)
	all.invert()
	all.erode(3)
	check(all.get_cells(), [ZERO])


func test_long_lists() -> void:
	var all := TacSet.create(TacGrid.create(Rect2i(-50, -50, 100, 100)))
	all.invert()
	var cells := all.get_cells()
	check([cells.size(), cells[-1], cells.is_typed()], [10000, Vector2i(49, 49), true])
	check(TacSet.create(all.grid, cells).equals(all), true)


func test_edges_and_links() -> void:
	var costs := TacCosts.create(row)
	costs.set_edge(ZERO, TacGrid.EAST, TacCosts.EDGE_SET, 4, true, true)
	var beyond := Vector2i(1, 0)
	check(costs.get_edge(beyond, TacGrid.WEST), TacCosts.EDGE_SET)
	check(costs.get_edge_amount(beyond, TacGrid.WEST), 4)
	check(costs.is_edge_draining(beyond, TacGrid.WEST), true)
	costs.set_edge(ZERO, TacGrid.EAST, TacCosts.EDGE_CLOSED)
	check(costs.get_step_cost(ZERO, beyond), NONE)
	costs.set_link(1, 3, _at([-1]), _at([2]), true)
	check(costs.get_id_path(ZERO, beyond), _at([0, -1, 2, 1]))
	check(costs.get_step_cost(Vector2i(-1, 0), Vector2i(2, 0)), 4)
	costs.remove_link(1)
	check(costs.get_id_path(Vector2i(-1, 0), beyond), [])
	check(costs.get_id_path(Vector2i(-1, 0), beyond, true), _at([-1, 0]))


func test_pairs_run_from_row_to_column() -> void:
	var terrain := TacTerrain.create(row, 2)
	var costs := TacCosts.by_pair(terrain, [1, 2, 3, 4])
	terrain.set_kind(ZERO, 1)
	terrain.set_kind(Vector2i(2, 0), TacTerrain.NO_KIND)
	check(costs.get_step_cost(Vector2i.LEFT, ZERO), 2)
	check(costs.get_step_cost(ZERO, Vector2i.LEFT), 3)
	check(costs.get_step_cost(Vector2i(1, 0), Vector2i(2, 0)), NONE)


func test_planes_read_back() -> void:
	var heights := TacHeights.create(row)
	heights.set_height(ZERO, 9)
	var walls := TacWalls.create(row)
	walls.set_wall(ZERO, TacGrid.WEST)
	var cover := TacCover.create(row)
	cover.set_map(TacGrid.EAST, [0, 1, 2, 3, 0])
	check([heights.get_height(ZERO), cover.get_level(ZERO, TacGrid.EAST)], [9, 2])
	check(_at([-1, 0]).map(walls.has_wall.bind(TacGrid.EAST)), [true, false])


func test_reach() -> void:
	var piece := piece_at(ZERO, TacCosts.create(row), 1)
	piece.starts = TacSet.create(row, _at([-2]))
	piece.no_stop = TacSet.create(row, _at([0]))
	piece.turns = 2
	piece.later_budget = 2
	var reach := TacReach.create(row)
	reach.compute(piece)
	check(reach.get_reached_set().get_cells(), _at([-2, -1, 0, 1]))
	check([reach.can_stop(ZERO), reach.can_stop(Vector2i(1, 0))], [false, true])
	var onto := PackedInt32Array([1, 1, 1, 1, 1])
	check(reach.get_influence([40, 30, 20], onto), [41, 31, 21, 1, 1])
	check(onto, [1, 1, 1, 1, 1])


func test_footprints() -> void:
	var giant := piece_at(ZERO, TacCosts.create(board), 0)
	giant.footprint = Vector2i(3, 1)
	giant.shape = TacShape.from_ranges(board, [ZERO])
	giant.strikes_from_body = true
	var threats := TacThreats.create(board)
	threats.add(giant)
	check(threats.get_area(0).get_cells(), _at([0, 1, 2]))
	var route := TacRoute.new()
	route.costs = giant.costs
	route.footprint = giant.footprint
	check(route.find(ZERO, Vector2i(2, 0)), null)
	check(route.find(ZERO, Vector2i(0, 3)).size(), 4)
	var field := TacField.create(board)
	field.footprint = giant.footprint
	field.compute(giant.costs, [ZERO])
	check([field.get_value(Vector2i(2, 0)), field.get_value(Vector2i(0, 3))], [NONE, 3])


func test_threats() -> void:
	var weapon := TacWeapon.new()
	weapon.shape = TacShape.create(row, 1, 1, TacShape.SHAPE_OMIT_OWN_TILES)
	weapon.from = TacSet.create(row, _at([1]))
	var piece := piece_at(ZERO, TacCosts.create(row), 1)
	piece.weapons = [weapon]
	var threats := TacThreats.create(row)
	threats.add_area(7, TacSet.create(row, _at([-2])))
	threats.add(piece)
	threats.replace_area(7, TacSet.create(row, _at([2])))
	check([threats.get_ids(), threats.get_danger_map()].map(str), ["[7, 0]", "[0, 0, 1, 0, 2]"])
	threats.clear()
	check(threats.get_zone().size(), 0)


func test_fields() -> void:
	var costs := TacCosts.create(row)
	var field := TacField.create(row)
	field.limit = 0
	field.compute_from_set(costs, TacSet.create(row, _at([-2])), -2)
	check(field.get_map(), [-2, -1, 0, NONE, NONE])
	check(_at([0, 1, 99]).map(field.get_next), _at([-1, 1, 99]))
	field.limit = NONE
	field.compute_from_map(costs, [0, NONE, NONE, NONE, 0])
	check(field.get_best_steps(ZERO), _at([-1, 1]))
	check(field.get_influence([5, 3]), [5, 3, 0, 3, 5])
	field = TacField.create(board)
	field.straight = true
	field.compute(TacCosts.create(board), [ZERO])
	check(field.get_direction(Vector2i(3, 0)), TacGrid.WEST)


func test_routes_and_paths() -> void:
	var route := TacRoute.new()
	var piece := piece_at(Vector2i(-2, 0), TacCosts.create(row), 2)
	var goals := TacSet.create(row, _at([1, 2]))
	check(route.find_any_in_turns(piece, goals).get_turn_ends(), [2, 3])
	route.costs = piece.costs
	var path := route.find_any(piece.at, goals)
	check([path.get_cost_on(piece.costs), path.get_clear_steps(goals)], [3, 2])
	path.cut_to_stop(piece)
	path.reverse()
	check(path.get_cells(), _at([0, -1, -2]))
	route.goal_range = 4
	route.obstacles = TacObstacles.new()
	route.obstacles.opaque = TacSet.create(row, _at([0]))
	check(route.find(piece.at, Vector2i(2, 0)).get_cells(), _at([-2, -1, 0]))

	path = TacPath.create(board, [ZERO, Vector2i(1, 1), Vector2i(2, 0)])
	path.straighten(piece_at(ZERO, TacCosts.create(board), 9))
	check(path.get_cells(), _at([0, 1, 2]))


func test_a_work_limit() -> void:
	var route := TacRoute.new()
	route.costs = TacCosts.create(TacGrid.create(Rect2i(0, 0, 99, 99)))
	route.costs.set_cost(Vector2i(50, 50), 9)
	route.work_limit = 5
	refused(route.find(ZERO, Vector2i(98, 90)), null, "work limit")


func test_regions() -> void:
	var regions := TacRegions.create(row)
	regions.update(TacCosts.create(row), TacSet.create(row, _at([-1])))
	check([regions.get_count(), regions.get_region(ZERO), regions.get_size(2)], [2, 2, 3])
	check(regions.get_set(2).get_cells(), _at([0, 1, 2]))
	check(_at([-2, 2]).map(regions.are_joined.bind(ZERO)), [false, true])


func test_dim_sight() -> void:
	var terrain := TacTerrain.create(row, 3)
	terrain.set_map([0, 1, 0, 2, 0])
	var sight := TacSight.create(row, [1, TacSight.HALVES, TacSight.ENDS], [1, 0, 0])
	var eye := Vector2i(-2, 0)
	check(sight.get_view(terrain, [eye], [2]).get_cells(), _at([-2, -1, 0]))
	check(sight.get_view(terrain, [eye], [99]).get_cells(), _at([-2, -1, 0, 1]))
	check(sight.sees(terrain, eye, 3, Vector2i(1, 0)), true)


func test_every_choice() -> void:
	var piece := piece_at(ZERO, TacCosts.create(row), 1)
	piece.shape = TacShape.create(row, 1, 1, TacShape.SHAPE_OMIT_OWN_TILES)
	var choices := TacRanking.new().rank(piece, TacReach.create(row), _at([2]), [5], 2147483647)
	check([choices.size(), choices[0].stop, choices[0].score], [4, Vector2i(1, 0), 5])
