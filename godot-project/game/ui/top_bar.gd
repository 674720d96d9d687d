extends GamePanel
## The clock, the money and the population, and the switches for lockdown, floor and speed.

const IN_CUSTODY: PackedStringArray = ["prisoner", "arrival"]
## By button. The last is more than any machine can do, so the frame budget sets the pace.
const SPEEDS: Dictionary[String, float] = {"Normal": 1, "Fast": 3, "Faster": 10, "Fastest": 100_000}


func _ready() -> void:
	for speed: String in SPEEDS:
		get_node("%" + speed).pressed.connect(_set_speed.bind(SPEEDS[speed]))


func _unhandled_key_input(event: InputEvent) -> void:
	if not event.is_pressed() or not is_visible_in_tree():
		return
	match event.keycode:
		KEY_SPACE when not event.is_echo():
			_on_pause_pressed()
		KEY_PERIOD:
			_on_step_pressed()
		KEY_1, KEY_2, KEY_3, KEY_4:
			_set_speed(SPEEDS.values()[event.keycode - KEY_1])
		KEY_PAGEUP:
			_change_floor(1)
		KEY_PAGEDOWN:
			_change_floor(-1)


func _refresh() -> void:
	var stats: Dictionary = world.get_stats()
	var money: int = stats.get(game.rules.world.currency, 0)
	%Clock.text = SimText.date(world, world.get_tick())
	%Block.text = ""
	for schedule: String in game.rules.schedules:
		%Block.text = SimText.title(world.get_schedule(schedule)[world.get_clock().hour])
	%Money.text = PrisonGame.money(money)
	%Money.theme_type_variation = &"WarningLabel" if money < 0 else &"MoneyLabel"
	var counts: Array[int] = [0, 0]
	for role: String in game.rules.roles:
		counts[int(role in IN_CUSTODY)] += world.evaluate("count(roles.%s)" % role)
	%Prisoners.text = tr_n("%s prisoner", "%s prisoners", counts[1]) % SimText.number(counts[1])
	%Employees.text = tr("%s staff") % SimText.number(counts[0])
	%Lockdown.visible = game.rules.commands.has("lockdown")
	%Lockdown.set_pressed_no_signal(stats.get("lockdown", 0) != 0)
	%Floor.text = tr("Floor %d") % (game.level + 1)
	%FloorDown.disabled = game.level == 0
	%FloorUp.disabled = game.level == world.get_map_size().y - 1
	%Pause.set_pressed_no_signal(world.paused)
	for speed: String in SPEEDS:
		var is_chosen: bool = not world.paused and world.speed_scale == SPEEDS[speed]
		get_node("%" + speed).set_pressed_no_signal(is_chosen)


func _set_speed(speed: float) -> void:
	world.speed_scale = speed
	world.paused = false
	refresh_soon()


func _change_floor(by: int) -> void:
	game.level += by
	refresh_soon()


func _on_pause_pressed() -> void:
	world.paused = not world.paused
	refresh_soon()


func _on_step_pressed() -> void:
	world.paused = true
	if not world.is_faulted():
		world.step()
	refresh_soon()


func _on_lockdown_toggled(is_on: bool) -> void:
	game.orders.give({"type": "lockdown", "on": is_on})
	refresh_soon()
