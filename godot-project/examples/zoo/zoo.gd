class_name ZooGame
extends Node2D
## The zoo. Its rules are the whole game; the scripts draw it and pass on the player's commands.

const SCENARIOS: Array[String] = ["first_steps", "city_zoo", "sandbox"]
const SAVE: String = "user://zoo.simsave"

@onready var world: SimWorld = $SimWorld
@onready var pointer: ZooPointer = $Pointer


## Starts one of [constant SCENARIOS].
func play(index: int) -> void:
	var folder: String = scene_file_path.get_base_dir()
	world.start_scenario("%s/scenarios/%s.toml" % [folder, SCENARIOS[index]])
