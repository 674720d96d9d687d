extends Benchmark
## [method SimWorld.find_path] beside [AStarGrid2D], on each [code].map[/code] with a
## [code].map.scen[/code] in the maps folder.

const TIMED_QUERIES: int = 500
const EDITS: int = 100
## Preparation asks for a long way from each square of this side, which leaves no work undone.
const PREPARED_SQUARE: int = 32
const ROLE: String = "prisoner"
const BASELINE: String = "AStarGrid2D"

var _world: SimWorld = SimWorld.new()
var _map: BenchmarkMap


class Query:
	var from: Vector3i
	var to: Vector3i
	var best_length: float
	var is_asked: bool = false
	var path: Array[Vector3i]

	func _init(line: String) -> void:
		var fields: PackedFloat64Array = line.split_floats("\t")
		from = Vector3i(int(fields[4]), 0, int(fields[5]))
		to = Vector3i(int(fields[6]), 0, int(fields[7]))
		best_length = fields[8]


func run() -> void:
	var folder: String = maps_folder()
	if folder.is_empty():
		return
	_world.auto_tick = false
	add_child(_world)
	var product: Vector2 = Vector2.ONE
	var count: int = 0
	for file: String in DirAccess.get_files_at(folder):
		if file.ends_with(".map.scen"):
			product *= _measure(folder.path_join(file.get_basename()))
			count += 1
	var ours: float = pow(product.x, 1.0 / count)
	report_faster("geometric mean", ours, "us", BASELINE, pow(product.y, 1.0 / count), 400)


## Returns the mean microseconds of our queries and of the engine's.
func _measure(path: String) -> Vector2:
	var title: String = path.get_file().get_basename()
	_map = BenchmarkMap.new(path)
	_map.build(_world)
	var queries: Array[Query] = []
	for line: String in FileAccess.get_file_as_string(path + ".scen").split("\n", false).slice(1):
		queries.append(Query.new(line))
	var timed: Array[Query] = _spread(queries, TIMED_QUERIES)

	var theirs: float = minf(_time_engine(timed, false), _time_engine(timed, true))
	var preparation: float = _time_preparation()
	var ours: float = microseconds(_ask.bind(timed)) / timed.size()
	_ask(queries.filter(func(query: Query) -> bool: return not query.is_asked))
	report_faster(title + ": query", ours, "us", BASELINE, theirs, 100)
	_judge(title, queries)
	var edit: float = _time_edits(_spread(queries, EDITS))
	report_faster(title + ": wall and query", edit, "us", BASELINE, theirs, 25)
	report_within(title + ": preparation", preparation, "us", BASELINE, theirs, 10)
	return Vector2(ours, theirs)


func _spread(queries: Array[Query], count: int) -> Array[Query]:
	var chosen: Array[Query] = []
	var total: int = mini(count, queries.size())
	for index: int in total:
		chosen.append(queries[int((index + 0.5) * queries.size() / total)])
		chosen[-1].is_asked = true
	return chosen


func _ask(queries: Array[Query]) -> void:
	for query: Query in queries:
		query.path = _world.find_path(query.from, query.to, ROLE)


func _time_engine(queries: Array[Query], is_jumping: bool) -> float:
	var grid: AStarGrid2D = AStarGrid2D.new()
	grid.region = Rect2i(0, 0, _map.width, _map.depth)
	grid.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	grid.default_compute_heuristic = AStarGrid2D.HEURISTIC_OCTILE
	grid.default_estimate_heuristic = AStarGrid2D.HEURISTIC_OCTILE
	grid.jumping_enabled = is_jumping
	grid.update()
	for wall: Vector3i in _map.walls:
		grid.set_point_solid(Vector2i(wall.x, wall.z))
	var start: int = Time.get_ticks_usec()
	for query: Query in queries:
		grid.get_id_path(Vector2i(query.from.x, query.from.z), Vector2i(query.to.x, query.to.z))
	return float(Time.get_ticks_usec() - start) / queries.size()


## The time of the first queries, in which the whole map is read and prepared.
func _time_preparation() -> float:
	var starts: Dictionary[Vector3i, Vector3i] = {}
	for cell: Vector3i in _map.open_cells:
		@warning_ignore("integer_division")
		starts[cell / PREPARED_SQUARE] = cell
	var cells: Array[Vector3i] = starts.values()
	var half: int = cells.size() >> 1
	var start: int = Time.get_ticks_usec()
	for index: int in half:
		_world.find_path(cells[index], cells[index + half], ROLE)
	return Time.get_ticks_usec() - start


## The mean time to put a wall on the middle of a route and to ask for that route again.
func _time_edits(queries: Array[Query]) -> float:
	var total: int = 0
	var count: int = 0
	for query: Query in queries:
		var cells: Array[Vector3i] = _cells_of(_world.find_path(query.from, query.to, ROLE))
		if cells.size() < 3:
			continue
		var wall: Vector3i = cells[cells.size() >> 1]
		var start: int = Time.get_ticks_usec()
		BenchmarkMap.build_wall(_world, wall)
		var detour: Array[Vector3i] = _world.find_path(query.from, query.to, ROLE)
		total += Time.get_ticks_usec() - start
		count += 1
		if wall in _cells_of(detour):
			push_error("A path crosses the new wall at %s." % wall)
	return float(total) / count


func _judge(title: String, queries: Array[Query]) -> void:
	var ratios: float = 0.0
	var worst: float = 0.0
	for query: Query in queries:
		var length: float = _legal_length(query)
		if is_inf(length):
			push_error("%s: no legal path from %s to %s." % [title, query.from, query.to])
		ratios += length / query.best_length if query.best_length > 0.0 else 1.0
		worst = maxf(worst, length / (query.best_length * 1.15 + 2.0))
	report_within(title + ": mean length", 100 * ratios / queries.size(), "%", "optimum", 100, 1.02)
	report_within(title + ": worst length", 100 * worst, "%", "optimum + 15% + 2", 100, 1)


## Infinite unless the path joins the query's ends by legal steps.
func _legal_length(query: Query) -> float:
	var cells: Array[Vector3i] = _cells_of(query.path)
	if cells.is_empty() or cells[0] != query.from or cells[-1] != query.to:
		return INF
	var length: float = 0.0
	for index: int in range(1, cells.size()):
		var a: Vector3i = cells[index - 1]
		var b: Vector3i = cells[index]
		if not (_map.is_open(b.x, b.z) and _map.is_open(a.x, b.z) and _map.is_open(b.x, a.z)):
			return INF
		length += a.distance_to(b)
	return length


## Every cell of a path; none if a leg is neither straight nor diagonal.
func _cells_of(path: Array[Vector3i]) -> Array[Vector3i]:
	var cells: Array[Vector3i] = path.slice(0, 1)
	for turn: Vector3i in path.slice(1):
		var offset: Vector3i = turn - cells[-1]
		for _step: int in maxi(absi(offset.x), absi(offset.z)):
			cells.append(cells[-1] + offset.sign())
		if cells[-1] != turn:
			return []
	return cells
