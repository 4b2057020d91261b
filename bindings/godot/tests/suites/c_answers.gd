extends "../replay.gd"
## The cases of tests/bindings/cases.c, which says what each line is.


func list_tests(tests: Dictionary[String, Callable]) -> void:
	list_cases(tests, "res://cases.txt", _replay)


func _replay() -> void:
	var grid := case.make_grid()
	var obstacles := case.make_obstacles(grid)
	obstacles.is_sealed = true
	var pieces := _make_pieces(_make_costs(grid), obstacles)
	_check_reach(grid, pieces)
	_check_threats(grid, pieces)
	_check_field(grid, pieces[0])
	_check_routes(pieces)
	var flags := TacObstacles.VIEW_LIT_WALLS
	if grid.topology <= TacGrid.SQUARE8:
		flags |= TacObstacles.VIEW_ROUND
	var view := obstacles.get_view([pieces[0].at, pieces[1].at], case.list("sight"), flags)
	expect("view", view.get_map())


func _make_costs(grid: TacGrid) -> TacCosts:
	var options := case.list("straight_diagonal_corners")
	var costs: TacCosts
	if "kinds" in case.lines:
		var terrain := TacTerrain.create(grid, case.list("table").size())
		terrain.set_map(case.bytes("kinds"))
		costs = TacCosts.by_kind(terrain, case.list("table"), options[0], options[1], options[2])
	else:
		costs = TacCosts.create(grid, options[0], options[1], options[2])
		costs.set_map(case.bytes("costs"))
	for edge in case.rows("edges", 4):
		var rule := edge[3]
		var both_ways := rule & 0x1000 != 0
		var drains := rule & 0x800 != 0
		costs.set_edge(case.cell(edge), edge[2], rule & 0x700, rule & 0xFF, both_ways, drains)
	if "link" in case.lines:
		costs.set_link(7, case.number("link_cost"), case.cells("link"))
	return costs


func _make_pieces(costs: TacCosts, obstacles: TacObstacles) -> Array[TacPiece]:
	var shared := {"shape": case.make_shape(costs.grid, "range")}
	for name: String in ["blocked", "no_stop", "halts", "guards"]:
		shared[name] = case.make_set(costs.grid, name)
	var pieces: Array[TacPiece] = []
	for row in case.rows("pieces", 6):
		var piece := piece_at(case.cell(row, 1), costs, row[3])
		piece.id = row[0]
		piece.turns = row[4]
		piece.overspends = row[5] == 1
		for name: String in shared:
			piece.set(name, shared[name])
		pieces.append(piece)
	var weapon := TacWeapon.new()
	weapon.shape = case.make_shape(costs.grid, "far_range")
	weapon.from_start = case.number("from_start") == 1
	weapon.cost = case.number("weapon_cost")
	weapon.obstacles = obstacles
	pieces[0].weapons.append(weapon)
	return pieces


func _check_reach(grid: TacGrid, pieces: Array[TacPiece]) -> void:
	var reach := TacReach.create(grid)
	reach.compute(pieces[0])
	var stops := reach.get_stops()
	expect("reach", reach.get_map())
	expect_cells("stops", stops)
	expect_cells("stops", reach.get_stop_set().get_cells())
	expect("stop_costs", reach.get_stop_costs())
	expect("stop_costs", stops.map(reach.get_cost))
	expect("stop_turns", stops.map(reach.get_turn))
	expect_cells("reach_path", reach.get_id_path(stops[-1]))
	var strikes := []
	for strike in reach.get_strikes(pieces[0], [pieces[1].at, pieces[2].at, pieces[3].at]):
		strikes += case.flat(strike.stop, [strike.cost, strike.target, strike.weapon])
	expect("strikes", strikes)


func _check_threats(grid: TacGrid, pieces: Array[TacPiece]) -> void:
	var threats := TacThreats.create(grid)
	threats.add_all(pieces)
	expect("zone", threats.get_zone().get_map())
	expect("danger", threats.get_danger_map(case.list("weights")))
	expect("reaching", threats.get_reaching(pieces[0].at))
	var danger := case.lines["danger"][grid.get_index(pieces[0].at)]
	check(threats.get_danger(pieces[0].at, case.list("weights")), danger)
	var start := pieces[2].at
	pieces[2].at = case.cells("moved_to")[0]
	threats.remove(pieces[1].id)
	threats.replace(pieces[2])
	pieces[2].at = start
	expect("later_zone", threats.get_zone().get_map())


func _check_field(grid: TacGrid, piece: TacPiece) -> void:
	var field := TacField.create(grid)
	field.blocked = piece.blocked
	field.repair = true
	field.compute(piece.costs, case.cells("seeds"), case.list("seed_values"))
	expect("field", field.get_map())
	expect("directions", field.get_direction_map())
	expect_cells("field_path", field.get_id_path(piece.at))
	expect_path("field_path", field.get_path(piece.at))
	piece.blocked.add_all(case.cells("newly_blocked"))
	field.compute(piece.costs, case.cells("seeds"), case.list("seed_values"))
	expect("later_field", field.get_map())


func _check_routes(pieces: Array[TacPiece]) -> void:
	var route := TacRoute.new()
	route.costs = pieces[0].costs
	route.blocked = pieces[0].blocked
	route.goal_range = case.number("route_range")
	var path := route.find(pieces[0].at, pieces[1].at)
	expect_path("route", path)
	if path:
		expect("route_cost", path.get_cost())

	route = TacRoute.new()
	route.nearest = true
	path = route.find_in_turns(pieces[0], pieces[2].at)
	expect_path("march", path)
	expect("march_turn_ends", path.get_turn_ends())
	expect("march_shortfall", path.get_shortfall())
