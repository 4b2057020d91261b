extends SceneTree
## Runs every test_ function of every suite, and ends with the counts.

const Suite := preload("suite.gd")


func _initialize() -> void:
	var errors := Suite.Errors.new()
	OS.add_logger(errors)
	var passed := 0
	var failed := 0
	for file in DirAccess.get_files_at("res://suites"):
		if file.get_extension() != "gd":
			continue
		var script: GDScript = load("res://suites/" + file)
		if not script or not script.can_instantiate():
			print("FAILED %s: it does not compile" % file)
			failed += 1
			continue
		var tests: Dictionary[String, Callable] = {}
		var suite: Suite = script.new()
		suite.errors = errors
		suite.list_tests(tests)
		for title in tests:
			var faults := suite.run(tests[title])
			for fault: String in faults.slice(0, 3):
				print("FAILED %s, %s: %s" % [file, title, fault.left(400)])
			passed += int(faults.is_empty())
			failed += int(not faults.is_empty())
	OS.remove_logger(errors)
	print("%d passed, %d failed" % [passed, failed])
	quit()
