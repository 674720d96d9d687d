extends GameCase
## The game's scene, driven by the mouse and the keys.

const YARD = """
seed = 5
size = [24, 2, 24]
commands = [
  { type = "set_terrain", from = [9, 0, 7], to = [11, 0, 7], terrain = "wall" },
  { type = "set_terrain", from = [10, 0, 7], to = [10, 0, 7], terrain = "door" },
  { type = "place_object", object = "bus_stop", at = [22, 0, 22] },
  { type = "spawn_character", role = "prisoner", at = [15, 0, 11] },
  { type = "spawn_character", role = "guard", at = [17, 0, 8] },
]
"""
const PRISONER = 1
const GUARD = 2
const DOOR = Vector3i(10, 0, 7)
const HERE = Vector3i(9, 0, 9)
const THERE = Vector3i(13, 0, 12)


## Takes over a small prison, paused.
func _play(scenario = YARD):
	await open_game(write_file("yard.toml", scenario))
	await press("Resume")
	await tap(KEY_SPACE)


func _plans():
	return world.get_blueprint_ids().size()


func test_a_click_selects_someone_and_a_right_click_sends_them():
	await _play()
	await click_character(PRISONER)
	await see(world.get_character(PRISONER).name)
	await click_cell(HERE, MOUSE_BUTTON_RIGHT)
	check_equal(last_command(), {"type": "move_character", "character": PRISONER, "to": HERE})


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


func test_doors_lockdown_and_the_regime_give_their_commands():
	await _play()
	await press("Lock")
	for is_locked in [true, false]:
		await click_cell(DOOR)
		check_equal(world.get_cell(DOOR).locked, is_locked)
	await press("Lockdown")
	check_equal(world.get_stat("lockdown"), 1)
	await press("Regime")
	await press("Lockup")
	var hours = control("Hours").get_global_rect()
	var hour = func(which): return hours.position + hours.size * Vector2((which + 0.5) / 24, 0.6)
	await drag(hour.call(1), hour.call(3))
	var expected = ["sleep", "lockup", "lockup", "lockup", "sleep"]
	check_equal(Array(world.get_schedule("regime").slice(0, 5)), expected)


func test_staff_can_be_dismissed_and_prisoners_cannot():
	await _play()
	await click_character(PRISONER)
	check_equal(control("Dismiss"), null)
	await click_character(GUARD)
	await press("Dismiss")
	check_equal(Array(world.get_character_ids()), [PRISONER])


func test_an_event_jumps_to_its_place():
	await _play()
	apply(world, {"type": "set_stat", "character": PRISONER, "stat": "anger", "value": 1000})
	apply(world, {"type": "remove_character", "character": GUARD})
	var heard = record(world, ["event_occurred"])
	world.step(1500)
	var escape = (
		heard.map(func(entry): return entry[1]).filter(func(it): return it.name == "escape")
	)
	await see("escaped")
	var rows = control("Rows", control("Feed")).get_children()
	await press(rows.filter(func(row): return "escaped" in row.text)[0].text)
	check_equal(game.camera.focus, game.map.cell_to_global(escape[0].cell))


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


func test_a_step_is_one_tick_and_the_debug_panel_times_it():
	await _play()
	var tick = world.get_tick()
	await tap(KEY_F3)
	await tap(KEY_PERIOD)
	check_equal(world.get_tick(), tick + 1)
	await see("µs")
	check_contains(words(control("Debug")), world.get_world_hash())


func test_the_past_takes_no_orders_and_nothing_is_lost_by_looking_at_it():
	await _play()
	world.step(400)
	var now = world.get_world_hash()
	await frames()
	await scrub(0.5)
	await press("Lockdown")
	await see("This is the past")
	await press("BackToNow")
	check_equal([world.get_world_hash(), world.is_replaying()], [now, false])


func test_a_cause_leads_to_its_moment():
	await _play()
	var inside = {"from": Vector3i(9, 0, 4), "to": Vector3i(11, 0, 6)}
	build(world, "wall", Vector3i(8, 0, 3), Vector3i(12, 0, 7))
	build(world, "floor", inside.from, inside.to)
	build(world, "door", DOOR)
	apply(world, {"type": "place_object", "object": "bed", "at": inside.from})
	apply(world, {"type": "place_object", "object": "toilet", "at": inside.to})
	world.step(50)
	var tick = world.get_tick()
	await press("Lock")
	await click_cell(DOOR)
	await tap(KEY_ESCAPE)
	apply(world, inside.merged({"type": "set_zone", "room": "cell"}))
	world.step(600)
	await click_character(PRISONER)
	await see("Cause: Lock door")
	await press("Link")
	check_equal([world.get_tick(), world.is_replaying()], [tick, true])
	check(world.get_cell(DOOR).locked)


func test_a_typed_seed_is_used_and_a_bad_one_is_explained():
	await open_game(write_file("yard.toml", YARD))
	await press("SeedField")
	await type_text("lucky")
	expect_error("lucky")
	await press("NewPlot")
	check_contains(control("Problem").text, "lucky")
	await press("SeedField")
	await type_text(" 18446744073709551615 ")
	await press("NewPlot")
	check_equal([world.get_seed(), control("Goals") != null], [-1, true])


func test_a_save_is_not_replaced_unasked_and_a_damaged_one_leaves_the_game_running():
	await _play()
	for attempt in 2:
		await tap(KEY_ESCAPE)
		await press("ToSave")
		await tap(KEY_ENTER)
	await see("Save again to replace it")
	FileAccess.open(game.save_folder.path_join("My prison.simsave"), FileAccess.WRITE).close()
	await tap(KEY_ESCAPE)
	await press("ToLoad")
	expect_error("My prison")
	await press("Load")
	check_contains(control("Problem").text, "My prison")
	check_equal(world.get_seed(), 5)


func test_a_new_game_first_saves_the_one_that_is_left_even_from_its_past():
	await _play()
	world.step(400)
	var left = world.get_world_hash()
	await frames()
	await scrub(0.5)
	await tap(KEY_ESCAPE)
	await press("NewPlot")
	await tap(KEY_ESCAPE)
	await press("ToLoad")
	await press("Load")
	check_equal(world.get_world_hash(), left)


func test_overlays_show_rooms_and_reach():
	await _play()
	build(world, "wall", Vector3i(8, 0, 3), Vector3i(12, 0, 7))
	build(world, "staff_door", DOOR)
	var behind = DOOR + Vector3i.FORWARD
	build(world, "floor", behind)
	apply(world, {"type": "set_zone", "room": "cell", "from": behind, "to": behind})
	await press("Overlays")
	var shown = []
	for choice in ["Room status", "Prisoner reach", "Guard reach"]:
		await press(choice)
		var cells = game.overlay.material_override.get_shader_parameter("cells").get_image()
		shown.append([behind, HERE].map(func(cell): return cells.get_pixel(cell.x, cell.z).r8))
	check_equal(shown, [[1, 0], [1, 2], [2, 2]])


func test_the_chart_has_the_needs_of_before_it_was_opened():
	await _play()
	world.step(900 - world.get_tick())
	var hunger = world.get_character(PRISONER).needs.hunger
	world.step(2000)
	await press("Needs")
	var chart = control("Needs", control("Drawers"))
	await until("ten samples", func(): return chart._samples.size() == 10)
	check_equal(chart._samples[3][chart._needs.find("hunger")], hunger)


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


func test_the_game_autosaves_only_once_it_is_the_players():
	await open_game(write_file("yard.toml", YARD))
	world.step(world.autosave_ticks + 1)
	check(not DirAccess.dir_exists_absolute(game.save_folder))
	await press("Resume")
	await until("an autosave", func(): return world.get_autosaves().size() == 1)


func test_names_are_plain_text_and_words_are_translated():
	var names = "[world]\nfirst_names = ['[b]{name}%s']\nlast_names = ['Close']\n"
	write_file("rules.toml", names + FileAccess.get_file_as_string(RULES))
	var visitor = "commands = [{type = 'spawn_character', role = 'visitor', at = [12, 0, 12]}]"
	await _play("size = [24, 1, 24]\nrules = 'rules.toml'\n" + visitor)
	var translation = Translation.new()
	translation.locale = TranslationServer.get_locale()
	translation.add_message("Visitor", "Besucher")
	TranslationServer.add_translation(translation)
	await click_character(1)
	await see("[b]{name}%s Close")
	await see("Besucher")
	TranslationServer.remove_translation(translation)
