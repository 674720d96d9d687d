extends WorldCase

const OUTSIDE = Vector3i(0, 0, 4)
const DOOR = Vector3i(2, 0, 4)
const INSIDE = Vector3i(4, 0, 4)


func _world_with_a_shed(door = "door"):
	var world = new_world()
	build(world, "wall", Vector3i(2, 0, 2), Vector3i(8, 0, 6))
	build(world, "ground", Vector3i(3, 0, 3), Vector3i(7, 0, 5))
	build(world, door, DOOR)
	return world


func test_a_path_has_both_ends_and_goes_through_the_door():
	var path = _world_with_a_shed().find_path(OUTSIDE, INSIDE, "visitor")
	check_equal(path, [OUTSIDE, INSIDE])
	check_equal(path.get_typed_builtin(), TYPE_VECTOR3I)


func test_a_locked_door_closes_the_way_until_it_is_unlocked():
	var world = _world_with_a_shed()
	apply(world, {"type": "lock_door", "at": DOOR})
	check(world.get_cell(DOOR).locked)
	check(not world.can_reach(OUTSIDE, INSIDE, "visitor"))
	check_equal(world.find_path(OUTSIDE, INSIDE, "visitor"), [])
	apply(world, {"type": "unlock_door", "at": DOOR})
	check(world.can_reach(OUTSIDE, INSIDE, "visitor"))


func test_a_door_admits_only_its_roles():
	var world = _world_with_a_shed("keepers_door")
	check(world.can_reach(OUTSIDE, INSIDE, "keeper"))
	check(not world.can_reach(OUTSIDE, INSIDE, "visitor"))


func test_stairs_lead_to_the_floor_above():
	var world = new_world()
	var upstairs = Vector3i(6, 1, 4)
	build(world, "ground", Vector3i(4, 1, 4), upstairs)
	check(not world.can_reach(OUTSIDE, upstairs, "visitor"))
	build(world, "stairs", INSIDE)
	check_equal(
		world.find_path(OUTSIDE, upstairs, "visitor"),
		[OUTSIDE, INSIDE, Vector3i(4, 1, 4), upstairs]
	)


func test_a_room_says_what_it_lacks_until_it_has_it():
	var world = _world_with_a_shed()
	var room = apply(
		world,
		{"type": "set_zone", "from": Vector3i(3, 0, 3), "to": Vector3i(7, 0, 5), "room": "shed"}
	)
	check_equal(world.get_room_ids(), PackedInt64Array([room]))
	check_contains(world.get_room(room).lacks[0].message, "bench")
	var bench = apply(
		world, {"type": "place_object", "object": "bench", "at": INSIDE, "rotation": 1}
	)
	check(world.get_room(room).working)
	check_equal(world.get_object_ids(), PackedInt64Array([bench]))
	check_equal(
		[world.get_object(bench).to, world.get_object(bench).room], [Vector3i(4, 0, 5), room]
	)
	check_equal(world.get_cell(Vector3i(4, 0, 5)).object, bench)


func test_the_nearest_object_is_the_nearest_that_the_role_can_reach():
	var world = _world_with_a_shed("keepers_door")
	check_equal(world.find_nearest_object(OUTSIDE, "bench", "keeper"), {})
	var near = apply(world, {"type": "place_object", "object": "bench", "at": INSIDE})
	var far = apply(world, {"type": "place_object", "object": "bench", "at": Vector3i(30, 0, 30)})
	check_equal(
		world.find_nearest_object(OUTSIDE, "bench", "keeper"),
		{"id": near, "path": [OUTSIDE, INSIDE]}
	)
	check_equal(world.find_nearest_object(OUTSIDE, "bench", "visitor").id, far)


func test_an_unknown_name_is_an_error_and_an_unknown_place_or_id_is_just_empty():
	var world = new_world()
	expect_error("no role named `vistor`")
	check_equal(world.find_path(OUTSIDE, INSIDE, "vistor"), [])
	expect_error("no object named `throne`")
	check_equal(world.find_nearest_object(OUTSIDE, "throne", "visitor"), {})
	for far in [Vector3i.MAX, Vector3i.MIN, Vector3i(-1, 0, 0)]:
		check_equal(
			[world.find_path(far, INSIDE, "visitor"), world.find_path(INSIDE, far, "visitor")],
			[[], []]
		)
		check(not world.can_reach(far, far, "visitor"))
		check_equal([world.get_cell(far), world.get_chunk(far)], [{}, {}])
		check_equal(world.find_nearest_object(far, "bench", "visitor"), {})
	for id in [0, -1, 7, 1 << 62]:
		check_equal(
			[world.get_character(id), world.get_object(id), world.get_room(id)], [{}, {}, {}]
		)
