class_name YardCase
extends GameCase
## A small prison for tests of the game: a door, a bus stop, a prisoner and a guard.

const YARD = """
seed = 5
size = [24, 2, 24]
commands = [
  { type = "set_terrain", from = [9, 0, 7], to = [11, 0, 7], terrain = "wall" },
  { type = "set_terrain", from = [10, 0, 7], to = [10, 0, 7], terrain = "door" },
  { type = "place_object", object = "bus_stop", at = [22, 0, 22] },
  { type = "spawn_character", role = "prisoner", at = [15, 0, 11] },
  { type = "spawn_character", role = "guard", at = [17, 0, 8] },
]
"""
const PRISONER = 1
const GUARD = 2
const DOOR = Vector3i(10, 0, 7)
const HERE = Vector3i(9, 0, 9)
const THERE = Vector3i(13, 0, 12)


## Takes over a small prison, paused.
func _play(scenario = YARD):
	await open_game(write_file("yard.toml", scenario))
	await press("Resume")
	await tap(KEY_SPACE)


func _plans():
	return world.get_blueprint_ids().size()
