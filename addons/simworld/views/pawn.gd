@tool
extends RefCounted
## The default figure: clothes and a peaked cap in the role's colour, on dark legs.

const SKIN: Color = Color("f0c9a4")
const TROUSERS: Color = Color("3a3f4b")


## A mesh about one cell tall that faces -Z.
static func create() -> ArrayMesh:
	var mesh: ArrayMesh = ArrayMesh.new()

	var clothes: SurfaceTool = SurfaceTool.new()
	_add(clothes, _cylinder(0.23, 0.16), Vector3(0, 0.52, 0), Vector3(1, 0.46, 0.68))
	_add(clothes, _cylinder(0.11, 0.155), Vector3(0, 0.98, 0), Vector3(1, 0.1, 1))
	_add(clothes, BoxMesh.new(), Vector3(0, 0.94, -0.17), Vector3(0.2, 0.025, 0.14))
	_commit(clothes, mesh, Color.WHITE).vertex_color_use_as_albedo = true

	var head: SurfaceTool = SurfaceTool.new()
	_add(head, _cylinder(0.145, 0.11), Vector3(0, 0.84, 0), Vector3(1, 0.19, 1))
	_commit(head, mesh, SKIN)

	var legs: SurfaceTool = SurfaceTool.new()
	for side: float in [-0.08, 0.08]:
		_add(legs, BoxMesh.new(), Vector3(side, 0.15, 0), Vector3(0.11, 0.3, 0.13))
	_commit(legs, mesh, TROUSERS)
	return mesh


static func _cylinder(top_radius: float, bottom_radius: float) -> CylinderMesh:
	var cylinder: CylinderMesh = CylinderMesh.new()
	cylinder.top_radius = top_radius
	cylinder.bottom_radius = bottom_radius
	cylinder.height = 1.0
	cylinder.radial_segments = 6
	cylinder.rings = 0
	cylinder.cap_bottom = false
	return cylinder


static func _add(surface: SurfaceTool, part: Mesh, centre: Vector3, size: Vector3) -> void:
	surface.append_from(part, 0, Transform3D(Basis.from_scale(size), centre))


static func _commit(surface: SurfaceTool, mesh: ArrayMesh, color: Color) -> StandardMaterial3D:
	var material: StandardMaterial3D = StandardMaterial3D.new()
	material.albedo_color = color
	material.vertex_color_is_srgb = true
	surface.set_material(material)
	surface.commit(mesh)
	return material
