extends GamePanel
## The tick, the hash, and where the time goes.


func _ready() -> void:
	%Systems.text = tr("Shown once time runs")


func _refresh() -> void:
	var rows: Dictionary = {
		tr("Tick"): SimText.number(world.get_tick()),
		tr("Hash"): world.get_world_hash(),
		tr("Frames a second"): "%d" % Engine.get_frames_per_second(),
	}
	var times: Dictionary = world.take_system_times()
	# While paused, the last times stay.
	if times:
		%Systems.text = "\n".join(times.keys())
		%Times.text = "\n".join(
			times.values().map(func(time: float) -> String: return "%.1f µs" % time)
		)
	%Names.text = "\n".join(rows.keys())
	%Values.text = "\n".join(rows.values())


func _on_visibility_changed() -> void:
	world.time_systems = visible
