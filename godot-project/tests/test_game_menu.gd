extends YardCase
## Starting, saving and loading from the menu.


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


func test_the_game_autosaves_only_once_it_is_the_players():
	await open_game(write_file("yard.toml", YARD))
	world.step(world.autosave_ticks + 1)
	check(not DirAccess.dir_exists_absolute(game.save_folder))
	await press("Resume")
	await until("an autosave", func(): return world.get_autosaves().size() == 1)
