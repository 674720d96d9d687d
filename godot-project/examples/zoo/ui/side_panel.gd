extends PanelContainer
## The scenario's goals, and the selected character.
##
## The goals are the conditions of the rules' event [code]won[/code], so they need no script.

const GOAL: PackedScene = preload("goal.tscn")

@export var world: SimWorld
@export var pointer: ZooPointer

var _goals: Dictionary[CheckBox, String] = {}


func _ready() -> void:
	world.world_reset.connect(_list_goals)
	world.event_occurred.connect(_on_event)


func _process(_delta: float) -> void:
	if not world.is_started():
		return
	for row: CheckBox in _goals:
		row.button_pressed = world.evaluate(_goals[row]) != 0
	%Heading.text = _heading(world.get_stats())
	var character: Dictionary = world.get_character(pointer.selected)
	%Help.visible = character.is_empty()
	%Selected.visible = not character.is_empty()
	if character:
		%SendAway.visible = world.preview_command(_farewell()).ok
	if %Why.character != pointer.selected:
		%Why.character = pointer.selected


func _heading(stats: Dictionary) -> String:
	if "outcome" not in stats:
		return "Free play"
	return ["By the end of day %d" % stats.last_day, "You won!", "You lost."][stats.outcome]


func _on_event(event: Dictionary) -> void:
	match event.name:
		"rules_replaced":
			_list_goals()
		"star":
			%News.text = "A new star, and a new species to buy!"
		"starved":
			%News.text = "An animal has starved. Keepers need a gate, a trough and a store."
		"lost_patience":
			%News.text = "Someone has given up queueing."
		"won":
			%News.text = "Every goal is met. Play on, or choose another zoo."


func _list_goals() -> void:
	for old: CheckBox in _goals.keys():
		old.free()
	_goals.clear()
	%News.text = ""
	var goals: Dictionary = world.get_rules().events.get("won", {}).get("when", {})
	for title: String in goals:
		var row: CheckBox = GOAL.instantiate()
		row.text = title
		%Goals.add_child(row)
		_goals[row] = str(goals[title])


func _farewell() -> Dictionary:
	return {"type": "send_away", "character": pointer.selected}


func _send_away() -> void:
	world.submit_command(_farewell())
	world.step(0)
