extends WorldCase


func _play(world, seconds, frames_per_second):
	for frame in roundi(seconds * frames_per_second):
		world.advance(1.0 / frames_per_second)


func _unhurried_world():
	var world = new_world()
	world.frame_budget_milliseconds = INF
	return world


func test_there_are_20_ticks_a_second_at_any_frame_rate():
	for rate in [5, 20, 30, 60, 144, 1000]:
		var world = _unhurried_world()
		_play(world, 10, rate)
		check(world.get_tick() in [200, 201], "%d at %d a second" % [world.get_tick(), rate])


func test_two_nodes_at_different_frame_rates_and_speeds_agree():
	var checkpoints = []
	for pace in [[7, 1.0], [240, 1.0], [60, 13.0]]:
		var world = _unhurried_world()
		var random = SimRandom.xoshiro(9)
		var play = func(tick):
			var cell = Vector3i(random.select(44), 0, random.select(44))
			world.submit_command(spawn_command(cell))
			world.submit_command({"type": "move_character", "character": tick / 2, "to": cell})
			world.paused = tick == 300
		world.ticked.connect(play)
		world.speed_scale = pace[1]
		_play(world, 16, pace[0])
		check_equal(world.get_tick(), 300)
		checkpoints.append(world.get_checkpoints())
	check_equal(checkpoints[0].size(), 16)
	check_equal(checkpoints[1], checkpoints[0])
	check_equal(checkpoints[2], checkpoints[0])


func test_speed_scales_time_and_pause_stops_it():
	var world = _unhurried_world()
	world.speed_scale = 4
	_play(world, 1, 16)
	check_equal(world.get_tick(), 80)
	world.paused = true
	_play(world, 1, 16)
	check_equal(world.get_tick(), 80)
	world.step(3)
	check_equal(world.get_tick(), 83)


func test_senseless_times_and_speeds_let_no_time_pass():
	var world = _unhurried_world()
	for pair in [[-1.0, 1.0], [NAN, 1.0], [0.1, -1.0], [0.1, NAN], [-1.0, -1.0]]:
		world.speed_scale = pair[1]
		world.advance(pair[0])
	expect_error("cannot step -1 ticks")
	world.step(-1)
	check_equal(world.get_tick(), 0)
	world.speed_scale = 1
	world.advance(0.25)
	check_equal(world.get_tick(), 5)


func test_a_long_stall_is_not_made_up_for():
	var world = _unhurried_world()
	world.advance(3600)
	check_equal(world.get_tick(), 5)


func test_a_slow_machine_slows_the_game_and_builds_no_debt():
	var world = new_world()
	var dawdle = func(_tick): OS.delay_msec(3)
	world.ticked.connect(dawdle)
	world.frame_budget_milliseconds = 2
	world.speed_scale = INF
	world.advance(0.1)
	check_equal(world.get_tick(), 1)
	world.speed_scale = 1
	world.frame_budget_milliseconds = INF
	world.advance(0.125)
	check_equal(world.get_tick(), 4)


func test_a_node_ticks_by_itself_unless_it_or_the_tree_is_paused():
	var world = new_world()
	world.auto_tick = true
	await world.ticked
	await get_tree().process_frame
	get_tree().paused = true
	var tick = world.get_tick()
	await get_tree().create_timer(0.15).timeout
	get_tree().paused = false
	check_equal(world.get_tick(), tick)
	await world.ticked
