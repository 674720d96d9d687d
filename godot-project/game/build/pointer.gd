class_name BuildPointer
extends Node3D
## The mouse on the map: it drags a tool and shows its ghost, or else selects and sends people.

signal tool_changed

const Enclosure: GDScript = preload("enclosure.gd")
const ALLOWED: Color = Color(0.45, 0.8, 1.0, 0.5)
const REFUSED: Color = Color(1.0, 0.3, 0.25, 0.55)
## A right button that has moved further than this was turning the camera.
const CLICK_PIXELS: float = 6.0

@export var game: PrisonGame

var tool: BuildTool:
	set(value):
		tool = value
		_is_dragging = false
		_shown_for = []
		if _model:
			_model.free()
			_model = null
		if tool and tool.object():
			_model = game.map.create_object(tool.object())
		elif tool and tool.templates[0].has("role"):
			_model = game.characters.create_character(tool.templates[0].role)
		if _model:
			add_child(_model)
		tool_changed.emit()

## Where the mouse is on the screen.
var screen_position: Vector2 = Vector2.ZERO
## The ghost's name, size and cost.
var summary: String = ""
## Why the ghost is not allowed, or "".
var problem: String = ""

var _turns: int = 0
var _is_dragging: bool = false
var _drag_start: Vector3i
var _right_press: Vector2
var _shown_for: Array = []
var _model: Node3D

@onready var _ghost: MeshInstance3D = $Ghost


func _process(_delta: float) -> void:
	visible = tool != null and (_is_dragging or not get_viewport().gui_get_hovered_control())
	if not visible:
		return
	var area: Array[Vector3i] = _area()
	var world: SimWorld = game.world
	var state: Array = [
		area, _turns, world.get_map_revision(), world.get_stats(), world.is_replaying()
	]
	if state != _shown_for:
		_shown_for = state
		area = _filled(area)
		_show_ghost(area[0], area[1])


## A drag goes on, and may end, over a panel.
func _input(event: InputEvent) -> void:
	if event is InputEventMouse:
		screen_position = event.position
	if _is_dragging and event is InputEventMouseButton and not event.pressed:
		if event.button_index == MOUSE_BUTTON_LEFT:
			var area: Array[Vector3i] = _filled(_area())
			_is_dragging = false
			game.orders.give_all(tool.commands(game.world, area[0], area[1], _turns))


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventKey and event.pressed and event.keycode == KEY_R:
		_turns = (_turns + 1) % 4
	elif (
		event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT and event.pressed
	):
		_drag_start = _cell()
		_is_dragging = tool != null
		if not tool:
			game.selected = game.characters.pick(game.camera, screen_position)
	elif event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_RIGHT:
		if event.pressed:
			_right_press = screen_position
		elif screen_position.distance_to(_right_press) < CLICK_PIXELS:
			_right_click()


func _right_click() -> void:
	if _is_dragging:
		_is_dragging = false
	elif tool:
		tool = null
	elif game.selected != 0:
		var to: Vector3i = game.map.pick(game.camera, screen_position)
		game.orders.give({"type": "move_character", "character": game.selected, "to": to})


func _cell() -> Vector3i:
	var cell: Vector3i = game.map.pick(game.camera, screen_position, true)
	if tool and tool.aims_at_walls:
		cell = game.map.pick_wall(game.camera, screen_position)
	return cell.clamp(Vector3i.ZERO, game.world.get_map_size() - Vector3i.ONE)


func _area() -> Array[Vector3i]:
	_drag_start.y = game.level
	return tool.area(_drag_start if _is_dragging else _cell(), _cell(), _turns)


func _filled(area: Array[Vector3i]) -> Array[Vector3i]:
	return Enclosure.around(game, area[0]) if tool.fills_rooms() and area[0] == area[1] else area


func _show_ghost(low: Vector3i, high: Vector3i) -> void:
	var verdict: Dictionary = game.orders.preview(tool.commands(game.world, low, high, _turns))
	var size: Vector3 = high - low + Vector3i.ONE
	var parts: PackedStringArray = [tool.title]
	if low != high and tool.shape != BuildTool.Shape.POINT:
		parts.append("%d × %d" % [size.x, size.z])
	if verdict.cost != 0:
		parts.append(PrisonGame.money(verdict.cost))
	summary = " · ".join(parts)
	problem = verdict.problem

	position = Vector3(low) * game.map.get_cell_extent()
	var shapes: SimShapes = SimShapes.new()
	var height: float = game.world.get_floor_height() if tool.aims_at_walls else tool.height
	var top: Vector3 = Vector3(size.x, height, size.z)
	if tool.shape == BuildTool.Shape.OUTLINE and minf(size.x, size.z) > 2:
		for x: float in [0.0, size.x - 1]:
			shapes.add(Vector3(x, 0, 0), Vector3(x + 1, top.y, size.z), Color.WHITE)
		for z: float in [0.0, size.z - 1]:
			shapes.add(Vector3(1, 0, z), Vector3(size.x - 1, top.y, z + 1), Color.WHITE)
	else:
		shapes.add(Vector3.ZERO, top, Color.WHITE)
	_ghost.mesh = shapes.to_mesh()
	_ghost.material_override.albedo_color = REFUSED if problem else ALLOWED
	if _model:
		_model.transform = Transform3D(Basis(Vector3.UP, _turns * PI / 2.0), top / 2.0)
