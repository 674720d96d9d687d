class_name GamePanel
extends PanelContainer
## The base of the game's panels. One that can be seen is refreshed a few times a second.

@export var refresh_seconds: float = 0.2

var game: PrisonGame
var world: SimWorld

var _since_refresh: float = INF


func _enter_tree() -> void:
	var ancestor: Node = self
	while ancestor is not PrisonGame:
		ancestor = ancestor.get_parent()
	game = ancestor
	world = game.world
	game.began.connect(_begin)
	world.world_reset.connect(refresh_soon)
	visibility_changed.connect(refresh_soon)


func _process(delta: float) -> void:
	_since_refresh += delta
	if _since_refresh >= refresh_seconds and is_visible_in_tree() and world.is_started():
		_since_refresh = 0.0
		_refresh()


func refresh_soon() -> void:
	_since_refresh = INF


## Called when a game has been started or loaded, whose rules may be new.
func _begin() -> void:
	pass


func _refresh() -> void:
	pass


func _empty(container: Node) -> void:
	for child: Node in container.get_children():
		container.remove_child(child)
		child.queue_free()


## Adds one of a group of buttons, of which one is down.
func _add_choice(container: Node, text: String, group: ButtonGroup, choose: Callable) -> Button:
	var button: Button = Button.new()
	button.text = text
	button.toggle_mode = true
	button.button_group = group
	button.focus_mode = Control.FOCUS_NONE
	button.pressed.connect(choose)
	container.add_child(button)
	return button
