extends Benchmark
## 1,000 characters crossing 16room_000.map. Whoever arrives is sent on to another cell, anywhere on
## the map.

const WALKERS: int = 1000
const TICKS: int = 6000
const HEADER_LINES: int = 4

var _world: SimWorld = SimWorld.new()
var _random: SimRandom = SimRandom.xoshiro(1)
var _open_cells: Array[Vector3i] = []
var _arrivals: int = 0


func run() -> void:
	var folder: String = maps_folder()
	if folder.is_empty():
		return
	_world.auto_tick = false
	add_child(_world)
	_build(FileAccess.get_file_as_string(folder.path_join("16room_000.map")))
	for _index: int in WALKERS:
		var at: Vector3i = _open_cells[_random.select(_open_cells.size())]
		_world.submit_command({"type": "spawn_character", "role": "prisoner", "at": at})
	_world.step(0)
	for id: int in _world.get_character_ids():
		_send(id)
	_world.event_occurred.connect(_on_event)

	var total: float = 0.0
	var slowest: float = 0.0
	for _tick: int in TICKS:
		var tick: float = microseconds(_world.step)
		total += tick
		slowest = maxf(slowest, tick)
	report("mean tick, 1000 walking", total / TICKS, "us")
	report("slowest tick, as all set off", slowest / 1000.0, "ms")
	report("journeys finished", _arrivals, "journeys")


func _build(text: String) -> void:
	var rows: PackedStringArray = text.split("\n", false).slice(HEADER_LINES)
	_world.start(1, Vector3i(rows[0].length(), 1, rows.size()))
	for z: int in rows.size():
		for x: int in rows[z].length():
			var cell: Vector3i = Vector3i(x, 0, z)
			if rows[z][x] in ".GS":
				_open_cells.append(cell)
			else:
				_world.submit_command(
					{"type": "set_terrain", "from": cell, "to": cell, "terrain": "wall"}
				)
		_world.step(0)


func _send(id: int) -> void:
	var to: Vector3i = _open_cells[_random.select(_open_cells.size())]
	_world.submit_command({"type": "move_character", "character": id, "to": to})


func _on_event(event: Dictionary) -> void:
	if event.name == "arrived":
		_arrivals += 1
		_send(event.character)
