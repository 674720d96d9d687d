extends Benchmark
## Submitting commands of three keys, beside a call into the library that does nothing with them.
## The journal is written when a command runs, so the targets count the step that follows.

const BATCHES: int = 400
const BATCH: int = 250
const TARGET: float = 4.5

var _world: SimWorld = SimWorld.new()


func run() -> void:
	_world.auto_tick = false
	add_child(_world)
	_measure("move_character", _move, _move_nobody)
	_measure("spawn_character", _spawn, _spawn_nobody)


func _measure(command: String, submit: Callable, call_nothing: Callable) -> void:
	_world.start(1, Vector3i(64, 1, 64))
	_world.submit_command({"type": "spawn_character", "role": "prisoner", "at": Vector3i.ZERO})
	_world.step(0)
	var empties: Array[float] = []
	var submits: Array[float] = []
	var totals: Array[float] = []
	var each: float = 1000.0 / BATCH
	for _batch: int in BATCHES:
		empties.append(microseconds(call_nothing) * each)
		submits.append(microseconds(submit) * each)
		totals.append(submits[-1] + microseconds(_world.step.bind(0)) * each)
	if not _world.get_journal(BATCHES * BATCH)[0].ok:
		push_error("the commands were not carried out")
	var empty: float = median(empties)
	var total: float = median(totals)
	report_within(command + ": submit, journal, apply", total, "ns", "empty call", empty, TARGET)
	report_within(command + ": submit alone", median(submits), "ns", "empty call", empty, 0)


func _move() -> void:
	for index: int in BATCH:
		var to: Vector3i = Vector3i(index & 63, 0, index >> 6)
		_world.submit_command({"type": "move_character", "character": 1, "to": to})


func _move_nobody() -> void:
	for index: int in BATCH:
		var to: Vector3i = Vector3i(index & 63, 0, index >> 6)
		_world._take_command({"type": "move_character", "character": 1, "to": to})


func _spawn() -> void:
	for index: int in BATCH:
		var at: Vector3i = Vector3i(index & 63, 0, index >> 6)
		_world.submit_command({"type": "spawn_character", "role": "prisoner", "at": at})


func _spawn_nobody() -> void:
	for index: int in BATCH:
		var at: Vector3i = Vector3i(index & 63, 0, index >> 6)
		_world._take_command({"type": "spawn_character", "role": "prisoner", "at": at})
