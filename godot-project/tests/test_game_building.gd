extends YardCase
## Building, by the mouse and the keys.


func test_a_ghost_shows_its_cost_and_a_plan_is_made_while_paused_and_undone():
	await _play()
	var before = [world.get_tick(), world.get_stat("money")]
	var cost = 14 * game.rules.terrain.wall.price + 6 * game.rules.terrain.floor.price
	await choose("Build", "Building")
	move_mouse(on_screen(HERE))
	set_button(MOUSE_BUTTON_LEFT, true)
	move_mouse(on_screen(THERE))
	await see("Building · 5 × 4 · $%d" % cost)
	set_button(MOUSE_BUTTON_LEFT, false)
	check_equal([_plans(), world.get_tick(), world.get_stat("money") + cost], [20] + before)
	await tap(KEY_Z | KEY_MASK_CMD_OR_CTRL)
	check_equal([_plans(), world.get_tick(), world.get_stat("money")], [0] + before)


func test_a_wall_is_straight_and_part_of_its_plan_can_be_cancelled():
	await _play()
	await choose("Build", "Wall")
	await drag_cells(HERE, THERE)
	check_equal(_plans(), 5)
	await choose("Remove", "Cancel plans")
	await drag_cells(HERE, HERE + Vector3i(1, 0, 1))
	check_equal(_plans(), 3)
	await choose("Remove", "Demolish")
	await click_cell(DOOR)
	check_equal(world.get_blueprint(world.get_cell(DOOR).blueprints[0]).design, "demolition")


func test_an_object_turns_and_its_ghost_says_why_it_is_not_allowed():
	await _play()
	await choose("Objects", "Bed")
	move_mouse(on_screen(DOOR))
	await see("It needs a clear floor")
	await click_cell(DOOR)
	check_equal(_plans(), 0)
	await tap(KEY_R)
	await click_cell(HERE)
	check_equal(world.get_blueprint(world.get_blueprint_ids()[0]).to, HERE + Vector3i.RIGHT)


func test_nothing_is_planned_of_a_building_that_can_only_partly_be_paid_for():
	await _play()
	var walls = 14 * game.rules.terrain.wall.price
	apply(world, {"type": "set_stat", "stat": "money", "value": walls})
	await choose("Build", "Building")
	await drag_cells(HERE, THERE)
	await see("There is not enough money")
	check_equal([_plans(), world.get_stat("money")], [0, walls])


func test_the_palette_comes_from_the_rules():
	await _play("size = [24, 1, 24]\nrules = '%s'" % RULES)
	for heading in ["Build", "Rooms", "Staff", "Remove", "Lock", "Overlays", "Objects"]:
		await press(heading)
	check_equal(words(control("Cards")).strip_edges(), "Bench")


func test_a_room_says_what_it_lacks():
	await _play()
	await choose("Rooms", "Cell")
	await drag_cells(HERE, THERE)
	await see("Cell\nNeeds: Walls, Bed, Toilet")


func test_a_click_zones_the_inside_of_a_planned_building_but_not_the_open_ground():
	await _play()
	await choose("Build", "Building")
	await drag_cells(HERE, THERE)
	await choose("Rooms", "Cell")
	var corner = Vector3i(1, 0, 1)
	await click_cell(HERE + corner)
	check_equal([last_command().from, last_command().to], [HERE + corner, THERE - corner])
	await click_cell(THERE + corner)
	check_equal(last_command().from, last_command().to)


func test_a_door_goes_into_the_wall_whose_top_is_clicked():
	await _play()
	var wall = DOOR + Vector3i.RIGHT
	await choose("Build", "Door")
	var top = game.map.cell_to_global(wall) + Vector3.UP * game.rules.terrain.wall.height / 100
	await click(game.camera.unproject_position(top))
	check_equal(last_command().from, wall)


func test_the_floor_switch_moves_both_views():
	await _play()
	check_equal([game.map.top_floor, game.characters.top_floor], [0, 0])
	await press("FloorUp")
	await tap(KEY_PAGEUP)
	check_equal([game.map.top_floor, game.characters.top_floor], [1, 1])


func test_the_camera_pans_orbits_and_zooms():
	await _play()
	var camera = game.camera
	var before = [camera.focus, camera.yaw_degrees, camera.distance]
	await drag(Vector2(600, 300), Vector2(640, 320), MOUSE_BUTTON_MIDDLE)
	check(camera.focus != before[0])
	await drag(Vector2(600, 300), Vector2(640, 320), MOUSE_BUTTON_RIGHT)
	await click(Vector2(600, 300), MOUSE_BUTTON_WHEEL_UP)
	check(camera.yaw_degrees != before[1] and camera.distance < before[2])
	before = [camera.focus, camera.yaw_degrees]
	for key in [KEY_W, KEY_Q]:
		await tap(key, 3)
	check(camera.focus != before[0] and camera.yaw_degrees < before[1])


func test_workers_build_an_upper_floor():
	await _play()
	await choose("Staff", "Worker")
	await click_cell(THERE)
	await choose("Build", "Stairs")
	await click_cell(HERE)
	await tap(KEY_PAGEUP)
	await choose("Build", "Floor")
	await drag_cells(HERE + Vector3i.UP, THERE + Vector3i.UP)
	world.step(2000)
	check(_plans() == 0 and world.can_reach(THERE, THERE + Vector3i.UP, "worker"))
