@tool
@icon("../icons/map_view.svg")
class_name SimMapView
extends SimView
## Draws the terrain, zones and objects of a [SimWorld], in the colours and heights of its rules.
##
## Each built chunk is one mesh, which is made again only when the chunk changes.

## A chunk has a new mesh.
signal chunk_redrawn(chunk: Vector3i)

const ChunkMesher: GDScript = preload("chunk_mesher.gd")
const DEFAULT_MATERIAL: Material = preload("map_material.tres")

## Used for the whole map. The meshes carry their colours in their vertices.
@export var material: Material = DEFAULT_MATERIAL

var _drawn_world: SimWorld
var _revision: int = -1
var _mesher: ChunkMesher
var _floors: Array[Node3D] = []
var _chunks: Dictionary[Vector3i, MeshInstance3D] = {}
## For a chunk, the set of other chunks whose doors or stairs were shaped by its cells.
var _readers: Dictionary[Vector3i, Dictionary] = {}
## One instance for each chunk of floor 0, shown until something is built there.
var _ground: MultiMesh


## The cell under a point on the screen: on the highest visible floor that has something there, or
## on [member top_floor] if [param top_floor_only] is set. It may lie outside the map.
func pick(camera: Camera3D, screen_position: Vector2, top_floor_only: bool = false) -> Vector3i:
	var eye: Vector3 = to_local(camera.project_ray_origin(screen_position))
	var ray: Vector3 = to_local(camera.project_position(screen_position, camera.far)) - eye
	var cell: Vector3i = Vector3i(-1, 0, -1)
	for level: int in range(mini(top_floor, world.get_map_size().y - 1), -1, -1):
		var plane: Plane = Plane(Vector3.UP, level * world.get_floor_height())
		var point: Variant = plane.intersects_ray(eye, ray)
		if point != null:
			cell = Vector3i(floori(point.x), level, floori(point.z))
			if top_floor_only or world.get_cell(cell).get("terrain", "empty") != "empty":
				break
	return cell


func _redraw() -> void:
	if _drawn_world != world:
		_start_again()
	for level: int in _floors.size():
		_floors[level].visible = level <= top_floor
	if _revision == world.get_map_revision():
		return
	var stale: Dictionary = {}
	for chunk: Vector3i in world.get_changed_chunks(_revision):
		stale[chunk] = true
		stale.merge(_readers.get(chunk, {}))
	_revision = world.get_map_revision()
	for chunk: Vector3i in stale:
		_redraw_chunk(chunk)


func _start_again() -> void:
	if not world.world_reset.is_connected(_forget_world):
		world.world_reset.connect(_forget_world)
	_drawn_world = world
	_revision = -1
	_mesher = ChunkMesher.new(world)
	_chunks.clear()
	_readers.clear()
	for level: Node3D in _floors:
		level.free()
	_floors.clear()
	for _level: int in world.get_map_size().y:
		_floors.append(Node3D.new())
		add_child(_floors[-1], false, INTERNAL_MODE_FRONT)
	_lay_ground()


func _forget_world() -> void:
	_drawn_world = null


func _lay_ground() -> void:
	var size: Vector3i = world.get_map_size()
	var side: int = SimWorld.CHUNK_SIDE
	_ground = MultiMesh.new()
	_ground.transform_format = MultiMesh.TRANSFORM_3D
	_ground.use_colors = true
	_ground.mesh = _mesher.ground_cell()
	_ground.instance_count = _chunks_along(size.x) * _chunks_along(size.z)
	var index: int = 0
	for z: int in range(0, size.z, side):
		for x: int in range(0, size.x, side):
			var extent: Vector3 = Vector3(mini(side, size.x - x), 1, mini(side, size.z - z))
			var place: Transform3D = Transform3D(Basis.from_scale(extent), Vector3(x, 0, z))
			_ground.set_instance_transform(index, place)
			_ground.set_instance_color(index, Color.WHITE)
			index += 1
	var instance: MultiMeshInstance3D = MultiMeshInstance3D.new()
	instance.multimesh = _ground
	instance.material_override = material
	_floors[0].add_child(instance)


func _redraw_chunk(chunk: Vector3i) -> void:
	if not _chunks.has(chunk):
		_chunks[chunk] = MeshInstance3D.new()
		_chunks[chunk].material_override = material
		_chunks[chunk].position.y = chunk.y * world.get_floor_height()
		_floors[chunk.y].add_child(_chunks[chunk])
		if chunk.y == 0:
			var index: int = chunk.z * _chunks_along(world.get_map_size().x) + chunk.x
			_ground.set_instance_transform(index, Transform3D().scaled(Vector3.ZERO))
	_chunks[chunk].mesh = _mesher.build(chunk)
	for other: Vector3i in _mesher.chunks_read:
		_readers.get_or_add(other, {})[chunk] = true
	chunk_redrawn.emit(chunk)


func _chunks_along(cells: int) -> int:
	return ceili(float(cells) / SimWorld.CHUNK_SIDE)
