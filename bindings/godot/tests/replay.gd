extends "suite.gd"
## A suite with one test for each case in a file of C's answers.

const Case := preload("case.gd")

var case: Case


func list_cases(tests: Dictionary[String, Callable], path: String, replay: Callable) -> void:
	for each: Case in Case.read_all(path, Case):
		tests["case %d" % each.number("case")] = func() -> void:
			case = each
			replay.call()


func expect(name: String, actual: Variant) -> void:
	check(actual if typeof(actual) >= TYPE_ARRAY else [actual], case.lines[name], name)


func expect_cells(name: String, actual: Array[Vector2i]) -> void:
	check(actual, case.cells(name), name)


func expect_path(name: String, path: TacPath) -> void:
	check(path.get_cells() if path else [], case.cells(name), name)
