extends RefCounted
## What the suites share. A test fails on a wrong answer, on an error that it did not expect, and if
## it checks nothing or leaves an object behind.

var errors: Errors
var _faults: Array[String] = []
var _checks := 0


class Errors:
	extends Logger
	var messages: Array[String] = []

	func _log_error(
		_function: String,
		_file: String,
		_line: int,
		code: String,
		rationale: String,
		_editor_notify: bool,
		_type: int,
		_backtraces: Array[ScriptBacktrace]
	) -> void:
		messages.append(code + rationale)


func list_tests(tests: Dictionary[String, Callable]) -> void:
	for method in get_method_list():
		var title: String = method.name
		if title.begins_with("test_"):
			tests[title] = Callable(self, title)


func run(test: Callable) -> Array[String]:
	_faults = []
	_checks = 0
	errors.messages.clear()
	var objects := Performance.get_monitor(Performance.OBJECT_COUNT)
	test.call()
	_faults.append_array(errors.messages)
	if _checks == 0:
		_faults.append("it checks nothing")
	if Performance.get_monitor(Performance.OBJECT_COUNT) > objects:
		_faults.append("it leaves objects behind")
	return _faults


## Arrays of any kind are compared by their items.
func check(actual: Variant, expected: Variant, what := "") -> void:
	_checks += 1
	if actual == null and expected == null:
		return
	if typeof(actual) >= TYPE_ARRAY and typeof(expected) >= TYPE_ARRAY:
		actual = type_convert(actual, TYPE_ARRAY)
		expected = type_convert(expected, TYPE_ARRAY)
	if typeof(actual) != typeof(expected) or actual != expected:
		_faults.append("check %d %s: %s, and not %s" % [_checks, what, actual, expected])


func check_same_cells(actual: Array, expected: Array, what := "") -> void:
	actual = actual.duplicate()
	expected = expected.duplicate()
	actual.sort()
	expected.sort()
	check(actual, expected, what)


## The call that gave `result` must have reported one error, with that cause.
func refused(result: Variant, failure: Variant, cause: String) -> void:
	check(result, failure, cause)
	reported(cause)


func reported(cause: String) -> void:
	_checks += 1
	if errors.messages.size() != 1 or cause not in errors.messages[0]:
		_faults.append("the errors were %s, and not '%s'" % [errors.messages, cause])
	errors.messages.clear()


func piece_at(cell: Vector2i, costs: TacCosts, budget: int) -> TacPiece:
	var piece := TacPiece.new()
	piece.at = cell
	piece.costs = costs
	piece.budget = budget
	return piece


## A layer with no cells, and a tile (i, 0) for each of the values of its custom data "value".
func layer_of(values: Array, type := TYPE_INT) -> TileMapLayer:
	var tile_set := TileSet.new()
	tile_set.add_custom_data_layer()
	tile_set.set_custom_data_layer_name(0, "value")
	tile_set.set_custom_data_layer_type(0, type)
	var texture := PlaceholderTexture2D.new()
	texture.size = Vector2(16 * values.size(), 16)
	var source := TileSetAtlasSource.new()
	source.texture = texture
	tile_set.add_source(source)
	for i in values.size():
		source.create_tile(Vector2i(i, 0))
		source.get_tile_data(Vector2i(i, 0), 0).set_custom_data("value", values[i])
	var layer := TileMapLayer.new()
	layer.tile_set = tile_set
	return layer
