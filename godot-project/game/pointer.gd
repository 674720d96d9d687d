extends Node3D
## Turns clicks into commands, and marks the cells and the character that they concern.

const SELECT: String = "select"
const LOCK: String = "lock"
const ALLOWED: Color = Color(0.55, 1.0, 0.7, 0.55)
const REFUSED: Color = Color(1.0, 0.35, 0.3, 0.55)
const NEUTRAL: Color = Color(1.0, 1.0, 1.0, 0.35)

@export var world: SimWorld
@export var map: SimMapView
@export var characters: SimCharacterView
@export var camera: Camera3D

## The id of the selected character, or 0.
var selected: int = 0

## [constant SELECT], [constant LOCK], or the terrain to build.
var _tool: String = SELECT
var _mouse: Vector2 = Vector2.INF
## The cell in which the button went down, or null.
var _drag_start: Variant = null

@onready var _cursor: MeshInstance3D = $Cursor
@onready var _marker: Node3D = $Marker


func _process(_delta: float) -> void:
	if selected != 0 and world.get_character(selected).is_empty():
		selected = 0
	_marker.visible = selected != 0
	if _marker.visible:
		_marker.position = world.get_character_position(selected)
	var is_over_map: bool = _mouse.is_finite() and not get_viewport().gui_get_hovered_control()
	_cursor.visible = is_over_map and world.is_started() and not world.is_faulted()
	if _cursor.visible:
		_show_cursor()


func _input(event: InputEvent) -> void:
	if event is InputEventMouse:
		_mouse = event.position


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_cancel"):
		selected = 0
		_drag_start = null
	elif event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT:
		if event.pressed and world.is_started():
			_drag_start = _cell()
		elif _drag_start != null:
			_click()
			_drag_start = null


## Chooses what a click does.
func set_tool(chosen: String) -> void:
	_tool = chosen


func _click() -> void:
	var picked: int = characters.pick(camera, _mouse) if _tool == SELECT else 0
	var command: Dictionary = _command()
	if picked != 0:
		selected = picked
	elif not command.is_empty():
		world.submit_command(command)
		if world.paused:
			world.step(0)


## What a click would submit now; empty for nothing.
func _command() -> Dictionary:
	match _tool:
		SELECT:
			return (
				{"type": "move_character", "character": selected, "to": _cell()} if selected else {}
			)
		LOCK:
			var is_locked: bool = world.get_cell(_cell()).get("locked", false)
			return {"type": "unlock_door" if is_locked else "lock_door", "at": _cell()}
	var from: Vector3i = _cell() if _drag_start == null else _drag_start
	return {"type": "set_terrain", "from": from, "to": _cell(), "terrain": _tool}


func _cell() -> Vector3i:
	return map.pick(camera, _mouse, _tool not in [SELECT, LOCK])


func _show_cursor() -> void:
	var command: Dictionary = _command()
	var cells: AABB = AABB(_cell(), Vector3.ZERO).expand(command.get("from", _cell()))
	_cursor.position = cells.get_center() * map.get_cell_size() + Vector3(0.5, 0.05, 0.5)
	_cursor.scale = cells.size + Vector3.ONE
	var material: StandardMaterial3D = _cursor.material_override
	if command.is_empty():
		material.albedo_color = NEUTRAL
	else:
		material.albedo_color = ALLOWED if world.preview_command(command).ok else REFUSED
