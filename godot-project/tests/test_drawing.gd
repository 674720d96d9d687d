extends WorldCase

const AT = Vector3i(4, 0, 5)


func _transform(buffer, index = 0):
	var f = buffer.slice(index * 16)
	var origin = Vector3(f[3], f[7], f[11])
	return Transform3D(
		Vector3(f[0], f[4], f[8]), Vector3(f[1], f[5], f[9]), Vector3(f[2], f[6], f[10]), origin
	)


func _map_view(world):
	var view = SimMapView.new()
	view.world = world
	add_child(view)
	return view


## The chunks that the view redraws in the next frame.
func _redrawn(view):
	var chunks = []
	view.chunk_redrawn.connect(func(chunk): chunks.append(chunk))
	await get_tree().process_frame
	await get_tree().process_frame
	chunks.sort()
	return chunks.duplicate()


func test_a_walker_moves_evenly_between_ticks_and_faces_the_way():
	for way in [Vector3i(1, 0, 0), Vector3i(0, 0, -1), Vector3i(-1, 0, 1)]:
		var world = new_world(Vector3i(80, 1, 80))
		var id = spawn(world, Vector3i(40, 0, 40))
		send(world, id, Vector3i(40, 0, 40) + way * 39)
		world.step(8)
		var last = _transform(world.get_character_buffer())
		var strides = []
		for frame in 400:
			world.advance(1.0 / 75)
			var now = _transform(world.get_character_buffer())
			strides.append(now.origin - last.origin)
			last = now
		check(strides.all(func(stride): return stride.distance_to(strides[0]) < 0.0001))
		check(strides[0].normalized().distance_to(Vector3(way).normalized()) < 0.001)
		check(last.basis.is_equal_approx(Basis.looking_at(way)))
		check_equal(world.get_character_position(id), last.origin)


func test_a_crowd_in_one_cell_is_spread_inside_it_and_coloured_by_role():
	var world = new_world()
	for count in 10:
		spawn(world, AT, "keeper" if count == 9 else "visitor")
	var buffer = world.get_character_buffer()
	check_equal(buffer.size(), 160)
	for a in 10:
		check_equal(Vector3i(_transform(buffer, a).origin.floor()), AT)
		for b in a:
			check(_transform(buffer, a).origin.distance_to(_transform(buffer, b).origin) > 0.05)
	check_equal(Array(buffer.slice(12, 16)), [1.0, 0.0, 0.0, 1.0])
	check_equal(Array(buffer.slice(156)), [0.0, 0.0, 1.0, 1.0])


func test_characters_above_the_top_floor_have_no_size():
	var world = new_world()
	build(world, "ground", Vector3i(1, 1, 1))
	spawn(world, Vector3i(1, 1, 1))
	check(is_equal_approx(_transform(world.get_character_buffer()).origin.y, 2.0))
	check_equal(_transform(world.get_character_buffer(0)).basis.determinant(), 0.0)


func test_a_buffer_that_a_script_keeps_is_not_overwritten():
	var world = new_world()
	send(world, spawn(world, AT), Vector3i(30, 0, 5))
	var kept = world.get_character_buffer()
	var copy = Array(kept)
	world.step(20)
	check(world.get_character_buffer() != kept)
	check_equal(Array(kept), copy)


func test_a_chunks_patches_cover_each_cell_once_with_its_terrain():
	var world = new_world(Vector3i(27, 1, 12))
	var random = SimRandom.xoshiro(3)
	for edit in 12:
		var corner = func(): return Vector3i(random.select(27), 0, random.select(12))
		build(world, ["wall", "ground", "door"][edit % 3], corner.call(), corner.call())
	var covered = []
	for patch in world.get_chunk(Vector3i(1, 0, 0)).patches:
		for x in range(patch.from.x, patch.to.x + 1):
			for z in range(patch.from.z, patch.to.z + 1):
				var cell = Vector3i(x, 0, z)
				check(
					(
						x >= 16
						and cell not in covered
						and world.get_cell(cell).terrain == patch.terrain
					)
				)
				covered.append(cell)
	check_equal(covered.size(), 11 * 12)


func test_the_map_view_redraws_only_changed_chunks():
	var world = new_world()
	build(world, "wall", Vector3i(2, 0, 2), Vector3i(20, 0, 2))
	var view = _map_view(world)
	check_equal(await _redrawn(view), [Vector3i(0, 0, 0), Vector3i(1, 0, 0)])
	spawn(world, AT)
	world.step(50)
	check_equal(await _redrawn(view), [])
	apply(world, {"type": "place_object", "object": "bench", "at": Vector3i(20, 0, 8)})
	check_equal(await _redrawn(view), [Vector3i(1, 0, 0)])


func test_a_door_is_redrawn_when_the_wall_beside_it_changes_in_another_chunk():
	var world = new_world()
	build(world, "door", Vector3i(15, 0, 5))
	var view = _map_view(world)
	await _redrawn(view)
	build(world, "wall", Vector3i(16, 0, 5))
	check_equal(await _redrawn(view), [Vector3i(0, 0, 0), Vector3i(1, 0, 0)])


func test_the_map_view_follows_a_new_world():
	var world = new_world()
	build(world, "wall", AT)
	var view = _map_view(world)
	await _redrawn(view)
	world.start(2, Vector3i(64, 3, 64))
	build(world, "wall", Vector3i(50, 2, 50))
	check_equal(await _redrawn(view), [Vector3i(3, 2, 3)])
