class_name ZooPointer
extends Node2D
## Uses the chosen tool on the map, or selects someone. It also marks what is planned or amiss.

const PLANNED: Color = Color(0.3, 0.6, 1.0, 0.45)
const ALLOWED: Color = Color(1, 1, 1, 0.35)
const REFUSED: Color = Color(1, 0.25, 0.2, 0.45)
const FONT_SIZE: int = 38

@export var world: SimWorld
@export var crowd: ZooCrowd

## What a click does; with none, it selects.
var tool: ZooTool = null
## The id of the selected character, or 0.
var selected: int = 0

var _from: Vector3i = Vector3i.ZERO
var _to: Vector3i = Vector3i.ZERO
var _is_dragging: bool = false


func _ready() -> void:
	world.world_reset.connect(func() -> void: selected = 0)


func _process(_delta: float) -> void:
	queue_redraw()


func _unhandled_input(event: InputEvent) -> void:
	if event is not InputEventMouse or not world.is_started():
		return
	var point: Vector2 = make_input_local(event).position
	_to = ZooArt.cell_at(point).clamp(Vector3i.ZERO, world.get_map_size() - Vector3i.ONE)
	if not _is_dragging or not tool or not tool.is_dragged():
		_from = _to
	if event is not InputEventMouseButton:
		return
	if event.button_index == MOUSE_BUTTON_RIGHT:
		tool = null
	elif event.button_index == MOUSE_BUTTON_LEFT:
		if event.pressed and not tool:
			selected = crowd.pick(point)
		elif not event.pressed and _is_dragging and tool:
			_use_tool()
		_is_dragging = event.pressed


func _draw() -> void:
	if not world.is_started():
		return
	for id: int in world.get_blueprint_ids():
		var plan: Dictionary = world.get_blueprint(id)
		var color: Color = REFUSED if plan.design == "demolition" else PLANNED
		draw_rect(ZooArt.area(plan.cell, plan.to).grow(-6.0), color)
	for id: int in world.get_room_ids():
		var room: Dictionary = world.get_room(id)
		if not room.working:
			_write(SimText.reason(room.lacks[0]), ZooArt.area(room.from, room.to).get_center())
	var feet: Vector3 = world.get_character_position(selected)
	if feet.is_finite():
		draw_circle(Vector2(feet.x, feet.z) * ZooArt.CELL, 34.0, Color.WHITE, false, 5.0)
	if tool:
		_draw_tool()


func _draw_tool() -> void:
	var preview: Dictionary = tool.preview(world, _from, _to)
	var area: Rect2 = ZooArt.area(_from, _to)
	if tool.action == ZooTool.Action.OBJECT:
		var size: Array = tool.definition(world.get_rules()).size
		area.size *= Vector2(size[0], size[1])
	draw_rect(area, REFUSED if preview.refusal else ALLOWED)
	if not tool.is_dragged():
		var picture: Texture2D = ZooArt.picture(tool.kind)
		var corner: Vector2 = Vector2(area.get_center().x, area.end.y)
		draw_texture(picture, corner - picture.get_size() * Vector2(0.5, 1), Color(1, 1, 1, 0.7))
	var words: String = preview.refusal if preview.refusal else "$%d" % preview.cost
	_write(words, Vector2(area.get_center().x, area.end.y + FONT_SIZE))


func _use_tool() -> void:
	if tool.preview(world, _from, _to).refusal.is_empty():
		for command: Dictionary in tool.commands(_from, _to):
			world.submit_command(command)
		# So that it shows while the game is paused.
		world.step(0)
	_from = _to


func _write(text: String, middle: Vector2) -> void:
	var font: Font = ThemeDB.fallback_font
	var left: HorizontalAlignment = HORIZONTAL_ALIGNMENT_LEFT
	var start: Vector2 = middle - Vector2(font.get_string_size(text, left, -1, FONT_SIZE).x / 2, 0)
	draw_string_outline(font, start, text, left, -1, FONT_SIZE, 14, Color("1f3326"))
	draw_string(font, start, text, left, -1, FONT_SIZE)
