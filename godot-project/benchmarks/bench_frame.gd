extends Benchmark
## A frame of the whole game at 10,000 characters, ticks aside, beside a GDScript drawing loop.

const Drawing: GDScript = preload("bench_drawing.gd")
const GAME: PackedScene = preload("../game/main.tscn")
const CHARACTERS: int = 10_000
const FRAMES_PER_SECOND: int = 60
const SECONDS: int = 7
## To just before the morning's rush to the yards.
const OPENING_TICKS: int = 2380

var _game: PrisonGame = GAME.instantiate()
var _drawing: Drawing = Drawing.new()
var _ended_microseconds: int = 0


func run() -> void:
	Engine.max_fps = FRAMES_PER_SECOND
	process_priority = 1000
	_game.scenario = OS.get_environment("SIMWORLD_PRISONS").path_join("prison-10000.toml")
	_game.get_node("CommandLine").arguments = []
	_game.world.auto_tick = false
	add_child(_game)
	_game.get_node("%Menu").hide()
	_game.get_node("%Hud").show()
	_game.level = _game.world.get_map_size().y - 1
	_game.world.step(OPENING_TICKS)
	add_child(_drawing)
	_drawing.prepare(CHARACTERS)
	await _measure("a frame of the game")
	_game.selected = _game.world.get_character_ids()[CHARACTERS >> 1]
	await _measure("the same, asking someone why")


## The last script to run in a frame, and so the last deferred call: after layout and drawing.
func _process(_delta: float) -> void:
	(func() -> void: _ended_microseconds = Time.get_ticks_usec()).call_deferred()


## Some work comes a few times a second, so a sample is the mean of a second's frames.
func _measure(title: String) -> void:
	var ours: Array[float] = []
	var theirs: Array[float] = []
	var slowest: float = 0.0
	await get_tree().process_frame
	for second: int in SECONDS:
		var total: float = 0.0
		var loops: float = 0.0
		for frame: int in FRAMES_PER_SECOND:
			loops += microseconds(_drawing.draw_in_script.bind(0.5))
			_game.world.advance(1.0 / FRAMES_PER_SECOND)
			var began: int = Time.get_ticks_usec()
			await get_tree().process_frame
			total += _ended_microseconds - began
			if second > 0:
				slowest = maxf(slowest, _ended_microseconds - began)
		ours.append(total / FRAMES_PER_SECOND)
		theirs.append(loops / FRAMES_PER_SECOND)
	report_faster(title, median(ours), "us", "GDScript drawing loop", median(theirs), 2.0)
	report(title + ": the slowest", slowest, "us")
