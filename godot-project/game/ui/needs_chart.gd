extends GamePanel
## The mean of each need over the last day, for the role that has most needs.
##
## The numbers come from running the past again, so they are there after a load or a seek too.

const SAMPLE_TICKS: int = 300
const SAMPLES: int = 96
## How much of the past is run again in one frame.
const SAMPLES_PER_FRAME: int = 4
## -1 while there is nobody.
const MEAN: String = "if(count(roles.{0}) > 0, sum(roles.{0}, it.%s) / count(roles.{0}), -1)"
const FULL_NEED: float = 1000.0
const MARGINS: Vector2 = Vector2(40, 18)
const LEGEND_WIDTH: float = 120.0
const LINE_HEIGHT: float = 14.0
const COLORS: Array[Color] = [
	Color("f0b35a"),
	Color("9aa2ee"),
	Color("e58073"),
	Color("7cc7de"),
	Color("93c47d"),
	Color("e6a4d8")
]

var _needs: Array = []
var _expressions: Array = []
## The means, by the sample's number.
var _samples: Dictionary[int, Array] = {}
## The first and the last sample that are shown.
var _span: Vector2i = Vector2i.ZERO

@onready var _chart: Control = %Chart


func _ready() -> void:
	world.world_reset.connect(_forget_future)


func _begin() -> void:
	_samples.clear()
	_needs = []
	for role: String in game.rules.roles:
		if game.rules.roles[role].needs.size() > _needs.size():
			_needs = game.rules.roles[role].needs
			var mean: String = MEAN.format([role])
			_expressions = _needs.map(func(need: String) -> String: return mean % need)
			%Title.text = tr("{role} needs over the last day. Higher is worse.").format(
				{"role": SimText.title(role)}
			)


func _refresh() -> void:
	@warning_ignore("integer_division")
	var last: int = world.get_tick() / SAMPLE_TICKS
	_span = Vector2i(maxi(last - SAMPLES, 0), last)
	for sample: int in range(_span.y, _span.x - 1, -1):
		if not _samples.has(sample):
			_fetch(sample)
			refresh_soon()
			break
	_chart.queue_redraw()


func _fetch(last: int) -> void:
	var first: int = last
	while first > maxi(_span.x, last - SAMPLES_PER_FRAME + 1) and not _samples.has(first - 1):
		first -= 1
	var history: Dictionary = world.get_stat_history(
		_expressions, SAMPLE_TICKS, first * SAMPLE_TICKS, last * SAMPLE_TICKS
	)
	for sample: int in range(first, last + 1):
		_samples[sample] = []
		for values: PackedInt64Array in history.values():
			_samples[sample].append_array(Array(values.slice(sample - first, sample - first + 1)))


## After a seek, what comes later may turn out otherwise.
func _forget_future() -> void:
	for sample: int in _samples.keys():
		if sample * SAMPLE_TICKS >= world.get_tick():
			_samples.erase(sample)


func _on_chart_draw() -> void:
	var muted: Color = get_theme_color("font_color", "MutedLabel")
	for percent: int in [0, 50, 100]:
		var left: Vector2 = _point(_span.x, percent * FULL_NEED / 100.0)
		_chart.draw_line(left, Vector2(_chart.size.x - LEGEND_WIDTH, left.y), Color(muted, 0.25))
		_write(Vector2(0, left.y + 4), "%d%%" % percent, muted)
	for sample: int in range(snappedi(_span.x + 5, 12), _span.x + SAMPLES + 1, 12):
		_write(
			_point(sample, 0) + Vector2(-14, 15), SimText.time(world, sample * SAMPLE_TICKS), muted
		)
	var shown: Array = range(_span.x, _span.y + 1).filter(
		func(sample: int) -> bool:
			return _samples.get(sample, []).any(func(mean: int) -> bool: return mean >= 0)
	)
	if shown.is_empty():
		_write(_point(_span.x + 2, FULL_NEED * 0.7), tr("There is nobody to chart yet."), muted)
		return
	var latest: Array = _samples[shown[-1]]
	var order: Array = range(_needs.size())
	order.sort_custom(func(a: int, b: int) -> bool: return latest[a] < latest[b])
	# Each line is named at its end, so colour is not needed to tell them apart.
	var lowest: float = INF
	for need: int in order:
		var color: Color = COLORS[need % COLORS.size()]
		var line: PackedVector2Array = shown.map(
			func(sample: int) -> Vector2: return _point(sample, _samples[sample][need])
		)
		if line.size() > 1:
			_chart.draw_polyline(line, color, 1.5, true)
		_chart.draw_circle(line[-1], 2.5, color, true, -1, true)
		lowest = minf(line[-1].y + 4, lowest - LINE_HEIGHT)
		lowest = maxf(lowest, (order.size() - order.find(need)) * LINE_HEIGHT)
		_write(
			Vector2(line[-1].x + 10, lowest),
			"%s %d%%" % [SimText.title(_needs[need]), latest[need] * 100 / FULL_NEED],
			color
		)


func _point(sample: int, value: float) -> Vector2:
	var area: Vector2 = _chart.size - MARGINS - Vector2(LEGEND_WIDTH, 8)
	return Vector2(
		MARGINS.x + area.x * (sample - _span.x) / SAMPLES, 8 + area.y * (1.0 - value / FULL_NEED)
	)


func _write(at: Vector2, text: String, color: Color) -> void:
	_chart.draw_string(get_theme_default_font(), at, text, HORIZONTAL_ALIGNMENT_LEFT, -1, 12, color)
