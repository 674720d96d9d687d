extends GameCase
## The fullest screens fit the window, with no panel over another.

const HEADINGS = ["Build", "Rooms", "Objects", "Staff", "Intake", "Regime", "Needs", "Overlays"]
const PANELS = ["TopBar", "Goals", "Debug", "Feed", "Drawers", "Toolbar", "Inspector", "StatusBar"]


func _check_layout(title):
	var boxes = {}
	for panel in PANELS:
		var box = control(panel).get_global_rect()
		check(get_viewport().get_visible_rect().encloses(box), "%s: %s sticks out" % [title, panel])
		for other in boxes:
			check(not box.intersects(boxes[other]), "%s: %s covers %s" % [title, panel, other])
		boxes[panel] = box


func test_every_drawer_fits_beside_every_panel():
	await open_game()
	await press("Resume")
	await tap(KEY_SPACE)
	await tap(KEY_F3)
	await tap(KEY_PERIOD)
	await click_character(1)
	for heading in HEADINGS:
		await press(heading)
		_check_layout(heading)
		await photograph(heading.to_lower())
