extends WorldCase
## What reaches the screen.

const AT = Vector3i(4, 0, 5)

var _screen = SubViewport.new()


## The pixels that the robot covers.
func _outline():
	await get_tree().process_frame
	await RenderingServer.frame_post_draw
	var picture = _screen.get_texture().get_image()
	var covered = {}
	for y in picture.get_height():
		for x in picture.get_width():
			var color = picture.get_pixel(x, y)
			if color.r > 0.9 and color.g < 0.1:
				covered[Vector2i(x, y)] = true
	return covered


func _difference(a, b):
	return a.merged(b).size() * 2 - a.size() - b.size()


func test_a_gltf_looks_the_same_near_and_far_and_moves_its_arm_only_when_near():
	var world = new_world()
	var id = spawn(world, AT)
	var view = SimCharacterView.new()
	view.world = world
	view.scenes["visitor"] = load("res://tests/art/robot.glb")
	var camera = Camera3D.new()
	_screen.size = Vector2i(128, 128)
	_screen.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	_screen.add_child(view)
	_screen.add_child(camera)
	add_child(_screen)
	var near_and_far = func():
		var middle = world.get_character_position(id) + Vector3.UP
		camera.look_at_from_position(middle + Vector3(1, 0, -2), middle)
		view.scene_distance = 30
		var near = await _outline()
		view.scene_distance = 0
		return [near, await _outline()]

	var standing = await near_and_far.call()
	check(standing[0].size() > 1000, "only %d pixels" % standing[0].size())
	check(_difference(standing[0], standing[1]) < 30)
	send(world, id, AT + Vector3i.RIGHT * 30)
	world.step(8)
	view.scene_distance = 30
	await _outline()
	view.get_scene(id).get_node("AnimationPlayer").advance(0.5)
	var walking = await near_and_far.call()
	check(_difference(walking[0], walking[1]) > 100, "the arm has not moved")
