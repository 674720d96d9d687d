extends Benchmark
## Seeking and explaining in a one-hour replay of 1,000 characters, beside playing it through.

const HOUR_TICKS: int = 72_000
const TRIES: int = 100
const PATH: String = "user://bench.simreplay"

var _world: SimWorld = SimWorld.new()
var _random: SimRandom = SimRandom.xoshiro(1)


func run() -> void:
	_world.auto_tick = false
	add_child(_world)
	_world.start_scenario("res://scenarios/prison-1000.toml")
	_world.step(HOUR_TICKS)
	var ids: PackedInt64Array = _world.get_character_ids()
	report("keyframes", _world.get_keyframe_bytes() / 1e6, "MB")
	report("save the replay", microseconds(_world.save_replay.bind(PATH)) / 1000.0, "ms")
	report("open the replay", microseconds(_world.load_replay.bind(PATH)) / 1000.0, "ms")
	DirAccess.remove_absolute(PATH)
	var playing: float = microseconds(_world.step.bind(HOUR_TICKS)) / 1000.0
	_report_tries("seek and step", playing, _seek_and_step)
	_world.seek(HOUR_TICKS)
	# The first characters were there from the start.
	var explain: Callable = func(tick: int) -> void:
		_world.explain(ids[_random.select(ids.size() >> 1)], tick)
	_report_tries("explain", playing, explain)


func _seek_and_step(tick: int) -> void:
	_world.seek(tick)
	_world.step()


func _report_tries(figure: String, playing: float, work: Callable) -> void:
	var times: PackedFloat64Array = []
	for attempt: int in TRIES:
		times.append(microseconds(work.bind(_random.select(HOUR_TICKS))) / 1000.0)
	times.sort()
	report("median " + figure, times[TRIES >> 1], "ms")
	report_faster("worst " + figure, times[-1], "ms", "playing the hour", playing, 100.0)
