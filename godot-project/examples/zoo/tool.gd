class_name ZooTool
extends RefCounted
## Something that the player can do to the map, as the commands that do it.

enum Action { TERRAIN, ENCLOSURE, OBJECT, HIRE, DEMOLISH }

var action: Action
## The name of its terrain, object or role in the rules.
var kind: String


func _init(its_action: Action, its_kind: String) -> void:
	action = its_action
	kind = its_kind


## Every tool for these rules.
static func all(rules: Dictionary) -> Array[ZooTool]:
	var tools: Array[ZooTool] = [ZooTool.new(Action.ENCLOSURE, "enclosure")]
	for terrain: String in ["path", "fence", "gate", "water"]:
		tools.append(ZooTool.new(Action.TERRAIN, terrain))
	for object: String in ["trough", "tree", "bench", "kiosk", "store"]:
		tools.append(ZooTool.new(Action.OBJECT, object))
	var roles: Array = rules.roles.keys().filter(
		func(role: String) -> bool: return rules.roles[role].price != null
	)
	roles.sort_custom(
		func(a: String, b: String) -> bool: return rules.roles[a].price < rules.roles[b].price
	)
	for role: String in roles:
		tools.append(ZooTool.new(Action.HIRE, role))
	tools.append(ZooTool.new(Action.DEMOLISH, "demolish"))
	return tools


## What the rules say of its terrain, object or role; nothing for other tools.
func definition(rules: Dictionary) -> Dictionary:
	var table: String = ["terrain", "", "objects", "roles", ""][action]
	return rules.get(table, {}).get(kind, {})


## Whether it covers a rectangle, and not one place.
func is_dragged() -> bool:
	return action not in [Action.OBJECT, Action.HIRE]


## The commands for a drag between two cells, in the order to submit them.
func commands(from: Vector3i, to: Vector3i) -> Array[Dictionary]:
	match action:
		Action.TERRAIN:
			return [SimCommands.plan_terrain(from, to, kind, kind == "fence")]
		Action.OBJECT:
			return [SimCommands.plan_object(kind, to)]
		Action.HIRE:
			return [SimCommands.hire_character(kind, to)]
		Action.DEMOLISH:
			return [
				SimCommands.cancel_plans(from, to),
				SimCommands.set_zone(from, to, "empty"),
				SimCommands.plan_demolition(from, to),
			]
	var inset: Vector3i = Vector3i(1, 0, 1)
	var gate: Vector3i = Vector3i((from.x + to.x) >> 1, 0, maxi(from.z, to.z))
	return [
		SimCommands.plan_terrain(gate, gate, "gate"),
		SimCommands.set_zone(from.min(to) + inset, from.max(to) - inset, kind),
		SimCommands.plan_terrain(from, to, "fence", true),
	]


## The [code]cost[/code] of a drag and, if it cannot be done, a [code]refusal[/code] to show.
func preview(world: SimWorld, from: Vector3i, to: Vector3i) -> Dictionary:
	var cost: int = 0
	var extent: Vector3i = (to - from).abs()
	if action == Action.ENCLOSURE and mini(extent.x, extent.z) < 4:
		return {"cost": 0, "refusal": "Drag out a larger enclosure"}
	for command: Dictionary in commands(from, to):
		var verdict: Dictionary = world.preview_command(command)
		if not verdict.ok and verdict.code != "nothing_to_do":
			# A named condition follows its name with a formula, which is not for players.
			return {"cost": 0, "refusal": SimText.reason(verdict).get_slice(":", 0)}
		cost += verdict.cost
	var is_affordable: bool = cost <= maxi(0, world.get_stat("money"))
	return {"cost": cost, "refusal": "" if is_affordable else "Not enough money"}
