extends Node3D
## What lies round the map: a meadow, a road along the south edge, and trees.

const MEADOW: Color = Color("73915a")
const ASPHALT: Color = Color("585c63")
const REACH: float = 900.0
const ROAD_WIDTH: float = 5.0
const WOOD_WIDTH: float = 40.0
const TREES: int = 420

@export var game: PrisonGame

@onready var _land: MeshInstance3D = $Land
@onready var _trees: MultiMesh = $Trees.multimesh


func _ready() -> void:
	game.began.connect(_lay_out)
	var tree: SimShapes = SimShapes.new()
	tree.add_box(Vector3.ZERO, Vector3(0.3, 0.7, 0.3), Color("6b4a30"))
	tree.add_prism(Vector3(0, 0.6, 0), Vector2(1.15, 0), 1.9, Color("3f7048"), 6)
	tree.add_prism(Vector3(0, 1.6, 0), Vector2(0.85, 0), 1.7, Color("4b8151"), 6)
	_trees.mesh = tree.to_mesh()


func _lay_out() -> void:
	var size: Vector3 = game.world.get_map_size()
	var land: SimShapes = SimShapes.new()
	var low: Vector3 = Vector3(-REACH, -1, -REACH)
	var high: Vector3 = Vector3(size.x + REACH, -0.1, size.z + REACH)
	land.add(low, high, MEADOW)
	land.add(Vector3(low.x, -1, size.z), Vector3(high.x, -0.05, size.z + ROAD_WIDTH), ASPHALT)
	for x: int in range(-200, int(size.x) + 200, 4):
		land.add_box(
			Vector3(x, -0.05, size.z + ROAD_WIDTH / 2.0), Vector3(1.8, 0.02, 0.16), Color("e8e2cc")
		)
	_land.mesh = land.to_mesh()

	var random: SimRandom = SimRandom.xoshiro(game.world.get_seed())
	var plot: Rect2 = Rect2(0, 0, size.x, size.z).grow(2.0)
	var road: Rect2 = Rect2(low.x, size.z - 1.5, high.x - low.x, ROAD_WIDTH + 4.0)
	var wood: Rect2i = plot.grow(WOOD_WIDTH)
	var places: Array[Transform3D] = []
	while places.size() < TREES:
		var at: Vector2 = (
			wood.position + Vector2i(random.select(wood.size.x), random.select(wood.size.y))
		)
		if not plot.has_point(at) and not road.has_point(at):
			var turn: Basis = (
				Basis(Vector3.UP, random.select(360)) * (0.7 + random.select(60) / 100.0)
			)
			places.append(Transform3D(turn, Vector3(at.x, -0.1, at.y)))
	_trees.instance_count = TREES
	for index: int in TREES:
		_trees.set_instance_transform(index, places[index])
		_trees.set_instance_color(index, Color.WHITE.darkened(random.select(25) / 100.0))
