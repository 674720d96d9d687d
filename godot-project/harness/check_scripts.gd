extends SceneTree
## Loads every script, scene and shader, so that Godot logs whatever is wrong with them.


func _initialize() -> void:
	print(_load_all("res://"), " files checked")
	quit()


func _load_all(folder: String) -> int:
	var count: int = 0
	for file: String in DirAccess.get_files_at(folder):
		if file.get_extension() in ["gd", "gdshader", "tres", "tscn"]:
			load(folder.path_join(file))
			count += 1
	for child: String in DirAccess.get_directories_at(folder):
		if not child.begins_with("."):
			count += _load_all(folder.path_join(child))
	return count
