extends WorldCase


func _walking_world() -> SimWorld:
	var world = new_world(Vector3i(40, 2, 40), -1)
	send(world, spawn(world, Vector3i(1, 0, 1)), Vector3i(38, 0, 30))
	world.step(25)
	return world


func test_a_loaded_game_continues_with_its_waiting_commands_and_its_journal():
	var world = _walking_world()
	var ticket = world.submit_command(spawn_command(Vector3i(5, 0, 5)))
	var path = temporary("new folder/sauvé.simsave")
	check_equal(world.save_world(path), OK)
	var loaded = new_node()
	var heard = record(loaded, ["world_reset", "command_applied"])
	check_equal(loaded.load_world(path), OK)
	check_equal([loaded.get_tick(), loaded.get_seed(), loaded.is_replaying()], [25, -1, false])
	world.step(100)
	loaded.step(100)
	check_equal(loaded.get_world_hash(), world.get_world_hash())
	check_equal(loaded.get_journal(), world.get_journal())
	check_equal(heard, [["world_reset"], ["command_applied", ticket, {"id": 2}]])


func test_a_save_goes_to_user_and_tells_of_itself():
	var world = _walking_world()
	var path = "user://test-%d.simsave" % OS.get_process_id()
	check_equal(world.save_world(path), OK)
	var summary = new_node().inspect_file(path)
	check_equal(DirAccess.remove_absolute(path), OK)
	check_equal([summary.kind, summary.tick, summary.seed], ["save", 25, "-1"])
	check_equal(summary.hash, world.get_world_hash())


func test_a_bad_file_is_named_and_leaves_the_running_world_alone():
	var world = _walking_world()
	var before = world.get_world_hash()
	var heard = record(world, ["world_reset"])
	var path = temporary("cut.simsave")
	world.save_world(path)
	var bytes = FileAccess.get_file_as_bytes(path)
	FileAccess.open(path, FileAccess.WRITE).store_buffer(bytes.slice(0, -20))
	expect_error("cut short")
	check_equal(world.load_world(path), ERR_FILE_CORRUPT)
	expect_error("not a SimWorld save")
	check_equal(world.load_replay(RULES), ERR_FILE_CORRUPT)
	expect_error("missing.simsave")
	check_equal(world.load_world(temporary("missing.simsave")), ERR_FILE_CANT_OPEN)
	check_equal([world.get_world_hash(), heard], [before, []])


func test_a_save_that_cannot_be_written_says_so():
	expect_error("no world yet")
	check_equal(new_node().save_world(temporary("none")), ERR_UNCONFIGURED)
	expect_error("cannot write")
	check_equal(new_world().save_world(write_file("file", "") + "/inside"), ERR_FILE_CANT_WRITE)
	expect_error("no path")
	check_equal(new_world().autosave(), ERR_FILE_CANT_WRITE)


func test_a_handler_may_save_and_load():
	var world = _walking_world()
	var path = temporary("handler.simsave")
	var act = func(tick):
		if tick == 30:
			world.save_world(path)
		elif tick == 35:
			world.load_world(path)
	world.ticked.connect(act)
	world.step(100)
	check_equal(world.get_tick(), 30)


func test_autosaves_come_by_themselves_and_rotate():
	var world = new_world()
	world.autosave_path = temporary("auto.simsave")
	world.autosave_ticks = 50
	world.autosave_count = 2
	world.step(1)
	for turn in 3:
		world.step(50)
		check_equal(await world.autosaved, [world.autosave_path, OK])
	var saves = Array(world.get_autosaves())
	check_equal(saves, [world.autosave_path, temporary("auto.2.simsave")])
	check_equal(saves.map(func(path): return world.inspect_file(path).tick), [150, 100])


func test_an_autosave_that_fails_says_so():
	var world = new_world()
	world.autosave_path = write_file("file", "") + "/inside"
	expect_error("cannot write")
	check_equal(world.autosave(), OK)
	check_equal(await world.autosaved, [world.autosave_path, ERR_FILE_CANT_WRITE])


func test_freeing_the_node_finishes_its_autosave():
	var world = _walking_world()
	world.autosave_path = temporary("last.simsave")
	world.autosave()
	world.free()
	check_equal(new_node().load_world(temporary("last.simsave")), OK)
