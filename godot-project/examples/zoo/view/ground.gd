extends Node2D
## Draws the terrain, again whenever the map changes.

const CELL: float = ZooArt.CELL
const RADIUS: int = 22
const DOT: Texture2D = preload("../art/dot.svg")
const FLOWERS: Array[Color] = [Color("fffaf0"), Color("ffd95a"), Color("ff93b6")]

@export var world: SimWorld

var _revision: int = -1
var _rules: Dictionary = {}
## The cells of each terrain and of each zone, as sets of Vector2i.
var _cells: Dictionary[String, Dictionary] = {}


func _ready() -> void:
	world.world_reset.connect(func() -> void: _revision = -1)


func _process(_delta: float) -> void:
	if world.is_started() and _revision != world.get_map_revision():
		_revision = world.get_map_revision()
		queue_redraw()


func _draw() -> void:
	if not world.is_started():
		return
	_read_map()
	draw_rect(ZooArt.area(Vector3i.ZERO, world.get_map_size() - Vector3i.ONE), _color("grass"))
	_fill(["enclosure"], Color(_rules.rooms.enclosure.color), CELL / 2.0)
	_scatter_plants()
	_fill(["path", "turnstile"], _color("path").darkened(0.16), 5.0)
	_fill(["path", "turnstile"], _color("path"))
	_fill(["street"], _color("street"))
	_fill(["bus_stop"], Color(_rules.rooms.bus_stop.color))
	_fill(["water"], _color("water").lightened(0.6), 6.0)
	_fill(["water"], _color("water"))
	for cell: Vector2i in _cells.water:
		var ripple: Vector2 = _spot(cell)
		draw_line(ripple, ripple + Vector2(14, 0), Color(1, 1, 1, 0.45), 4.0)
	for cell: Vector2i in _cells.street:
		if (cell.x + cell.y) % 2 == 0:
			draw_rect(Rect2(cell * CELL, Vector2(CELL, CELL)), Color(0, 0, 0, 0.04))
	_draw_hedges()
	_draw_barriers()


func _read_map() -> void:
	_rules = world.get_rules()
	for kind: String in _rules.terrain.keys() + _rules.rooms.keys() + ["empty"]:
		_cells[kind] = {}
	var size: Vector3i = world.get_map_size()
	for z: int in size.z:
		for x: int in size.x:
			var cell: Dictionary = world.get_cell(Vector3i(x, 0, z))
			_cells[cell.terrain][Vector2i(x, z)] = true
			_cells[cell.zone][Vector2i(x, z)] = true


## Paints the cells of these kinds as one shape with round corners.
func _fill(kinds: Array[String], color: Color, margin: float = 0.0) -> void:
	var cells: Dictionary = _union(kinds)
	var box: StyleBoxFlat = StyleBoxFlat.new()
	box.bg_color = color
	box.anti_aliasing = false
	# In the order of the corners, each between its own side and the next.
	var sides: Array[Vector2i] = [Vector2i.LEFT, Vector2i.UP, Vector2i.RIGHT, Vector2i.DOWN]
	for cell: Vector2i in cells:
		var is_square: bool = true
		for corner: int in 4:
			var is_joined: bool = cell + sides[corner] in cells or cell + sides[corner - 3] in cells
			box.set_corner_radius(corner as Corner, 0 if is_joined else RADIUS)
			is_square = is_square and is_joined
		var area: Rect2 = Rect2(cell * CELL, Vector2(CELL, CELL)).grow(margin)
		if is_square:
			draw_rect(area, color)
		else:
			draw_style_box(box, area)


func _scatter_plants() -> void:
	for cell: Vector2i in _cells.grass:
		var at: Vector2 = _spot(cell)
		if hash(cell) % 23 < 7:
			for lean: float in [-8.0, 0.0, 8.0]:
				var tip: Vector2 = at + Vector2(lean, absf(lean) / 2.0 - 13.0)
				draw_line(at + Vector2(lean / 2.0, 0), tip, Color(0.2, 0.4, 0.1, 0.25), 3.0)
	for cell: Vector2i in _cells.grass:
		var luck: int = hash(cell) % 23 - 7
		if luck in range(FLOWERS.size()) and cell not in _cells.enclosure:
			_dot(_spot(cell), 5.0, FLOWERS[luck])


func _draw_hedges() -> void:
	var green: Color = _color("hedge")
	_fill(["hedge"], green.darkened(0.15))
	for cell: Vector2i in _cells.hedge:
		_dot(_middle(cell) + Vector2(0, -6), 36.0, green)
	for cell: Vector2i in _cells.hedge:
		_dot(_spot(cell) + Vector2(0, -8), 11.0, green.lightened(0.12))


func _draw_barriers() -> void:
	var joined: Dictionary = _union(["fence", "gate", "hedge", "turnstile"])
	for kind: String in ["fence", "gate", "turnstile"]:
		var color: Color = _color(kind)
		for cell: Vector2i in _cells[kind]:
			var foot: Vector2 = _middle(cell) + Vector2(0, 10)
			for side: Vector2i in [Vector2i.LEFT, Vector2i.RIGHT, Vector2i.UP, Vector2i.DOWN]:
				if cell + side in joined:
					for height: float in [12.0, 28.0]:
						var rail: Vector2 = foot + Vector2(0, -height)
						draw_line(rail, rail + side * CELL / 2.0, color.lightened(0.15), 7.0)
			draw_line(foot, foot + Vector2(0, -38), color.darkened(0.15), 12.0)
			draw_line(foot + Vector2(0, -33), foot + Vector2(0, -39), color.lightened(0.35), 12.0)


## Unlike [method CanvasItem.draw_circle], many of these take one draw call.
func _dot(middle: Vector2, radius: float, color: Color) -> void:
	draw_texture_rect(DOT, Rect2(middle, Vector2.ZERO).grow(radius), false, color)


func _union(kinds: Array[String]) -> Dictionary:
	var cells: Dictionary = {}
	for kind: String in kinds:
		cells.merge(_cells[kind])
	return cells


func _color(terrain: String) -> Color:
	return Color(_rules.terrain[terrain].color)


func _middle(cell: Vector2i) -> Vector2:
	return (Vector2(cell) + Vector2(0.5, 0.5)) * CELL


## A place in the cell that looks random and never changes.
func _spot(cell: Vector2i) -> Vector2:
	return _middle(cell) + Vector2(hash(cell) % 31 - 15, hash(cell * 7) % 31 - 15)
