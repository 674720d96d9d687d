@tool
@icon("../icons/timeline.svg")
class_name SimTimeline
extends MarginContainer
## A slider over the whole run of a [SimWorld]: scrub back, then return or play on from there.

const LAYOUT: PackedScene = preload("timeline_layout.tscn")

## The world to move through.
@export var world: SimWorld:
	set(value):
		world = value
		update_configuration_warnings()

## Whether a replay that plays to its end becomes a live game. Nothing is lost by that.
@export var resumes_at_end: bool = true

## The tick that the slider was moved to in this frame, or -1.
var _wanted: int = -1
## The tick, the end, and whether it is a replay.
var _shown: Vector3i = -Vector3i.ONE
var _is_dragging: bool = false
var _layout: Control = LAYOUT.instantiate()
var _slider: HSlider = _layout.get_node("%Slider")
var _end: Label = _layout.get_node("%End")
var _past: Control = _layout.get_node("%Past")


func _init() -> void:
	add_child(_layout, false, INTERNAL_MODE_FRONT)
	_slider.value_changed.connect(func(value: float) -> void: _wanted = int(value))
	_slider.drag_started.connect(func() -> void: _is_dragging = true)
	_slider.drag_ended.connect(func(_has_moved: bool) -> void: _is_dragging = false)
	_layout.get_node("%PlayOn").pressed.connect(play_on)
	_layout.get_node("%BackToNow").pressed.connect(return_to_end)


func _process(_delta: float) -> void:
	if Engine.is_editor_hint() or not is_instance_valid(world) or not world.is_started():
		return
	if _wanted >= 0:
		go_to(_wanted)
		_wanted = -1
		_shown = -Vector3i.ONE
	if _is_dragging:
		return
	var end: int = world.get_end_tick()
	if (
		resumes_at_end
		and world.is_replaying()
		and world.get_tick() == end
		and not world.is_faulted()
	):
		return_to_end()
	var place: Vector3i = Vector3i(world.get_tick(), end, int(world.is_replaying()))
	if place != _shown:
		_shown = place
		_show(end)


func _show(end: int) -> void:
	_past.visible = world.is_replaying()
	_slider.set_block_signals(true)
	_slider.max_value = maxi(end, 1)
	_slider.value = world.get_tick() if world.is_replaying() else maxi(end, 1)
	_slider.set_block_signals(false)
	_end.text = SimText.date(world, end)


func _get_configuration_warnings() -> PackedStringArray:
	return [] if world else ["Set World to the SimWorld node that this timeline should move."]


## Pauses the world at a tick, after that tick's commands.
func go_to(tick: int) -> void:
	world.paused = true
	if world.seek(clampi(tick, 0, world.get_end_tick())) == OK and not world.is_faulted():
		world.step(0)


## Makes the moment that is shown the present, and forgets what came after it.
func play_on() -> void:
	if world.take_over() == OK:
		world.paused = false


## Goes back to the live game, with nothing lost.
func return_to_end() -> void:
	if world.get_tick() == world.get_end_tick() or world.seek(world.get_end_tick()) == OK:
		if not world.is_faulted() and world.take_over() == OK:
			world.step(0)
