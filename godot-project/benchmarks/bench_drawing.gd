extends Benchmark
## Drawing walking characters, beside a GDScript loop over packed arrays.

const TICKS: int = 60
## At 60 frames a second. The first frame after a tick costs most, so a sample is a whole tick's.
const FRAMES_PER_TICK: int = 3
const SIDE: int = 256
## Ticks for everyone to get under way.
const WARM_UP: int = 45

var _world: SimWorld = SimWorld.new()
var _ours: MultiMesh
var _theirs: MultiMesh
var _before: PackedVector3Array
var _after: PackedVector3Array


func _init() -> void:
	_world.auto_tick = false
	add_child(_world)


func run() -> void:
	_measure(10_000, 20.0)
	_measure(1_000, 0.0)


## Sets this many walking, for both ways of drawing.
func prepare(count: int) -> void:
	_start_walking(count)
	_ours = _multimesh(count)
	_theirs = _multimesh(count)
	_before = _positions()
	_world.step()
	_after = _positions()


func _measure(count: int, target: float) -> void:
	prepare(count)
	var ours: Array[float] = []
	var theirs: Array[float] = []
	for _tick: int in TICKS:
		ours.append(0.0)
		theirs.append(0.0)
		for frame: int in FRAMES_PER_TICK:
			_world.advance(1.0 / (SimWorld.TICKS_PER_SECOND * FRAMES_PER_TICK))
			var fraction: float = float(frame) / FRAMES_PER_TICK
			ours[-1] += microseconds(_draw_from_buffer) / FRAMES_PER_TICK
			theirs[-1] += microseconds(draw_in_script.bind(fraction)) / FRAMES_PER_TICK
	var title: String = "draw %d walkers" % count
	report_faster(title, median(ours), "us", "GDScript loop", median(theirs), target)


func _start_walking(count: int) -> void:
	var random: SimRandom = SimRandom.xoshiro(count)
	_world.start(1, Vector3i(SIDE, 1, SIDE))
	for _index: int in count:
		var at: Vector3i = Vector3i(random.select(SIDE), 0, random.select(SIDE))
		_world.submit_command({"type": "spawn_character", "role": "prisoner", "at": at})
	_world.step(0)
	for id: int in _world.get_character_ids():
		var away: Vector3i = Vector3i(random.select_range(64, 192), 0, random.select(SIDE))
		var to: Vector3i = (_world.get_character(id).cell + away) % SIDE
		_world.submit_command({"type": "move_character", "character": id, "to": to})
	_world.step(WARM_UP)


func _positions() -> PackedVector3Array:
	var positions: PackedVector3Array = []
	for id: int in _world.get_character_ids():
		positions.append(_world.get_character_position(id))
	return positions


func _multimesh(count: int) -> MultiMesh:
	var multimesh: MultiMesh = MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	multimesh.use_colors = true
	multimesh.instance_count = count
	return multimesh


func _draw_from_buffer() -> void:
	_ours.buffer = _world.get_character_buffer()


func draw_in_script(fraction: float) -> void:
	for index: int in _before.size():
		var from: Vector3 = _before[index]
		var to: Vector3 = _after[index]
		var turn: Basis = Basis(Vector3.UP, atan2(from.x - to.x, from.z - to.z))
		_theirs.set_instance_transform(index, Transform3D(turn, from.lerp(to, fraction)))
