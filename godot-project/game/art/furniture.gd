extends RefCounted
## The prison's objects and its fence. Each is centred on its footprint and faces +Z.

const WHITE: Color = Color("f4f3ee")
const STEEL: Color = Color("aab3bb")
const IRON: Color = Color("454b55")
const WOOD: Color = Color("b9864f")
const TEAL: Color = Color("5e9296")
const WATER: Color = Color("7cc7de")
## Tells the map's shader that lamps shine on it at night.
const LAMPLIT: Vector2 = Vector2(0, 1)


static func objects() -> Dictionary[String, Resource]:
	return {
		"bed": _made(_bed),
		"toilet": _made(_toilet),
		"shower": _made(_shower),
		"table": _made(_table),
		"cooker": _made(_cooker),
		"weights": _made(_weights),
		"sofa": _made(_sofa),
		"bus_stop": _made(_bus_stop),
	}


static func terrains() -> Dictionary[String, Resource]:
	return {"fence": _made(_fence_post, Vector2.ZERO), "fence:arm": _made(_fence_arm, Vector2.ZERO)}


static func _made(build: Callable, mark: Vector2 = LAMPLIT) -> Mesh:
	var shapes: SimShapes = SimShapes.new()
	shapes.mark = mark
	build.call(shapes)
	return shapes.to_mesh()


static func _bed(shapes: SimShapes) -> void:
	shapes.add_box(Vector3(0, 0.06, 0), Vector3(0.78, 0.14, 1.7), WHITE)
	shapes.add_box(Vector3(0, 0.05, 0.27), Vector3(0.82, 0.19, 1.12), Color("5f86b8"))
	shapes.add_box(Vector3(0, 0.2, -0.65), Vector3(0.5, 0.07, 0.28), Color.WHITE)
	shapes.add_box(Vector3(0, 0, -0.88), Vector3(0.84, 0.45, 0.06), IRON)
	shapes.add_box(Vector3(0, 0, 0.88), Vector3(0.84, 0.3, 0.06), IRON)


static func _toilet(shapes: SimShapes) -> void:
	shapes.add_prism(Vector3.ZERO, Vector2(0.13, 0.24), 0.27, WHITE)
	shapes.add_prism(Vector3(0, 0.27, 0), Vector2(0.15, 0.15), 0.005, WATER)
	shapes.add_box(Vector3(0, 0.1, -0.32), Vector3(0.44, 0.48, 0.2), WHITE)


static func _shower(shapes: SimShapes) -> void:
	shapes.add_box(Vector3.ZERO, Vector3(0.88, 0.07, 0.88), WHITE)
	shapes.add_box(Vector3.ZERO, Vector3(0.72, 0.08, 0.72), WATER)
	shapes.add_box(Vector3(0, 0, -0.42), Vector3(0.06, 1.36, 0.06), STEEL)
	shapes.add_box(Vector3(0, 1.31, -0.25), Vector3(0.06, 0.05, 0.36), STEEL)
	shapes.add_prism(Vector3(0, 1.24, -0.1), Vector2(0.14, 0.05), 0.08, STEEL, 6)


static func _table(shapes: SimShapes) -> void:
	shapes.add_box(Vector3(0, 0.4, 0), Vector3(2.9, 0.07, 0.95), TEAL)
	for side: float in [-1.0, 1.0]:
		shapes.add_box(Vector3(0, 0.17, side), Vector3(2.8, 0.06, 0.3), TEAL.darkened(0.15))
		shapes.add_box(Vector3(side * 1.25, 0, 0), Vector3(0.08, 0.4, 0.6), IRON)
		shapes.add_box(Vector3(side * 1.25, 0, 0), Vector3(0.07, 0.17, 2.2), IRON)
		for x: float in [-1.0, 0.0, 1.0]:
			shapes.add_box(Vector3(x, 0.47, side * 0.27), Vector3(0.36, 0.02, 0.26), WHITE)


static func _cooker(shapes: SimShapes) -> void:
	shapes.add_box(Vector3.ZERO, Vector3(1.86, 0.52, 0.84), STEEL)
	shapes.add_box(Vector3(0, 0, -0.4), Vector3(1.86, 0.75, 0.08), STEEL.darkened(0.2))
	for x: float in [-0.46, 0.46]:
		shapes.add_box(Vector3(x, 0.1, 0.42), Vector3(0.66, 0.3, 0.03), IRON)
		shapes.add_prism(Vector3(x, 0.52, 0.02), Vector2(0.28, 0.28), 0.02, IRON)
	shapes.add_prism(Vector3(-0.46, 0.54, 0.02), Vector2(0.2, 0.22), 0.22, Color("c8553d"))


static func _weights(shapes: SimShapes) -> void:
	shapes.add_box(Vector3.ZERO, Vector3(0.9, 0.03, 0.9), Color("a3453c"))
	for x: float in [-0.25, 0.25]:
		shapes.add_box(Vector3(x, 0, 0.36), Vector3(0.05, 0.55, 0.05), IRON)
	shapes.placement = Transform3D(Basis(Vector3.BACK, PI / 2.0), Vector3(0, 0.57, 0.36))
	shapes.add_box(Vector3(0, -0.48, 0), Vector3(0.04, 0.96, 0.04), STEEL)
	for y: float in [-0.44, 0.33]:
		shapes.add_prism(Vector3(0, y, 0), Vector2(0.19, 0.19), 0.11, IRON.darkened(0.4))


static func _sofa(shapes: SimShapes) -> void:
	var red: Color = Color("a85252")
	shapes.add_box(Vector3(0, 0, -0.32), Vector3(1.86, 0.62, 0.22), red.darkened(0.15))
	for side: float in [-1.0, 1.0]:
		shapes.add_box(Vector3(side * 0.39, 0, 0.04), Vector3(0.75, 0.25, 0.56), red)
		shapes.add_box(Vector3(side * 0.86, 0, 0), Vector3(0.17, 0.42, 0.7), red.darkened(0.15))


static func _bus_stop(shapes: SimShapes) -> void:
	shapes.add_box(Vector3(0, 1.25, -0.08), Vector3(1.0, 0.06, 0.8), Color("e6c53a"))
	shapes.add_box(Vector3(0, 0.3, -0.44), Vector3(0.86, 0.85, 0.03), WATER)
	shapes.add_box(Vector3(0, 0.24, -0.3), Vector3(0.8, 0.05, 0.22), WOOD)
	for x: float in [-0.45, 0.45]:
		shapes.add_box(Vector3(x, 0, -0.44), Vector3(0.06, 1.25, 0.06), IRON)


static func _fence_post(shapes: SimShapes) -> void:
	shapes.add_box(Vector3.ZERO, Vector3(0.11, 1.3, 0.11), IRON.lightened(0.2))


static func _fence_arm(shapes: SimShapes) -> void:
	shapes.add_box(Vector3(0, 0, 0.25), Vector3(0.16, 0.16, 0.5), STEEL.darkened(0.1))
	shapes.add_box(Vector3(0, 1.05, 0.25), Vector3(0.05, 0.05, 0.5), STEEL)
	for z: float in [0.2, 0.4]:
		shapes.add_box(Vector3(0, 0, z), Vector3(0.035, 1.2, 0.035), STEEL.darkened(0.15))
