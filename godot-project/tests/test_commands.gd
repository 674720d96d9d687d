extends WorldCase

const AT = Vector3i(4, 0, 5)


func test_a_command_waits_for_the_step_and_reports_what_it_made():
	var world = new_world()
	var heard = record(world, ["command_applied", "character_spawned", "ticked"])
	var ticket = world.submit_command(spawn_command(AT))
	check(ticket >= 1 and heard.is_empty() and world.get_character_ids().is_empty())
	world.step()
	var id = world.get_character_ids()[0]
	check(["command_applied", ticket, {"id": id}] in heard)
	check(["character_spawned", id] in heard)
	check_equal(heard.back(), ["ticked", 1])
	check_equal(world.get_character(id).role, "visitor")


func test_step_0_builds_without_time_passing():
	var world = new_world()
	var heard = record(world, ["ticked"])
	build(world, "wall", AT)
	check_equal(world.get_cell(AT).terrain, "wall")
	check_equal([world.get_tick(), heard], [0, []])


func test_a_removed_character_is_signalled_and_gone():
	var world = new_world()
	var id = spawn(world, AT)
	var heard = record(world, ["character_removed"])
	apply(world, {"type": "remove_character", "character": id})
	check_equal(heard, [["character_removed", id]])
	check_equal(world.get_character(id), {})


func test_every_spelling_of_a_command_gives_the_same_world():
	var typed: Dictionary[StringName, Variant] = {
		type = "spawn_character", role = "visitor", at = AT
	}
	var typed_cell: Array[int] = [4, 0, 5]
	var hashes = {}
	for command in [
		spawn_command(AT),
		typed,
		{&"type": &"spawn_character", &"role": &"visitor", &"at": [4, 0, 5]},
		{"at": typed_cell, "role": "visitor", "type": "spawn_character"},
		JSON.parse_string('{"type": "spawn_character", "role": "visitor", "at": [4, 0, 5]}'),
	]:
		var world = new_world()
		apply(world, command)
		hashes[world.get_world_hash()] = true
	check_equal(hashes.size(), 1)


func test_a_malformed_command_returns_0_names_the_field_and_changes_nothing():
	var world = new_world()
	var before = world.get_world_hash()
	var endless = []
	endless.append_array([endless, endless, endless])
	var good = spawn_command(AT)
	for case in [
		[{}, "type"],
		[{"type": 7}, "`type`: expected text"],
		[{"type": "spawn_caracter"}, "spawn_character"],
		[{"type": "spawn_character", "role": "visitor"}, "at"],
		[{"type": "spawn_character", "rol": "visitor", "at": AT}, "rol"],
		[good.merged({"colour": 1}), "colour"],
		[good.merged({17: 1}), "17"],
		[good.merged({"role": self}, true), "`role`: expected text, found Object"],
		[good.merged({"at": null}, true), "`at`: expected a cell"],
		[good.merged({"at": Vector3(4, 0, 5)}, true), "found Vector3"],
		[good.merged({"at": [4, 0]}, true), "`at`: expected a cell"],
		[good.merged({"at": [3.5, 0, 1]}, true), "expected an integer, found 3.5"],
		[good.merged({"at": [NAN, 0, 1]}, true), "expected an integer"],
		[good.merged({"at": [1 << 40, 0, 1]}, true), "expected an integer from"],
		[good.merged({"at": endless}, true), "expected an integer"],
		[{"type": "remove_character", "character": pow(2, 53) + 2}, "2^53"],
	]:
		expect_error("malformed command")
		check_equal(world.submit_command(case[0]), 0)
		check_contains(world.get_last_error(), case[1])
	endless.clear()
	world.step(0)
	check_equal([world.get_world_hash(), world.get_journal()], [before, []])


func test_an_impossible_command_is_journalled_and_signalled_as_rejected():
	var world = new_world()
	var heard = record(world, ["command_applied", "command_rejected"])
	var command = spawn_command(Vector3i(99, 0, 0))
	var ticket = world.submit_command(command)
	world.step()
	check_equal(heard, [["command_rejected", ticket, "outside_map", "99,0,0 is outside the map"]])
	var entry = world.get_journal()[0]
	check_equal(
		[entry.ok, entry.code, entry.tick, entry.command], [false, "outside_map", 0, command]
	)


func test_a_preview_gives_the_verdict_that_the_command_would_get():
	var world = new_world()
	var good = world.preview_command(spawn_command(AT))
	check_equal([good.ok, good.code, good.message, good.cost], [true, "", "", 0])
	build(world, "wall", AT)
	var bad = world.preview_command(spawn_command(AT))
	var heard = record(world, ["command_rejected"])
	var ticket = world.submit_command(spawn_command(AT))
	world.step(0)
	check(not bad.ok)
	check_equal(heard, [["command_rejected", ticket, bad.code, bad.message]])
	expect_error("malformed command")
	check_equal(world.preview_command({}).code, "malformed")


func test_previews_queries_and_drawing_change_no_present_or_future_hash():
	var worlds = [new_world(), new_world()]
	for world in worlds:
		build(world, "wall", Vector3i(10, 0, 0), Vector3i(10, 0, 30))
		send(world, spawn(world, AT), Vector3i(30, 0, 2))
	var watched = worlds[0]
	var id = watched.get_character_ids()[0]
	for tick in 400:
		var cell = Vector3i(tick % 40, 0, tick * 7 % 40)
		watched.preview_command({"type": "move_character", "character": id, "to": cell})
		watched.preview_command({"type": "set_terrain", "from": AT, "to": cell, "terrain": "wall"})
		watched.find_path(AT, cell, "keeper")
		watched.get_character_buffer()
		watched.get_world_hash()
		watched.step()
	worlds[1].step(400)
	check_equal(watched.get_checkpoints(), worlds[1].get_checkpoints())


func test_a_journal_submitted_again_gives_the_same_checkpoints():
	var world = new_world()
	for tick in 100:
		world.submit_command(spawn_command(Vector3i(tick % 50, 0, 3)))
		world.step()
	var again = new_world()
	for entry in world.get_journal():
		again.step(entry.tick - again.get_tick())
		again.submit_command(entry.command)
	again.step(100 - again.get_tick())
	check_equal(again.get_checkpoints().size(), 6)
	check_equal(again.get_checkpoints(), world.get_checkpoints())
	check_equal(world.get_journal(98, 5).map(func(entry): return entry.tick), [98, 99])
