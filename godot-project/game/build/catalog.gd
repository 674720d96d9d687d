extends RefCounted
## The tools that a set of rules offers, by the toolbar's headings.


static func tools(heading: String, rules: Dictionary) -> Array[BuildTool]:
	match heading:
		"Build":
			return _terrains(rules)
		"Rooms":
			return _rooms(rules)
		"Objects":
			return _objects(rules)
		"Staff":
			return _staff(rules)
		"Remove":
			return _removers()
	var lock: BuildTool = BuildTool.new("door_lock", BuildTool.Shape.POINT, {"type": "lock_door"})
	lock.icon = preload("../icons/lock.svg")
	lock.aims_at_walls = true
	lock.hint = _tr("Click a door to lock or unlock it.")
	return [lock]


static func _terrains(rules: Dictionary) -> Array[BuildTool]:
	var all: Array[BuildTool] = []
	for kind: String in ["wall", "floor", "door", "stairs", "obstacle"]:
		for name: String in _names(rules.terrain, kind):
			match kind:
				"wall":
					all.append(_terrain(rules, name, name, BuildTool.Shape.LINE))
					all.append(_terrain(rules, name + "_outline", name, BuildTool.Shape.OUTLINE))
				"door", "stairs":
					all.append(_terrain(rules, name, name, BuildTool.Shape.POINT))
				_:
					all.append(_terrain(rules, name, name, BuildTool.Shape.BOX))
	var walls: Array = _names(rules.terrain, "wall")
	var floors: Array = _names(rules.terrain, "floor")
	floors.erase(rules.world.ground)
	if walls and floors:
		var building: BuildTool = _terrain(rules, "building", walls[0], BuildTool.Shape.OUTLINE)
		building.templates.append({"type": "plan_terrain", "terrain": floors[0]})
		building.hint = _tr("Drag out walls with a floor inside, then add a door.")
		building.price = null
		all.push_front(building)
	return all


## Walls come tallest first, which puts a real wall before a fence.
static func _names(terrains: Dictionary, kind: String) -> Array:
	var names: Array = terrains.keys().filter(
		func(name: String) -> bool: return terrains[name].kind == kind
	)
	if kind == "wall":
		names.sort_custom(
			func(a: String, b: String) -> bool: return terrains[a].height > terrains[b].height
		)
	return names


static func _terrain(
	rules: Dictionary, title: String, name: String, shape: BuildTool.Shape
) -> BuildTool:
	var is_outline: bool = shape == BuildTool.Shape.OUTLINE
	var tool: BuildTool = BuildTool.new(
		title, shape, {"type": "plan_terrain", "terrain": name, "outline": is_outline}
	)
	tool.price = rules.terrain[name].price
	tool.height += rules.terrain[name].height / 100.0
	tool.hint = _tr("Drag on the map. The price is for each cell.")
	match rules.terrain[name].kind:
		"door":
			tool.aims_at_walls = true
			tool.hint = _tr("Click a wall. The door turns to fit it.")
		"stairs":
			tool.hint = _tr("Click a floor. Stairs lead to the cell above, so lay a floor there.")
	return tool


static func _rooms(rules: Dictionary) -> Array[BuildTool]:
	var all: Array[BuildTool] = []
	for name: String in rules.rooms:
		var room: Dictionary = rules.rooms[name]
		var wants: Array = room.objects.keys().map(SimText.title)
		if room.enclosed:
			wants.append(_tr("Walls along every edge"))
		if room.min_cells > 1:
			wants.append(_tr("%d cells or more") % room.min_cells)
		all.append(BuildTool.new(name, BuildTool.Shape.BOX, {"type": "set_zone", "room": name}))
		all[-1].hint = _tr("Click inside a building, or drag. It needs: %s") % " · ".join(wants)
	return all


static func _objects(rules: Dictionary) -> Array[BuildTool]:
	var all: Array[BuildTool] = []
	for name: String in rules.objects:
		all.append(
			BuildTool.new(name, BuildTool.Shape.POINT, {"type": "plan_object", "object": name})
		)
		all[-1].price = rules.objects[name].price
		all[-1].size = Vector2i(rules.objects[name].size[0], rules.objects[name].size[1])
		all[-1].hint = _tr("Click to place it. R turns it.")
	return all


static func _staff(rules: Dictionary) -> Array[BuildTool]:
	var all: Array[BuildTool] = []
	for name: String in rules.roles:
		if rules.roles[name].get("price") != null:
			all.append(
				BuildTool.new(name, BuildTool.Shape.POINT, {"type": "hire_character", "role": name})
			)
			all[-1].price = rules.roles[name].price
			all[-1].hint = _tr("Click where they start. They are paid hourly until dismissed.")
	return all


static func _removers() -> Array[BuildTool]:
	var all: Array[BuildTool] = [
		BuildTool.new("demolish", BuildTool.Shape.BOX, {"type": "plan_demolition"}),
		BuildTool.new("cancel_plans", BuildTool.Shape.BOX, {"type": "cancel_plans"}),
		BuildTool.new("clear_room", BuildTool.Shape.BOX, {"type": "set_zone", "room": "empty"}),
	]
	all[0].icon = preload("../icons/remove.svg")
	all[0].aims_at_walls = true
	all[0].hint = _tr("Drag over what workers should take away. Objects go first.")
	all[1].icon = preload("../icons/close.svg")
	all[1].hint = _tr("Drag over plans to get their money back.")
	all[2].icon = preload("../icons/rooms.svg")
	all[2].hint = _tr("Drag over a room to make it plain floor again.")
	return all


static func _tr(text: String) -> String:
	return TranslationServer.translate(text)
