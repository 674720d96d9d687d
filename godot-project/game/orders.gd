class_name Orders
extends Node
## Carries out the player's commands at once, also while paused, and keeps plans for undoing.

@export var game: PrisonGame

## The ids of the blueprints that each order made, oldest first.
var _plans: Array[Array] = []

@onready var _world: SimWorld = game.world


func _ready() -> void:
	_world.world_reset.connect(func() -> void: _plans.clear())


## What some commands would come to together: [code]cost[/code], and [code]problem[/code], which is
## "" if they are allowed. One that has nothing to do does not hold up the others.
func preview(commands: Array[Dictionary]) -> Dictionary:
	if _world.is_faulted():
		return {"cost": 0, "problem": tr("The simulation has stopped.")}
	if _world.is_replaying():
		return {"cost": 0, "problem": tr("This is the past. Play on from here, or go back to now.")}
	var cost: int = 0
	var idle: Array[Dictionary] = []
	for command: Dictionary in commands:
		var verdict: Dictionary = _world.preview_command(command)
		cost += verdict.cost
		if verdict.code == "nothing_to_do":
			idle.append(verdict)
		elif not verdict.ok:
			return {"cost": verdict.arguments.get("cost", 0), "problem": _wording(verdict)}
	if idle.size() == commands.size():
		return {"cost": 0, "problem": _wording(idle[0])}
	if cost > 0 and cost > _world.get_stats().get(game.rules.world.currency, cost):
		return {"cost": cost, "problem": tr("cannot_afford")}
	return {"cost": cost, "problem": ""}


## Returns whether the command was carried out. If not, the player is told why.
func give(command: Dictionary) -> bool:
	return give_all([command])


## Carries out all of the commands, or none. Their plans are undone together.
func give_all(commands: Array[Dictionary]) -> bool:
	var problem: String = preview(commands).problem
	if problem:
		game.tell(problem)
		return false
	var before: PackedInt64Array = _world.get_blueprint_ids()
	before.sort()
	for command: Dictionary in commands:
		_world.submit_command(command)
	_world.step(0)
	var made: Array = []
	for id: int in _world.get_blueprint_ids():
		var place: int = before.bsearch(id)
		if place == before.size() or before[place] != id:
			made.append(id)
	if made:
		_plans.append(made)
	return true


## Cancels what is still unbuilt of the last order that has any, and pays it back.
func undo() -> void:
	var corner: Vector3i = _world.get_map_size() - Vector3i.ONE
	while _plans:
		var command: Dictionary = {
			"type": "cancel_plans", "from": Vector3i.ZERO, "to": corner, "only": _plans.pop_back()
		}
		if _world.preview_command(command).ok:
			give(command)
			return
	game.tell(tr("There is no plan to undo."))


func _wording(verdict: Dictionary) -> String:
	# The rules name their own conditions in words, such as `needs_a_kitchen`.
	if verdict.message.begins_with(verdict.code.replace("_", " ") + ":"):
		return SimText.title(verdict.code)
	return SimText.reason(verdict)
