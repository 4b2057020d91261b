@tool
extends EditorPlugin
## Once the editor has opened the sample's scene, reads each class's help, and prints "ok" if all of
## it is there.

## The editor fills a gap with the first, and shows a tag that it cannot read as it is.
const FAULTS: Array[String] = ["There is currently no description", "[method", "[member", "[param"]


func _process(_delta: float) -> void:
	var scene := EditorInterface.get_edited_scene_root()
	if not scene or EditorInterface.get_resource_filesystem().is_scanning():
		return
	set_process(false)
	var is_whole := "Reads each cell's cost from the custom data" in _read_page("TacCosts")
	for type in ClassDB.get_class_list():
		if type.begins_with("Tac"):
			var page := _read_page(type)
			if "Inherits" not in page or FAULTS.any(page.contains):
				print("%s: %s" % [type, page])
				is_whole = false
	if is_whole and scene.has_node("Ground"):
		print("ok")
	get_tree().quit.call_deferred()


func _read_page(type: String) -> String:
	var editor := EditorInterface.get_script_editor()
	editor.goto_help("class_name:" + type)
	for help in editor.find_children(type, "EditorHelp", true, false):
		for label: RichTextLabel in help.find_children("*", "RichTextLabel", true, false):
			# Godot can crash if it lays out many pages on threads at once.
			label.threaded = false
			return label.get_parsed_text()
	return ""
