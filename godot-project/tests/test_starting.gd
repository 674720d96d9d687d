extends WorldCase

const SIZE = Vector3i(8, 1, 8)
const TOP_BIT_SEED = -0x7EDCBA9876543211


func test_a_new_world_is_walkable_on_floor_0_only():
	var world = new_node()
	var heard = record(world, ["world_reset"])
	check_equal(world.start(5, Vector3i(8, 2, 9)), OK)
	check_equal(heard, [["world_reset"]])
	check_equal(world.get_map_size(), Vector3i(8, 2, 9))
	check(world.get_cell(Vector3i(7, 0, 8)).walkable)
	check(not world.get_cell(Vector3i(7, 1, 8)).walkable)
	check_equal(world.get_cell(Vector3i(8, 0, 0)), {})


func test_an_empty_rules_path_means_the_prison_rules():
	var world = new_node()
	world.rules_path = ""
	world.start(1, SIZE)
	check(world.get_rules().roles.has("prisoner"))


func test_every_call_before_start_is_a_clear_error():
	var world = new_node()
	for method in ClassDB.class_get_method_list("SimWorld", true):
		var is_property = method.name.trim_prefix("get_").trim_prefix("set_") in world
		var is_a_way_in = method.name.begins_with("start") or method.name.begins_with("load_")
		if is_property or is_a_way_in or method.name.begins_with("is_"):
			continue
		if method.name not in ["get_last_error", "get_autosaves", "inspect_file"]:
			expect_error("call start() or start_scenario() first")
			world.callv(method.name, method.args.map(func(it): return type_convert(0, it.type)))
	check(not world.is_started())


func test_an_absurd_size_is_refused_and_the_old_world_stays():
	var world = new_world()
	var before = world.get_world_hash()
	for size in [Vector3i.ZERO, Vector3i(-1, 1, 1), Vector3i(8, 65, 8), Vector3i.MAX]:
		expect_error("4096")
		check_equal(world.start(1, size), ERR_INVALID_PARAMETER)
	check_equal(world.get_world_hash(), before)


func test_a_seed_with_the_top_bit_set_survives_as_an_int_and_as_text():
	var world = new_world(SIZE, TOP_BIT_SEED)
	check_equal(world.get_seed(), TOP_BIT_SEED)
	check(world.get_world_hash() != new_world(SIZE, TOP_BIT_SEED & ~(1 << 63)).get_world_hash())
	check(world.get_world_hash() != new_world(SIZE, TOP_BIT_SEED ^ 1).get_world_hash())
	for text in [str(TOP_BIT_SEED), String.num_uint64(TOP_BIT_SEED)]:
		var through_json = JSON.parse_string(JSON.stringify(text))
		check_equal(new_world(SIZE, through_json).get_world_hash(), world.get_world_hash())


func test_a_seed_that_json_has_damaged_is_refused():
	var world = new_node()
	expect_error("2^53")
	check_equal(world.start(JSON.parse_string(str(TOP_BIT_SEED)), SIZE), ERR_INVALID_PARAMETER)
	for bad in [1.5, "banana", "18446744073709551616", null]:
		expect_error("seed: expected")
		check_equal(world.start(bad, SIZE), ERR_INVALID_PARAMETER)
	check(not world.is_started())
	check_equal(new_world(SIZE, 42.0).get_seed(), 42)


func test_hashes_are_16_hex_digits_whatever_their_top_bits():
	var first_digits = {}
	for number in 200:
		var digits = new_world(SIZE, number).get_world_hash()
		check(digits.length() == 16 and digits.is_valid_hex_number(), digits)
		first_digits[digits[0]] = true
	check(first_digits.has_all(["0", "8", "f"]))


func test_a_given_seed_beats_the_scenarios_own_which_beats_the_nodes():
	var world = new_node()
	world.world_seed = 3
	var seeded = write_file("seeded.toml", "seed = 2\nsize = [4, 1, 4]")
	world.start_scenario_with_seed(seeded, 1)
	check_equal(world.get_seed(), 1)
	world.start_scenario(seeded)
	check_equal(world.get_seed(), 2)
	world.start_scenario(write_file("unseeded.toml", "size = [4, 1, 4]"))
	check_equal(world.get_seed(), 3)


func test_a_scenario_finds_its_rules_beside_it():
	write_file("rules.toml", "[terrain.ground]\n[roles.zebra]")
	var world = new_node()
	check_equal(
		world.start_scenario(write_file("s.toml", 'size = [4, 1, 4]\nrules = "rules.toml"')), OK
	)
	check_equal(world.get_rules().roles.keys(), ["zebra"])


func test_a_bad_scenario_names_file_line_and_cause():
	var world = new_world()
	var before = world.get_world_hash()
	expect_error("bad.toml:2: ")
	check_equal(
		world.start_scenario(write_file("bad.toml", "size = [4, 1, 4]\nsede = 1")), ERR_PARSE_ERROR
	)
	check_contains(world.get_last_error(), "sede")
	expect_error("cannot read res://nowhere.toml: file not found")
	check_equal(world.start_scenario("res://nowhere.toml"), ERR_FILE_CANT_OPEN)
	check_equal(world.get_world_hash(), before)


func test_a_node_with_a_scenario_starts_and_ticks_even_under_a_script_with_its_own_callbacks():
	var script = GDScript.new()
	script.source_code = (
		"extends SimWorld\nfunc _ready() -> void: pass\n"
		+ "func _process(_delta: float) -> void: pass"
	)
	script.reload()
	var world = script.new()
	world.scenario_path = write_file("s.toml", "size = [4, 1, 4]")
	add_child(world)
	check(world.is_started())
	var heard = record(world, ["world_reset", "ticked"])
	await world.ticked
	check_equal(heard, [["world_reset"], ["ticked", 1]])
