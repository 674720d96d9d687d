extends Benchmark
## The cost of a tick through [method SimWorld.step].

const TICKS: int = 1200
const EMPTY_TICKS: int = 200_000

var _world: SimWorld = SimWorld.new()


func run() -> void:
	_world.auto_tick = false
	add_child(_world)
	var starting: float = microseconds(
		_world.start_scenario.bind("res://scenarios/prison-1000.toml")
	)
	report("start prison-1000", starting / 1000.0, "ms")
	report("tick of prison-1000", microseconds(_world.step.bind(TICKS)) / TICKS, "us")
	_world.start(1, Vector3i(16, 1, 16))
	report(
		"tick of an empty world", microseconds(_world.step.bind(EMPTY_TICKS)) / EMPTY_TICKS, "us"
	)
	_world.ticked.connect(func(_tick: int) -> void: pass)
	report(
		"the same with a handler", microseconds(_world.step.bind(EMPTY_TICKS)) / EMPTY_TICKS, "us"
	)
