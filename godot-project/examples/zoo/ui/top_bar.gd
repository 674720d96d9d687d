extends PanelContainer
## The zoo's figures, the ticket price, the speed, and the choice of scenario.

@export var game: ZooGame


func _ready() -> void:
	for scenario: String in ZooGame.SCENARIOS:
		%Scenario.add_item(SimText.title(scenario))


func _process(_delta: float) -> void:
	var world: SimWorld = game.world
	if not world.is_started():
		return
	var stats: Dictionary = world.get_stats()
	%Money.text = "$" + SimText.number(stats.money)
	%Date.text = "Day %d" % world.get_clock().day
	%Visitors.text = "%d visitors" % world.evaluate("count(roles.visitor)")
	%Fans.text = "%d fans" % stats.fans
	%Price.text = "Ticket $%d" % stats.ticket_price
	%Price.tooltip_text = "Visitors think that $%d is fair." % stats.fair_price
	%Stars.tooltip_text = "A visitor who leaves happy is a fan. Each star unlocks a species."
	for star: Control in %Stars.get_children():
		star.modulate = Color.WHITE if star.get_index() < stats.stars else Color(0, 0, 0, 0.35)


func _change_price(change: int) -> void:
	var price: int = game.world.get_stat("ticket_price") + change
	game.world.submit_command({"type": "set_price", "price": price})
	game.world.step(0)


func _set_speed(speed: float) -> void:
	game.world.speed_scale = speed


func _play(index: int) -> void:
	game.play(index)


func _save() -> void:
	game.world.save_world(ZooGame.SAVE)


func _load() -> void:
	if FileAccess.file_exists(ZooGame.SAVE):
		game.world.load_world(ZooGame.SAVE)
