extends YardCase
## Running the prison, asking why, and moving through time.


func test_a_click_selects_someone_and_a_right_click_sends_them():
	await _play()
	await click_character(PRISONER)
	await see(world.get_character(PRISONER).name)
	await click_cell(HERE, MOUSE_BUTTON_RIGHT)
	check_equal(last_command(), {"type": "move_character", "character": PRISONER, "to": HERE})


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
