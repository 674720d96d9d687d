@tool
class_name SimShapes
extends RefCounted
## Collects coloured boxes and prisms into one low-poly mesh.

static var _cube: PackedVector3Array = BoxMesh.new().get_faces()
static var _cube_normals: PackedVector3Array = _normals_of(_cube)

## Places the shapes that are added next. It may move and turn them, but not scale them.
var placement: Transform3D = Transform3D.IDENTITY
## The UV of the shapes that are added next, which tells a shader what they are.
var mark: Vector2 = Vector2.ZERO

var _vertices: PackedVector3Array = []
var _normals: PackedVector3Array = []
var _colors: PackedColorArray = []
var _marks: PackedVector2Array = []


## Adds the box between a low and a high corner.
func add(low: Vector3, high: Vector3, color: Color) -> void:
	var box: Transform3D = Transform3D(Basis.from_scale(high - low), (low + high) / 2.0)
	_append(box * _cube, _cube_normals, color)


## Adds a box that stands on the point [param base].
func add_box(base: Vector3, size: Vector3, color: Color) -> void:
	var half: Vector3 = Vector3(size.x, 0, size.z) / 2.0
	add(base - half, base - half + size, color)


## Adds a prism or a cone that stands on [param base]. [param radii] are the bottom's and the top's.
func add_prism(base: Vector3, radii: Vector2, height: float, color: Color, sides: int = 8) -> void:
	var top: Vector3 = base + Vector3.UP * height
	var faces: PackedVector3Array = []
	for side: int in sides:
		var left: Vector3 = Vector3.BACK.rotated(Vector3.UP, TAU * (side - 0.5) / sides)
		var right: Vector3 = left.rotated(Vector3.UP, TAU / sides)
		faces.append_array([base + left * radii.x, top + left * radii.y, base + right * radii.x])
		faces.append_array([base, base + left * radii.x, base + right * radii.x])
		if radii.y > 0.0:
			faces.append_array(
				[top + left * radii.y, top + right * radii.y, base + right * radii.x]
			)
			faces.append_array([top, top + right * radii.y, top + left * radii.y])
	_append(faces, _normals_of(faces), color)


## The mesh, or null if nothing was added.
func to_mesh() -> ArrayMesh:
	if _vertices.is_empty():
		return null
	var arrays: Array = []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = _vertices
	arrays[Mesh.ARRAY_NORMAL] = _normals
	arrays[Mesh.ARRAY_COLOR] = _colors
	arrays[Mesh.ARRAY_TEX_UV] = _marks
	var mesh: ArrayMesh = ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	return mesh


func _append(faces: PackedVector3Array, normals: PackedVector3Array, color: Color) -> void:
	_vertices.append_array(placement * faces)
	_normals.append_array(Transform3D(placement.basis, Vector3.ZERO) * normals)
	var colors: PackedColorArray = []
	colors.resize(faces.size())
	colors.fill(color)
	_colors.append_array(colors)
	var marks: PackedVector2Array = []
	marks.resize(faces.size())
	marks.fill(mark)
	_marks.append_array(marks)


static func _normals_of(faces: PackedVector3Array) -> PackedVector3Array:
	var normals: PackedVector3Array = []
	for first: int in range(0, faces.size(), 3):
		var normal: Vector3 = Plane(faces[first], faces[first + 1], faces[first + 2]).normal
		normals.append_array([normal, normal, normal])
	return normals
