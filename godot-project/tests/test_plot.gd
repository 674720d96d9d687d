extends WorldCase
## The empty plot can be played: its goals can be met with its money, and the prison then pays.

const Goals = preload("res://game/ui/goals.gd")
const DAY = 24 * 1200

var _world


func _at(x, z):
	return Vector3i(x, 0, z)


func _plan(terrain, from, to, outline = false):
	var plan = {"type": "plan_terrain", "terrain": terrain, "outline": outline}
	apply(_world, plan.merged({"from": from, "to": to}))


## A building with a door in its south wall, and objects along its north one.
func _room(kind, x, z, width, objects):
	var inside = {"from": _at(x + 1, z + 1), "to": _at(x + width, z + 4)}
	_plan("wall", _at(x, z), _at(x + width + 1, z + 5), true)
	_plan("floor", inside.from, inside.to)
	_plan("door", _at(x + 2, z + 5), _at(x + 2, z + 5))
	apply(_world, inside.merged({"type": "set_zone", "room": kind}))
	for offset in objects:
		var at = _at(x + 1 + offset, z + 2)
		apply(_world, {"type": "plan_object", "object": objects[offset], "at": at})


func test_every_goal_can_be_met_and_the_prison_then_makes_money():
	for world_seed in 3:
		_world = new_node()
		_world.rules_path = ""
		_world.start_scenario_with_seed("res://scenarios/plot.toml", world_seed)
		var money = _world.get_stat("money")
		for cell in 5:
			_room("cell", 6 + cell * 4, 6, 3, {0: "bed", 1: "toilet", 2: "bed"})
		_room("canteen", 6, 14, 8, {0: "table", 4: "table"})
		_room("kitchen", 15, 14, 4, {1: "cooker"})
		_room("showers", 20, 14, 4, {0: "shower", 2: "shower"})
		_room("staff_room", 25, 14, 4, {0: "sofa", 2: "sofa"})
		apply(_world, {"type": "set_zone", "room": "yard", "from": _at(30, 5), "to": _at(40, 12)})
		for role in ["guard", "guard", "cook"]:
			apply(_world, {"type": "hire_character", "role": role, "at": _at(23, 25)})
		check(_world.get_stat("money") < money / 2, "money hardly matters")
		apply(_world, {"type": "take_in", "count": 10})
		_world.step(DAY)
		check_equal(Goals.GOALS.filter(func(goal): return _world.evaluate(goal[1]) == 0), [])
		money = _world.get_stat("money")
		_world.step(5 * DAY)
		var stats = _world.get_stats()
		check(stats.money > money and stats.escapes + stats.deaths == 0, str(stats))
