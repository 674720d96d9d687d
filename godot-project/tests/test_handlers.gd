extends WorldCase
## What a signal handler may do to the node that is calling it.

const AT = Vector3i(4, 0, 5)


func test_a_handler_may_query_and_submit_inside_a_long_step():
	var world = new_world()
	var seen = []
	var on_tick = func(tick):
		seen.append([tick, world.get_tick(), world.get_character_ids().size()])
		world.submit_command(spawn_command(AT))
	world.ticked.connect(on_tick)
	world.character_spawned.connect(func(id): check_equal(world.get_character(id).id, id))
	world.step(3)
	check_equal(seen, [[1, 1, 0], [2, 2, 1], [3, 3, 2]])


func test_a_handler_may_step_and_signals_keep_their_order():
	var world = new_world()
	var heard = record(world, ["ticked"])
	world.character_spawned.connect(func(_id): world.step(2))
	world.submit_command(spawn_command(AT))
	world.step(2)
	check_equal(heard, [["ticked", 1], ["ticked", 2], ["ticked", 3], ["ticked", 4]])


func test_a_handler_that_always_steps_is_stopped():
	var world = new_world()
	world.ticked.connect(func(_tick): world.step())
	expect_error("nest step()")
	world.step()
	check_equal(world.get_tick(), 16)


func test_a_handler_may_start_a_new_world_which_ends_the_old_ones_step_and_signals():
	var world = new_world()
	var heard = record(world, ["ticked", "world_reset"])
	world.character_spawned.connect(func(_id): world.start(2, Vector3i(8, 1, 8)))
	world.submit_command(spawn_command(AT))
	world.step(10)
	check_equal([heard, world.get_seed(), world.get_tick()], [[["world_reset"]], 2, 0])


func test_a_handler_may_queue_the_node_for_freeing():
	var world = new_world()
	world.auto_tick = true
	world.speed_scale = 50
	world.ticked.connect(func(_tick): world.queue_free())
	await world.tree_exited
	await get_tree().process_frame
	check(not is_instance_valid(world))


## Godot complains when any object is freed as it emits, and the editor allows it only through the
## parent. The node must still stop cleanly.
func test_a_handler_may_free_the_node_at_once():
	for run in [func(world): world.step(5), func(world): world.advance(0.25)]:
		var level = Node.new()
		var world = new_world()
		world.reparent(level)
		var heard = record(world, ["ticked"])
		world.ticked.connect(func(_tick): level.free())
		expect_error("freed or unreferenced while a signal is being emitted")
		run.call(world)
		check_equal(heard, [["ticked", 1]])
		check(not is_instance_valid(world))


func test_a_walker_announces_arriving():
	var world = new_world()
	var id = spawn(world, AT)
	var heard = record(world, ["event_occurred"])
	send(world, id, Vector3i(8, 0, 5))
	world.step(40)
	var event = heard[0][1]
	check_equal([event.name, event.character, event.cell], ["arrived", id, Vector3i(8, 0, 5)])
