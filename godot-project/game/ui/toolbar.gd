extends GamePanel
## The row of headings. Each opens a drawer above it: the palette, or the panel of its own name.

const Palette: GDScript = preload("palette.gd")

@export var drawers: Control

var _headings: ButtonGroup = ButtonGroup.new()


func _ready() -> void:
	_headings.allow_unpress = true
	for button: Button in %Buttons.find_children("", "Button"):
		if button.toggle_mode:
			button.button_group = _headings
			button.pressed.connect(_open_drawer)


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_undo") and is_visible_in_tree():
		game.orders.undo()


## Returns whether a drawer was open.
func close() -> bool:
	var heading: BaseButton = _headings.get_pressed_button()
	if heading:
		heading.button_pressed = false
		_open_drawer()
	return heading != null


func _begin() -> void:
	close()
	%Intake.disabled = not game.rules.commands.has("take_in")
	%Regime.disabled = game.rules.schedules.is_empty()
	%Needs.disabled = game.rules.needs.is_empty()


func _open_drawer() -> void:
	game.pointer.tool = null
	for drawer: Control in drawers.get_children():
		drawer.hide()
	var heading: BaseButton = _headings.get_pressed_button()
	if heading and drawers.has_node(NodePath(heading.name)):
		drawers.get_node(NodePath(heading.name)).show()
	elif heading:
		var palette: Palette = drawers.get_node("Palette")
		palette.open(heading.name)


func _on_undo_pressed() -> void:
	game.orders.undo()
