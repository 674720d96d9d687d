class_name SimCommands
## Makes the stock commands, for [method SimWorld.submit_command] and
## [method SimWorld.preview_command]. This file is generated from their Rust types.
##
## [codeblock]
## world.submit_command(SimCommands.move_character(id, Vector3i(20, 0, 20)))
## [/codeblock]


## Fills a box with a terrain.
## [br][param from]: One corner.
## [br][param to]: The opposite corner.
## [br][param terrain]: The terrain's name, or [code]empty[/code] for none.
static func set_terrain(from: Vector3i, to: Vector3i, terrain: String) -> Dictionary:
	return {
		"type": "set_terrain",
		"from": from,
		"to": to,
		"terrain": terrain,
	}


## Brings a character into the world, for free.
## [br][param role]: The name of their role.
## [br][param at]: Where they appear.
static func spawn_character(role: String, at: Vector3i) -> Dictionary:
	return {
		"type": "spawn_character",
		"role": role,
		"at": at,
	}


## Takes a character out of the world.
## [br][param character]: Their id.
static func remove_character(character: int) -> Dictionary:
	return {
		"type": "remove_character",
		"character": character,
	}


## Makes a character drop what they are doing, walk to a cell and stay there a while.
## [br][param character]: Their id.
## [br][param to]: Where to.
static func move_character(character: int, to: Vector3i) -> Dictionary:
	return {
		"type": "move_character",
		"character": character,
		"to": to,
	}


## Zones a box as a kind of room.
## [br][param from]: One corner.
## [br][param to]: The opposite corner.
## [br][param room]: The name of the kind of room, or [code]empty[/code] for none.
static func set_zone(from: Vector3i, to: Vector3i, room: String) -> Dictionary:
	return {
		"type": "set_zone",
		"from": from,
		"to": to,
		"room": room,
	}


## Locks a door against everyone.
## [br][param at]: The door's cell.
static func lock_door(at: Vector3i) -> Dictionary:
	return {
		"type": "lock_door",
		"at": at,
	}


## Unlocks a door.
## [br][param at]: The door's cell.
static func unlock_door(at: Vector3i) -> Dictionary:
	return {
		"type": "unlock_door",
		"at": at,
	}


## Puts an object on the map.
## [br][param object]: The name of its kind.
## [br][param at]: The corner of its footprint with the lowest coordinates.
## [br][param rotation]: Quarter turns, anticlockwise from above.
static func place_object(object: String, at: Vector3i, rotation: int = 0) -> Dictionary:
	return {
		"type": "place_object",
		"object": object,
		"at": at,
		"rotation": rotation,
	}


## Takes an object off the map.
## [br][param object]: Its id.
static func remove_object(object: int) -> Dictionary:
	return {
		"type": "remove_object",
		"object": object,
	}


## Plans a terrain for each cell of a box that does not have it.
## [br][param from]: One corner.
## [br][param to]: The opposite corner.
## [br][param terrain]: The terrain's name.
## [br][param outline]: Only the box's outline, sparing its doors, as for the walls of a room.
static func plan_terrain(
	from: Vector3i, to: Vector3i, terrain: String, outline: bool = false
) -> Dictionary:
	return {
		"type": "plan_terrain",
		"from": from,
		"to": to,
		"terrain": terrain,
		"outline": outline,
	}


## Plans an object, on floor that is there or planned.
## [br][param object]: The name of its kind.
## [br][param at]: The corner of its footprint with the lowest coordinates.
## [br][param rotation]: Quarter turns, anticlockwise from above.
static func plan_object(object: String, at: Vector3i, rotation: int = 0) -> Dictionary:
	return {
		"type": "plan_object",
		"object": object,
		"at": at,
		"rotation": rotation,
	}


## Plans to take away the objects in a box, and the terrain that has none on it.
## [br][param from]: One corner.
## [br][param to]: The opposite corner.
static func plan_demolition(from: Vector3i, to: Vector3i) -> Dictionary:
	return {
		"type": "plan_demolition",
		"from": from,
		"to": to,
	}


## Cancels the blueprints that touch a box, and pays them back.
## [br][param from]: One corner.
## [br][param to]: The opposite corner.
## [br][param only]: Only the blueprints whose ids are in this list, as when undoing one command.
static func cancel_plans(from: Vector3i, to: Vector3i, only: Variant = null) -> Dictionary:
	return {
		"type": "cancel_plans",
		"from": from,
		"to": to,
		"only": only,
	}


## Brings a character into the world, at their role's price.
## [br][param role]: The name of their role.
## [br][param at]: Where they appear.
static func hire_character(role: String, at: Vector3i) -> Dictionary:
	return {
		"type": "hire_character",
		"role": role,
		"at": at,
	}


## Puts a block in one hour of a schedule.
## [br][param schedule]: The schedule's name.
## [br][param hour]: From 0 to 23.
## [br][param block]: The block's name.
static func set_schedule(schedule: String, hour: int, block: String) -> Dictionary:
	return {
		"type": "set_schedule",
		"schedule": schedule,
		"hour": hour,
		"block": block,
	}


## Sets a stat of the world; or a stat, need, item or link of one character, object or room.
## [br][param stat]: Its name.
## [br][param value]: The new value, which is kept within the stat's bounds. For a link, an id or
## 0.
## [br][param character]: The character whose it is.
## [br][param object]: The object whose it is.
## [br][param room]: The room whose it is.
static func set_stat(
	stat: String, value: int, character: int = 0, object: int = 0, room: int = 0
) -> Dictionary:
	return {
		"type": "set_stat",
		"stat": stat,
		"value": value,
		"character": _id_or_null(character),
		"object": _id_or_null(object),
		"room": _id_or_null(room),
	}


## Keeps a script's own value in the world, so that it is saved and rewound with it.
## [br][param key]: What to keep it under.
## [br][param value]: The value. Nothing removes the key.
static func set_data(key: String, value: Variant) -> Dictionary:
	return {
		"type": "set_data",
		"key": key,
		"value": value,
	}


## Gives a running world other rules. What it holds is carried over by name.
## [br][param rules]: The new rules, in the shape of a rules file.
static func replace_rules(rules: Dictionary) -> Dictionary:
	return {
		"type": "replace_rules",
		"rules": rules,
	}


static func _id_or_null(id: int) -> Variant:
	if id == 0:
		return null
	return id
