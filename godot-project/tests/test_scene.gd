extends WorldCase
## The game's scene, driven by the mouse.

const PLOT = """
seed = 5
size = [12, 2, 12]
[[commands]]
type = "spawn_character"
role = "prisoner"
at = [6, 0, 6]
"""
const EMPTY_CELL = Vector3i(3, 0, 4)

var _game
var _world


func _open():
	get_window().size = Vector2i(1280, 720)
	_game = load("res://game/main.tscn").instantiate()
	_game.scenario = write_file("plot.toml", PLOT)
	_world = _game.get_node("SimWorld")
	add_child(_game)
	await _frames()
	await _press("Pause")


func _frames():
	for frame in 3:
		await get_tree().process_frame


func _hud(title):
	return _game.get_node("Hud").find_child(title)


func _press(button):
	await _click_screen(_hud(button).get_global_rect().get_center())


func _click_cell(cell):
	await _click_point(Vector3(cell) + Vector3(0.5, 0, 0.5))


func _click_point(point):
	await _click_screen(_game.get_node("Camera").unproject_position(point))


func _click_screen(at):
	var motion = InputEventMouseMotion.new()
	motion.position = at
	get_viewport().push_input(motion, true)
	for is_down in [true, false]:
		var click = InputEventMouseButton.new()
		click.button_index = MOUSE_BUTTON_LEFT
		click.position = at
		click.pressed = is_down
		get_viewport().push_input(click, true)
	await _frames()


func test_a_click_selects_someone_and_the_next_sends_them():
	await _open()
	var id = _world.get_character_ids()[0]
	await _click_point(_world.get_character_position(id) + Vector3(0, 0.5, 0))
	check_equal(_hud("CharacterName").text, "Prisoner %d" % id)
	await _click_cell(EMPTY_CELL)
	var expected = {"type": "move_character", "character": id, "to": EMPTY_CELL}
	check_equal(_world.get_journal().back().command, expected)


func test_a_click_builds_while_paused():
	await _open()
	var tick = _world.get_tick()
	await _press("Wall")
	await _click_cell(EMPTY_CELL)
	check_equal([_world.get_cell(EMPTY_CELL).terrain, _world.get_tick()], ["wall", tick])


func test_a_rejection_is_shown_as_plain_text():
	await _open()
	await _press("Lock")
	await _click_cell(EMPTY_CELL)
	check(_hud("Message").is_visible_in_tree() and _hud("Message") is Label)
	check_equal(_hud("Message").text, "There is no door at 3,0,4")


func test_the_floor_switch_moves_both_views():
	await _open()
	var views = [_game.get_node("MapView"), _game.get_node("CharacterView")]
	check_equal(views.map(func(view): return view.top_floor), [0, 0])
	await _press("FloorUp")
	await _press("FloorUp")
	check_equal(views.map(func(view): return view.top_floor), [1, 1])


func test_a_new_game_has_a_new_seed_and_shows_it():
	await _open()
	await _press("NewGame")
	await get_tree().create_timer(0.3).timeout
	await _frames()
	check(_world.get_seed() != 5)
	check_equal(_hud("Seed").text, str(_world.get_seed()))
	check_equal(_hud("Hash").text, _world.get_world_hash())
