extends Node3D
## A ring round the selected character, and dots along the way that they will walk.

const DOT_SPACING: float = 0.5

@export var game: PrisonGame

var _dots_for: Array = []

@onready var _ring: Node3D = $Ring
@onready var _dots: MultiMesh = $Path.multimesh


func _process(_delta: float) -> void:
	var person: Dictionary = game.world.get_character(game.selected) if game.selected else {}
	visible = not person.is_empty() and person.cell.y <= game.level
	if not visible:
		return
	_ring.position = game.characters.get_pose(game.selected).transform.origin
	var cells: Array = [person.cell] + Array(person.path)
	if person.phase == "walking":
		cells.append(person.goal)
	if cells != _dots_for:
		_dots_for = cells
		_lay_dots(cells.map(game.map.cell_to_global))


func _lay_dots(corners: Array) -> void:
	var dots: PackedVector3Array = []
	for index: int in range(1, corners.size()):
		var count: int = roundi(corners[index].distance_to(corners[index - 1]) / DOT_SPACING)
		for dot: int in count:
			dots.append(corners[index - 1].lerp(corners[index], (dot + 1.0) / count))
	_dots.instance_count = dots.size()
	for index: int in dots.size():
		var size: float = 2.5 if index == dots.size() - 1 else 1.0
		_dots.set_instance_transform(
			index, Transform3D(Basis().scaled(Vector3.ONE * size), dots[index])
		)
