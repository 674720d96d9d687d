class_name WorldCase
extends TestCase
## Helpers for tests that make small worlds under small_rules.toml.

const RULES = "res://tests/small_rules.toml"

var _folder: DirAccess


## A node in the tree that has no world yet and ticks only when told to.
func new_node() -> SimWorld:
	var world = SimWorld.new()
	world.rules_path = RULES
	world.auto_tick = false
	world.fault_folder = ""
	add_child(world)
	return world


func new_world(size = Vector3i(40, 2, 40), world_seed = 1) -> SimWorld:
	var world = new_node()
	world.start(world_seed, size)
	return world


## Carries out a command at once, and returns the id of what it made. It must not be rejected.
func apply(world: SimWorld, command: Dictionary) -> int:
	var results = []
	var keep = func(_ticket, result): results.append(result.id)
	world.command_applied.connect(keep)
	world.submit_command(command)
	world.step(0)
	world.command_applied.disconnect(keep)
	check(world.get_journal(world.get_journal_length() - 1)[0].ok, "rejected: %s" % command)
	return results.back()


func spawn_command(at: Vector3i, role = "visitor") -> Dictionary:
	return {"type": "spawn_character", "role": role, "at": at}


func spawn(world: SimWorld, at: Vector3i, role = "visitor") -> int:
	return apply(world, spawn_command(at, role))


func send(world: SimWorld, id: int, to: Vector3i):
	apply(world, {"type": "move_character", "character": id, "to": to})


func build(world: SimWorld, terrain: String, from: Vector3i, to = null):
	var corner = from if to == null else to
	apply(world, {"type": "set_terrain", "from": from, "to": corner, "terrain": terrain})


## A list that grows by [name, arguments...] with each of these signals.
func record(world: SimWorld, signals: Array) -> Array:
	var heard = []
	for title in signals:
		var note = func(a = null, b = null, c = null):
			heard.append([title, a, b, c].filter(func(part): return part != null))
		world.connect(title, note)
	return heard


## A path in a folder that lasts as long as the test.
func temporary(file: String) -> String:
	if not _folder:
		_folder = DirAccess.create_temp("simworld")
	return _folder.get_current_dir().path_join(file)


## Writes a file that lasts as long as the test, and returns its path.
func write_file(file: String, text: String) -> String:
	var path = temporary(file)
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	return path
