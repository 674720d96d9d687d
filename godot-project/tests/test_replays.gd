extends WorldCase

var _hashes = {}


## 600 ticks in which a script spawns someone at every hundredth.
func _played_world() -> SimWorld:
	var world = new_world()
	var script = func(tick):
		_hashes[tick] = world.get_world_hash()
		if tick % 100 == 50:
			world.submit_command(spawn_command(Vector3i(tick / 20, 0, 3)))
	world.ticked.connect(script)
	world.step(600)
	world.ticked.disconnect(script)
	return world


func test_a_replay_plays_without_its_script_and_stops_at_its_end():
	var path = temporary("run.simreplay")
	check_equal(_played_world().save_replay(path), OK)
	var player = new_node()
	check_equal(player.load_replay(path), OK)
	check_equal([player.is_replaying(), player.get_tick(), player.get_end_tick()], [true, 0, 600])
	var heard = record(player, ["character_spawned", "replay_finished"])
	player.step(1000)
	player.advance(0.25)
	player.step()
	check_equal([player.get_tick(), player.get_world_hash()], [600, _hashes[600]])
	check_equal([heard.size(), heard.back()], [7, ["replay_finished"]])


func test_a_seek_goes_both_ways_and_emits_only_a_reset():
	var world = _played_world()
	var heard = record(world, ["world_reset", "ticked", "character_spawned", "command_applied"])
	for tick in [150, 599, 1, 151, 600]:
		check_equal(world.seek(tick), OK)
		check_equal(world.get_world_hash(), _hashes[tick])
		check_equal([heard.pop_back(), heard], [["world_reset"], []])
	for tick in [601, -1, 1 << 40]:
		expect_error("there is no tick")
		check_equal(world.seek(tick), ERR_INVALID_PARAMETER)
	check_equal([world.get_tick(), heard], [600, []])


func test_a_replay_takes_commands_only_once_it_is_taken_over():
	var world = _played_world()
	world.seek(200)
	expect_error("taken over")
	check_equal(world.submit_command(spawn_command(Vector3i(9, 0, 9))), 0)
	check_equal(world.take_over(), OK)
	check_equal([world.is_replaying(), world.get_end_tick()], [false, 200])
	spawn(world, Vector3i(9, 0, 9))
	world.step(500)
	check_equal([world.get_character_ids().size(), world.get_journal_length()], [3, 3])


func test_a_handler_may_seek():
	var world = _played_world()
	world.ticked.connect(func(_tick): world.seek(20), CONNECT_ONE_SHOT)
	world.step(50)
	check_equal(world.get_world_hash(), _hashes[20])


func test_without_keyframes_a_seek_still_arrives():
	var world = _played_world()
	check(world.get_keyframe_ticks().size() > 1)
	var bytes = world.get_keyframe_bytes()
	world.keyframe_megabytes = 0
	world.step()
	check_equal(world.get_keyframe_ticks(), PackedInt64Array([0]))
	check(world.get_keyframe_bytes() < bytes)
	world.seek(555)
	check_equal(world.get_world_hash(), _hashes[555])


func test_the_determinism_check_passes_a_sound_game_and_changes_nothing():
	var worlds = [new_world(), new_world()]
	worlds[1].check_determinism = true
	var heard = record(worlds[1], ["diverged"])
	for world in worlds:
		send(world, spawn(world, Vector3i(1, 0, 1)), Vector3i(38, 0, 30))
		world.step(50)
		build(world, "wall", Vector3i(20, 0, 0), Vector3i(20, 0, 35))
		world.step(200)
	check_equal([worlds[1].get_world_hash(), heard], [worlds[0].get_world_hash(), []])


func test_the_past_of_a_character_and_of_a_number_can_be_read():
	var world = new_world()
	var id = spawn(world, Vector3i(1, 0, 1))
	world.step(10)
	send(world, id, Vector3i(30, 0, 1))
	world.step(20)
	apply(world, {"type": "remove_character", "character": id})
	world.step(20)
	var history = world.get_character_history(id, 5)
	check_equal(history.map(func(entry): return entry.tick), [5, 10, 30])
	check_equal(history.back(), {"tick": 30, "activity": "gone"})
	var counts = world.get_stat_history(["count(roles.visitor)"], 20)
	check_equal(counts, {"count(roles.visitor)": PackedInt64Array([1, 1, 0])})
	expect_error("no tick 99")
	check_equal(world.get_stat_history(["world.tick"], 1, 0, 99), {})
	expect_error("1 or more")
	check_equal(world.get_stat_history(["world.tick"], 0), {})


func test_whoever_a_replays_last_commands_bring_is_drawn():
	var world = new_world()
	world.step(5)
	spawn(world, Vector3i(1, 0, 1))
	world.seek(5)
	check_equal(world.get_character_buffer().size(), 0)
	world.step()
	check_equal([world.get_tick(), world.get_character_buffer().size()], [5, 16])
