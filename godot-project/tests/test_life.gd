extends WorldCase

const BENCH = Vector3i(10, 0, 4)
const DOOR = Vector3i(6, 0, 4)
const LIFE = """
[world]
currency = "money"
start_hour = 7
[stats]
world.money = { start = 100 }
character.naps = {}
[needs]
sleep = { start = 400 }
[schedules]
day.hours = { 6 = "work", 22 = "rest" }
[terrain]
ground = {}
wall = { kind = "wall", price = 5 }
door = { kind = "door" }
[objects]
bench = {}
[roles]
keeper = {}
visitor = { needs = ["sleep"], schedule = "day" }
[activities.nap]
roles = ["visitor"]
object = "bench"
score = { tiredness = "self.sleep" }
on_finish = ["self.naps += 1", "emit('woke', self, 7)"]
"""


func _world_with_a_bench():
	var world = new_node()
	world.rules_path = write_file("life.toml", LIFE)
	world.start(1, Vector3i(20, 1, 10))
	build(world, "wall", Vector3i(6, 0, 0), Vector3i(6, 0, 9))
	build(world, "door", DOOR)
	apply(world, {"type": "place_object", "object": "bench", "at": BENCH})
	return world


func test_explain_gives_the_options_with_their_terms():
	var world = _world_with_a_bench()
	var id = spawn(world, Vector3i(1, 0, 4))
	world.step(5)
	var why = world.explain(id)
	check_contains(why.text, "is walking to the bench at 10,0,4")
	check_equal([why.tick, why.decided_at, why.options[0].score], [5, 0, 400])
	check_equal(why.options[0].terms[0].name, "tiredness")
	check_equal(why.options[0].target.cell, BENCH)


func test_explain_traces_a_lock_in_the_past_of_someone_who_has_gone():
	var world = _world_with_a_bench()
	world.step(30)
	apply(world, {"type": "lock_door", "at": DOOR})
	var id = spawn(world, Vector3i(1, 0, 4))
	world.step(10)
	apply(world, {"type": "remove_character", "character": id})
	world.step(100)
	var before = world.get_world_hash()
	var why = world.explain(id, 35)
	check_equal([why.options[0].code, why.options[0].arguments.cell], ["door_locked", DOOR])
	check_equal([why.causes[0].command, why.causes[0].tick], [4, 30])
	check_equal(world.explain(id).tick, 39)
	check_equal(world.get_world_hash(), before)


func test_explaining_nobody_or_no_tick_is_an_error():
	var world = _world_with_a_bench()
	var id = spawn(world, Vector3i(1, 0, 4))
	expect_error("there is no character 99")
	check_equal(world.explain(99), {})
	for tick in [-2, 50, 1 << 40]:
		expect_error("there is no tick")
		check_equal(world.explain(id, tick), {})


func test_stats_and_expressions_can_be_read():
	var world = _world_with_a_bench()
	apply(world, {"type": "set_stat", "stat": "money", "value": 1 << 60})
	check_equal(world.get_stat("money"), 1 << 60)
	check_equal(world.get_stats(), {"money": 1 << 60})
	check_equal(world.evaluate("count(objects.bench) + world.hour"), 8)
	expect_error("did you mean `money`?")
	check_equal(world.get_stat("mony"), 0)
	expect_error("did you mean `bench`?")
	check_equal(world.evaluate("count(objects.bunch)"), 0)


func test_a_scripts_data_comes_back_and_is_rewound():
	var world = _world_with_a_bench()
	var quest = {"goal": BENCH, "name": "Побег", "steps": [1, true, {"n": -2}]}
	world.step(5)
	apply(world, {"type": "set_data", "key": "quest", "value": quest})
	world.step(5)
	check_equal(world.get_data("quest"), quest)
	world.seek(2)
	check_equal(world.get_data("quest"), null)


func test_a_key_that_would_come_back_changed_is_refused():
	var command = {"type": "set_data", "key": "pay", "value": {&"guards": {12: 5}}}
	var world = new_world()
	expect_error("the key 12, which is not text")
	check_equal(world.submit_command(command), 0)


func test_the_clock_and_the_edited_schedule_can_be_read():
	var world = _world_with_a_bench()
	world.step(1800)
	check_equal(world.get_clock(), {"day": 1, "hour": 8, "minute": 30})
	apply(world, {"type": "set_schedule", "schedule": "day", "hour": 7, "block": "rest"})
	check_equal(Array(world.get_schedule("day").slice(5, 9)), ["rest", "work", "rest", "work"])
	expect_error("did you mean `day`?")
	check(world.get_schedule("dai").is_empty())


func test_bulk_queries_are_packed_arrays_in_the_order_of_the_ids():
	var world = _world_with_a_bench()
	var gone = spawn(world, Vector3i(1, 0, 1))
	spawn(world, Vector3i(2, 0, 2), "keeper")
	apply(world, {"type": "remove_character", "character": gone})
	var napper = spawn(world, BENCH)
	world.step(1)
	check_equal(world.get_character_ids()[0], napper)
	check_equal(world.get_character_cells(), PackedVector3Array([BENCH, Vector3(2, 0, 2)]))
	check_equal(world.get_character_roles(), PackedInt32Array([1, 0]))
	check_equal(world.get_character_activities(), PackedInt32Array([0, -1]))
	check_equal(world.get_character_phases()[0], 2)
	check_equal(world.get_character_stats("sleep"), PackedInt64Array([400, 0]))


func test_an_emitted_event_is_signalled():
	var world = _world_with_a_bench()
	var id = spawn(world, BENCH)
	var heard = record(world, ["event_occurred"])
	world.step(101)
	var event = heard[0][1]
	check_equal([event.name, event.character, event.value, event.cell], ["woke", id, 7, BENCH])


func test_a_blueprint_shows_what_was_paid():
	var world = _world_with_a_bench()
	var at = Vector3i(2, 0, 2)
	var plan = {"type": "plan_terrain", "from": at, "to": at, "terrain": "wall"}
	check_equal(world.preview_command(plan).cost, 5)
	var id = apply(world, plan)
	check_equal(world.get_blueprint_ids(), PackedInt64Array([id]))
	var blueprint = world.get_blueprint(id)
	check_equal([blueprint.kind, blueprint.cell, blueprint.paid], ["wall", at, 5])
	check_equal(world.get_blueprint(id + 1), {})


func test_rules_are_replaced_from_a_file_unless_it_has_a_mistake():
	var world = _world_with_a_bench()
	expect_error("bad.toml:2:")
	check_equal(world.replace_rules(write_file("bad.toml", "\n[neds]")), 0)
	var dearer = write_file("dearer.toml", LIFE.replace("price = 5", "price = 9"))
	check(world.replace_rules(dearer) > 0)
	world.step(0)
	check_equal(world.get_rules().terrain.wall.price, 9)
	check_equal(world.get_journal(world.get_journal_length() - 1)[0].command.type, "replace_rules")
