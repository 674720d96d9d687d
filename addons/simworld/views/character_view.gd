@tool
@icon("../icons/character_view.svg")
class_name SimCharacterView
extends SimView
## Draws every character of a [SimWorld] as one [MultiMesh], coloured by role.

const Pawn: GDScript = preload("pawn.gd")
const FLOATS_PER_CHARACTER: int = 16

## What a character looks like: facing -Z, with its feet at the origin. A material that uses the
## vertex colour as albedo takes the role's colour. Empty means a simple figure.
@export var mesh: Mesh:
	set(value):
		mesh = value
		_multimesh.mesh = mesh if mesh else Pawn.create()

var _multimesh: MultiMesh = MultiMesh.new()


func _init() -> void:
	_multimesh.transform_format = MultiMesh.TRANSFORM_3D
	_multimesh.use_colors = true
	_multimesh.mesh = Pawn.create()
	var instance: MultiMeshInstance3D = MultiMeshInstance3D.new()
	instance.multimesh = _multimesh
	add_child(instance, false, INTERNAL_MODE_FRONT)


## The visible character nearest to a point on the screen, or 0 if none is within [param reach]
## cells of it.
func pick(camera: Camera3D, screen_position: Vector2, reach: float = 0.5) -> int:
	var eye: Vector3 = to_local(camera.project_ray_origin(screen_position))
	var ray: Vector3 = to_local(camera.project_position(screen_position, camera.far)) - eye
	var middle: Vector3 = _multimesh.mesh.get_aabb().get_center()
	var nearest: int = 0
	for id: int in world.get_character_ids():
		var feet: Vector3 = world.get_character_position(id)
		var distance: float = (feet + middle - eye).cross(ray.normalized()).length()
		if distance < reach and feet.y < (top_floor + 1) * world.get_floor_height():
			reach = distance
			nearest = id
	return nearest


func _redraw() -> void:
	var buffer: PackedFloat32Array = world.get_character_buffer(top_floor)
	@warning_ignore("integer_division")
	var count: int = buffer.size() / FLOATS_PER_CHARACTER
	if _multimesh.instance_count != count:
		_multimesh.instance_count = count
	# With bounds of our own, the engine does not measure every instance in every frame.
	var bounds: AABB = AABB(Vector3.ZERO, Vector3(world.get_map_size()) * get_cell_size()).grow(2.0)
	if _multimesh.custom_aabb != bounds:
		_multimesh.custom_aabb = bounds
	if count > 0:
		_multimesh.buffer = buffer
