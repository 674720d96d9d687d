extends Node
## The main scene of the benchmark export: runs the script that the first user argument names.


func _ready() -> void:
	var script: GDScript = load(OS.get_cmdline_user_args()[0])
	var benchmark: Benchmark = script.new()
	add_child(benchmark)
	@warning_ignore("redundant_await")
	await benchmark.run()
	get_tree().quit()
