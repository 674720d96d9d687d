extends ColonyBenchmark
## A day at 100,000 characters and then a lockdown, with every tick timed.

const LOCKDOWN_TICKS: int = 600

var _ticks_us: Array[float] = []


func run() -> void:
	measure_day(100_000, 5.0, _run_ticks.bind(HOUR_TICKS))
	report("the first tick, which prepares paths", _ticks_us[0] / 1000.0, "ms")
	# The day starts at 7 o'clock, and the bell for lunch rings at 12.
	_report_worst("after the lunch bell", _ticks_us.slice(5 * HOUR_TICKS, 6 * HOUR_TICKS))
	_report_worst("of the day, the first aside", _ticks_us.slice(1))
	_ticks_us.clear()
	_world.submit_command({"type": "lockdown", "on": true})
	_run_ticks(LOCKDOWN_TICKS)
	_report_worst("of a lockdown", _ticks_us)


func _run_ticks(count: int) -> void:
	for _tick: int in count:
		_ticks_us.append(microseconds(_world.step))


func _report_worst(when: String, ticks_us: Array[float]) -> void:
	var worst_us: float = ticks_us.max()
	var baseline_ms: float = _baseline_tick_us / 1000.0
	report_within("the worst tick " + when, worst_us / 1000.0, "ms", BASELINE, baseline_ms, 1.0)
