@tool
@icon("../icons/map_view.svg")
class_name SimMapView
extends SimView
## Draws the terrain, zones, objects and plans of a [SimWorld].
##
## What has no art of its own is drawn in the colours and heights of the rules. A chunk is made
## again only when it has changed, also across a load or a seek.

## A chunk has been made again.
signal chunk_redrawn(chunk: Vector3i)

const ChunkMesher: GDScript = preload("chunk_mesher.gd")
const MapArt: GDScript = preload("map_art.gd")
const DEFAULT_MATERIAL: Material = preload("map_material.tres")
const PICKING_STEPS: int = 24

## A [Mesh] or a [PackedScene] for each kind of object, centred on its footprint and facing +Z.
@export var objects: Dictionary[String, Resource] = {}:
	set(value):
		objects = value
		refresh()

## A [Mesh] or a [PackedScene] for each terrain, centred on its cell. Walls and doors run along X.
## [code]NAME:locked[/code] is for a locked door. [code]NAME:arm[/code] points along +Z, and is
## added towards each wall or door beside the cell.
@export var terrains: Dictionary[String, Resource] = {}:
	set(value):
		terrains = value
		refresh()

## For the stock shapes, which carry their colours in their vertices, and meshes with no material.
@export var material: Material = DEFAULT_MATERIAL:
	set(value):
		material = value
		refresh()

var _revision: int = -1
var _art: MapArt
var _mesher: ChunkMesher
var _floors: Array[Node3D] = []
var _chunks: Dictionary[Vector3i, Node3D] = {}
## What each chunk was made from.
var _contents: Dictionary[Vector3i, Dictionary] = {}
## For a chunk, the set of other chunks whose shapes depend on its cells.
var _readers: Dictionary[Vector3i, Dictionary] = {}
## One instance for each chunk of floor 0, shown until something is built there.
var _ground: MultiMesh


func _get_configuration_warnings() -> PackedStringArray:
	var warnings: PackedStringArray = super()
	for table: Dictionary in [objects, terrains]:
		for key: String in table:
			if not (table[key] is Mesh or table[key] is PackedScene):
				warnings.append('The art for "%s" must be a Mesh or a PackedScene.' % key)
	return warnings


## The cell under a point on the screen: on the highest visible floor that has something there, or
## on [member top_floor] if [param top_floor_only] is set. It may lie outside the map.
func pick(camera: Camera3D, screen_position: Vector2, top_floor_only: bool = false) -> Vector3i:
	var ray: PackedVector3Array = _ray(camera, screen_position)
	var cell: Vector3i = Vector3i(-1, 0, -1)
	for level: int in range(mini(top_floor, world.get_map_size().y - 1), -1, -1):
		var plane: Plane = Plane(Vector3.UP, level * world.get_floor_height())
		var point: Variant = plane.intersects_ray(ray[0], ray[1])
		if point != null:
			cell = Vector3i(floori(point.x), level, floori(point.z))
			if top_floor_only or world.get_cell(cell).get("terrain", "empty") != "empty":
				break
	return cell


## The cell of [member top_floor] that is seen at a point on the screen: a wall or a door, if it
## hides the floor that [method pick] would give.
func pick_wall(camera: Camera3D, screen_position: Vector2) -> Vector3i:
	var ray: PackedVector3Array = _ray(camera, screen_position)
	var behind: Vector3i = pick(camera, screen_position, true)
	var storey: float = world.get_floor_height()
	for step: int in range(PICKING_STEPS, 0, -1):
		var height: float = storey * step / PICKING_STEPS
		var plane: Plane = Plane(Vector3.UP, behind.y * storey + height)
		var point: Variant = plane.intersects_ray(ray[0], ray[1])
		if point != null:
			var cell: Vector3i = Vector3i(floori(point.x), behind.y, floori(point.z))
			var terrain: String = world.get_cell(cell).get("terrain", "")
			if _rules.terrain.get(terrain, {}).get("height", 0) >= height * 100.0:
				return cell
	return behind


## A new node that looks like a kind of object, for a cursor or a palette. In it a cell is one unit
## wide. The view must have drawn a frame.
func create_object(kind: String, is_plan: bool = false) -> Node3D:
	var node: Node3D = Node3D.new()
	_art.place(node, _art.for_object(kind), [Transform3D.IDENTITY], is_plan)
	return node


## The same for one cell of a terrain.
func create_terrain(kind: String) -> Node3D:
	var cell: Vector3i = Vector3i(-2, 1, -2)
	var patch: Dictionary = {"from": cell, "to": cell, "terrain": kind, "zone": "", "locked": false}
	var node: Node3D = _mesher.build({"patches": [patch]})
	for child: Node3D in node.get_children():
		child.position += Vector3(1.5, 0, 1.5)
	if terrains.get(kind + ":arm"):
		var sides: Array = [Basis(Vector3.UP, PI / 2.0), Basis(Vector3.UP, -PI / 2.0)]
		var places: Array = [Transform3D(sides[0]), Transform3D(sides[1])]
		_art.place(node, terrains[kind + ":arm"], places, false)
	return node


func _start_again() -> void:
	_warn_of_unknown(objects, "objects")
	_warn_of_unknown(terrains, "terrain")
	_art = MapArt.new(self, _rules)
	_mesher = ChunkMesher.new(world, _rules, _art)
	_chunks.clear()
	_contents.clear()
	_readers.clear()
	_floors.clear()
	for level: int in _map_size.y:
		_floors.append(Node3D.new())
		_floors[level].position.y = level * world.get_floor_height()
		_stage.add_child(_floors[level])
	_lay_ground()


func _catch_up() -> void:
	var chunks: Dictionary = _chunks.duplicate()
	for chunk: Vector3i in world.get_changed_chunks(-1):
		chunks[chunk] = null
	if terrains.get(_rules.world.ground):
		for z: int in _chunks_along(_map_size.z):
			for x: int in _chunks_along(_map_size.x):
				chunks[Vector3i(x, 0, z)] = null
	_update(chunks.keys())


func _redraw(_delta: float) -> void:
	for level: int in _floors.size():
		_floors[level].visible = level <= top_floor
	if _revision != world.get_map_revision():
		_update(world.get_changed_chunks(_revision))


func _update(chunks: Array) -> void:
	_revision = world.get_map_revision()
	var stale: Dictionary = {}
	for chunk: Vector3i in chunks:
		var contents: Dictionary = world.get_chunk(chunk)
		var before: Dictionary = _contents.get(chunk, {})
		if contents != before:
			stale[chunk] = true
			if contents.patches != before.get("patches", []):
				stale.merge(_readers.get(chunk, {}))
			_contents[chunk] = contents
	for chunk: Vector3i in stale:
		_redraw_chunk(chunk)


func _lay_ground() -> void:
	var side: int = SimWorld.CHUNK_SIDE
	_ground = MultiMesh.new()
	_ground.transform_format = MultiMesh.TRANSFORM_3D
	_ground.use_colors = true
	_ground.mesh = _mesher.ground_cell()
	_ground.instance_count = _chunks_along(_map_size.x) * _chunks_along(_map_size.z)
	var index: int = 0
	for z: int in range(0, _map_size.z, side):
		for x: int in range(0, _map_size.x, side):
			var extent: Vector3 = Vector3(
				mini(side, _map_size.x - x), 1, mini(side, _map_size.z - z)
			)
			var place: Transform3D = Transform3D(Basis.from_scale(extent), Vector3(x, 0, z))
			_ground.set_instance_transform(index, place)
			_ground.set_instance_color(index, Color.WHITE)
			index += 1
	var instance: MultiMeshInstance3D = MultiMeshInstance3D.new()
	instance.multimesh = _ground
	instance.material_override = material
	_floors[0].add_child(instance)


func _redraw_chunk(chunk: Vector3i) -> void:
	if _chunks.has(chunk):
		_chunks[chunk].free()
	elif chunk.y == 0:
		var index: int = chunk.z * _chunks_along(_map_size.x) + chunk.x
		_ground.set_instance_transform(index, Transform3D().scaled(Vector3.ZERO))
	_chunks[chunk] = _mesher.build(_contents[chunk])
	_floors[chunk.y].add_child(_chunks[chunk])
	for other: Vector3i in _mesher.chunks_read:
		_readers.get_or_add(other, {})[chunk] = true
	chunk_redrawn.emit(chunk)


func _chunks_along(cells: int) -> int:
	return ceili(float(cells) / SimWorld.CHUNK_SIDE)
