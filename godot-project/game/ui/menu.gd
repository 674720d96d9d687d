class_name GameMenu
extends GamePanel
## The start menu, which is also the pause menu: new games, saves and bug reports.

signal report_saved(path: String)

const PLOT: String = "res://scenarios/plot.toml"
const PRISON: String = "res://scenarios/prison-1000.toml"
const SAVE_ENDING: String = "simsave"
const REPLAY_ENDING: String = "simreplay"

## Hidden while the menu is open.
@export var hud: Control

var _was_paused: bool = false
## The save that the next press of Save may replace.
var _may_replace: String = ""

@onready var _files: ItemList = %Files


## A text field would keep Esc for itself.
func _input(event: InputEvent) -> void:
	if visible and event.is_action_pressed("ui_cancel"):
		accept_event()
		if not %Home.visible:
			_turn_to("Home")
		elif world.is_started():
			_close()


## The world behind the first menu keeps running. The player's own waits.
func open(problem: String = "") -> void:
	_was_paused = world.paused
	world.paused = _was_paused or game.is_played()
	game.pointer.tool = null
	%SeedField.text = str(SimRandom.new_seed())
	%Resume.text = "Resume" if game.is_played() else "Take over this prison"
	%Resume.visible = world.is_started()
	%ToSave.visible = game.is_played() and not world.is_faulted()
	%BugReport.visible = game.is_played()
	hud.hide()
	show()
	_turn_to("Home")
	_report(problem)


func _close() -> void:
	world.paused = _was_paused
	game.play()
	get_viewport().gui_release_focus()
	hide()
	hud.show()


func _turn_to(page: String) -> void:
	for child: Control in %Pages.get_children():
		child.visible = child.name == page
	_report("")
	match page:
		"Home":
			%NewPlot.grab_focus()
			if game.is_played():
				%Resume.grab_focus()
		"Saving":
			_may_replace = ""
			%SaveName.grab_focus()
			%SaveName.select_all()
		"Loading":
			_list_files()
			_files.grab_focus()


func _report(problem: String) -> void:
	%Problem.text = problem
	%Problem.visible = not problem.is_empty()


func _close_unless(problem: String) -> void:
	_report(problem)
	if problem.is_empty():
		_was_paused = world.paused
		_close()


func _start(path: String) -> void:
	var typed: String = %SeedField.text.strip_edges()
	_close_unless(game.start(path, typed if typed else str(SimRandom.new_seed())))


func _list_files() -> void:
	var paths: Array[String] = []
	if DirAccess.dir_exists_absolute(game.save_folder):
		for file: String in DirAccess.get_files_at(game.save_folder):
			if file.get_extension() in [SAVE_ENDING, REPLAY_ENDING]:
				paths.append(game.save_folder.path_join(file))
	paths.sort_custom(
		func(a: String, b: String) -> bool:
			return FileAccess.get_modified_time(a) > FileAccess.get_modified_time(b)
	)
	_files.clear()
	var zone_seconds: int = Time.get_time_zone_from_system().bias * 60
	for path: String in paths:
		var when: String = Time.get_datetime_string_from_unix_time(
			FileAccess.get_modified_time(path) + zone_seconds, true
		)
		var index: int = _files.add_item(
			"%s   %s" % [when.left(-3), path.get_file().get_basename()]
		)
		_files.set_item_metadata(index, path)
	%Load.disabled = paths.is_empty()
	%NoFiles.visible = paths.is_empty()
	_files.visible = not paths.is_empty()
	if paths:
		_files.select(0)


func _on_new_plot_pressed() -> void:
	_start(PLOT)


func _on_new_prison_pressed() -> void:
	_start(PRISON)


func _on_save_pressed() -> void:
	var title: String = %SaveName.text.strip_edges()
	var path: String = game.save_folder.path_join("%s.%s" % [title, SAVE_ENDING])
	if not title.is_valid_filename() or title.begins_with("."):
		_report(tr('Give it a name, with no dot first and none of : / \\ ? * " | % < >'))
	elif title.get_slice(".", 0) == "autosave":
		_report(tr("That name is kept for autosaves."))
	elif FileAccess.file_exists(path) and path != _may_replace:
		_may_replace = path
		_report(tr("There is a save of that name. Save again to replace it."))
	elif world.save_world(path) != OK:
		_report(world.get_last_error())
	else:
		_close()
		game.tell(tr("Saved as {name}").format({"name": title}))


func _on_name_submitted(_title: String) -> void:
	_on_save_pressed()


func _on_file_activated(_index: int) -> void:
	_on_load_pressed()


func _on_load_pressed() -> void:
	for index: int in _files.get_selected_items():
		_close_unless(game.load_game(_files.get_item_metadata(index)))


func _on_bug_report_pressed() -> void:
	var stamp: String = Time.get_datetime_string_from_system().replace(":", "-")
	var path: String = game.save_folder.path_join("bug-report-%s.%s" % [stamp, REPLAY_ENDING])
	if world.save_replay(path) == OK:
		report_saved.emit(path)
	else:
		_report(world.get_last_error())


func _on_quit_pressed() -> void:
	game.save_on_leaving()
	get_tree().quit()
