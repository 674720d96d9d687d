@tool
class_name SimView
extends Node3D
## The base of the nodes that draw a [SimWorld]. Views only read the world.

## The world to draw.
@export var world: SimWorld:
	set(value):
		if is_instance_valid(world):
			world.world_reset.disconnect(_mark_reset)
			world.event_occurred.disconnect(_on_event)
		world = value
		if world:
			world.world_reset.connect(_mark_reset)
			world.event_occurred.connect(_on_event)
		refresh()

## The highest floor that is drawn. Everything above it is hidden.
@export_range(0, 63) var top_floor: int = 63

## How wide a cell is. The stock shapes grow with it, and your own art keeps its size.
@export_range(0.01, 16.0, 0.01, "or_greater", "suffix:m") var cell_size: float = 1.0:
	set(value):
		cell_size = maxf(value, 0.001)
		_stage.scale = Vector3.ONE * cell_size
		refresh()

## The parent of all that is drawn. In its space a cell is one unit wide.
var _stage: Node3D = Node3D.new()
var _is_stale: bool = true
var _was_reset: bool = true
var _rules: Dictionary = {}
var _map_size: Vector3i = Vector3i.ZERO


func _init() -> void:
	add_child(_stage, false, INTERNAL_MODE_FRONT)


func _process(delta: float) -> void:
	if Engine.is_editor_hint() or not is_instance_valid(world) or not world.is_started():
		return
	if _was_reset:
		var rules: Dictionary = world.get_rules()
		if _is_stale or rules != _rules or world.get_map_size() != _map_size:
			_rules = rules
			_map_size = world.get_map_size()
			for child: Node in _stage.get_children():
				child.free()
			_start_again()
		_catch_up()
		_is_stale = false
		_was_reset = false
	_redraw(delta)


func _get_configuration_warnings() -> PackedStringArray:
	return [] if world else ["Set World to the SimWorld node that this view should draw."]


## Draws everything anew. Call it after changing a table of art in place.
func refresh() -> void:
	_is_stale = true
	_was_reset = true
	update_configuration_warnings()


## The size of a cell in this node's space. Its height is the distance between floors.
func get_cell_extent() -> Vector3:
	return Vector3(1, world.get_floor_height(), 1) * cell_size


## The global position of the middle of a cell's floor.
func cell_to_global(cell: Vector3i) -> Vector3:
	return to_global((Vector3(cell) + Vector3(0.5, 0, 0.5)) * get_cell_extent())


## The cell that a global position is in. It may lie outside the map.
func global_to_cell(point: Vector3) -> Vector3i:
	return Vector3i((to_local(point) / get_cell_extent() + Vector3.UP * 0.01).floor())


## The origin and the direction, in the stage's space, of the ray through a point on the screen.
func _ray(camera: Camera3D, screen_position: Vector2) -> PackedVector3Array:
	var eye: Vector3 = _stage.to_local(camera.project_ray_origin(screen_position))
	var far: Vector3 = _stage.to_local(camera.project_position(screen_position, camera.far))
	return [eye, eye.direction_to(far)]


## A slip in a name would otherwise only show as stock art.
func _warn_of_unknown(art: Dictionary, section: String) -> void:
	for key: String in art:
		if not _rules[section].has(key.get_slice(":", 0)):
			push_warning(
				'%s has art for "%s", which is not in the rules\' %s.' % [name, key, section]
			)


func _on_event(event: Dictionary) -> void:
	if event.name == "rules_replaced":
		_mark_reset()


func _mark_reset() -> void:
	_was_reset = true


## Called with an empty stage, when the rules, the map's size or the view's art have changed.
func _start_again() -> void:
	pass


## Called after a start, a load or a seek.
func _catch_up() -> void:
	pass


## Called in each frame while there is a world to draw.
func _redraw(_delta: float) -> void:
	pass
