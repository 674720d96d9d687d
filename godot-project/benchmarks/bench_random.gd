extends Benchmark
## SimRandom beside the engine's own generator.

const FILL_BYTES: int = 64 * 1024
const FILLS: int = 100
const DRAWS: int = 500_000
const CALLS: int = 2000


func run() -> void:
	var loop: float = microseconds(_fill_from_randi) / FILLS
	var generators: Dictionary[String, SimRandom] = {
		"xoshiro": SimRandom.xoshiro(1),
		"splitmix": SimRandom.splitmix(1),
		"mt19937": SimRandom.mt19937(1),
	}
	for kind: String in generators:
		var cost: float = microseconds(_fill.bind(generators[kind])) / FILLS
		report_faster(kind + " fill_bytes, 64 KiB", cost, "us", "a randi() loop", loop, 20.0)

	var ours: float = microseconds(_roll_ours) * 1000.0 / DRAWS
	var engines: float = microseconds(_roll_engines) * 1000.0 / DRAWS
	report_faster("select_range", ours, "ns", "RandomNumberGenerator.randi_range", engines, 0.0)
	_measure_each_method()


func _measure_each_method() -> void:
	var random: SimRandom = SimRandom.xoshiro(1)
	var numbers: Array = range(1, 101)
	var calls: Dictionary[String, Array] = {
		"xoshiro": [1],
		"splitmix": [1],
		"mt19937": [1],
		"unique": [],
		"platform": [],
		"new_seed": [],
		"from_state": [random.get_state()],
		"get_state": [],
		"next32": [],
		"next64": [],
		"select": [1000],
		"select_range": [1, 6],
		"chance": [0.3],
		"randf": [],
		"randf_range": [1.0, 2.0],
		"randfn": [],
		"rand_weighted": [numbers],
		"pick_random": [numbers],
		"shuffle": [numbers],
		"fill_bytes": [16],
		"warp": [PackedByteArray(numbers)],
	}
	for method: Dictionary in ClassDB.class_get_method_list("SimRandom", true):
		var work: Callable = Callable(random, method.name).bindv(calls[method.name])
		var start: int = Time.get_ticks_usec()
		for _index: int in CALLS:
			work.call()
		report("a call of " + method.name, (Time.get_ticks_usec() - start) * 1000.0 / CALLS, "ns")


func _fill(random: SimRandom) -> void:
	for _fill_index: int in FILLS:
		random.fill_bytes(FILL_BYTES)


## The quickest loop that we know: it keeps all four bytes of each draw.
func _fill_from_randi() -> void:
	for _fill_index: int in FILLS:
		var words: PackedInt32Array = []
		words.resize(FILL_BYTES >> 2)
		for index: int in words.size():
			words[index] = randi()
		words.to_byte_array()


func _roll_ours() -> void:
	var random: SimRandom = SimRandom.xoshiro(1)
	for _draw: int in DRAWS:
		random.select_range(1, 6)


func _roll_engines() -> void:
	var random: RandomNumberGenerator = RandomNumberGenerator.new()
	for _draw: int in DRAWS:
		random.randi_range(1, 6)
