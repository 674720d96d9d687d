class_name PrisonGame
extends Node3D
## The prison game: starts worlds, and holds what the tools and the panels share.

## A game has been started or loaded. A seek is not that.
signal began
## Something that the player should read, briefly.
signal noticed(message: String)

const CommandLine: GDScript = preload("command_line.gd")
const Furniture: GDScript = preload("art/furniture.gd")
const People: GDScript = preload("art/people.gd")
## Near enough to tell people apart.
const OPENING_DISTANCE: float = 72.0
const CLOSE_DISTANCE: float = 30.0

## The scenario that runs behind the start menu, unless the command line names another.
@export_file("*.toml") var scenario: String = ""
## Where saves and bug reports go.
@export var save_folder: String = "user://saves"
@export var world: SimWorld
@export var map: SimMapView
@export var characters: SimCharacterView
@export var camera: SimCamera
@export var orders: Orders
@export var pointer: BuildPointer
@export var overlay: MapOverlay

## The rules of the world that is running.
var rules: Dictionary = {}
## The id of the character whose panel is open, or 0.
var selected: int = 0
## The floor that is built on. Those above it are cut away.
var level: int = 0:
	set(value):
		level = clampi(value, 0, world.get_map_size().y - 1)
		map.top_floor = level
		characters.top_floor = level
		camera.focus.y = level * world.get_floor_height()

@onready var _command_line: CommandLine = $CommandLine
@onready var _menu: GameMenu = %Menu


func _ready() -> void:
	_command_line.start(world, scenario)
	if not world.is_started():
		_menu.open(world.get_last_error())
		return
	_begin()
	if not _command_line.names_a_world():
		_menu.open()
	elif not _command_line.is_a_run():
		play()


func _unhandled_key_input(event: InputEvent) -> void:
	if event.keycode == KEY_F11 and event.is_pressed() and not event.is_echo():
		var is_full: bool = get_window().mode == Window.MODE_FULLSCREEN
		get_window().mode = Window.MODE_WINDOWED if is_full else Window.MODE_FULLSCREEN


func _notification(what: int) -> void:
	if what == NOTIFICATION_WM_CLOSE_REQUEST:
		save_on_leaving()


## Starts a scenario with a seed as it was typed. Returns what went wrong, or "".
func start(path: String, seed_text: String) -> String:
	save_on_leaving()
	return _begin_unless(world.start_scenario_with_seed(path, seed_text))


## Carries on from a save, or from the end of a bug report. Returns what went wrong, or "".
func load_game(path: String) -> String:
	return _begin_unless(world.load_world(path), true)


## From now on the world is the player's, and worth an autosave.
func play() -> void:
	world.autosave_path = save_folder.path_join("autosave.simsave")


## Whether the world is the player's own, and not the one behind the start menu.
func is_played() -> bool:
	return not world.autosave_path.is_empty()


## Keeps the game that the player is about to leave, up to its latest moment.
func save_on_leaving() -> void:
	if is_played() and not world.is_faulted():
		var save: Callable = world.save_replay if world.is_replaying() else world.save_world
		save.call(save_folder.path_join("autosave.on-leaving.simsave"))


## Shows the player a message, briefly.
func tell(message: String) -> void:
	noticed.emit(message)


## Moves the camera to a cell.
func look_at_cell(cell: Vector3i) -> void:
	level = cell.y
	camera.focus = map.cell_to_global(cell)
	camera.distance = minf(camera.distance, CLOSE_DISTANCE)


## An amount of money as text.
static func money(amount: int) -> String:
	var pattern: String = TranslationServer.translate("-$%s" if amount < 0 else "$%s")
	return pattern % SimText.number(absi(amount))


func _begin_unless(error: Error, is_paused: bool = false) -> String:
	if error != OK:
		return world.get_last_error()
	world.paused = is_paused
	world.speed_scale = 1.0
	_begin()
	return ""


func _begin() -> void:
	var size: Vector3i = world.get_map_size()
	rules = world.get_rules()
	map.objects.assign(_only_in(rules.objects, Furniture.objects()))
	map.terrains.assign(_only_in(rules.terrain, Furniture.terrains()))
	characters.meshes.assign(_only_in(rules.roles, People.by_role()))
	selected = 0
	level = 0
	camera.frame(Rect2(0, 0, size.x, size.z))
	camera.distance = minf(camera.distance * 1.1, OPENING_DISTANCE)
	# The toolbar covers the bottom of the view, where the gate is.
	camera.focus.z += 6.5
	began.emit()


## Other rules than the prison's get the art that fits them, and stock shapes for the rest.
func _only_in(section: Dictionary, art: Dictionary) -> Dictionary:
	for key: String in art.keys():
		if not section.has(key.get_slice(":", 0)):
			art.erase(key)
	return art
