@tool
extends RefCounted
## Gives a chunk's terrain, objects and plans their shapes.

const MapArt: GDScript = preload("map_art.gd")
const SLAB: float = 0.12
const ZONE_TINT: float = 0.6
const STAIR_STEPS: int = 10
const RAIL: float = 0.45
const LOCKED: Color = Color("d9453b")
## In the order of quarter turns.
const SIDES: Array[Vector3i] = [Vector3i.BACK, Vector3i.RIGHT, Vector3i.FORWARD, Vector3i.LEFT]
## The marks that the map's and the plans' shaders look for.
const LAMPLIT: Vector2 = Vector2(0, 1)
const MASONRY: Vector2 = Vector2(1, 0)
const DOOMED: Vector2 = Vector2(-1, 0)
const FAINT: Vector2 = Vector2(2, 0)
const BOLD: Vector2 = Vector2(3, 0)

## The chunks whose cells shaped the last one's doors, stairs and arms.
var chunks_read: Array[Vector3i] = []

var _world: SimWorld
var _rules: Dictionary
var _art: MapArt
var _boxes: SimShapes
var _built: Dictionary[Resource, Array] = {}


func _init(world: SimWorld, rules: Dictionary, art: MapArt) -> void:
	_world = world
	_rules = rules
	_art = art


## One cell of the terrain that floor 0 starts as.
func ground_cell() -> ArrayMesh:
	_boxes = SimShapes.new()
	_add_block(Vector3.ONE, _rules.terrain[_rules.world.ground], "empty")
	return _boxes.to_mesh()


## A node for what [method SimWorld.get_chunk] gives, with its floor at height 0.
func build(contents: Dictionary) -> Node3D:
	var node: Node3D = Node3D.new()
	_boxes = SimShapes.new()
	_built.clear()
	chunks_read.clear()
	for patch: Dictionary in contents.get("patches", []):
		_add_patch(patch)
	for object: Dictionary in contents.get("objects", []):
		_put_object(_built, object)
	_art.place_shapes(node, _boxes)
	for art: Resource in _built:
		_art.place(node, art, _built[art], false)
	_add_plans(node, contents.get("blueprints", []))
	return node


func _add_plans(node: Node3D, plans: Array) -> void:
	var shapes: SimShapes = SimShapes.new()
	var objects: Dictionary[Resource, Array] = {}
	for plan: Dictionary in plans:
		if plan.design == "object":
			_put_object(objects, plan)
			continue
		var kind: String = plan.kind if plan.kind else _world.get_cell(plan.cell).terrain
		var terrain: Dictionary = _rules.terrain.get(kind, {"kind": "floor", "height": 0})
		var size: Vector3 = Vector3(0.9, terrain.height / 100.0 + 0.04, 0.9)
		shapes.mark = FAINT if terrain.kind == "floor" else Vector2.ZERO
		if plan.design == "demolition":
			size += Vector3(0.12, 0.1, 0.12)
			shapes.mark = DOOMED
		elif terrain.kind == "wall":
			size.y = 0.5
		elif terrain.kind in ["door", "stairs"]:
			# Large enough to show through a wall that it replaces.
			size = Vector3(1.04, maxf(size.y, _world.get_floor_height()), 1.04)
			shapes.mark = BOLD
		shapes.add_box(_middle(plan.cell, plan.to), size, Color.WHITE)
	_art.place_shapes(node, shapes, MapArt.PLAN_MATERIAL)
	for art: Resource in objects:
		_art.place(node, art, objects[art], true)


func _put_object(list: Dictionary[Resource, Array], object: Dictionary) -> void:
	var middle: Vector3 = _middle(object.cell, object.to)
	_put(list, _art.for_object(object.kind), middle, object.rotation * PI / 2.0)


func _add_patch(patch: Dictionary) -> void:
	var terrain: Dictionary = _rules.terrain[patch.terrain]
	var size: Vector3 = patch.to - patch.from + Vector3i.ONE
	var has_art: bool = _art.terrains.get(patch.terrain) != null
	_place(patch.from, 0.0)
	if not has_art and terrain.kind not in ["door", "stairs"]:
		_add_block(size, terrain, patch.zone)
		return
	if has_art and terrain.kind != "floor" and patch.from.y == 0:
		_add_block(size, _rules.terrain[_rules.world.ground], "empty")
	_boxes.mark = LAMPLIT
	for z: int in range(patch.from.z, patch.to.z + 1):
		for x: int in range(patch.from.x, patch.to.x + 1):
			var cell: Vector3i = Vector3i(x, patch.from.y, z)
			if has_art:
				_put_terrain(cell, patch, terrain.kind)
			elif terrain.kind == "door":
				_add_door(cell, terrain, patch.locked)
			else:
				_add_stairs(cell, Color(terrain.color))


func _put_terrain(cell: Vector3i, patch: Dictionary, kind: String) -> void:
	var middle: Vector3 = _middle(cell, cell)
	var locked: Resource = _art.terrains.get(patch.terrain + ":locked") if patch.locked else null
	var turn: float = _turn_along_wall(cell) if kind in ["wall", "door"] else 0.0
	_put(_built, locked if locked else _art.terrains[patch.terrain], middle, turn)
	var arm: Resource = _art.terrains.get(patch.terrain + ":arm")
	for side: int in SIDES.size() if arm else 0:
		if _enclosing(cell + SIDES[side]) > 0:
			_put(_built, arm, middle, side * PI / 2.0)


func _add_block(size: Vector3, terrain: Dictionary, zone: String) -> void:
	var color: Color = Color(terrain.color)
	_boxes.mark = Vector2.ZERO
	if terrain.kind == "floor" and _rules.rooms.has(zone):
		color = color.lerp(Color(_rules.rooms[zone].color), ZONE_TINT)
	if terrain.kind == "floor" and terrain != _rules.terrain[_rules.world.ground]:
		_boxes.mark = LAMPLIT
	elif terrain.kind == "wall":
		_boxes.mark = MASONRY
	_boxes.add(Vector3(0, -SLAB, 0), Vector3(size.x, terrain.height / 100.0, size.z), color)


## A frame in line with the wall. Its leaves stand open, or are shut and barred if it is locked.
func _add_door(cell: Vector3i, terrain: Dictionary, locked: bool) -> void:
	_place(_middle(cell, cell), _turn_along_wall(cell))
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
	var middle: Vector3 = _middle(cell, cell)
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


func _turn_along_wall(cell: Vector3i) -> float:
	var along_x: int = _enclosing(cell + Vector3i.LEFT) + _enclosing(cell + Vector3i.RIGHT)
	var along_z: int = _enclosing(cell + Vector3i.FORWARD) + _enclosing(cell + Vector3i.BACK)
	return 0.0 if along_x >= along_z else PI / 2.0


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


func _put(list: Dictionary[Resource, Array], art: Resource, at: Vector3, turn: float) -> void:
	list.get_or_add(art, []).append(Transform3D(Basis(Vector3.UP, turn), at))


func _middle(from: Vector3i, to: Vector3i) -> Vector3:
	return Vector3(from.x + to.x + 1, 0, from.z + to.z + 1) / 2.0
