@tool
extends RefCounted
## Copies a game's own models into single meshes, which a [MultiMesh] can draw.


static func of_mesh(mesh: Mesh, place: Transform3D) -> ArrayMesh:
	var instance: MeshInstance3D = MeshInstance3D.new()
	instance.mesh = mesh
	return _consume(instance, place)


## Every visible mesh of a scene, at rest.
static func of_scene(scene: PackedScene, place: Transform3D) -> ArrayMesh:
	return _consume(scene.instantiate(), place)


static func _consume(root: Node3D, place: Transform3D) -> ArrayMesh:
	var still: ArrayMesh = ArrayMesh.new()
	root.transform = Transform3D.IDENTITY
	_gather(root, place, still)
	root.free()
	return still


static func _gather(node: Node, place: Transform3D, still: ArrayMesh) -> void:
	if node is Node3D:
		if not node.visible:
			return
		place *= node.transform
	if node is MeshInstance3D and node.mesh:
		for index: int in node.mesh.get_surface_count():
			var surface: SurfaceTool = SurfaceTool.new()
			surface.append_from(node.mesh, index, place)
			surface.set_material(node.get_active_material(index))
			surface.commit(still)
	for child: Node in node.get_children():
		_gather(child, place, still)
