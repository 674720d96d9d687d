extends Benchmark
## A save and a load of 10,000 characters, beside store_var and get_var of as many Dictionaries.

const CHARACTERS: int = 10_000
const LIVED_TICKS: int = 1200
const TIMED_TICKS: int = 100
const PATH: String = "user://bench.simsave"

var _world: SimWorld = SimWorld.new()
var _loaded: SimWorld = SimWorld.new()


func run() -> void:
	for world: SimWorld in [_world, _loaded]:
		world.auto_tick = false
		add_child(world)
	var prisons: String = OS.get_environment("SIMWORLD_PRISONS")
	_world.start_scenario(prisons.path_join("prison-%d.toml" % CHARACTERS))
	_world.step(LIVED_TICKS)
	var saving: float = _milliseconds(_world.save_world.bind(PATH))
	var loading: float = _milliseconds(_loaded.load_world.bind(PATH))
	report("file", FileAccess.get_file_as_bytes(PATH).size() / 1e6, "MB")
	var cold: float = _milliseconds(_loaded.step.bind(TIMED_TICKS))
	var warm: float = _milliseconds(_world.step.bind(TIMED_TICKS))

	var people: Array[Dictionary] = []
	for id: int in CHARACTERS:
		people.append(_person(id))
	var storing: float = _milliseconds(_store.bind(people))
	var getting: float = _milliseconds(_fetch)
	DirAccess.remove_absolute(PATH)

	report_faster("save", saving, "ms", "store_var", storing, 0.0)
	report_faster("load", loading, "ms", "get_var", getting, 0.0)
	report_faster("save and load", saving + loading, "ms", "both", storing + getting, 5.0)
	report_faster("100 ticks after a load", cold, "ms", "with warm caches", warm, 0.0)


func _milliseconds(work: Callable) -> float:
	return microseconds(work) / 1000.0


func _store(people: Array[Dictionary]) -> void:
	FileAccess.open(PATH, FileAccess.WRITE).store_var(people)


func _fetch() -> Variant:
	return FileAccess.open(PATH, FileAccess.READ).get_var()


func _person(id: int) -> Dictionary:
	return {
		"id": id,
		"name": "Person %d" % id,
		"role": "prisoner",
		"cell": Vector3i(id % 500, 0, id % 300),
		"goal": Vector3i(id % 400, 0, id % 200),
		"activity": "sleep",
		"target": id * 3,
		"until": id * 7,
		"home": id * 5,
		"hunger": id % 1000,
		"sleep": id % 900,
		"toilet": id % 800,
		"hygiene": id % 700,
		"exercise": id % 600,
		"company": id % 500,
	}
