extends GameCase
## The example zoo, played with the mouse. Its rules are tested in rust/host/tests/colony/zoo.rs.

var zoo: ZooGame


func open_zoo():
	get_window().size = Vector2i(1280, 720)
	zoo = load("res://examples/zoo/zoo.tscn").instantiate()
	add_child(zoo)
	world = zoo.world
	world.auto_tick = false
	await frames(4)


func control(title, parent = zoo.get_node("Hud")):
	return super(title, parent)


func on_screen(cell):
	return zoo.get_canvas_transform() * ZooArt.area(cell, cell).get_center()


func test_a_player_builds_an_enclosure_and_stocks_it():
	await open_zoo()
	await press("enclosure")
	await drag_cells(Vector3i(30, 0, 9), Vector3i(23, 0, 3))
	await press("trough")
	await click_cell(Vector3i(25, 0, 5))
	world.step(1500)
	await press("flamingo")
	await click_cell(Vector3i(5, 0, 5))
	check_equal(world.evaluate("count(roles.flamingo)"), 0)
	await click_cell(Vector3i(27, 0, 6))
	world.step(1500)
	var room = world.get_room(world.get_cell(Vector3i(27, 0, 6)).room)
	check(room.working and room.stats.appeal > 0, str(room))
	check(world.get_object(world.get_cell(Vector3i(25, 0, 5)).object).items.feed > 0)
	await frames()
	check_equal(zoo.get_node("Standing/Crowd")._sprites.size(), world.get_character_ids().size())

	await press("demolish")
	await drag_cells(Vector3i(23, 0, 3), Vector3i(30, 0, 9))
	world.step(2500)
	check_equal(world.get_cell(Vector3i(23, 0, 3)).terrain, "grass")


func test_the_panels_follow_prices_stars_and_goals():
	await open_zoo()
	await press("Dearer")
	await see("Ticket $9")
	check(control("giraffe").disabled and not control("Win 400 fans").button_pressed)
	apply(world, SimCommands.set_stat("fans", 400))
	world.step(100)
	await see("A new star")
	await frames()
	await press("giraffe")
	for x in [14, 15]:
		await click_cell(Vector3i(x, 0, 17))
	world.step(40)
	await see("You won!")
	check(control("Win 400 fans").button_pressed)


func test_a_click_selects_an_animal_who_can_be_sent_away():
	await open_zoo()
	await click_cell(Vector3i(16, 0, 15))
	await see("Appetite")
	await press("Send away")
	check_equal(world.evaluate("count(roles.zebra)"), 1)


func test_every_scenario_opens_and_every_kind_has_a_picture():
	await open_zoo()
	for index in ZooGame.SCENARIOS.size():
		zoo.play(index)
		world.step(300)
		await frames(2)
		check(world.evaluate("count(roles.zebra)") > 0)
	await see("Free play")
	for kind in world.get_rules().objects:
		check(ZooArt.picture(kind) != null)
