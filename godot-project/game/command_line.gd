extends Node
## Starts the world as the game's arguments say. With [code]--ticks[/code] or
## [code]--seconds[/code] it then ends as the runner does: the same last line, the same statuses.

enum Status { FINE, FAULT, BAD_INPUT }

const USAGE: String = (
	"usage: -- [--scenario FILE [--seed N] | --load FILE]"
	+ " [--ticks N | --seconds N] [--save FILE]"
)
const COUNTS: PackedStringArray = ["--ticks", "--seconds"]
const MOST_DIGITS: int = 9

var arguments: PackedStringArray = OS.get_cmdline_user_args()

var _options: Dictionary[String, String] = {}


func start(world: SimWorld, default_scenario: String) -> void:
	var problem: String = _parse()
	if not problem.is_empty():
		printerr("error: ", problem, "\n", USAGE)
		get_tree().quit(Status.BAD_INPUT)
		return
	var scenario: String = _from_shell(_options.get("--scenario", default_scenario))
	var error: Error = _begin(world, scenario)
	if error != OK:
		if DisplayServer.get_name() == "headless" or _options.has("--ticks"):
			get_tree().quit(Status.FAULT if error == ERR_BUG else Status.BAD_INPUT)
	elif _options.has("--ticks"):
		world.step(_options["--ticks"].to_int())
		_finish(world)
	elif _options.has("--seconds"):
		get_tree().create_timer(_options["--seconds"].to_int()).timeout.connect(_finish.bind(world))


## Whether the arguments named a world of their own.
func names_a_world() -> bool:
	return _options.has("--scenario") or _options.has("--load")


## Whether the game ends by itself, with nobody playing it.
func is_a_run() -> bool:
	return _options.has("--ticks") or _options.has("--seconds")


func _begin(world: SimWorld, scenario: String) -> Error:
	if _options.has("--load"):
		return world.load_world(_from_shell(_options["--load"]))
	if _options.has("--seed"):
		return world.start_scenario_with_seed(scenario, _options["--seed"])
	return world.start_scenario(scenario)


## Returns what is wrong with the arguments, or "".
func _parse() -> String:
	for index: int in range(0, arguments.size(), 2):
		var option: String = arguments[index]
		if option not in COUNTS and option not in ["--scenario", "--seed", "--load", "--save"]:
			return "unknown argument `%s`" % option
		if index + 1 == arguments.size():
			return "%s needs a value" % option
		var text: String = arguments[index + 1]
		if option in COUNTS and not _is_count(text):
			return (
				"%s needs a number from 0 to %s, not `%s`" % [option, "9".repeat(MOST_DIGITS), text]
			)
		_options[option] = text
	return ""


func _is_count(text: String) -> bool:
	return text.is_valid_int() and text.length() <= MOST_DIGITS and text.to_int() >= 0


## Godot changes to the game's folder as it starts, and the shell meant its own.
func _from_shell(path: String) -> String:
	if path.is_relative_path() and OS.has_environment("PWD"):
		return OS.get_environment("PWD").path_join(path)
	return path


func _finish(world: SimWorld) -> void:
	world.paused = true
	if world.is_faulted():
		get_tree().quit(Status.FAULT)
	elif _options.has("--save") and world.save_world(_from_shell(_options["--save"])) != OK:
		get_tree().quit(Status.BAD_INPUT)
	else:
		print("tick %d hash %s" % [world.get_tick(), world.get_world_hash()])
		get_tree().quit(Status.FINE)
