extends RefCounted
## One case of C's answers, from tests/bindings, moved to a region that does not start at (0, 0).

var lines: Dictionary[String, PackedInt32Array] = {}
var origin: Vector2i


static func read_all(path: String, into: GDScript) -> Array:
	var cases := []
	for line in FileAccess.get_file_as_string(path).split("\n", false):
		var words := line.split(" ")
		if words[0] == "case":
			cases.append(into.new())
		cases[-1].lines[words[0]] = PackedInt32Array(Array(words.slice(1)).map(str_to_var))
	assert(not cases.is_empty())
	return cases


func make_grid() -> TacGrid:
	origin = Vector2i(3 - number("case") % 11, 2 - number("case") % 7)
	var topology := lines["grid"][2]
	# From an odd row or column, C's odd ones are even. Each such pair differs in the last bit.
	if topology > TacGrid.SQUARE8:
		topology ^= (origin.x if topology <= TacGrid.HEX_EVEN_Q else origin.y) & 1
	var wraps: PackedInt32Array = lines.get("wraps", [0, 0])
	var region := Rect2i(origin, Vector2i(lines["grid"][0], lines["grid"][1]))
	return TacGrid.create(region, topology, wraps[0] == 1, wraps[1] == 1)


func number(name: String) -> int:
	return lines[name][0]


func list(name: String) -> Array[int]:
	return Array(Array(lines[name]), TYPE_INT, "", null)


func bytes(name: String) -> PackedByteArray:
	return PackedByteArray(list(name))


func rows(name: String, length: int) -> Array[PackedInt32Array]:
	var found: Array[PackedInt32Array] = []
	for start in range(0, lines[name].size(), length):
		found.append(lines[name].slice(start, start + length))
	return found


func cell(row: PackedInt32Array, index := 0) -> Vector2i:
	return origin + Vector2i(row[index], row[index + 1])


func cells(name: String) -> Array[Vector2i]:
	return Array(rows(name, 2).map(cell), TYPE_VECTOR2I, "", null)


func make_set(grid: TacGrid, name: String) -> TacSet:
	var made := TacSet.create(grid)
	made.set_map(bytes(name))
	return made


func make_shape(grid: TacGrid, name: String) -> TacShape:
	return TacShape.create(grid, lines[name][0], lines[name][1])


func make_obstacles(grid: TacGrid) -> TacObstacles:
	var obstacles := TacObstacles.new()
	obstacles.opaque = make_set(grid, "opaque")
	obstacles.walls = TacWalls.create(grid)
	for wall in rows("walls", 3):
		obstacles.walls.set_wall(cell(wall), wall[2])
	return obstacles


## A cell as C prints it, and then more numbers.
func flat(at: Vector2i, rest := []) -> Array:
	return [at.x - origin.x, at.y - origin.y] + rest
