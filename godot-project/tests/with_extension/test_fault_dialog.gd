extends GameCase
## The game, when its world faults.


func test_a_fault_shows_the_replays_path_and_the_game_goes_on_from_before_it():
	await open_game()
	await press("Resume")
	await tap(KEY_F3)
	world.step(400)
	world.submit_command({"type": "light_fuse", "ticks": 2})
	expect_error("panic")
	expect_error("the bomb went off")
	await see("The simulation has stopped")
	check(FileAccess.file_exists(control("Path").text))
	await press("Close")
	await press("Lockdown")
	await scrub(0.5)
	await press("PlayOn")
	world.step(400)
	check(not world.is_faulted() and world.get_tick() > 500)
