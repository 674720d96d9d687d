extends GamePanel
## Holds the panels of a running game, and shows the ghost's tip and passing notices.

signal menu_requested

const Toolbar: GDScript = preload("toolbar.gd")
const NOTICE_SECONDS: float = 3.5
const TIP_OFFSET: Vector2 = Vector2(18, 18)

@onready var _toolbar: Toolbar = %Toolbar
@onready var _tip: Control = %Tip


func _ready() -> void:
	game.noticed.connect(_show_notice)
	%TopBar.get_node("%Menu").pressed.connect(menu_requested.emit)
	%TopBar.get_node("%DebugSwitch").toggled.connect(%Debug.set_visible)


func _process(_delta: float) -> void:
	_tip.visible = game.pointer.visible
	if _tip.visible:
		%Summary.text = game.pointer.summary
		%Problem.text = game.pointer.problem
		%Problem.visible = not game.pointer.problem.is_empty()
		_tip.reset_size()
		_tip.position = (game.pointer.screen_position + TIP_OFFSET).min(size - _tip.size)


func _unhandled_key_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo() or not visible:
		return
	if event.keycode == KEY_F3:
		%TopBar.get_node("%DebugSwitch").button_pressed = not %Debug.visible
	elif event.is_action("ui_cancel"):
		accept_event()
		_step_back()


## Puts down or closes one thing at a time, and then asks for the menu.
func _step_back() -> void:
	if game.pointer.tool:
		game.pointer.tool = null
	elif _toolbar.close():
		return
	elif game.selected != 0:
		game.selected = 0
	else:
		menu_requested.emit()


func _show_notice(message: String) -> void:
	%NoticeText.text = message
	%Notice.show()
	%NoticeTimer.start(NOTICE_SECONDS)
