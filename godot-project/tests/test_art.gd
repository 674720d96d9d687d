extends WorldCase
## A game's own meshes and scenes in the views.

const ROBOT = preload("art/robot.glb")
const AT = Vector3i(4, 0, 5)
const FAR = Vector3i(38, 0, 38)
const WORKSHOP = """
[items]
nail = { carry = 5 }
[activities.mend]
roles = ["keeper"]
object = "bench"
ticks = 1000
on_start = ["self.nail += 1"]
animation = "hammer"
"""

var _camera = Camera3D.new()


func _ready():
	add_child(_camera)
	_camera.look_at_from_position(Vector3(4, 8, 12), Vector3(AT))


func _robots(world):
	var view = SimCharacterView.new()
	view.world = world
	view.scenes["visitor"] = ROBOT
	view.scenes["keeper"] = ROBOT
	add_child(view)
	return view


func _frames(world = null, count = 2):
	for frame in count:
		if world:
			world.advance(0.05)
		await get_tree().process_frame


func _drawn(view, type):
	return view.find_children("", type, true, false)


func _playing(scene):
	return str(scene.get_node("AnimationPlayer").current_animation)


func _arm(scene):
	var skeleton = scene.find_child("Skeleton3D")
	return skeleton.get_bone_pose_rotation(skeleton.find_bone("arm"))


func test_a_gltf_scene_faces_its_way_and_its_animation_follows_the_worlds_time():
	var world = new_world()
	var id = spawn(world, AT)
	send(world, id, AT + Vector3i.RIGHT * 20)
	var view = _robots(world)
	await _frames(world, 10)
	var robot = view.get_scene(id)
	check_equal(_playing(robot), "walk")
	check(robot.global_basis.z.is_equal_approx(Vector3.RIGHT))
	await _frames()
	check(robot.global_position.is_equal_approx(world.get_character_position(id)))
	var arm = _arm(robot)
	await _frames()
	check_equal(_arm(robot), arm)
	await _frames(world, 4)
	check(not _arm(robot).is_equal_approx(arm))


func test_a_pose_has_the_phase_the_load_and_the_animation_of_the_rules():
	var world = new_node()
	world.rules_path = write_file("rules.toml", FileAccess.get_file_as_string(RULES) + WORKSHOP)
	world.start(1, Vector3i(16, 1, 16))
	apply(world, {"type": "place_object", "object": "bench", "at": AT + Vector3i.RIGHT * 5})
	var id = spawn(world, AT, "keeper")
	var view = _robots(world)
	var seen = []
	for ticks in [8, 100]:
		world.step(ticks)
		await _frames()
		var pose = view.get_pose(id)
		seen.append([pose.phase, pose.load, pose.animation, _playing(view.get_scene(id))])
	check_equal(seen, [["walking", "", "walk", "walk"], ["doing", "nail", "hammer", "hammer"]])


func test_the_nearest_get_scenes_from_a_pool_and_the_rest_are_instances():
	var world = new_world()
	var ids = [AT, AT + Vector3i.FORWARD * 4, FAR].map(func(cell): return spawn(world, cell))
	var view = _robots(world)
	view.scene_limit = 1
	await _frames()
	var robot = view.get_scene(ids[0])
	check_equal(ids.map(view.get_scene), [robot, null, null])
	var batch = _drawn(view, "MultiMeshInstance3D")[1].multimesh
	var sizes = func(): return [0, 1, 2].map(func(index): return batch.buffer[index * 20 + 5])
	check_equal(sizes.call(), [0.0, 1.0, 1.0])

	_camera.position = Vector3(FAR) + Vector3.UP * 5
	await _frames()
	check_equal(ids.map(view.get_scene), [null, null, robot])
	check_equal(sizes.call(), [1.0, 1.0, 0.0])
	apply(world, {"type": "remove_character", "character": ids[2]})
	await _frames()
	check(not robot.visible)


func test_beyond_the_scenes_a_still_copy_is_drawn_at_the_same_size_and_facing_forward():
	var world = new_world()
	var id = spawn(world, AT)
	var view = _robots(world)
	view.cell_size = 2.0
	await _frames()
	var still = _drawn(view, "MultiMeshInstance3D")[1]
	var box = Transform3D(still.global_basis) * still.multimesh.mesh.get_aabb()
	check(is_equal_approx(box.size.y, 1.6) and is_equal_approx(box.position.z, -0.7), str(box))
	check_equal(still.multimesh.mesh.surface_get_material(0).albedo_color, Color.MAGENTA)
	check(view.get_scene(id).global_basis.get_scale().is_equal_approx(Vector3.ONE))


func test_picking_allows_for_the_cell_size_and_the_views_place():
	var world = new_world()
	var id = spawn(world, AT)
	var views = [SimMapView.new(), SimCharacterView.new()]
	for view in views:
		view.world = world
		view.cell_size = 2.5
		view.position = Vector3(-7, 1, -9)
		add_child(view)
	var middle = Vector3(4.5 * 2.5 - 7, 1, 5.5 * 2.5 - 9)
	check_equal([views[0].cell_to_global(AT), views[0].global_to_cell(middle)], [middle, AT])
	check_equal(views[0].pick(_camera, _camera.unproject_position(middle)), AT)
	var chest = views[1].get_pose(id).transform.origin + Vector3.UP
	check_equal(views[1].pick(_camera, _camera.unproject_position(chest)), id)
	check_equal(views[1].pick(_camera, _camera.unproject_position(chest + Vector3.LEFT * 3)), 0)


func test_objects_and_terrain_take_a_scene_or_a_mesh():
	var world = new_world()
	build(world, "wall", Vector3i(1, 0, 1), Vector3i(3, 0, 1))
	var bench = apply(world, {"type": "place_object", "object": "bench", "at": AT, "rotation": 1})
	var view = SimMapView.new()
	view.world = world
	view.objects["bench"] = ROBOT
	view.terrains["wall"] = BoxMesh.new()
	add_child(view)
	await _frames()
	var robot = _drawn(view, "AnimationPlayer")[0].get_parent()
	check_equal(robot.global_position, Vector3(4.5, 0, 6))
	check(robot.global_basis.z.is_equal_approx(Vector3.RIGHT))
	var batches = _drawn(view, "MultiMeshInstance3D").map(func(node): return node.multimesh)
	var walls = batches.filter(func(batch): return batch.mesh == view.terrains.wall)
	check_equal(walls.map(func(batch): return batch.instance_count), [3])
	apply(world, {"type": "remove_object", "object": bench})
	await _frames()
	check_equal(_drawn(view, "AnimationPlayer").size(), 0)


func test_art_for_a_name_that_the_rules_lack_is_reported():
	var view = _robots(new_world())
	view.scenes["visiter"] = ROBOT
	expect_error('"visiter"')
	await _frames()


func test_each_node_warns_until_it_has_a_world():
	for type in [SimMapView, SimCharacterView, SimWhyPanel, SimTimeline]:
		var node = type.new()
		add_child(node)
		check_contains(node._get_configuration_warnings()[0], "Set World")
		node.world = new_world()
		check(node._get_configuration_warnings().is_empty())


func test_a_view_draws_itself_anew_when_the_rules_are_replaced():
	var world = new_world()
	var view = SimCharacterView.new()
	view.world = world
	add_child(view)
	await _frames(world)
	var before = _drawn(view, "MultiMeshInstance3D")[0].multimesh.mesh
	var greener = FileAccess.get_file_as_string(world.rules_path).replace("#0000ff", "#00ff00")
	world.replace_rules(write_file("greener.toml", greener))
	await _frames(world, 3)
	check(_drawn(view, "MultiMeshInstance3D")[0].multimesh.mesh != before)
