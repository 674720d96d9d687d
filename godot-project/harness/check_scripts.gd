extends SceneTree
## Loads every script, scene and shader, so that Godot logs whatever is wrong with them.

const Files: GDScript = preload("files.gd")


func _initialize() -> void:
	var count: int = 0
	for pattern: String in ["*.gd", "*.tscn", "*.tres", "*.gdshader"]:
		for path: String in Files.find("res://", pattern):
			load(path)
			count += 1
	print(count, " files checked")
	quit()
