extends GamePanel
## The cards under one heading of the toolbar.

const Card: GDScript = preload("card.gd")
const Catalog: GDScript = preload("../build/catalog.gd")
const CARD: PackedScene = preload("card.tscn")


func _ready() -> void:
	game.pointer.tool_changed.connect(refresh_soon)


func open(heading: String) -> void:
	_empty(%Cards)
	var tools: Array[BuildTool] = Catalog.tools(heading, game.rules)
	for tool: BuildTool in tools:
		var card: Card = CARD.instantiate()
		%Cards.add_child(card)
		card.present(tool, game)
	if tools.size() == 1:
		game.pointer.tool = tools[0]
	show()


func _refresh() -> void:
	var tool: BuildTool = game.pointer.tool
	%Hint.text = tool.hint if tool else tr("Choose one. A right click puts it down again.")
	for card: Card in %Cards.get_children():
		card.set_pressed_no_signal(card.tool == tool)
