extends SceneTree
## Runs each script in a folder on a node of its own, whose SimWorld child has played for a while.
## They are the manual's examples, which [code]cargo xtask test docs[/code] writes there.

const PLAYED_TICKS: int = 10_000


func _initialize() -> void:
	await process_frame
	var folder: String = OS.get_environment("SIMWORLD_TEST_FOLDER")
	for file: String in DirAccess.get_files_at(folder):
		printerr("@test ", file)
		var script: GDScript = load(folder.path_join(file))
		if script.can_instantiate():
			await _run(script.new())
	printerr("@done")
	quit()


func _run(example: Node) -> void:
	var world: SimWorld = SimWorld.new()
	example.add_child(world, true)
	world.start(1, Vector3i(64, 2, 64))
	world.submit_command(SimCommands.spawn_character("guard", Vector3i(30, 0, 30)))
	world.step(PLAYED_TICKS)
	var played: int = world.get_journal_length()
	root.add_child(example)
	await process_frame
	world.step(1)
	for entry: Dictionary in world.get_journal(played):
		if not entry.ok:
			push_error("a command was rejected: ", entry.message)
	example.free()
