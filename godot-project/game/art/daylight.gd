extends DirectionalLight3D
## Moves the sun with the world's clock, and lights the buildings at night.

@export var game: PrisonGame
@export var environment: Environment
## Each runs from midnight to midnight.
@export var sunlight: Gradient
@export var skylight: Gradient

var _clock: Dictionary = {}


func _process(_delta: float) -> void:
	if not game.world.is_started():
		return
	# Shadows reach only as far as they can be seen, which keeps them sharp.
	directional_shadow_max_distance = game.camera.distance * 1.9
	var clock: Dictionary = game.world.get_clock()
	if clock == _clock:
		return
	_clock = clock
	var hour: float = clock.hour + clock.minute / 60.0
	var swing: float = sin((hour - 13.0) / 24.0 * TAU)
	rotation_degrees = Vector3(-62.0 + 18.0 * absf(swing), 10.0 - 65.0 * swing, 0)
	light_color = sunlight.sample(hour / 24.0)
	environment.ambient_light_color = skylight.sample(hour / 24.0)
	var day: float = smoothstep(5.0, 7.0, hour) - smoothstep(19.0, 21.5, hour)
	game.map.material.set_shader_parameter("lamps", 1.0 - day)
	game.characters.lamps = 0.8 * (1.0 - day)
