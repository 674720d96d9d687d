extends Camera2D
## The arrow keys or the middle button pan, and the wheel zooms towards the pointer.

const ZOOM_STEP: float = 1.15
const PIXELS_PER_SECOND: float = 700.0

@export var world: SimWorld
## The part of the screen that the panels leave free.
@export var window: Control

var _map: Rect2 = Rect2()


func _ready() -> void:
	world.world_reset.connect(_show_whole_map)
	window.resized.connect(_show_whole_map)


func _process(delta: float) -> void:
	var push: Vector2 = Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	position = (position + push * PIXELS_PER_SECOND * delta / zoom).clamp(_map.position, _map.end)


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion and event.button_mask & MOUSE_BUTTON_MASK_MIDDLE:
		position -= event.relative / zoom
	elif event is InputEventMouseButton and event.pressed:
		if event.button_index == MOUSE_BUTTON_WHEEL_UP:
			_zoom_at(event.position, ZOOM_STEP)
		elif event.button_index == MOUSE_BUTTON_WHEEL_DOWN:
			_zoom_at(event.position, 1.0 / ZOOM_STEP)


func _show_whole_map() -> void:
	if not world.is_started() or not window.get_rect().has_area():
		return
	_map = ZooArt.area(Vector3i.ZERO, world.get_map_size() - Vector3i.ONE)
	var fit: Vector2 = window.size / _map.size
	zoom = Vector2.ONE * minf(fit.x, fit.y)
	position = _map.get_center() - _from_middle(window.get_global_rect().get_center())


func _zoom_at(point: Vector2, factor: float) -> void:
	var fixed: Vector2 = position + _from_middle(point)
	zoom = (zoom * factor).clampf(0.2, 1.5)
	position = fixed - _from_middle(point)


func _from_middle(point: Vector2) -> Vector2:
	return (point - get_viewport_rect().get_center()) / zoom
