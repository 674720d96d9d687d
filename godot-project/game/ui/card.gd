extends Button
## A tool in the palette, with a picture of what it makes.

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
	%Camera.size = _add_model(tool.templates[0])
	%Studio.size = %Picture.custom_minimum_size * get_viewport().get_final_transform().get_scale()
	%Studio.render_target_update_mode = SubViewport.UPDATE_ONCE
	%Picture.texture = %Studio.get_texture()


## Returns how much the camera must take in.
func _add_model(command: Dictionary) -> float:
	match command.type:
		"plan_object":
			%Studio.add_child(_game.map.create_object(command.object))
			return 1.05 + 0.45 * maxi(tool.size.x, tool.size.y)
		"hire_character":
			var person: Node3D = _game.characters.create_character(command.role)
			person.transform = Transform3D(Basis(Vector3.UP, PI), Vector3.DOWN * 0.15)
			%Studio.add_child(person)
			return 1.45
		"set_zone":
			_add_room(_game.rules.rooms[command.room])
			return 2.9
	if tool.shape != BuildTool.Shape.OUTLINE:
		%Studio.add_child(_game.map.create_terrain(command.terrain))
		return 2.1
	for z: int in range(-2, 3):
		for x: int in range(-2, 3):
			var is_edge: bool = maxi(absi(x), absi(z)) == 2
			if is_edge or tool.templates.size() > 1:
				var cell: Node3D = _game.map.create_terrain(
					tool.templates[int(not is_edge)].terrain
				)
				cell.position = Vector3(x, 0, z)
				cell.rotation.y = PI / 2.0 if absi(z) < 2 else 0.0
				%Studio.add_child(cell)
	return 5.8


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
