extends RefCounted
## Finds the room round a cell, among walls that are built or only planned.

const LONGEST_REACH: int = 40
const MOST_CELLS: int = 600


## The corners of the inside, if it is a rectangle with walls or doors all round. If not, the cell.
static func around(game: PrisonGame, cell: Vector3i) -> Array[Vector3i]:
	if _encloses(game, cell):
		return [cell, cell]
	var low: Vector3i = _walk(game, cell, Vector3i.LEFT).min(_walk(game, cell, Vector3i.FORWARD))
	var high: Vector3i = _walk(game, cell, Vector3i.RIGHT).max(_walk(game, cell, Vector3i.BACK))
	var border: Array[Vector3i] = []
	for x: int in range(low.x, high.x + 1):
		border.append_array([Vector3i(x, cell.y, low.z - 1), Vector3i(x, cell.y, high.z + 1)])
	for z: int in range(low.z, high.z + 1):
		border.append_array([Vector3i(low.x - 1, cell.y, z), Vector3i(high.x + 1, cell.y, z)])
	if (
		border.all(func(at: Vector3i) -> bool: return _encloses(game, at))
		and _is_open(game, low, high)
	):
		return [low, high]
	return [cell, cell]


## The last cell before a wall.
static func _walk(game: PrisonGame, cell: Vector3i, way: Vector3i) -> Vector3i:
	for step: int in LONGEST_REACH:
		if _encloses(game, cell + way):
			break
		cell += way
	return cell


## A fence round other buildings is not one room.
static func _is_open(game: PrisonGame, low: Vector3i, high: Vector3i) -> bool:
	if (high.x - low.x + 1) * (high.z - low.z + 1) > MOST_CELLS:
		return false
	for z: int in range(low.z, high.z + 1):
		for x: int in range(low.x, high.x + 1):
			if _encloses(game, Vector3i(x, low.y, z)):
				return false
	return true


static func _encloses(game: PrisonGame, cell: Vector3i) -> bool:
	var contents: Dictionary = game.world.get_cell(cell)
	var terrain: String = contents.get("terrain", "")
	for id: int in contents.get("blueprints", []):
		var plan: Dictionary = game.world.get_blueprint(id)
		if plan.design == "terrain":
			terrain = plan.kind
	return game.rules.terrain.get(terrain, {}).get("kind") in ["wall", "door"]
