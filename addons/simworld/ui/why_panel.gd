@tool
@icon("../icons/why_panel.svg")
class_name SimWhyPanel
extends MarginContainer
## Shows one character's needs, the options that they weighed, the causes behind those, and their
## history. All of it is plain text.

## A cause or a line of history was clicked. Connect it to [method SimTimeline.go_to].
signal moment_chosen(tick: int)

const LAYOUT: PackedScene = preload("why_layout.tscn")
const NEED_ROW: PackedScene = preload("need_row.tscn")
const ENTRY_ROW: PackedScene = preload("entry_row.tscn")
const REFRESH_SECONDS: float = 0.2
## Reasons come from running ticks again. After that the panel rests this many times as long.
const REST_FACTOR: int = 30
const HISTORY_TAB: int = 1
const HISTORY_ROWS: int = 40
const NEED_COLORS: Array[Color] = [Color("6fbf73"), Color("e8c14a"), Color("e5604d")]

## The world to ask.
@export var world: SimWorld:
	set(value):
		world = value
		update_configuration_warnings()

## How far back the history goes.
@export_range(20, 28800, 1, "or_greater") var history_ticks: int = 7200

## The id of the character to show, or 0.
var character: int = 0:
	set(value):
		character = value
		refresh()

var _since_refresh: float = INF
var _rests_until_microseconds: int = 0
## What the character was doing when the list was made.
var _listed_for: Array = []
var _last_tick: int = 0
var _layout: Control = LAYOUT.instantiate()
var _needs: Control = _layout.get_node("%Needs")
var _tabs: TabBar = _layout.get_node("%Tabs")
var _list: Control = _layout.get_node("%List")


func _init() -> void:
	add_child(_layout, false, INTERNAL_MODE_FRONT)
	_tabs.tab_changed.connect(refresh.unbind(1))


func _process(delta: float) -> void:
	if Engine.is_editor_hint() or not is_instance_valid(world) or not world.is_started():
		return
	_since_refresh += delta
	if character != 0 and _since_refresh >= REFRESH_SECONDS and is_visible_in_tree():
		_since_refresh = 0.0
		_show(world.get_character(character))


func _get_configuration_warnings() -> PackedStringArray:
	return [] if world else ["Set World to the SimWorld node that this panel should ask."]


## Asks the world again in the next frame.
func refresh() -> void:
	_since_refresh = INF
	_rests_until_microseconds = 0
	_listed_for = []


func _show(person: Dictionary) -> void:
	if world.get_tick() < _last_tick:
		refresh()
	_last_tick = world.get_tick()
	_needs.visible = not person.is_empty()
	if person.is_empty():
		_layout.get_node("%Doing").text = tr("Not here at this time.")
		_listed_for = []
		_clear_list()
		return
	var role: String = SimText.title(person.role)
	_layout.get_node("%Name").text = person.name if person.name else "%s %d" % [role, person.id]
	_layout.get_node("%Doing").text = "%s · %s" % [role, _doing(person)]
	_show_needs(person.needs)
	var task: Array = [person.activity, person.goal, person.role]
	var began: int = Time.get_ticks_usec()
	# A row must not be replaced between the press and the release of a click.
	var is_clicking: bool = (
		Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT) and not _listed_for.is_empty()
	)
	if task != _listed_for and began >= _rests_until_microseconds and not is_clicking:
		_listed_for = task
		_clear_list()
		if _tabs.current_tab == HISTORY_TAB:
			_list_history()
		else:
			_list_reasons(world.explain(character))
		_rests_until_microseconds = began + (Time.get_ticks_usec() - began) * REST_FACTOR


func _doing(entry: Dictionary) -> String:
	var words: Dictionary = {"activity": SimText.title(entry.activity)}
	match entry.get("phase"):
		"walking":
			return tr("{activity}, on the way").format(words)
		"queueing":
			return tr("{activity}, in the queue").format(words)
	return words.activity


func _show_needs(needs: Dictionary) -> void:
	while _needs.get_child_count() < needs.size():
		_needs.add_child(NEED_ROW.instantiate())
	for index: int in _needs.get_child_count():
		var row: Control = _needs.get_child(index)
		row.visible = index < needs.size()
		if row.visible:
			var bar: ProgressBar = row.get_node("Bar")
			row.get_node("Need").text = SimText.title(needs.keys()[index])
			bar.value = needs.values()[index]
			bar.self_modulate = NEED_COLORS[int(bar.ratio > 0.5) + int(bar.ratio > 0.8)]


func _list_reasons(reasons: Dictionary) -> void:
	if reasons.is_empty():
		return
	if reasons.options.is_empty():
		_add_row(tr("No choice was made"), "", tr("They were told to, or have only just come."))
	var causes: Array = reasons.causes
	for option: Dictionary in reasons.options:
		var score: String = "" if option.score == null else str(option.score)
		var row: Control = _add_row(SimText.title(option.activity), score, _verdict(option))
		row.tooltip_text = option.text
		row.get_node("%Title").theme_type_variation = &"AccentLabel" if option.chosen else &""
		row.modulate.a = 0.7 if option.score == null else 1.0
		for cause: Dictionary in causes.filter(_is_behind.bind(option.activity)):
			_add_cause(cause)
	for cause: Dictionary in causes.filter(_is_behind.bind("")):
		_add_cause(cause)


func _is_behind(cause: Dictionary, activity: String) -> bool:
	return cause.option == activity


func _verdict(option: Dictionary) -> String:
	var verdict: String = SimText.reason(option)
	if option.code in ["unmet", "unsuitable"] and option.arguments.name:
		verdict = tr("Only if: {name}").format({"name": SimText.title(option.arguments.name)})
	var terms: PackedStringArray = []
	for term: Dictionary in option.terms:
		if term.name != term.expression and term.value != 0:
			terms.append("%s %d" % [SimText.title(term.name), term.value])
	return verdict if terms.is_empty() else "%s\n%s" % [verdict, ", ".join(terms)]


func _add_cause(cause: Dictionary) -> void:
	var maker: String = cause.activity if cause.activity else cause.event
	if maker.is_empty():
		maker = world.get_journal(cause.command - 1, 1)[0].command.type
	var title: String = tr("Cause: {name}").format({"name": SimText.title(maker)})
	_link(_add_row(title, "", SimText.reason(cause)), cause.tick)


func _list_history() -> void:
	var from: int = maxi(world.get_tick() - history_ticks, 0)
	var history: Array[Dictionary] = world.get_character_history(character, from)
	history.reverse()
	for entry: Dictionary in history.slice(0, HISTORY_ROWS):
		_link(_add_row(_doing(entry), "", ""), entry.tick)


func _add_row(title: String, score: String, detail: String) -> Control:
	var row: Control = ENTRY_ROW.instantiate()
	row.get_node("%Title").text = title
	row.get_node("%Score").text = score
	row.get_node("%Detail").text = detail
	row.get_node("%Detail").visible = not detail.is_empty()
	_list.add_child(row)
	return row


func _link(row: Control, tick: int) -> void:
	var link: Button = row.get_node("%Link")
	link.show()
	link.pressed.connect(moment_chosen.emit.bind(tick))
	row.get_node("%Score").text = SimText.time(world, tick) + " ›"
	row.get_node("%Score").theme_type_variation = &"LinkLabel"


func _clear_list() -> void:
	for row: Control in _list.get_children():
		row.hide()
		row.queue_free()
