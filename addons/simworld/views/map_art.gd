@tool
extends RefCounted
## Turns the names in the rules into nodes: a game's own meshes and scenes, or stock shapes.

const Furniture: GDScript = preload("furniture.gd")
const PLAN_MATERIAL: Material = preload("plan_material.tres")

var terrains: Dictionary[String, Resource]

var _objects: Dictionary[String, Resource]
var _stock: Dictionary[String, Mesh] = {}
var _material: Material
var _own_scale: Vector3


func _init(view: SimMapView, rules: Dictionary) -> void:
	terrains = view.terrains
	_objects = view.objects
	_material = view.material
	_own_scale = Vector3.ONE / view.cell_size
	for kind: String in rules.objects:
		if not _objects.get(kind):
			var shapes: SimShapes = SimShapes.new()
			Furniture.add(shapes, rules.objects[kind])
			_stock[kind] = shapes.to_mesh()


func for_object(kind: String) -> Resource:
	return _stock[kind] if _stock.has(kind) else _objects[kind]


## Adds a mesh or a scene at each of some places. A plan is drawn as a ghost.
func place(parent: Node3D, art: Resource, places: Array, is_plan: bool) -> void:
	var scale: Vector3 = Vector3.ONE if art in _stock.values() else _own_scale
	if art is PackedScene:
		for at: Transform3D in places:
			var scene: Node3D = art.instantiate()
			scene.transform = at.scaled_local(scale)
			parent.add_child(scene)
			if is_plan:
				scene.propagate_call("set_material_override", [PLAN_MATERIAL])
	elif art is Mesh:
		var copies: MultiMesh = MultiMesh.new()
		copies.transform_format = MultiMesh.TRANSFORM_3D
		copies.use_colors = true
		copies.mesh = art
		copies.instance_count = places.size()
		for index: int in places.size():
			copies.set_instance_transform(index, places[index].scaled_local(scale))
			copies.set_instance_color(index, Color.WHITE)
		var instance: MultiMeshInstance3D = MultiMeshInstance3D.new()
		instance.multimesh = copies
		_add(parent, instance, art, PLAN_MATERIAL if is_plan else null)


## Adds stock shapes, if there are any.
func place_shapes(parent: Node3D, shapes: SimShapes, material: Material = null) -> void:
	var mesh: Mesh = shapes.to_mesh()
	if mesh:
		var instance: MeshInstance3D = MeshInstance3D.new()
		instance.mesh = mesh
		_add(parent, instance, mesh, material)


func _add(parent: Node3D, instance: GeometryInstance3D, mesh: Mesh, material: Material) -> void:
	if material or not mesh.surface_get_material(0):
		instance.material_override = material if material else _material
	parent.add_child(instance)
