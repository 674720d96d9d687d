extends SceneTree
## Runs the tests whose "file: method" has the first user argument in it.
## [code]cargo xtask test[/code] reads the verdict from the log.

const Files: GDScript = preload("files.gd")


func _initialize() -> void:
	await process_frame
	var filter: String = "".join(OS.get_cmdline_user_args())
	for path: String in Files.find("res://tests", "test_*.gd"):
		var script: GDScript = load(path)
		for method: Dictionary in script.get_script_method_list():
			var title: String = "%s: %s" % [path.trim_prefix("res://tests/"), method.name]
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
