@tool
@icon("../icons/character_view.svg")
class_name SimCharacterView
extends SimView
## Draws the characters of a [SimWorld]: one [MultiMesh] for each role, and animated scenes for
## those near the camera.

const Actors: GDScript = preload("actors.gd")
const Stills: GDScript = preload("stills.gd")
const FIGURE_SHADER: Shader = preload("figure.gdshader")
const FLOATS_PER_CHARACTER: int = 20
const SHADER_POSES: int = 64
## Limbs that moved faster than this, beside real time, would only flicker.
const FASTEST_ANIMATION: float = 3.0

## A mesh for each role, facing +Z with its feet at the origin, or one made by [SimFigure]. A role
## that is left out gets a still copy of its scene, or else a stock figure in its colour.
@export var meshes: Dictionary[String, Mesh] = {}:
	set(value):
		meshes = value
		refresh()

## A scene for each role, facing +Z as glTF models do, shown in place of the mesh near the camera.
## Its [AnimationPlayer] plays the character's animation, or else [code]idle[/code]. If its root has
## a method [code]show_pose(id, pose)[/code], that is called in each frame.
@export var scenes: Dictionary[String, PackedScene] = {}:
	set(value):
		scenes = value
		refresh()

## Scenes are shown within this distance of the camera.
@export_range(0, 200, 0.1, "or_greater", "suffix:m") var scene_distance: float = 30.0
## The most scenes that are shown at once. The nearest characters get them.
@export_range(0, 500, 1, "or_greater") var scene_limit: int = 48

## How brightly stock figures are lit by lamps, for the night.
@export_range(0, 1) var lamps: float = 0.0:
	set(value):
		lamps = value
		_material.set_shader_parameter("lamps", lamps)

var _material: ShaderMaterial = ShaderMaterial.new()
var _batches: Array[MultiMesh] = []
var _actors: Actors
var _seconds: float = 0.0
var _drawn_tick: float = 0.0


func _get_configuration_warnings() -> PackedStringArray:
	var warnings: PackedStringArray = super()
	if null in meshes.values() or null in scenes.values():
		warnings.append("A role in Meshes or Scenes has nothing set.")
	return warnings


## The visible character nearest to a point on the screen, or 0 if none is within [param reach]
## cells of it.
func pick(camera: Camera3D, screen_position: Vector2, reach: float = 0.6) -> int:
	var ray: PackedVector3Array = _ray(camera, screen_position)
	return world.pick_character(ray[0], ray[1], reach, top_floor)


## As [method SimWorld.get_character_pose], with the [code]transform[/code] in global space.
func get_pose(id: int) -> Dictionary:
	var pose: Dictionary = world.get_character_pose(id)
	if not pose.is_empty():
		pose.transform = (_stage.global_transform * pose.transform).scaled_local(
			Vector3.ONE / cell_size
		)
	return pose


## The scene that shows a character now, or null. It goes to someone else when they move away.
func get_scene(id: int) -> Node3D:
	return _actors.get_scene(id) if _actors else null


## A new node that looks like someone of a role, facing -Z, for a cursor or a palette. In it a cell
## is one unit wide. The view must have drawn a frame.
func create_character(role: String) -> Node3D:
	var instance: MeshInstance3D = MeshInstance3D.new()
	instance.mesh = _mesh_for(role)
	if SimFigure.has_made(instance.mesh):
		instance.material_override = ShaderMaterial.new()
		instance.material_override.shader = FIGURE_SHADER
	return instance


func _start_again() -> void:
	_warn_of_unknown(meshes, "roles")
	_warn_of_unknown(scenes, "roles")
	var poses: PackedInt32Array = []
	for animation: String in world.get_animation_names():
		poses.append(maxi(SimFigure.ANIMATIONS.find(animation), 0))
	poses.resize(SHADER_POSES)
	_material.shader = FIGURE_SHADER
	_material.set_shader_parameter("poses", poses)
	_actors = Actors.new(_stage, scenes, _fitting())
	_batches.clear()
	for role: String in _rules.roles:
		var batch: MultiMesh = MultiMesh.new()
		batch.transform_format = MultiMesh.TRANSFORM_3D
		batch.use_colors = true
		batch.use_custom_data = true
		batch.mesh = _mesh_for(role)
		# With bounds of our own, the engine does not measure every instance in every frame.
		var extent: Vector3 = Vector3(_map_size) * get_cell_extent() / cell_size
		batch.custom_aabb = AABB(Vector3.ZERO, extent).grow(2.0)
		_batches.append(batch)
		var instance: MultiMeshInstance3D = MultiMeshInstance3D.new()
		instance.multimesh = batch
		if SimFigure.has_made(batch.mesh):
			instance.material_override = _material
		_stage.add_child(instance)


func _mesh_for(role: String) -> Mesh:
	var mesh: Mesh = meshes.get(role)
	if mesh:
		return mesh if SimFigure.has_made(mesh) else Stills.of_mesh(mesh, _fitting())
	if scenes.get(role):
		return Stills.of_scene(scenes[role], _fitting())
	return SimFigure.new(Color(_rules.roles[role].color)).to_mesh()


## From the space of a game's own model to a character's on the stage.
func _fitting() -> Transform3D:
	return Transform3D(Basis(Vector3.UP, PI).scaled(Vector3.ONE / cell_size))


func _redraw(delta: float) -> void:
	var passed: float = (world.get_drawn_tick() - _drawn_tick) / SimWorld.TICKS_PER_SECOND
	passed = clampf(passed, 0.0, delta * FASTEST_ANIMATION)
	_drawn_tick = world.get_drawn_tick()
	_seconds += passed
	_material.set_shader_parameter("seconds", _seconds)

	var near: PackedInt64Array = _near_camera()
	_actors.show_characters(world, near, passed)
	var buffers: Array[PackedFloat32Array] = world.get_character_batches(top_floor, near)
	if buffers.size() != _batches.size():
		refresh()
		return
	for role: int in buffers.size():
		@warning_ignore("integer_division")
		var count: int = buffers[role].size() / FLOATS_PER_CHARACTER
		if _batches[role].instance_count != count:
			_batches[role].instance_count = count
		if count > 0:
			_batches[role].buffer = buffers[role]


func _near_camera() -> PackedInt64Array:
	var camera: Camera3D = get_viewport().get_camera_3d()
	var roles: PackedStringArray = scenes.keys().filter(
		func(role: String) -> bool: return scenes[role] != null
	)
	if roles.is_empty() or not camera:
		return []
	var eye: Vector3 = _stage.to_local(camera.global_position)
	return world.get_characters_near(eye, scene_distance / cell_size, roles, scene_limit, top_floor)
