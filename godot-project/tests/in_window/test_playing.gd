extends GameCase
## A first game, from the empty plot on. It reads the world to know what has happened, and changes
## it only through the mouse and the keys. The replay and the screenshots go to the output folder.

const LAST_TICK = 2 * 24 * 1200

var _prisoner = 0


func test_a_first_game():
	await open_game()
	game.save_folder = output
	await press("SeedField")
	await type_text("2024")
	# With no frame before the pause, every run is the same game.
	press("NewPlot")
	await tap(KEY_SPACE)
	check_equal([world.get_seed(), world.get_tick()], [2024, 0])
	await _build()
	await _hire()
	await _watch("eat", "Eat")
	await _watch("sleep", "Sleep")
	await _ask_why()
	await _save_and_load()
	await _scrub_back_and_play_on()
	await tap(KEY_ESCAPE)
	await press("BugReport")
	await see(output)
	await photograph("bug report")


func _at(x, z):
	return Vector3i(x, 0, z)


func _build():
	await choose("Build", "Building")
	await drag_cells(_at(16, 14), _at(20, 19))
	await drag_cells(_at(20, 12), _at(27, 19))
	await drag_cells(_at(27, 14), _at(32, 19))
	await choose("Build", "Door")
	for door in [_at(18, 19), _at(23, 19), _at(27, 17)]:
		await click_cell(door)
	for room in [["Cell", 18], ["Canteen", 23], ["Kitchen", 30]]:
		await choose("Rooms", room[0])
		await click_cell(_at(room[1], 16))
	for object in [["Bed", 17, 15], ["Toilet", 19, 15], ["Table", 22, 15], ["Cooker", 29, 15]]:
		await choose("Objects", object[0])
		await click_cell(_at(object[1], object[2]))
	await photograph("plans")
	await _run_until("the building", func(): return world.get_blueprint_ids().is_empty())
	check_equal([world.get_room_ids().size(), world.get_lacking_room_ids().size()], [3, 0])


func _hire():
	for role in ["Guard", "Cook"]:
		await choose("Staff", role)
		await click_cell(_at(23, 21))
	var heard = record(world, ["character_spawned"])
	await press("Intake")
	await press("TakeOne")
	_prisoner = heard[0][1]
	await tap(KEY_ESCAPE)
	await _run_until("the admission", func(): return world.evaluate("count(roles.prisoner)") == 1)


## Runs until the prisoner is at it, and reads that in their panel.
func _watch(activity, label):
	var is_at_it = func():
		var person = world.get_character(_prisoner)
		return person.activity == activity and person.phase == "doing"
	await _run_until(activity, is_at_it)
	await click_character(_prisoner)
	await see("Prisoner · %s\n" % label)
	check_equal(game.characters.get_pose(_prisoner).animation, activity)
	await photograph(activity)
	await press("Close")


func _ask_why():
	await click_character(_prisoner)
	await see("It was the best option")
	await see("Lights out 500")
	var tabs = control("Tabs")
	await click(tabs.global_position + tabs.get_tab_rect(1).get_center())
	await see("Sleep, on the way")
	await photograph("history")


func _save_and_load():
	var saved = world.get_world_hash()
	await tap(KEY_ESCAPE)
	await tap(KEY_ESCAPE)
	await press("ToSave")
	await type_text("First night")
	await tap(KEY_ENTER)
	await tap(KEY_PERIOD)
	check(world.get_world_hash() != saved)
	await tap(KEY_ESCAPE)
	await press("ToLoad")
	await photograph("loading")
	await press("Load")
	check_equal(world.get_world_hash(), saved)


func _scrub_back_and_play_on():
	var end = world.get_tick()
	await scrub(0.5)
	var tick = world.get_tick()
	check(world.is_replaying() and absi(tick * 2 - end) < end / 10, "at %d of %d" % [tick, end])
	await photograph("the past")
	await press("PlayOn")
	await press("Lockdown")
	await _run_until("a new future", func(): return world.get_tick() > tick + 200)
	check(not world.is_replaying() and world.get_end_tick() < end)
	check_equal(last_command(), {"type": "lockdown", "on": true})


## Presses 4 for the top speed, and Space in the very tick that the condition comes to hold.
func _run_until(what, condition):
	var watch = func(_tick):
		if not world.paused and (condition.call() or world.get_tick() > LAST_TICK):
			tap(KEY_SPACE)
	world.ticked.connect(watch)
	await tap(KEY_4)
	await until(what, func(): return world.paused, 120_000)
	check(condition.call(), "two days passed without: %s" % what)
	world.ticked.disconnect(watch)
