extends GamePanel
## Takes in prisoners: some now, or some each morning.


func _refresh() -> void:
	var stats: Dictionary = world.get_stats()
	var waiting: int = world.evaluate("count(roles.arrival)")
	%Vacancies.text = tr("Free beds: {beds} · Waiting at the bus stop: {waiting}").format(
		{"beds": stats.vacancies, "waiting": waiting}
	)
	%Daily.text = tr("Each morning at 08:00: %d") % stats.daily_intake


func _take_in(count: int) -> void:
	game.orders.give({"type": "take_in", "count": count})
	refresh_soon()


func _change_daily(by: int) -> void:
	var value: int = world.get_stat("daily_intake") + by
	game.orders.give({"type": "set_stat", "stat": "daily_intake", "value": value})
	refresh_soon()
