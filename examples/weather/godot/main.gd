extends Control
## Shows the state that the Rust code keeps, and sends it a command.

const MAKE_RAIN: Dictionary = {"type": "make_rain", "ticks": 200}

@onready var _world: SimWorld = $SimWorld
@onready var _report: Label = %Report
@onready var _button: Button = %MakeRain


func _ready() -> void:
	_button.pressed.connect(_world.submit_command.bind(MAKE_RAIN))


func _process(_delta: float) -> void:
	var weather: Dictionary = _world.get_extension_state()
	var sky: String = "Raining" if weather.rain_ticks_left > 0 else "Dry"
	_report.text = "%s. Showers: %d. Harvest: %d." % [sky, weather.showers, _world.get_stat("harvest")]
	_button.disabled = not _world.preview_command(MAKE_RAIN).ok
