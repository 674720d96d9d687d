extends SceneTree
## Runs the tests in one folder whose "file: method" has a filter in it. Both come through the
## environment, since the game's scene reads the arguments.
## [code]cargo xtask test[/code] reads the verdict from the log.


func _initialize() -> void:
	await process_frame
	var folder: String = OS.get_environment("SIMWORLD_TEST_FOLDER")
	var filter: String = OS.get_environment("SIMWORLD_TEST_FILTER")
	for file: String in DirAccess.get_files_at(folder):
		if not file.match("test_*.gd"):
			continue
		var script: GDScript = load(folder.path_join(file))
		for method: Dictionary in script.get_script_method_list():
			var title: String = "%s: %s" % [file, method.name]
			if method.name.begins_with("test_") and (filter.is_empty() or filter in title):
				printerr("@test ", title)
				await _run(script, method.name)
	printerr("@done")
	quit()


func _run(script: GDScript, method: String) -> void:
	var test: TestCase = script.new()
	root.add_child(test)
	await test.call(method)
	if test.checks_made == 0:
		push_error("the test checks nothing")
	test.queue_free()
	await test.tree_exited
	await process_frame
