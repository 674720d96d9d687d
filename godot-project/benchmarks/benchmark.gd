class_name Benchmark
extends Node
## The base of every [code]benchmarks/bench_*.gd[/code].
##
## [method run] measures everything once. [code]cargo xtask bench[/code] calls it in five processes
## and prints the medians. Figures are costs: lower is better.


## Override this. It may await.
func run() -> void:
	pass


## Reports a figure on its own. Its name must be unique in the benchmark.
func report(figure: String, cost: float, unit: String) -> void:
	_print_figure([figure, cost, unit])


## Reports a figure that should be at least [param target] times as fast as a baseline.
## A target of 0 means none.
func report_faster(
	figure: String, cost: float, unit: String, baseline: String, baseline_cost: float, target: float
) -> void:
	_print_figure([figure, cost, unit, baseline, baseline_cost, "faster", target])


## Reports a figure that should cost at most [param target] times a baseline.
func report_within(
	figure: String, cost: float, unit: String, baseline: String, baseline_cost: float, target: float
) -> void:
	_print_figure([figure, cost, unit, baseline, baseline_cost, "within", target])


## How long one call of [param work] takes.
func microseconds(work: Callable) -> float:
	var start: int = Time.get_ticks_usec()
	work.call()
	return Time.get_ticks_usec() - start


## The middle sample, which a moment's load on the machine does not move.
func median(samples: Array[float]) -> float:
	samples.sort()
	return samples[samples.size() >> 1]


## The folder given as [code]--maps[/code]. Without one, this reports that the benchmark was
## skipped, and returns "".
func maps_folder() -> String:
	var folder: String = OS.get_environment("SIMWORLD_MAPS")
	if folder.is_empty():
		print("@skipped\tneeds --maps DIR")
	return folder


func _print_figure(fields: Array) -> void:
	print("@figure\t", "\t".join(fields.map(str)))
