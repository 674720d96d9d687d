extends Node3D
## The prison scene: starts a world, and joins the views, the pointer and the panels.

const CommandLine: GDScript = preload("command_line.gd")
const Hud: GDScript = preload("hud.gd")
const Pointer: GDScript = preload("pointer.gd")
## Near enough to tell people apart.
const OPENING_DISTANCE: float = 85.0

## The scenario to show, unless the command line names another.
@export_file("*.toml") var scenario: String = ""

@onready var _world: SimWorld = $SimWorld
@onready var _map: SimMapView = $MapView
@onready var _characters: SimCharacterView = $CharacterView
@onready var _camera: SimCamera = $Camera
@onready var _pointer: Pointer = $Pointer
@onready var _hud: Hud = $Hud
@onready var _command_line: CommandLine = $CommandLine


func _ready() -> void:
	scenario = _command_line.start(_world, scenario)
	if not _world.is_started():
		_hud.show_message(_world.get_last_error(), INF)


func _process(_delta: float) -> void:
	_hud.show_character(_pointer.selected)


func _on_world_reset() -> void:
	var size: Vector3i = _world.get_map_size()
	_pointer.selected = 0
	_hud.set_floor_count(size.y)
	_camera.frame(Rect2(0, 0, size.x, size.z))
	_camera.distance = minf(_camera.distance, OPENING_DISTANCE)


func _on_floor_chosen(level: int) -> void:
	_map.top_floor = level
	_characters.top_floor = level
	_camera.focus.y = level * _world.get_floor_height()


func _on_new_game_requested() -> void:
	if _world.start_scenario_with_seed(scenario, SimRandom.new_seed()) != OK:
		_hud.show_message(_world.get_last_error())
