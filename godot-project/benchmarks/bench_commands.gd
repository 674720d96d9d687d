extends Benchmark
## Submitting commands, beside a call into the library that does nothing.

const BATCHES: int = 200
const BATCH: int = 1000
const TARGET: float = 4.5

var _world: SimWorld = SimWorld.new()
var _id: int


func run() -> void:
	_world.auto_tick = false
	add_child(_world)
	_world.start(1, Vector3i(64, 1, 64))
	_world.submit_command({"type": "spawn_character", "role": "prisoner", "at": Vector3i.ZERO})
	_world.step(0)
	_id = _world.get_character_ids()[0]

	var empty: float = 0.0
	var submitting: float = 0.0
	var applying: float = 0.0
	for _batch: int in BATCHES:
		empty += microseconds(_call_nothing)
		submitting += microseconds(_submit)
		applying += microseconds(_world.step.bind(0))
	if not _world.get_journal(BATCHES * BATCH)[0].ok:
		push_error("the commands were not carried out")

	var each: float = 1000.0 / (BATCHES * BATCH)
	var total: float = submitting + applying
	report_within(
		"submit, journal and apply", total * each, "ns", "empty call", empty * each, TARGET
	)
	report_within("submit alone", submitting * each, "ns", "empty call", empty * each, 0)


func _call_nothing() -> void:
	var world: SimWorld = _world
	for index: int in BATCH:
		var to: Vector3i = Vector3i(index & 63, 0, index >> 6)
		world._take_command({"type": "move_character", "character": _id, "to": to})


func _submit() -> void:
	var world: SimWorld = _world
	for index: int in BATCH:
		var to: Vector3i = Vector3i(index & 63, 0, index >> 6)
		world.submit_command({"type": "move_character", "character": _id, "to": to})
