extends CanvasLayer
## The panels: what the world is doing, and the buttons that steer it.

signal floor_chosen(level: int)
signal tool_chosen(tool_name: String)
signal new_game_requested

const MESSAGE_SECONDS: float = 4.0
## Hashing a large world in every frame would cost more than drawing it.
const REFRESH_SECONDS: float = 0.2

@export var world: SimWorld

var _floor: int = 0
var _floor_count: int = 1
var _message_seconds_left: float = 0.0
var _seconds_until_refresh: float = 0.0


func _ready() -> void:
	for button: Button in %Speeds.get_children():
		button.pressed.connect(_set_speed.bind(button.get_meta("speed")))
	for button: Button in %Tools.get_children():
		button.pressed.connect(tool_chosen.emit.bind(button.get_meta("tool")))


func _process(delta: float) -> void:
	_message_seconds_left -= delta
	%MessagePanel.visible = _message_seconds_left > 0.0
	_seconds_until_refresh -= delta
	if _seconds_until_refresh <= 0.0 and world.is_started() and not world.is_faulted():
		_seconds_until_refresh = REFRESH_SECONDS
		%Tick.text = str(world.get_tick())
		%Hash.text = world.get_world_hash()
		%Seed.text = String.num_uint64(world.get_seed())
		%People.text = str(world.get_character_ids().size())


## Shows plain text for a while.
func show_message(message: String, seconds: float = MESSAGE_SECONDS) -> void:
	%Message.text = message
	_message_seconds_left = seconds


## Shows the panel for a character, or hides it for the id 0.
func show_character(id: int) -> void:
	var character: Dictionary = world.get_character(id) if id != 0 else {}
	%CharacterPanel.visible = not character.is_empty()
	if %CharacterPanel.visible:
		var cell: Vector3i = character.cell
		%CharacterName.text = "%s %d" % [character.role.capitalize(), id]
		%CharacterDetails.text = (
			tr("%s\nat %d, %d on floor %d")
			% [character.activity.capitalize(), cell.x, cell.z, cell.y]
		)


## Offers this many floors, and shows the lowest.
func set_floor_count(count: int) -> void:
	_floor_count = count
	_message_seconds_left = 0.0
	_change_floor(-_floor)


func _change_floor(by: int) -> void:
	_floor = clampi(_floor + by, 0, _floor_count - 1)
	%Floor.text = tr("Floor %d") % _floor
	%FloorDown.disabled = _floor == 0
	%FloorUp.disabled = _floor == _floor_count - 1
	floor_chosen.emit(_floor)


func _set_speed(speed: float) -> void:
	world.speed_scale = speed


func _on_pause_toggled(is_on: bool) -> void:
	world.paused = is_on


func _on_new_game_pressed() -> void:
	new_game_requested.emit()


func _on_command_rejected(_ticket: int, _code: String, message: String) -> void:
	show_message(message.left(1).to_upper() + message.substr(1))


func _on_faulted(message: String) -> void:
	show_message(message, INF)
