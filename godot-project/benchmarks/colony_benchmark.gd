class_name ColonyBenchmark
extends Benchmark
## A whole day of a generated prison through [method SimWorld.step], beside [BaselineCrowd].

const HOURS: int = 24
const HOUR_TICKS: int = 1200
## How much of the baseline runs after each hour.
const BASELINE_CHARACTER_TICKS: int = 100_000
const BASELINE: String = "the GDScript loop"

var _world: SimWorld = SimWorld.new()
var _events: int = 0
var _baseline_tick_us: float = 0.0


func _init() -> void:
	_world.auto_tick = false
	_world.event_occurred.connect(func(_event: Dictionary) -> void: _events += 1)
	add_child(_world)


## Calls [param run_hour] for each hour of the day, and reports the cost.
func measure_day(characters: int, target: float, run_hour: Callable) -> void:
	var folder: String = OS.get_environment("SIMWORLD_PRISONS")
	_world.start_scenario(folder.path_join("prison-%d.toml" % characters))
	var crowd: BaselineCrowd = BaselineCrowd.new(characters)
	var total_us: float = 0.0
	var baseline_ticks: Array[float] = []
	for _hour: int in HOURS:
		total_us += microseconds(run_hour)
		for _tick: int in ceili(float(BASELINE_CHARACTER_TICKS) / characters):
			baseline_ticks.append(microseconds(crowd.tick))
	_baseline_tick_us = median(baseline_ticks)
	var character_ticks: float = characters * HOURS * HOUR_TICKS
	var cost: float = total_us * 1000.0 / character_ticks
	var baseline_cost: float = _baseline_tick_us * 1000.0 / characters
	report_faster("%d: a character-tick" % characters, cost, "ns", BASELINE, baseline_cost, target)
	var completed: float = _world.evaluate("world.activities_completed")
	report("%d: activities a day (at least 40)" % characters, completed / characters, "each")
	var walked: float = _world.evaluate("world.ticks_walked") / character_ticks
	report("%d: time spent walking (at least 20)" % characters, 100.0 * walked, "%")
