extends WorldCase
## Runs with the library of rust/godot/entry/examples/time_bomb.rs.


func _light_fuse(world, ticks):
	return world.submit_command({"type": "light_fuse", "ticks": ticks})


func test_an_extension_adds_its_command_and_its_state():
	var world = new_world()
	check(_light_fuse(world, 10) > 0)
	world.step(4)
	check_equal(world.get_extension_state(), {"ticks_left": 6})


func test_a_panic_in_a_tick_faults_the_world_and_says_so_once():
	var world = new_world()
	var heard = record(world, ["ticked", "faulted"])
	_light_fuse(world, 2)
	expect_error("panic")
	expect_error("the bomb went off")
	world.step(100)
	check(world.is_faulted())
	check_equal(world.get_tick(), 2)
	check_contains(world.get_last_error(), "the bomb went off")
	check_equal(heard, [["ticked", 1], ["ticked", 2], ["faulted", world.get_last_error()]])

	expect_error("the bomb went off")
	world.step()
	expect_error("fault")
	check_equal(_light_fuse(world, 1), 0)
	world.advance(0.25)
	check_equal([world.get_tick(), heard.size()], [2, 3])


func test_a_faulted_worlds_journal_leads_to_the_same_fault_and_the_node_can_start_again():
	var world = new_world()
	var faults = record(world, ["faulted"])
	var command = {"type": "light_fuse", "ticks": 3}
	for attempt in 2:
		check_equal(world.start(1, Vector3i(8, 1, 8)), OK)
		check(not world.is_faulted())
		world.submit_command(command)
		expect_error("panic")
		expect_error("the bomb went off")
		world.step(10)
		command = world.get_journal()[0].command
	check_equal(faults[1], faults[0])


func test_a_panic_in_a_preview_does_not_read_as_ok():
	expect_error("panic")
	expect_error("no fuse")
	var preview = new_world().preview_command({"type": "light_fuse", "ticks": 0})
	check_equal([preview.ok, preview.code], [false, "fault"])


func test_a_panic_in_a_scenario_does_not_read_as_ok():
	var text = 'size = [4, 1, 4]\n[[commands]]\ntype = "light_fuse"\nticks = 0'
	var world = new_node()
	expect_error("panic")
	expect_error("no fuse")
	check(world.start_scenario(write_file("bomb.toml", text)) != OK)
	check(not world.is_started())


func test_a_fault_writes_a_replay_that_reproduces_it_and_says_where():
	var world = new_world()
	world.fault_folder = temporary("faults")
	var heard = record(world, ["faulted"])
	world.step(30)
	_light_fuse(world, 5)
	expect_error("panic")
	expect_error("the bomb went off")
	world.step(100)
	var path = world.get_fault_replay_path()
	check_contains(heard[0][1], path)
	expect_error("faulted cannot be saved")
	check(world.save_world(temporary("faulted.simsave")) != OK)

	var player = new_node()
	check_equal(player.load_replay(path), OK)
	expect_error("panic")
	expect_error("the bomb went off")
	player.step(100)
	check_equal([player.is_faulted(), player.get_tick()], [true, 35])
	check_equal(player.seek(34), OK)
	check(not player.is_faulted())


func test_the_determinism_check_names_the_effect_of_an_unsaved_field():
	var world = new_world()
	world.check_determinism = true
	var heard = record(world, ["diverged"])
	# Lighting a fuse twice makes it damp, which the extension forgets to save.
	_light_fuse(world, 500)
	_light_fuse(world, 500)
	expect_error("determinism check failed")
	world.step(100)
	var report = heard[0][1]
	check_equal([report.system, report.differences[0].field], ["fuse", "extension.ticks_left"])
	check_equal([heard.size(), world.get_tick(), world.is_faulted()], [1, 100, false])
