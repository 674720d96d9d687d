extends HBoxContainer
## A card for each tool. Prices and locks come from the rules.

const CARD: PackedScene = preload("card.tscn")

@export var world: SimWorld
@export var pointer: ZooPointer

var _tools: Dictionary[Button, ZooTool] = {}
## The condition that unlocks each card.
var _locks: Dictionary[Button, String] = {}


func _ready() -> void:
	world.world_reset.connect(_deal)
	world.event_occurred.connect(_on_event)


func _process(_delta: float) -> void:
	for card: Button in _tools:
		card.set_pressed_no_signal(pointer.tool == _tools[card])
		card.disabled = world.evaluate(_locks[card]) == 0


func _on_event(event: Dictionary) -> void:
	if event.name == "rules_replaced":
		_deal()


func _deal() -> void:
	for old: Button in _tools.keys():
		old.free()
	_tools.clear()
	_locks.clear()
	pointer.tool = null
	var rules: Dictionary = world.get_rules()
	for tool: ZooTool in ZooTool.all(rules):
		var definition: Dictionary = tool.definition(rules)
		var card: Button = CARD.instantiate()
		card.name = tool.kind
		card.icon = ZooArt.picture(tool.kind)
		card.text = SimText.title(tool.kind) + "\n"
		card.text += "$%s" % definition.price if definition else " "
		card.toggled.connect(func(is_on: bool) -> void: pointer.tool = tool if is_on else null)
		add_child(card)
		_tools[card] = tool
		_locks[card] = definition.get("requires", {}).get("locked", "true")
