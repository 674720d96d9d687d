extends GamePanel
## The why panel of the selected character, and what can be done with them.

signal moment_chosen(tick: int)

@onready var _why: SimWhyPanel = %Why


func _ready() -> void:
	_why.world = world
	_why.moment_chosen.connect(moment_chosen.emit)


func _process(delta: float) -> void:
	visible = game.selected != 0
	if _why.character != game.selected:
		_why.character = game.selected
		refresh_soon()
	super(delta)


func _refresh() -> void:
	var person: Dictionary = world.get_character(game.selected)
	%Find.disabled = person.is_empty()
	%Dismiss.visible = (
		not person.is_empty()
		and game.rules.commands.has("dismiss")
		and game.rules.roles[person.role].get("price") != null
	)


func _on_find_pressed() -> void:
	var person: Dictionary = world.get_character(game.selected)
	if person:
		game.look_at_cell(person.cell)


func _on_dismiss_pressed() -> void:
	if game.orders.give({"type": "dismiss", "character": game.selected}):
		game.selected = 0


func _on_close_pressed() -> void:
	game.selected = 0
