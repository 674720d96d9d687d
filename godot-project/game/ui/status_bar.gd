extends GamePanel
## The timeline, and the numbers that name this world.

## The timeline is shown with it, and goes to the moments that are chosen in it.
@export var hud: Control

var _hashed_for: Array = []

@onready var _timeline: SimTimeline = %Timeline


func _ready() -> void:
	_timeline.world = world
	hud.visibility_changed.connect(func() -> void: _timeline.visible = hud.visible)
	hud.get_node("%Inspector").moment_chosen.connect(_timeline.go_to)


func _refresh() -> void:
	# Hashing a large world is the dearest thing on the screen.
	refresh_seconds = 0.1 if world.paused else 1.0
	var state: Array = [world.get_tick(), world.get_journal_length(), world.get_seed()]
	if state != _hashed_for and not world.is_faulted():
		_hashed_for = state
		%Identity.text = tr("Tick {0}   Hash {1}   Seed {2}").format(
			[SimText.number(world.get_tick()), world.get_world_hash(), world.get_seed()]
		)


func _begin() -> void:
	_hashed_for = []
