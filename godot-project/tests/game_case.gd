# gdlint: disable=max-public-methods
class_name GameCase
extends WorldCase
## Helpers for tests that play the game's scene. They act only through mouse and key events.

const PATIENCE_MILLISECONDS = 20_000
## Between photographs the map is drawn small, since a virtual screen has no GPU.
const DRAFT_SCALE = 0.25

var game: PrisonGame
var world: SimWorld
## Where a test in a window leaves its pictures and replays.
var output = OS.get_environment("SIMWORLD_TEST_OUTPUT")

var _mouse = Vector2.ZERO
var _buttons = 0
## After one wait has failed, the rest do not hold up the run.
var _has_given_up = false


## Opens the game at its start menu, with this scenario running behind it.
func open_game(scenario = "res://scenarios/plot.toml"):
	get_window().size = Vector2i(1280, 720)
	get_viewport().scaling_3d_scale = DRAFT_SCALE
	game = load("res://game/main.tscn").instantiate()
	game.scenario = scenario
	game.save_folder = temporary("saves")
	world = game.world
	world.fault_folder = temporary("faults")
	add_child(game)
	await frames(2)


func frames(count = 1):
	for frame in count:
		await get_tree().process_frame


## Waits until a condition holds, and fails if it does not come to.
func until(what, condition, patience = PATIENCE_MILLISECONDS):
	var deadline = Time.get_ticks_msec() + patience
	while not condition.call() and not _has_given_up:
		_has_given_up = Time.get_ticks_msec() > deadline
		await frames()
	check(condition.call(), "gave up waiting for: %s" % what)


## The first control on the screen with this name or text, or null.
func control(title, parent = game):
	for found in parent.get_children(true):
		if found is Control and not found.visible:
			continue
		if found is Control and (found.name == title or found.get("text") == title):
			return found
		var inside = control(title, found) if found is Control else null
		if inside:
			return inside
	return null


## All the text that can be seen in a control.
func words(parent = control("Screen")):
	if parent is not Control or not parent.visible:
		return ""
	var own = "%s\n" % parent.text if "text" in parent else ""
	return own + "".join(parent.get_children(true).map(words))


func see(text):
	await until('the words "%s"' % text, func(): return text in words())


func press(title):
	await until("the control %s" % title, func(): return control(title) != null)
	await click(control(title).get_global_rect().get_center())


## Takes up a tool from the palette.
func choose(heading, card):
	if not control(heading, control("Toolbar")).button_pressed:
		await press(heading)
		await frames()
	await click(control(card, control("Cards")).get_global_rect().get_center())


func on_screen(cell):
	return game.camera.unproject_position(game.map.cell_to_global(cell))


func click_cell(cell, button = MOUSE_BUTTON_LEFT):
	await click(on_screen(cell), button)


func click_character(id):
	var chest = game.characters.get_pose(id).transform.origin + Vector3.UP * 0.5
	await click(game.camera.unproject_position(chest))


func drag_cells(from, to):
	await drag(on_screen(from), on_screen(to))


func click(at, button = MOUSE_BUTTON_LEFT):
	move_mouse(at)
	set_button(button, true)
	set_button(button, false)
	await frames(2)


func drag(from, to, button = MOUSE_BUTTON_LEFT):
	move_mouse(from)
	set_button(button, true)
	move_mouse(to)
	await frames()
	set_button(button, false)
	await frames(2)


func move_mouse(to):
	var event = InputEventMouseMotion.new()
	event.relative = to - _mouse
	_mouse = to
	_send_mouse(event)


func set_button(button, is_down):
	var event = InputEventMouseButton.new()
	event.button_index = button
	event.pressed = is_down
	var bit = 1 << (button - 1)
	_buttons = _buttons | bit if is_down else _buttons & ~bit
	_send_mouse(event)


## Presses and releases a key, which may have KEY_MASK_CMD_OR_CTRL added.
func tap(key, held_frames = 0):
	_send_key(key, 0, true)
	await frames(held_frames)
	_send_key(key, 0, false)
	await frames(2)


func type_text(text):
	for letter in text:
		_send_key(KEY_NONE, letter.unicode_at(0), true)
		_send_key(KEY_NONE, letter.unicode_at(0), false)
	await frames()


## Drags the timeline to a fraction of the run.
func scrub(fraction):
	var track = control("Slider").get_global_rect().grow_individual(-8, 0, -8, 0)
	var middle = track.get_center()
	await drag(middle, Vector2(track.position.x + track.size.x * fraction, middle.y))


func photograph(title):
	get_viewport().scaling_3d_scale = 1.0
	await RenderingServer.frame_post_draw
	var picture = get_viewport().get_texture().get_image()
	get_viewport().scaling_3d_scale = DRAFT_SCALE
	check_equal(picture.save_png(output.path_join("%s.png" % title)), OK)


func last_command():
	return world.get_journal(world.get_journal_length() - 1)[0].command


func _send_mouse(event):
	event.position = _mouse
	event.global_position = _mouse
	event.button_mask = _buttons
	_send(event.xformed_by(get_window().get_final_transform()))


func _send_key(key, unicode, is_down):
	var event = InputEventKey.new()
	event.keycode = key & KEY_CODE_MASK
	event.physical_keycode = event.keycode
	event.command_or_control_autoremap = key & KEY_MASK_CMD_OR_CTRL != 0
	event.unicode = unicode
	event.pressed = is_down
	_send(event)


func _send(event):
	Input.parse_input_event(event)
	Input.flush_buffered_events()
