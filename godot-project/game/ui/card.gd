extends Button
## A tool in the palette, with a picture of what it makes.

## How far from its middle the picture of a terrain goes, by the shape of the drag.
const SAMPLE_REACH: Array[Vector2i] = [
	Vector2i(0, 0), Vector2i(1, 0), Vector2i(1, 1), Vector2i(2, 2)
]

var tool: BuildTool

var _game: PrisonGame


func _pressed() -> void:
	_game.pointer.tool = tool if button_pressed else null


func present(offered: BuildTool, game: PrisonGame) -> void:
	tool = offered
	_game = game
	name = tool.title.validate_node_name()
	tooltip_text = tool.hint
	%Title.text = tool.title
	%Price.text = PrisonGame.money(tool.price) if tool.price is int and tool.price > 0 else ""
	if tool.icon:
		%Picture.texture = tool.icon
		return
	_add_model(tool.templates[0])
	_aim_camera()
	%Studio.size = %Picture.custom_minimum_size * get_viewport().get_final_transform().get_scale()
	%Studio.render_target_update_mode = SubViewport.UPDATE_ONCE
	%Picture.texture = %Studio.get_texture()


func _add_model(command: Dictionary) -> void:
	match command.type:
		"plan_object":
			%Studio.add_child(_game.map.create_object(command.object))
		"hire_character":
			%Studio.add_child(_game.characters.create_character(command.role))
			%Studio.get_child(-1).rotation.y = PI
		"set_zone":
			_add_room(_game.rules.rooms[command.room])
		_:
			_add_terrain()


## A small sample of what a drag makes.
func _add_terrain() -> void:
	var reach: Vector2i = SAMPLE_REACH[tool.shape]
	for z: int in range(-reach.y, reach.y + 1):
		for x: int in range(-reach.x, reach.x + 1):
			var is_inside: bool = (
				tool.shape == BuildTool.Shape.OUTLINE and maxi(absi(x), absi(z)) < 2
			)
			if int(is_inside) < tool.templates.size():
				var cell: Node3D = _game.map.create_terrain(tool.templates[int(is_inside)].terrain)
				cell.position = Vector3(x, 0, z)
				cell.rotation.y = PI / 2.0 if absi(z) < reach.y else 0.0
				%Studio.add_child(cell)


func _aim_camera() -> void:
	var camera: Camera3D = %Camera
	var seen: AABB = AABB(camera.to_local(Vector3.ZERO), Vector3.ZERO)
	for part: GeometryInstance3D in %Studio.find_children("", "GeometryInstance3D", true, false):
		seen = seen.merge(camera.transform.inverse() * part.global_transform * part.get_aabb())
	camera.h_offset = seen.get_center().x
	camera.v_offset = seen.get_center().y
	camera.size = maxf(maxf(seen.size.y, seen.size.x / %Picture.custom_minimum_size.aspect()), 1.0)


func _add_room(room: Dictionary) -> void:
	var slab: SimShapes = SimShapes.new()
	slab.add_box(Vector3.DOWN * 0.15, Vector3(3, 0.15, 2.5), Color(room.color))
	var ground: MeshInstance3D = MeshInstance3D.new()
	ground.mesh = slab.to_mesh()
	ground.material_override = _game.map.material
	%Studio.add_child(ground)
	for index: int in room.objects.size():
		var object: Node3D = _game.map.create_object(room.objects.keys()[index])
		object.position.x = (index - (room.objects.size() - 1) / 2.0) * 1.2
		%Studio.add_child(object)
