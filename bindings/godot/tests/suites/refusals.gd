extends "../suite.gd"
## Likely mistakes. Each reports its cause, and changes nothing.

const REFUSED := ERR_INVALID_PARAMETER
const ZERO := Vector2i.ZERO

var grid := TacGrid.create(Rect2i(-2, -2, 6, 5))


func test_grids() -> void:
	refused(TacGrid.create(Rect2i()), null, "region needs sides from 1 to 8192")
	refused(TacGrid.create(Rect2i(2147483640, 0, 99, 9)), null, "must lie within")
	refused(TacGrid.create(Rect2i(0, 0, 6, 5), TacGrid.HEX_ODD_R, true, true), null, "wrap")
	refused(grid.get_index(Vector2i(4, 0)), -1, "outside the grid, from (-2, -2) to (3, 2)")
	refused(grid.get_cell(30), ZERO, "past the region's last cell")
	refused(grid.get_distance(ZERO, Vector2i.MAX), -1, "which is past")
	refused(grid.get_neighbor(ZERO, TacGrid.NORTH_EAST), ZERO, "direction")


func test_any_cell_may_be_asked_about() -> void:
	var costs := TacCosts.create(grid)
	for cell: Vector2i in [Vector2i.MIN, Vector2i.MAX, Vector2i(-3, 0)]:
		check([costs.get_cost(cell), costs.get_id_path(ZERO, cell)], [TacCosts.BLOCKED, []])
	var torus := TacGrid.create(Rect2i(-2, -2, 4, 4), TacGrid.SQUARE4, true, true)
	check(TacSet.create(torus, [Vector2i.MIN, Vector2i.MAX]).get_cells(), [-Vector2i.ONE, ZERO])


func test_numbers_are_not_cut_down() -> void:
	var costs := TacCosts.create(grid)
	refused(costs.set_cost(ZERO, 256), REFUSED, "TacCosts.set_cost: cost needs a whole number")
	refused(costs.set_cost(ZERO, 1 << 32), REFUSED, "4294967296")
	refused(costs.call("set_cost", ZERO, 1.5), REFUSED, "the float 1.5")
	refused(costs.call("set_cost", Vector2(1, 1), 2), REFUSED, "needs a Vector2i, not the Vector2")
	refused(costs.call("set_map", range(250, 280)), REFUSED, "256")
	refused(costs.set_edge(ZERO, TacGrid.EAST, TacCosts.EDGE_ADD, 600), REFUSED, "0 to 254")
	refused(costs.follow_heights(TacHeights.create(grid), [300], []), REFUSED, "up needs")
	check(costs.get_map().count(1), 30)
	check(costs.call("set_cost", ZERO, 2.0), OK)


func test_a_long_value_is_cut_between_characters() -> void:
	refused(grid.call("has_cell", "é".repeat(99)), false, "éé...")


func test_maps_and_tables_must_fit() -> void:
	var terrain := TacTerrain.create(grid, 2)
	refused(terrain.set_map([0, 1]), REFUSED, "each of the region's 6 x 5 cells, not 2")
	refused(terrain.set_kind(ZERO, 2), REFUSED, "no kind 2")
	refused(TacCosts.by_kind(terrain, [1, 2, 3]), null, "one entry")
	refused(TacCosts.by_kind(terrain, []), null, "each kind")
	refused(TacCosts.by_pair(terrain, [1, 2]), null, "each pair of kinds")
	refused(TacCosts.by_kind(terrain, [1, 2]).set_cost(ZERO, 1), REFUSED, "follows terrain")
	refused(TacCosts.create(grid, 5, 7), null, "need a grid with diagonals")
	refused(TacShape.create(grid, 3, 1), null, "0 <= min <= max")
	var field := TacField.create(grid)
	refused(field.compute(TacCosts.create(grid), [ZERO], [1, 2]), REFUSED, "each seed")


func test_edges() -> void:
	var costs := TacCosts.create(grid)
	refused(costs.set_edge(ZERO, TacGrid.EAST, TacCosts.EDGE_CLOSED, 2), REFUSED, "need EDGE_ADD")
	refused(costs.set_edge(ZERO, TacGrid.EAST, TacCosts.EDGE_ADD | 2), REFUSED, "constants alone")
	refused(costs.set_edge(Vector2i(3, 0), TacGrid.EAST, TacCosts.EDGE_CLOSED), REFUSED, "outside")


func test_a_grid_of_the_same_size_elsewhere_is_another() -> void:
	var cells := TacSet.create(grid, [ZERO])
	refused(cells.merge(TacSet.create(TacGrid.create(Rect2i(0, 0, 6, 5)))), REFUSED, "another grid")
	check(cells.merge(TacSet.create(TacGrid.create(grid.region))), OK)
	refused(cells.add_all([Vector2i.ONE, Vector2i(9, 9)]), REFUSED, "(9, 9), which is outside")
	refused(cells.merge(null), REFUSED, "other needs a TacSet, not null")
	refused(cells.call("merge", grid), REFUSED, "other needs a TacSet")
	check(cells.get_cells(), [ZERO])


func test_a_property_keeps_its_value() -> void:
	var piece := piece_at(ZERO, TacCosts.create(grid), 3)
	piece.budget = -1
	refused(piece.budget, 3, "budget needs a whole number from 0")
	piece.footprint = ZERO
	refused(piece.footprint, Vector2i.ONE, "sides from 1 to 16")
	piece.set("weapons", [piece])
	refused(piece.weapons, [], "needs a TacWeapon")


func test_what_was_never_set() -> void:
	var reach := TacReach.create(grid)
	var piece := piece_at(ZERO, TacCosts.create(grid), 1)
	reach.compute(piece)
	piece.weapons.append(TacWeapon.new())
	refused(reach.compute(piece), REFUSED, "the weapon has no shape")
	piece.weapons[0] = null
	refused(reach.compute(piece), REFUSED, "piece.weapons needs a TacWeapon, not null")
	refused(reach.compute(TacPiece.new()), REFUSED, "neither at nor starts")
	refused(reach.compute(piece_at(ZERO, null, 0)), REFUSED, "the piece has no costs")
	refused(TacThreats.create(grid).add(piece_at(ZERO, null, 1)), REFUSED, "has no costs")
	check(reach.get_stops().size(), 5)
	refused(TacRoute.new().find(ZERO, ZERO), null, "costs is not set")
	refused(TacObstacles.new().sees(ZERO, 1, ZERO), false, "none of opaque, walls and heights")
	refused(TacField.create(grid).get_owner(ZERO), -1, "not been built")


func test_an_option_without_its_object() -> void:
	var stops := TacSet.create(grid, [ZERO])
	for option: String in ["above", "range_per", "cover_limit"]:
		var weapon := TacWeapon.new()
		weapon.shape = TacShape.create(grid, 1, 1)
		weapon.set(option, 1)
		refused(weapon.get_area(stops), null, option)
	var obstacles := TacObstacles.new()
	obstacles.opaque = stops
	obstacles.eye_height = 1
	refused(obstacles.trace(ZERO, ZERO), null, "need heights")
	var piece := piece_at(ZERO, TacCosts.create(grid), 1)
	for weight: String in ["threat_weight", "cover_weight", "cell_weight"]:
		var ranking := TacRanking.new()
		ranking.set(weight, 1)
		refused(ranking.rank(piece, TacReach.create(grid)), [], weight + " needs")


func test_routes() -> void:
	var route := TacRoute.new()
	route.costs = TacCosts.create(grid)
	refused(route.find_in_turns(piece_at(ZERO, route.costs, 1), ZERO), null, "leave the route's")
	route.extra = [1]
	refused(route.find(ZERO, ZERO), null, "route.extra needs an entry for each")
	route.extra = []
	var path := route.find(ZERO, Vector2i(3, 0))
	path.cut(route.costs, 1)
	refused(path.get_cost(), -1, "get_cost_on")


func test_threats() -> void:
	var threats := TacThreats.create(grid)
	var piece := piece_at(ZERO, TacCosts.create(grid), 1)
	refused(threats.add_all([piece, piece]), REFUSED, "id")
	refused(threats.get_area(4), null, "id")
	refused(threats.get_danger_map([1]), [], "one entry")
	check(threats.size(), 0)
