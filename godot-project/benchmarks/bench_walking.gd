extends Benchmark
## 1,000 characters crossing 16room_000.map. Whoever arrives is sent on to another cell, anywhere on
## the map.

const WALKERS: int = 1000
const TICKS: int = 6000

var _world: SimWorld = SimWorld.new()
var _random: SimRandom = SimRandom.xoshiro(1)
var _open_cells: Array[Vector3i] = []
var _arrivals: int = 0


func run() -> void:
	_world.auto_tick = false
	add_child(_world)
	var folder: String = maps_folder()
	if folder.is_empty():
		return
	var map: BenchmarkMap = BenchmarkMap.new(folder.path_join("16room_000.map"))
	map.build(_world)
	_open_cells = map.open_cells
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
	report("slowest tick", slowest / 1000.0, "ms")
	report("journeys finished", _arrivals, "journeys")


func _send(id: int) -> void:
	var to: Vector3i = _open_cells[_random.select(_open_cells.size())]
	_world.submit_command({"type": "move_character", "character": id, "to": to})


func _on_event(event: Dictionary) -> void:
	if event.name == "arrived":
		_arrivals += 1
		_send(event.character)
