extends ColonyBenchmark
## A day at 1,000 and at 10,000 characters.


func run() -> void:
	for characters: int in [1000, 10_000]:
		measure_day(characters, 10.0, _world.step.bind(HOUR_TICKS))
