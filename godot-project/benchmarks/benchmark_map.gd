class_name BenchmarkMap
extends RefCounted
## A map in the format of the Moving AI Lab's pathfinding benchmarks.

const HEADER_LINES: int = 4

var width: int
var depth: int
var open_cells: Array[Vector3i] = []
var walls: Array[Vector3i] = []

var _is_open: PackedByteArray = []


func _init(path: String) -> void:
	var text: String = FileAccess.get_file_as_string(path).replace("\r", "")
	var rows: PackedStringArray = text.split("\n", false).slice(HEADER_LINES)
	width = rows[0].length()
	depth = rows.size()
	for z: int in depth:
		for x: int in width:
			_is_open.append(int(rows[z][x] in ".GS"))
			(open_cells if _is_open[-1] else walls).append(Vector3i(x, 0, z))


func is_open(x: int, z: int) -> bool:
	return x >= 0 and x < width and z >= 0 and z < depth and _is_open[z * width + x] == 1


## Starts the world anew with this map.
func build(world: SimWorld) -> void:
	world.start(1, Vector3i(width, 1, depth))
	for cell: Vector3i in walls:
		build_wall(world, cell)


static func build_wall(world: SimWorld, cell: Vector3i) -> void:
	world.submit_command({"type": "set_terrain", "from": cell, "to": cell, "terrain": "wall"})
	world.step(0)
