extends Benchmark
## Every public method of [SimWorld] and every command, in prisons and zoos of each size.

## Each is repeated for about this long.
const SPAN_US: float = 20_000.0
const LIVED_TICKS: int = 600
const FILE: String = "user://bench.simsave"
const RULES: Dictionary[String, String] = {"prison": "", "zoo": "res://examples/zoo/rules/zoo.toml"}

var _world: SimWorld = SimWorld.new()
var _subject: String
var _timed: Dictionary[String, bool] = {}


func run() -> void:
	_world.auto_tick = false
	_world.autosave_ticks = 0
	_world.autosave_path = FILE
	_world.autosave_count = 1
	add_child(_world)
	var folder: String = OS.get_environment("SIMWORLD_PRISONS")
	for game: String in RULES:
		for characters: int in [100, 1000, 10_000, 100_000]:
			_subject = "%s-%d" % [game, characters]
			_measure(folder.path_join(_subject + ".toml"), RULES[game])
	DirAccess.remove_absolute(FILE)
	for method: Dictionary in ClassDB.class_get_method_list("SimWorld", true):
		if not _timed.has(method.name) and not _is_accessor_or_private(method.name):
			push_error("%s is not timed" % method.name)


func _is_accessor_or_private(method: String) -> bool:
	return method.begins_with("_") or method.trim_prefix("get_").trim_prefix("set_") in _world


func _measure(scenario: String, rules: String) -> void:
	_once("start", [1, Vector3i(64, 2, 64)])
	_once("start_scenario_with_seed", [scenario, 5])
	_once("start_scenario", [scenario])
	_world.step(LIVED_TICKS)
	var person: Dictionary = _world.get_character(_world.get_character_ids()[-1])
	_measure_reading(person)
	_measure_drawing(person)
	_measure_past(person.id)
	_report("step", microseconds(_world.step.bind(100)) / 100)
	_once("advance", [0.05])
	_measure_commands(_world.get_character(person.id))
	_once("replace_rules", [rules])
	_report("and the step that applies them", microseconds(_world.step.bind(0)))
	_repeat("submit_command", [{"type": "set_data", "key": "a", "value": 1}])


func _measure_reading(person: Dictionary) -> void:
	var rules: Dictionary = _world.get_rules()
	var thing: Dictionary = _world.get_object(_world.get_object_ids()[0])
	var plan: Dictionary = {"type": "plan_demolition", "from": thing.cell, "to": thing.cell}
	_repeat("preview_command", [plan])
	_world.submit_command(plan)
	_world.step(0)
	for method: String in (
		"is_started is_faulted is_replaying get_tick get_end_tick get_seed get_map_size get_rules"
		+ " get_world_hash get_checkpoints get_last_error get_journal_length get_stats get_clock"
		+ " get_character_ids get_character_cells get_character_roles get_character_activities"
		+ " get_character_phases get_object_ids get_room_ids get_lacking_room_ids get_blueprint_ids"
		+ " get_extension_state get_keyframe_ticks get_keyframe_bytes get_fault_replay_path"
		+ " get_autosaves take_system_times check_files"
	).split(" "):
		_repeat(method, [])
	_repeat("get_journal", [_world.get_journal_length() - 10])
	_repeat("get_character", [person.id])
	_repeat("get_character_stats", [rules.needs.keys()[0]])
	_repeat("get_cell", [person.cell])
	_repeat("get_object", [thing.id])
	_repeat("get_room", [_world.get_room_ids()[0]])
	_repeat("get_blueprint", [_world.get_blueprint_ids()[0]])
	_repeat("get_stat", ["money"])
	_repeat("get_data", ["a"])
	for schedule: String in rules.schedules:
		_repeat("get_schedule", [schedule])
	_repeat("evaluate", ["count(characters, it.arrived)"])
	_repeat("can_reach", [person.cell, thing.slots[0], person.role])
	_repeat("find_path", [person.cell, thing.slots[0], person.role])
	_repeat("find_nearest_object", [person.cell, thing.kind, person.role])


func _measure_drawing(person: Dictionary) -> void:
	var cell: Vector3i = person.cell
	for method: String in (
		"get_floor_height get_map_revision get_drawn_tick get_animation_names get_character_buffer"
	).split(" "):
		_repeat(method, [])
	_repeat("get_changed_chunks", [_world.get_map_revision() - 1])
	_repeat("get_chunk", [Vector3i(cell.x >> 4, cell.y, cell.z >> 4)])
	_repeat("get_reach_map", [0, cell, person.role])
	_repeat("get_room_map", [0])
	_repeat("get_character_batches", [63, PackedInt64Array()])
	_repeat("get_character_position", [person.id])
	_repeat("get_character_pose", [person.id])
	_repeat("get_characters_near", [Vector3(cell), 20.0, PackedStringArray([person.role]), 32, 63])
	_repeat("pick_character", [Vector3(cell) + Vector3.UP * 20, Vector3.DOWN, 0.5, 63])


func _measure_past(id: int) -> void:
	_once("explain", [id])
	_once("get_character_history", [id, LIVED_TICKS - 200])
	_once("get_stat_history", [["money"], 20, LIVED_TICKS - 200])
	_once("save_replay", [FILE])
	_once("load_replay", [FILE])
	_once("seek", [LIVED_TICKS - 100])
	_once("take_over", [])
	_once("save_world", [FILE])
	_once("inspect_file", [FILE])
	_once("load_world", [FILE])
	_once("autosave", [])
	_world.step(2)


func _measure_commands(person: Dictionary) -> void:
	var thing: Dictionary = _world.get_object(_world.get_object_ids()[-1])
	var box: Dictionary = {"from": thing.cell, "to": thing.to}
	var placing: Dictionary = {"object": thing.kind, "at": thing.cell, "rotation": thing.rotation}
	var room: Dictionary = _world.get_room(_world.get_room_ids()[0])
	var hired: String = "keeper" if _subject.begins_with("zoo") else "guard"
	_apply("set_stat", {"stat": "money", "value": 1_000_000})
	_apply("set_data", {"key": "b", "value": [1, "two"]})
	_apply("move_character", {"character": person.id, "to": person.cell})
	_apply("spawn_character", {"role": person.role, "at": person.cell})
	_apply("hire_character", {"role": hired, "at": person.cell})
	_apply("remove_character", {"character": person.id})
	_apply("plan_demolition", box)
	_apply("cancel_plans", box)
	_apply("remove_object", {"object": thing.id})
	_apply("plan_object", placing)
	_apply("place_object", placing)
	_apply("set_zone", {"from": room.from, "to": room.to, "room": room.kind})
	box = {"from": person.cell, "to": person.cell}
	_apply("plan_terrain", box.merged({"terrain": "fence"}))
	_apply("set_terrain", box.merged({"terrain": "gate" if hired == "keeper" else "door"}))
	_apply("lock_door", {"at": person.cell})
	_apply("unlock_door", {"at": person.cell})
	if hired == "guard":
		_apply("set_schedule", {"schedule": "regime", "hour": 7, "block": "yard"})
		_apply("take_in", {"count": 10})
		_apply("lockdown", {"on": true})
	else:
		_apply("set_price", {"price": 9})


func _apply(type: String, fields: Dictionary) -> void:
	var start: int = Time.get_ticks_usec()
	_world.submit_command(fields.merged({"type": type}))
	_world.step(0)
	var cost_us: int = Time.get_ticks_usec() - start
	var is_applied: bool = _world.get_journal(_world.get_journal_length() - 1)[0].ok
	_report("command " + type + ("" if is_applied else ", rejected"), cost_us)


func _once(method: String, arguments: Array) -> void:
	_report(method, microseconds(Callable(_world, method).bindv(arguments)))


## The first call, which may have caches to fill, only says how often to repeat.
func _repeat(method: String, arguments: Array) -> void:
	var work: Callable = Callable(_world, method).bindv(arguments)
	var count: int = ceili(SPAN_US / (1.0 + microseconds(work)))
	var start: int = Time.get_ticks_usec()
	for _index: int in count:
		work.call()
	_report(method, float(Time.get_ticks_usec() - start) / count)


func _report(method: String, cost_us: float) -> void:
	_timed[method] = true
	report("%s: %s" % [_subject, method], cost_us, "us")
