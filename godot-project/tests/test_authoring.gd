extends WorldCase
## What helps while a game is being made: checks, reloading and typed commands.

const BASE = "[terrain.ground]\n[roles.elf]\nstep_ticks = %d\n"


func start_in_pieces() -> SimWorld:
	write_file("base.toml", BASE % 5)
	var world = new_node()
	world.start_scenario(
		write_file("level.toml", "size = [9, 1, 9]\nrules.include = ['base.toml']")
	)
	return world


## Long enough for the node to look at its files twice.
func wait_for_a_look(world):
	await get_tree().create_timer(0.3).timeout
	await get_tree().create_timer(0.3).timeout
	world.step(1)


func pace(world) -> int:
	return world.get_rules().roles.elf.step_ticks


func test_checking_files_names_a_mistake_in_an_included_file_and_rejected_commands():
	var world = new_node()
	check_equal(world.check_files(), PackedStringArray())
	write_file("part.toml", "[terrain.ground]\nkind = 'flor'")
	world.rules_path = write_file("rules.toml", "include = ['part.toml']")
	check_contains(world.check_files()[0], "part.toml:2: ")
	world.rules_path = ""
	var text = "size = [4, 1, 4]\ncommands = [{ type = 'lock_door', at = [1, 0, 1] }]"
	world.scenario_path = write_file("level.toml", text)
	check_contains(world.check_files()[0], "level.toml: a command is rejected")
	check(not world.is_started())


func test_saved_rules_reach_the_running_world_and_its_replay():
	var world = start_in_pieces()
	write_file("base.toml", BASE % 5 + "# Only a comment")
	await wait_for_a_look(world)
	check_equal(world.get_journal_length(), 0)
	write_file("base.toml", BASE % 7)
	await wait_for_a_look(world)
	check_equal(pace(world), 7)

	var ending = world.get_world_hash()
	world.seek(0)
	write_file("base.toml", BASE % 9)
	await wait_for_a_look(world)
	world.step(1)
	check_equal(world.get_world_hash(), ending)
	world.take_over()
	await wait_for_a_look(world)
	check_equal(pace(world), 9)


func test_rules_that_will_not_do_are_reported_once_and_the_old_ones_stay():
	var world = start_in_pieces()
	spawn(world, Vector3i(1, 0, 1), "elf")
	for case in [["[terrain.ground]\n[rols]", "base.toml:2: "], ["[terrain.ground]", "elf"]]:
		expect_error(case[1])
		write_file("base.toml", case[0])
		await wait_for_a_look(world)
		check_equal(pace(world), 5)
	write_file("base.toml", BASE % 6)
	await wait_for_a_look(world)
	check_equal(pace(world), 6)


func test_nothing_reloads_when_that_is_off_or_into_a_save_of_other_rules():
	var other = new_world()
	other.save_world(temporary("other.simsave"))
	var world = start_in_pieces()
	world.reload_rules = false
	write_file("base.toml", BASE % 7)
	await wait_for_a_look(world)
	check_equal(pace(world), 5)
	world.load_world(temporary("other.simsave"))
	world.reload_rules = true
	await wait_for_a_look(world)
	check_equal(world.get_journal_length(), 0)


func test_every_typed_command_is_well_formed():
	var world = new_world()
	var samples = {
		TYPE_VECTOR3I: Vector3i(1, 0, 1), TYPE_STRING: "wall", TYPE_INT: 1, TYPE_BOOL: true
	}
	samples[TYPE_DICTIONARY] = world.get_rules()
	var helpers: Script = SimCommands
	var methods = helpers.get_script_method_list().filter(func(one): return one.name[0] != "_")
	check(methods.size() >= 18)
	for method in methods:
		var arguments = method.args.map(func(argument): return samples.get(argument.type, [1]))
		for count in [arguments.size(), arguments.size() - method.default_args.size()]:
			check(world.submit_command(helpers.callv(method.name, arguments.slice(0, count))) > 0)


func test_a_typed_command_leaves_out_the_ids_that_are_not_given():
	var world = new_node()
	world.rules_path = ""
	world.start(1, Vector3i(9, 1, 9))
	apply(world, SimCommands.set_stat("money", 3))
	check_equal(world.get_stat("money"), 3)
	var id = spawn(world, Vector3i(1, 0, 1), "guard")
	apply(world, SimCommands.set_stat("anger", 4, id))
	check_equal(world.get_character(id).stats.anger, 4)


func test_data_nests_as_deep_as_its_limit_and_no_deeper():
	var world = new_world()
	var value = 1
	for depth in 32:
		value = [value]
	apply(world, SimCommands.set_data("deep", value))
	check_equal(world.get_data("deep"), value)
	expect_error("32 levels")
	check_equal(world.submit_command(SimCommands.set_data("deep", [value])), 0)
