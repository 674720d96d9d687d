extends GamePanel
## The prisoners' day, hour by hour. Choose a block, and paint it over the hours.

const HOURS: int = 24
const SCALE_HEIGHT: float = 18.0
const COLORS: Dictionary[String, Color] = {
	"sleep": Color("8b93d6"),
	"wash": Color("7cc7de"),
	"eat": Color("f0b35a"),
	"yard": Color("93c47d"),
	"free": Color("d5d0c2"),
	"lockup": Color("e58073"),
}

var _schedule: String = ""
var _brush: String = ""

@onready var _hours: Control = %Hours


func _begin() -> void:
	_empty(%Blocks)
	if game.rules.schedules.is_empty():
		return
	_schedule = game.rules.schedules.keys()[0]
	var schedule: Dictionary = game.rules.schedules[_schedule]
	var group: ButtonGroup = ButtonGroup.new()
	var blocks: Dictionary = {}
	for block: String in schedule.hours.values() + Array(schedule.blocks):
		blocks[block] = true
	for block: String in blocks:
		var button: Button = _add_choice(
			%Blocks, SimText.title(block), group, func() -> void: _brush = block
		)
		button.add_theme_color_override("font_color", _color(block))
	%Blocks.get_child(0).button_pressed = true
	_brush = blocks.keys()[0]


func _refresh() -> void:
	_hours.queue_redraw()


func _color(block: String) -> Color:
	return COLORS.get(block, Color.SILVER)


func _on_hours_draw() -> void:
	var blocks: PackedStringArray = world.get_schedule(_schedule)
	var font: Font = get_theme_default_font()
	var width: float = _hours.size.x / HOURS
	var first: int = 0
	for hour: int in HOURS:
		_hours.draw_string(
			font,
			Vector2(hour * width, 12),
			"%02d" % hour,
			HORIZONTAL_ALIGNMENT_LEFT,
			-1,
			11,
			get_theme_color("font_color", "MutedLabel")
		)
		if hour == HOURS - 1 or blocks[hour + 1] != blocks[hour]:
			var run: Rect2 = Rect2(
				first * width,
				SCALE_HEIGHT,
				(hour + 1 - first) * width - 2,
				_hours.size.y - SCALE_HEIGHT
			)
			_hours.draw_rect(run, _color(blocks[hour]))
			_hours.draw_string(
				font,
				Vector2(run.position.x, run.get_center().y + 4),
				SimText.title(blocks[hour]),
				HORIZONTAL_ALIGNMENT_CENTER,
				run.size.x,
				11,
				Color("1b212b")
			)
			first = hour + 1
	var clock: Dictionary = world.get_clock()
	var now: float = (clock.hour + clock.minute / 60.0) * width
	_hours.draw_line(
		Vector2(now, SCALE_HEIGHT - 4), Vector2(now, _hours.size.y + 3), Color.WHITE, 2
	)


func _on_hours_gui_input(event: InputEvent) -> void:
	if event is not InputEventMouse or not event.button_mask & MOUSE_BUTTON_MASK_LEFT:
		return
	# A quick stroke passes over several hours in one event.
	var last: int = _hour_at(event.position.x)
	var first: int = _hour_at(event.position.x - event.relative.x) if "relative" in event else last
	for hour: int in range(mini(first, last), maxi(first, last) + 1):
		if world.get_schedule(_schedule)[hour] != _brush:
			game.orders.give(
				{"type": "set_schedule", "schedule": _schedule, "hour": hour, "block": _brush}
			)
	refresh_soon()


func _hour_at(x: float) -> int:
	return clampi(int(x / _hours.size.x * HOURS), 0, HOURS - 1)
