@tool
extends RefCounted
## Collects coloured boxes into one mesh.

static var _corners: PackedVector3Array = []
static var _directions: PackedVector3Array = []

## Places the boxes that are added next. It may move and turn them, but not scale them.
var placement: Transform3D = Transform3D.IDENTITY

var _vertices: PackedVector3Array = []
var _normals: PackedVector3Array = []
var _colors: PackedColorArray = []


## Keeps the triangles of a unit cube, less its underside, which is never seen.
static func _static_init() -> void:
	var cube: PackedVector3Array = BoxMesh.new().get_faces()
	for first: int in range(0, cube.size(), 3):
		var normal: Vector3 = Plane(cube[first], cube[first + 1], cube[first + 2]).normal
		if normal.y > -0.5:
			_corners.append_array(cube.slice(first, first + 3))
			_directions.append_array([normal, normal, normal])


## Adds the box between a low and a high corner.
func add(low: Vector3, high: Vector3, color: Color) -> void:
	var box: Transform3D = Transform3D(Basis.from_scale(high - low), (low + high) / 2.0)
	_vertices.append_array(placement * box * _corners)
	_normals.append_array(Transform3D(placement.basis, Vector3.ZERO) * _directions)
	var colors: PackedColorArray = []
	colors.resize(_corners.size())
	colors.fill(color)
	_colors.append_array(colors)


## The mesh, or null if no box was added.
func to_mesh() -> ArrayMesh:
	if _vertices.is_empty():
		return null
	var arrays: Array = []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = _vertices
	arrays[Mesh.ARRAY_NORMAL] = _normals
	arrays[Mesh.ARRAY_COLOR] = _colors
	var mesh: ArrayMesh = ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	return mesh
