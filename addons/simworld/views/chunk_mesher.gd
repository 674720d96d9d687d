@tool
extends RefCounted
## Gives a chunk's terrain and objects their shapes, from their kinds in the rules.

const Boxes: GDScript = preload("boxes.gd")
const Furniture: GDScript = preload("furniture.gd")
const SLAB: float = 0.12
const ZONE_TINT: float = 0.6
const STAIR_STEPS: int = 10
const RAIL: float = 0.45
const LOCKED: Color = Color("d9453b")

## The chunks whose cells shaped the last mesh's doors and stairs.
var chunks_read: Array[Vector3i] = []

var _world: SimWorld
var _rules: Dictionary
var _boxes: Boxes


func _init(world: SimWorld) -> void:
	_world = world
	_rules = world.get_rules()


## One cell of the terrain that floor 0 starts as.
func ground_cell() -> ArrayMesh:
	_boxes = Boxes.new()
	_add_block(Vector3.ONE, _rules.terrain[_rules.world.ground], "empty")
	return _boxes.to_mesh()


## The chunk's mesh, with its floor at height 0; null if the chunk is empty.
func build(chunk: Vector3i) -> ArrayMesh:
	_boxes = Boxes.new()
	chunks_read.clear()
	var contents: Dictionary = _world.get_chunk(chunk)
	for patch: Dictionary in contents.patches:
		_add_patch(patch)
	for object: Dictionary in contents.objects:
		var middle: Vector3 = Vector3(object.cell + object.to + Vector3i.ONE) / 2.0
		_place(middle, object.rotation * PI / 2.0)
		Furniture.add(_boxes, _rules.objects[object.kind])
	return _boxes.to_mesh()


func _add_patch(patch: Dictionary) -> void:
	var terrain: Dictionary = _rules.terrain[patch.terrain]
	if terrain.kind not in ["door", "stairs"]:
		_place(patch.from, 0.0)
		_add_block(patch.to - patch.from + Vector3i.ONE, terrain, patch.zone)
		return
	for z: int in range(patch.from.z, patch.to.z + 1):
		for x: int in range(patch.from.x, patch.to.x + 1):
			var cell: Vector3i = Vector3i(x, patch.from.y, z)
			if terrain.kind == "door":
				_add_door(cell, terrain, patch.locked)
			else:
				_add_stairs(cell, Color(terrain.color))


func _add_block(size: Vector3, terrain: Dictionary, zone: String) -> void:
	var color: Color = Color(terrain.color)
	if terrain.kind == "floor" and _rules.rooms.has(zone):
		color = color.lerp(Color(_rules.rooms[zone].color), ZONE_TINT)
	_boxes.add(Vector3(0, -SLAB, 0), Vector3(size.x, terrain.height / 100.0, size.z), color)


## A frame in line with the wall. Its leaves stand open, or are shut and barred if it is locked.
func _add_door(cell: Vector3i, terrain: Dictionary, locked: bool) -> void:
	var along_x: int = _enclosing(cell + Vector3i.LEFT) + _enclosing(cell + Vector3i.RIGHT)
	var along_z: int = _enclosing(cell + Vector3i.FORWARD) + _enclosing(cell + Vector3i.BACK)
	_place(Vector3(cell) + Vector3(0.5, 0, 0.5), 0.0 if along_x >= along_z else PI / 2.0)
	var color: Color = Color(terrain.color)
	var frame: Color = color.darkened(0.25)
	var top: float = maxf(terrain.height / 100.0, 1.25)
	_boxes.add(Vector3(-0.5, -SLAB, -0.5), Vector3(0.5, 0.01, 0.5), color.lightened(0.25))
	_boxes.add(
		Vector3(-0.5, top - 0.14, -0.17), Vector3(0.5, top, 0.17), LOCKED if locked else color
	)
	for side: float in [-0.45, 0.45]:
		_boxes.add(Vector3(side - 0.05, 0, -0.15), Vector3(side + 0.05, top - 0.14, 0.15), frame)
		if not locked:
			var hinge: float = side * 0.85
			_boxes.add(
				Vector3(hinge - 0.025, 0.05, 0), Vector3(hinge + 0.025, top - 0.2, 0.45), color
			)
	if locked:
		_boxes.add(Vector3(-0.4, 0, -0.04), Vector3(0.4, top - 0.14, 0.04), color)
		_boxes.add(Vector3(-0.4, top * 0.4, -0.08), Vector3(0.4, top * 0.55, 0.08), LOCKED)


## A spiral, since walkers climb within the cell. A rail marks where it comes out above.
func _add_stairs(cell: Vector3i, color: Color) -> void:
	var middle: Vector3 = Vector3(cell) + Vector3(0.5, 0, 0.5)
	var rise: float = _world.get_floor_height()
	var dark: Color = color.darkened(0.4)
	var above: String = _kind_at(cell + Vector3i.UP)
	_place(middle, 0.0)
	if _kind_at(cell + Vector3i.DOWN) != "stairs":
		_boxes.add(Vector3(-0.5, -SLAB, -0.5), Vector3(0.5, 0.01, 0.5), dark)
	elif above.is_empty():
		_add_rail(middle, 0.0, color)
		return
	_boxes.add(Vector3(-0.05, 0, -0.05), Vector3(0.05, rise + RAIL, 0.05), dark)
	if above == "floor":
		_add_rail(middle, rise, color)
	for step: int in STAIR_STEPS:
		var height: float = rise * (step + 1) / STAIR_STEPS
		_place(middle, step * TAU / STAIR_STEPS)
		_boxes.add(Vector3(-0.13, height - 0.05, 0), Vector3(0.13, height + 0.02, 0.48), color)


func _add_rail(middle: Vector3, level: float, color: Color) -> void:
	for corner: int in 4:
		_place(middle, corner * PI / 2.0)
		_boxes.add(Vector3(0.42, level, 0.42), Vector3(0.5, level + RAIL, 0.5), color.darkened(0.4))
		_boxes.add(Vector3(-0.42, level - SLAB, 0.42), Vector3(0.5, level + 0.04, 0.5), color)


## 2 for a wall, 1 for a door, otherwise 0.
func _enclosing(cell: Vector3i) -> int:
	return ["door", "wall"].find(_kind_at(cell)) + 1


func _kind_at(cell: Vector3i) -> String:
	var contents: Dictionary = _world.get_cell(cell)
	if contents.is_empty():
		return ""
	@warning_ignore("integer_division")
	chunks_read.append(cell / Vector3i(SimWorld.CHUNK_SIDE, 1, SimWorld.CHUNK_SIDE))
	return _rules.terrain.get(contents.terrain, {}).get("kind", "")


func _place(at: Vector3, turn: float) -> void:
	_boxes.placement = Transform3D(Basis(Vector3.UP, turn), Vector3(at.x, 0, at.z))
