extends RefCounted
## What a careful script would do without the add-on: packed arrays, and a bucket for each cost.

const BLOCKED := 255
const FAR := 1 << 30

# The map has a blocked border, so that no step needs a bounds check.
var _costs := PackedByteArray()
var _width: int
var _steps: PackedInt32Array
var _best := PackedInt32Array()
var _previous := PackedInt32Array()


func _init(costs: PackedByteArray, side: int) -> void:
	_width = side + 2
	_steps = [1, -1, _width, -_width]
	_costs.resize(_width * _width)
	_costs.fill(BLOCKED)
	_best.resize(_costs.size())
	_previous.resize(_costs.size())
	for y in side:
		for x in side:
			_costs[_index(Vector2i(x, y))] = costs[y * side + x]


func _index(cell: Vector2i) -> int:
	return (cell.y + 1) * _width + cell.x + 1


func _cell(index: int) -> Vector2i:
	@warning_ignore("integer_division")
	return Vector2i(index % _width - 1, index / _width - 1)


func move_range(from: Vector2i, budget: int) -> Array[Vector2i]:
	var found: Array[Vector2i] = []
	var buckets: Array[PackedInt32Array] = []
	buckets.resize(budget + 1)
	_best.fill(FAR)
	_best[_index(from)] = 0
	buckets[0].append(_index(from))
	for spent in budget + 1:
		for at in buckets[spent]:
			if _best[at] != spent:
				continue
			found.append(_cell(at))
			for step in _steps:
				var total := spent + _costs[at + step]
				if total <= budget and total < _best[at + step]:
					_best[at + step] = total
					buckets[total].append(at + step)
	return found


## A*, with the Manhattan distance. The goal must be within reach.
func route(from: Vector2i, to: Vector2i) -> Array[Vector2i]:
	var start := _index(from)
	var goal := _index(to)
	var bound := absi(to.x - from.x) + absi(to.y - from.y)
	# A step raises the estimate by at most 4, so eight buckets can be used in a ring.
	var buckets: Array[Array] = [[], [], [], [], [], [], [], []]
	buckets[bound & 7].append(start)
	_best.fill(FAR)
	_best[start] = 0
	while _best[goal] > bound:
		if buckets[bound & 7].is_empty():
			bound += 1
			continue
		var at: int = buckets[bound & 7].pop_back()
		for step in _steps:
			var next := at + step
			var total := _best[at] + _costs[next]
			if _costs[next] != BLOCKED and total < _best[next]:
				_best[next] = total
				_previous[next] = at
				var left := (_cell(next) - to).abs()
				buckets[(total + left.x + left.y) & 7].append(next)
	var path: Array[Vector2i] = [to]
	while goal != start:
		goal = _previous[goal]
		path.append(_cell(goal))
	path.reverse()
	return path
