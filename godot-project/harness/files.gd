extends RefCounted
## Finds the project's files.


## Every file under [param folder] whose name matches [param pattern], in order.
static func find(folder: String, pattern: String) -> PackedStringArray:
	var found: PackedStringArray = []
	for file: String in DirAccess.get_files_at(folder):
		if file.match(pattern):
			found.append(folder.path_join(file))
	for child: String in DirAccess.get_directories_at(folder):
		if not child.begins_with("."):
			found.append_array(find(folder.path_join(child), pattern))
	return found
