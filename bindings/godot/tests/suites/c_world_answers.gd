extends "../replay.gd"
## The cases of tests/bindings/world_cases.c, which says what each line is.


class World:
	var grid: TacGrid
	var terrain: TacTerrain
	var heights: TacHeights
	var costs: TacCosts
	var obstacles: TacObstacles
	var cover: TacCover
	var fences: TacSet
	var hero: TacPiece
	var enemies: Array[TacPiece]
	var targets: Array[Vector2i]
	var goal: Vector2i
	var reach: TacReach
	var threats: TacThreats
	var field: TacField
	var regions: TacRegions


func list_tests(tests: Dictionary[String, Callable]) -> void:
	list_cases(tests, "res://world_cases.txt", _replay)


func _replay() -> void:
	var world := World.new()
	_make_ground(world)
	_make_obstacles(world)
	_make_pieces(world)
	world.fences = case.make_set(world.grid, "fences")
	world.goal = case.cells("goal")[0]
	world.reach = TacReach.create(world.grid)
	world.threats = TacThreats.create(world.grid)
	world.field = TacField.create(world.grid)
	world.regions = TacRegions.create(world.grid)
	_check_lines(world)
	_check_reach(world)
	_check_danger(world)
	_check_large_maps(world)
	_check_ranking(world)
	_check_edits(world)


func _make_heights(grid: TacGrid, name: String) -> TacHeights:
	var heights := TacHeights.create(grid)
	heights.set_map(case.bytes(name))
	return heights


func _make_ground(world: World) -> void:
	world.grid = case.make_grid()
	world.terrain = TacTerrain.create(world.grid, case.list("table").size())
	world.terrain.set_map(case.bytes("kinds"))
	world.heights = _make_heights(world.grid, "heights")
	world.costs = TacCosts.by_kind(world.terrain, case.list("table"))
	world.costs.follow_heights(world.heights, case.list("up"), case.list("down"))


func _make_obstacles(world: World) -> void:
	var hills := TacObstacles.new()
	hills.heights = world.heights
	world.obstacles = case.make_obstacles(world.grid)
	world.cover = TacCover.create(world.grid)
	world.cover.derive([hills, world.obstacles])
	for side in case.rows("cover_sides", 4):
		world.cover.set_level(case.cell(side), side[2], side[3])
	world.obstacles.heights = world.heights
	if "tops" in case.lines:
		world.obstacles.tops = _make_heights(world.grid, "tops")
	world.obstacles.eye_height = case.number("eye_height")
	world.obstacles.target_height = case.number("target_height")
	world.obstacles.level_rule = case.number("level_rule") == 1
	world.obstacles.lean = case.number("lean") == 1


func _make_gait() -> TacGait:
	var gait := TacGait.new()
	if "alternating_gait" in case.lines:
		gait.alternates = true
		gait.diagonals_made = case.number("alternating_gait")
	elif "facing_gait" in case.lines:
		var row := case.list("facing_gait")
		gait.facing = row[0] as TacGrid.Direction
		gait.turn_cost = row[1]
		gait.reverse_cost = row[2]
		gait.reverses = row[3] == 1
	else:
		return null
	return gait


func _make_pieces(world: World) -> void:
	var weapon := TacWeapon.new()
	weapon.shape = case.make_shape(world.grid, "weapon_range")
	weapon.obstacles = world.obstacles
	for rule: String in ["above", "below", "range_per"]:
		if rule in case.lines:
			weapon.set(rule, case.number(rule))
			weapon.heights = world.heights
	if "cover_limit" in case.lines:
		weapon.cover = world.cover
		weapon.cover_limit = case.number("cover_limit")
	for row in case.rows("enemies", 4) + case.rows("hero", 4):
		var piece := piece_at(case.cell(row, 1), world.costs, row[3])
		piece.id = row[0]
		piece.blocked = case.make_set(world.grid, "blocked")
		piece.weapons = [weapon]
		world.enemies.append(piece)
	world.hero = world.enemies.pop_back()
	world.hero.shape = TacShape.create(world.grid, 1, 1)
	world.hero.gait = _make_gait()
	for enemy in world.enemies:
		world.targets.append(enemy.at)


func _check_lines(world: World) -> void:
	var grid := world.grid
	for i in world.targets.size():
		var cell := grid.wrap_cell(world.targets[i])
		check(cell, case.cells("tiles")[i])
		check(grid.get_nearest_copy(world.hero.at, cell), case.cells("nearest_copies")[i])
	var rows := case.rows("traces", 10)
	for i in rows.size():
		var trace := world.obstacles.trace(world.hero.at, case.cells("trace_to")[i])
		var expected := []
		for index: int in [0, 2, 6, 8]:
			expected.append(grid.wrap_cell(case.cell(rows[i], index)))
		check([trace.cells[0], trace.cells[-1], trace.before, trace.at], expected, "trace")
		check([trace.cause, trace.is_clear], [rows[i][5], rows[i][5] == 0], "cause")
	var sights := case.list("sight")
	expect("view", world.obstacles.get_view(world.targets, sights).get_map())
	var weights := case.list("light_weights")
	expect("light", world.obstacles.get_influence(world.targets, sights, weights))
	expect("cover", world.cover.get_map_against(world.targets.slice(0, 2)))


func _hero_route(world: World) -> TacRoute:
	var route := TacRoute.new()
	route.costs = world.costs
	route.blocked = world.hero.blocked
	route.gait = world.hero.gait
	return route


func _check_reach(world: World) -> void:
	world.reach.compute(world.hero)
	expect("reach", world.reach.get_map())
	expect_path("reach_path", world.reach.get_path(world.goal))
	var weapon := world.hero.weapons[0]
	var stops := world.reach.get_stop_set()
	expect("weapon_area", weapon.get_area(stops).get_map())
	expect("firing_tiles", weapon.get_firing_cells(stops, world.targets[0]).get_map())
	if "end_facing" not in case.lines:
		return
	var route := _hero_route(world)
	route.end_facing = case.number("end_facing") as TacGrid.Direction
	expect("facing_cost", world.reach.get_cost(world.goal, route.end_facing))
	var path := world.reach.get_path(world.goal, route.end_facing)
	expect_path("facing_path", path)
	expect("facings", path.get_facings() if path else PackedByteArray())
	path = route.find(world.hero.at, world.goal)
	expect_path("facing_route", path)
	expect("route_facings", path.get_facings() if path else PackedByteArray())


func _check_danger(world: World) -> void:
	world.threats.add_all(world.enemies)
	var danger := world.threats.get_danger_bytes(case.list("danger_weights"))
	expect("danger", danger)
	world.reach.compute_safest(world.hero, danger)
	expect("safest", world.reach.get_map())
	expect("penalties", range(danger.size()).map(world.grid.get_cell).map(world.reach.get_penalty))
	expect_cells("safest_path", world.reach.get_id_path(world.goal))

	var route := _hero_route(world)
	route.extra = danger
	var path := route.find(world.hero.at, world.goal)
	expect_path("route", path)
	expect("route_cost", path.get_cost())
	world.field.extra = danger
	world.field.compute(world.costs, world.targets)
	expect("extra_field", world.field.get_map())


func _check_large_maps(world: World) -> void:
	world.field.extra = []
	world.field.blocked = world.hero.blocked
	world.field.occupied = true
	world.field.owners = true
	world.field.compute(world.costs, world.targets)
	expect("field", world.field.get_map())
	expect("owners", world.field.get_owner_map())

	var route := TacRoute.new()
	route.costs = world.costs
	route.blocked = world.fences
	route.regions = world.regions
	world.regions.update(world.costs, world.fences)
	expect("regions", world.regions.get_map())
	expect_path("region_route", route.find(world.hero.at, world.goal))

	route = TacRoute.new()
	route.costs = world.costs
	route.goal_range = 1
	route.atlas = TacAtlas.create(world.grid)
	expect("atlas_cells", route.atlas.update(world.costs))
	expect_path("atlas_route", route.find(world.hero.at, case.cells("far")[0]))


func _check_ranking(world: World) -> void:
	var weights := case.list("rank_weights")
	var term := TacFieldTerm.new()
	term.field = world.field
	term.weight = weights[4]
	term.fallback = case.number("fallback")
	var ranking := TacRanking.new()
	ranking.cost_weight = weights[0]
	ranking.threat_weight = weights[1]
	ranking.threats = world.threats
	ranking.threat_weights = case.list("danger_weights")
	ranking.cover_weight = weights[2]
	ranking.cover = world.cover
	ranking.shooters = world.targets
	ranking.cell_weight = weights[3]
	ranking.cells = case.lines["heights"]
	ranking.fields = [term]
	var values := case.list("values")
	var listed := []
	for choice in ranking.rank(world.hero, world.reach, world.targets, values, case.number("most")):
		listed.append(choice.score)
		listed += case.flat(choice.stop, [choice.cost, choice.target, choice.weapon])
		check(choice.is_strike, choice.target >= 0)
	expect("choices", listed)


func _check_results(world: World, prefix: String) -> void:
	expect(prefix + "danger", world.threats.get_danger_bytes(case.list("danger_weights")))
	expect(prefix + "field", world.field.get_map())
	expect(prefix + "regions", world.regions.get_map())
	expect(prefix + "cover", world.cover.get_map_against(world.targets.slice(0, 2)))


func _bring_up_to_date(world: World, changed: Vector2i) -> void:
	world.threats.update(world.enemies, [changed])
	world.field.compute(world.costs, world.targets)
	world.regions.update(world.costs, world.fences)


func _check_edits(world: World) -> void:
	var grid := world.grid
	var spares := {
		world.terrain: TacTerrain.create(grid, world.terrain.kind_count),
		world.heights: TacHeights.create(grid),
		world.costs: TacCosts.create(grid),
		world.obstacles.walls: TacWalls.create(grid),
		world.cover: TacCover.create(grid),
		world.threats: TacThreats.create(grid),
		world.field: TacField.create(grid),
		world.regions: TacRegions.create(grid),
	}
	for live: Object in spares:
		spares[live].copy_from(live)
	var crater := case.lines["crater"]
	var at := case.cell(crater)
	world.terrain.set_kind(at, crater[2])
	world.heights.set_height(at, crater[3])
	world.obstacles.walls.set_wall(at, crater[4])
	world.cover.set_level(at, crater[4], 3)
	_bring_up_to_date(world, at)
	_check_results(world, "later_")
	for live: Object in spares:
		live.call("copy_from", spares[live])
	_check_results(world, "")
	_bring_up_to_date(world, at)
	_check_results(world, "")
