extends GamePanel
## Chooses what the floor is coloured by.


func _begin() -> void:
	_empty(%Choices)
	var group: ButtonGroup = ButtonGroup.new()
	_add_choice(%Choices, tr("None"), group, _choose.bind(MapOverlay.Mode.NONE, ""))
	%Choices.get_child(0).button_pressed = true
	_add_choice(%Choices, tr("Room status"), group, _choose.bind(MapOverlay.Mode.ROOMS, ""))
	for role: String in game.rules.roles:
		var title: String = tr("{role} reach").format({"role": SimText.title(role)})
		_add_choice(%Choices, title, group, _choose.bind(MapOverlay.Mode.REACH, role))
	_choose(MapOverlay.Mode.NONE, "")


func _choose(mode: MapOverlay.Mode, role: String) -> void:
	game.overlay.mode = mode
	game.overlay.role = role
	match mode:
		MapOverlay.Mode.NONE:
			%Hint.text = tr("See which rooms work, or where a role can walk.")
		MapOverlay.Mode.ROOMS:
			%Hint.text = tr("Green rooms work. Striped ones lack something.")
		MapOverlay.Mode.REACH:
			%Hint.text = tr(
				"Green can be reached and striped cannot. Select someone to start from them."
			)
