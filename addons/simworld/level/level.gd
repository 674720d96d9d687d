@tool
@icon("../icons/level.svg")
class_name SimLevel
extends Node
## Writes what is painted in its [TileMapLayer] and [GridMap] children to a scenario file, whenever
## the scene is saved.
##
## A tile stands for the terrain, object, room or role of the rules that it is named after: in a
## GridMap by its item's name, and in a TileMapLayer by its custom data [code]sim[/code]. A
## TileMapLayer is on the floor that its metadata [code]floor[/code] gives, or on floor 0.

const Painting: GDScript = preload("painting.gd")
## Only a file that has this line is ever overwritten.
const MARK: String = "# Painted in a SimLevel, which overwrites it. To add to it, include it."

## The rules that the tiles are named after. Empty means the prison rules.
@export_file("*.toml") var rules_path: String = ""
## The scenario file to write.
@export var output_path: String = "res://level.toml"
## The least width, floors and depth of the map. It grows to hold what is painted.
@export var size: Vector3i = Vector3i(32, 1, 32)

@export_tool_button("Write scenario", "Save") var write_button: Callable = write_scenario

var _mistake: String = ""


func _notification(what: int) -> void:
	if what == NOTIFICATION_EDITOR_POST_SAVE:
		write_scenario()


func _get_configuration_warnings() -> PackedStringArray:
	return [_mistake] if _mistake else []


## Writes [member output_path] and checks that it starts. A mistake is shown on the node.
func write_scenario() -> Error:
	var world: SimWorld = SimWorld.new()
	world.rules_path = rules_path
	_mistake = _write(world)
	world.free()
	update_configuration_warnings()
	if _mistake:
		push_error("SimLevel: " + _mistake)
	return FAILED if _mistake else OK


## Returns the mistake, if there is one.
func _write(world: SimWorld) -> String:
	var mistakes: PackedStringArray = world.check_files()
	if mistakes:
		return mistakes[0]
	if (
		FileAccess.file_exists(output_path)
		and MARK not in FileAccess.get_file_as_string(output_path)
	):
		return "%s was not written by a SimLevel; choose another output_path" % output_path
	world.start(0, Vector3i.ONE)
	var painting: Painting = Painting.new(world.get_rules(), size)
	for child: Node in get_children():
		painting.read(child)
	if painting.mistake:
		return painting.mistake
	var rules: String = "rules = %s\n" % JSON.stringify(_relative(rules_path)) if rules_path else ""
	if not _store("%s\n%s%s" % [MARK, rules, painting.to_toml()]):
		return "cannot write %s: %s" % [output_path, error_string(FileAccess.get_open_error())]
	world.scenario_path = output_path
	return "\n".join(world.check_files())


func _store(text: String) -> bool:
	var file: FileAccess = FileAccess.open(output_path, FileAccess.WRITE)
	return file != null and file.store_string(text)


## From the output's folder, since the runner knows nothing of [code]res://[/code].
func _relative(path: String) -> String:
	var from: PackedStringArray = ProjectSettings.globalize_path(output_path).split("/")
	var to: PackedStringArray = ProjectSettings.globalize_path(path).split("/")
	var shared: int = 0
	while shared < mini(from.size(), to.size()) - 1 and from[shared] == to[shared]:
		shared += 1
	return "../".repeat(from.size() - 1 - shared) + "/".join(to.slice(shared))
