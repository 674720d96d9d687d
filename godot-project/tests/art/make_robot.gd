extends SceneTree
## Writes robot.glb: a skinned model with three animations, facing +Z.
## godot --headless --path godot-project --script res://tests/art/make_robot.gd

## The arm's angles at the start, middle and end of each.
const ANIMATIONS = {"idle": [0.0, 0.1, 0.0], "walk": [-1.2, 1.2, -1.2], "hammer": [2.0, 3.0, 2.0]}
const SHOULDER = Vector3(0.4, 1.3, 0)


func _initialize():
	var robot = Node3D.new()
	robot.name = "Robot"
	var skeleton = _add(robot, robot, Skeleton3D.new(), "Skeleton3D")
	skeleton.add_bone("body")
	skeleton.add_bone("arm")
	skeleton.set_bone_parent(1, 0)
	skeleton.set_bone_rest(1, Transform3D(Basis(), SHOULDER))
	skeleton.reset_bone_poses()
	var body = _add(robot, skeleton, MeshInstance3D.new(), "Body")
	body.mesh = _mesh()
	body.skeleton = ^".."
	body.skin = skeleton.create_skin_from_rest_transforms()
	var player = _add(robot, robot, AnimationPlayer.new(), "AnimationPlayer")
	player.add_animation_library("", _animations())
	root.add_child(robot)

	var document = GLTFDocument.new()
	var state = GLTFState.new()
	document.append_from_scene(robot, state)
	quit(document.write_to_filesystem(state, "res://tests/art/robot.glb"))


func _add(scene, parent, node, title):
	node.name = title
	parent.add_child(node)
	node.owner = scene
	return node


func _mesh():
	var surface = SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	surface.set_smooth_group(-1)
	var trunk = [0, AABB(Vector3(-0.3, 0, -0.2), Vector3(0.6, 1.6, 0.4))]
	var nose = [0, AABB(Vector3(-0.1, 1.3, 0.2), Vector3(0.2, 0.2, 0.5))]
	var arm = [1, AABB(SHOULDER - Vector3(0.1, 1.0, 0.1), Vector3(0.2, 1.0, 0.2))]
	for part in [trunk, nose, arm]:
		for corner in BoxMesh.new().get_faces():
			surface.set_bones([part[0], 0, 0, 0])
			surface.set_weights([1, 0, 0, 0])
			surface.add_vertex(part[1].get_center() + corner * part[1].size)
	surface.generate_normals()
	var paint = StandardMaterial3D.new()
	paint.albedo_color = Color.MAGENTA
	paint.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	surface.set_material(paint)
	return surface.commit()


func _animations():
	var library = AnimationLibrary.new()
	for title in ANIMATIONS:
		var animation = Animation.new()
		var track = animation.add_track(Animation.TYPE_ROTATION_3D)
		animation.track_set_path(track, "Skeleton3D:arm")
		for key in 3:
			var turn = Quaternion(Vector3.RIGHT, ANIMATIONS[title][key])
			animation.rotation_track_insert_key(track, key / 2.0, turn)
		library.add_animation(title, animation)
	return library
