@tool
@icon("../icons/camera.svg")
class_name SimCamera
extends Camera3D
## A camera for looking down on a map.
##
## WASD, the arrow keys or the middle button pan. Q and E or the right button orbit. The wheel or a
## pinch zooms towards the pointer.

const PITCH_LIMITS_DEGREES: Vector2 = Vector2(20, 89)
const ZOOM_STEP: float = 1.15
const ORBIT_DEGREES_PER_PIXEL: float = 0.3
const ORBIT_DEGREES_PER_SECOND: float = 90.0
## How quickly the camera catches up with where it should be, per second.
const EASING: float = 14.0

## The point that the camera looks at.
@export var focus: Vector3 = Vector3.ZERO
## How far the camera is from [member focus].
@export var distance: float = 60.0
## The least and the greatest [member distance].
@export var distance_limits: Vector2 = Vector2(6, 400)
## The turn about the vertical axis. At 0 the camera looks north.
@export_range(-180, 180) var yaw_degrees: float = 25.0
## How steeply the camera looks down.
@export_range(20, 89) var pitch_degrees: float = 50.0
## [member focus] stays over this part of the ground, unless it is empty.
@export var bounds: Rect2 = Rect2()


func _ready() -> void:
	set_process(not Engine.is_editor_hint())
	set_process_unhandled_input(not Engine.is_editor_hint())
	global_transform = _goal()


func _process(delta: float) -> void:
	if _takes_keys():
		var east: float = _axis(KEY_A, KEY_D) + _axis(KEY_LEFT, KEY_RIGHT)
		var south: float = _axis(KEY_W, KEY_S) + _axis(KEY_UP, KEY_DOWN)
		_pan(Vector2(east, south).limit_length() * distance * delta * 0.7)
		yaw_degrees += _axis(KEY_Q, KEY_E) * ORBIT_DEGREES_PER_SECOND * delta
	if bounds.has_area():
		focus.x = clampf(focus.x, bounds.position.x, bounds.end.x)
		focus.z = clampf(focus.z, bounds.position.y, bounds.end.y)
	global_transform = global_transform.interpolate_with(_goal(), 1.0 - exp(-EASING * delta))


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion:
		_drag(event)
	elif event is InputEventMagnifyGesture:
		_zoom(1.0 / event.factor, event.position)
	elif event is InputEventPanGesture:
		_zoom(pow(ZOOM_STEP, event.delta.y), event.position)
	elif event is InputEventMouseButton and event.pressed:
		if event.button_index == MOUSE_BUTTON_WHEEL_UP:
			_zoom(1.0 / ZOOM_STEP, event.position)
		elif event.button_index == MOUSE_BUTTON_WHEEL_DOWN:
			_zoom(ZOOM_STEP, event.position)


func _get_configuration_warnings() -> PackedStringArray:
	if projection != PROJECTION_PERSPECTIVE:
		return ["Zooming moves the camera, so Projection should be Perspective."]
	return []


## Jumps to where [param area] of the ground fills the view, and stays over it from then on.
func frame(area: Rect2) -> void:
	bounds = area
	focus = Vector3(area.get_center().x, focus.y, area.get_center().y)
	var fitting: float = 0.27 * area.size.length() / tan(deg_to_rad(fov) / 2.0)
	distance = clampf(fitting, distance_limits.x, distance_limits.y)
	global_transform = _goal()


## Not while they are meant for a control or a shortcut.
func _takes_keys() -> bool:
	var is_shortcut: bool = Input.is_key_pressed(KEY_CTRL) or Input.is_key_pressed(KEY_META)
	return not is_shortcut and not get_viewport().gui_get_focus_owner()


func _goal() -> Transform3D:
	var angles: Vector3 = Vector3(deg_to_rad(-pitch_degrees), deg_to_rad(yaw_degrees), 0)
	return Transform3D(Basis.from_euler(angles), focus).translated_local(Vector3.BACK * distance)


func _drag(motion: InputEventMouseMotion) -> void:
	if motion.button_mask & MOUSE_BUTTON_MASK_MIDDLE:
		var view_height: float = 2.0 * distance * tan(deg_to_rad(fov) / 2.0)
		var stretch: Vector2 = Vector2(1, 1.0 / sin(deg_to_rad(pitch_degrees)))
		_pan(-motion.relative * stretch * view_height / get_viewport().get_visible_rect().size.y)
	elif motion.button_mask & MOUSE_BUTTON_MASK_RIGHT:
		var turn: Vector2 = motion.relative * ORBIT_DEGREES_PER_PIXEL
		yaw_degrees -= turn.x
		pitch_degrees = clampf(
			pitch_degrees + turn.y, PITCH_LIMITS_DEGREES.x, PITCH_LIMITS_DEGREES.y
		)


func _pan(offset: Vector2) -> void:
	focus += Vector3(offset.x, 0, offset.y).rotated(Vector3.UP, deg_to_rad(yaw_degrees))


func _zoom(factor: float, towards: Vector2) -> void:
	var zoomed: float = clampf(distance * factor, distance_limits.x, distance_limits.y)
	var ground: Plane = Plane(Vector3.UP, focus)
	var point: Variant = ground.intersects_ray(
		project_ray_origin(towards), project_ray_normal(towards)
	)
	if point != null:
		focus = focus.lerp(point, 1.0 - zoomed / distance)
	distance = zoomed


func _axis(negative: Key, positive: Key) -> float:
	return (
		float(Input.is_physical_key_pressed(positive))
		- float(Input.is_physical_key_pressed(negative))
	)
