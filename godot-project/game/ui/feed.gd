extends GamePanel
## The latest events. A click on one goes to its place.

const ROW: PackedScene = preload("feed_row.tscn")
const ROWS: int = 4
const NEWS: Dictionary[String, String] = {
	"admitted": "{name} was admitted",
	"intake": "The bus has come",
	"fight_stopped": "A guard stopped a fight",
	"escape_foiled": "{name} was caught",
	"plan_cancelled": "A plan no longer fits",
}
const ALARMS: Dictionary[String, String] = {
	"fight": "{name} started a fight",
	"injury": "{name} is hurt",
	"escape": "{name} escaped",
	"death": "{name} died",
	"out_of_money": "The money has run out",
	"no_meals": "The canteens have no meals",
}

## The newest first.
var _events: Array[Dictionary] = []


func _ready() -> void:
	world.event_occurred.connect(_note)
	world.world_reset.connect(_forget_future)
	for index: int in ROWS:
		var row: Button = ROW.instantiate()
		row.pressed.connect(_go_to.bind(index))
		%Rows.add_child(row)


func _begin() -> void:
	_events.clear()


func _refresh() -> void:
	%Quiet.visible = _events.is_empty()
	for index: int in ROWS:
		var row: Button = %Rows.get_child(index)
		row.visible = index < _events.size()
		if row.visible:
			var event: Dictionary = _events[index]
			var sentence: String = tr(ALARMS.get(event.name, NEWS.get(event.name))).format(
				{"name": event.who}
			)
			row.text = "%s  %s" % [SimText.time(world, event.tick), sentence]
			row.icon = (
				preload("../icons/alarm.svg")
				if ALARMS.has(event.name)
				else preload("../icons/news.svg")
			)
			row.disabled = event.cell == null


func _note(event: Dictionary) -> void:
	if NEWS.has(event.name) or ALARMS.has(event.name):
		event.who = world.get_character(event.character).get("name", tr("A prisoner"))
		_events.push_front(event)
		_events.resize(mini(_events.size(), ROWS))


func _forget_future() -> void:
	_events = _events.filter(func(event: Dictionary) -> bool: return event.tick < world.get_tick())


func _go_to(index: int) -> void:
	if index < _events.size() and _events[index].cell != null:
		var event: Dictionary = _events[index]
		game.look_at_cell(event.cell)
		game.selected = event.character if world.get_character(event.character) else 0
