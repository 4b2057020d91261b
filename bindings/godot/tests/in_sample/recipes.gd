extends SceneTree
## Runs the manual's program as the script of the sample's scene.


func _initialize() -> void:
	var main: Node = load("res://main.tscn").instantiate()
	main.set_script(load("res://manual.gd"))
	root.add_child(main)
	quit()
