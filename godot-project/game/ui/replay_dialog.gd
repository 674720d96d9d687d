extends GamePanel
## Tells the player where a replay was written: after a fault, or for a bug report.


func _ready() -> void:
	world.faulted.connect(_on_faulted)
	world.autosaved.connect(_on_autosaved)


func _input(event: InputEvent) -> void:
	if visible and event.is_action_pressed("ui_cancel"):
		accept_event()
		hide()


func show_report(path: String) -> void:
	var message: String = tr(
		"This one file replays the whole game, tick for tick. Send it with a word on what went wrong."
	)
	_open(tr("Bug report saved"), message, path)


func _on_faulted(message: String) -> void:
	var advice: String = tr("You can still look round, go back on the timeline or load a save.")
	_open(
		tr("The simulation has stopped"),
		"%s\n\n%s" % [message, advice],
		world.get_fault_replay_path()
	)


func _on_autosaved(_path: String, error: Error) -> void:
	if error != OK:
		game.tell(tr("The autosave failed: %s") % world.get_last_error())


func _open(title: String, message: String, path: String) -> void:
	%Title.text = title
	%Message.text = message
	%Path.text = ProjectSettings.globalize_path(path)
	%Path.visible = not path.is_empty()
	%Copy.visible = %Path.visible
	show()
	%Close.grab_focus()


func _on_copy_pressed() -> void:
	DisplayServer.clipboard_set(%Path.text)
