class_name BuildTool
extends RefCounted
## One card of the palette: how it is dragged, and the commands that it gives.

enum Shape { POINT, LINE, BOX, OUTLINE }

var title: String
var hint: String = ""
var shape: Shape
## Each lacks only its place.
var templates: Array[Dictionary] = []
## From the rules: a number, or an expression, which is not shown.
var price: Variant
## How tall the ghost is.
var height: float = 0.05
## The footprint of an object that is not turned.
var size: Vector2i = Vector2i.ONE
## Whether the pointer is on a wall that it is over, and not on the floor behind.
var aims_at_walls: bool = false
## Shown on the card in place of a model.
var icon: Texture2D


func _init(name: String, drag: Shape, template: Dictionary) -> void:
	title = SimText.title(name)
	shape = drag
	templates.append(template)


## The kind of object that it places, or "".
func object() -> String:
	return templates[0].get("object", "")


## Whether a click fills the walls round it.
func fills_rooms() -> bool:
	return templates[0].type == "set_zone"


## The cells that a drag covers, as its low and its high corner.
func area(start: Vector3i, end: Vector3i, turns: int) -> Array[Vector3i]:
	if shape == Shape.POINT:
		var turned: Vector2i = Vector2i(size.y, size.x) if turns % 2 else size
		return [end, end + Vector3i(turned.x - 1, 0, turned.y - 1)]
	if shape == Shape.LINE:
		var is_along_x: bool = absi(end.x - start.x) >= absi(end.z - start.z)
		end = Vector3i(end.x, end.y, start.z) if is_along_x else Vector3i(start.x, end.y, end.z)
	return [start.min(end), start.max(end)]


func commands(world: SimWorld, low: Vector3i, high: Vector3i, turns: int) -> Array[Dictionary]:
	var all: Array[Dictionary] = []
	for template: Dictionary in templates:
		match template.type:
			"plan_object":
				all.append(template.merged({"at": low, "rotation": turns}))
			"hire_character":
				all.append(template.merged({"at": low}))
			"lock_door":
				var is_locked: bool = world.get_cell(low).get("locked", false)
				all.append({"type": "unlock_door" if is_locked else "lock_door", "at": low})
			_:
				# After an outline, the rest is for what it encloses.
				var inset: Vector3i = Vector3i(1, 0, 1) if all else Vector3i.ZERO
				if (low + inset).max(high - inset) == high - inset:
					all.append(template.merged({"from": low + inset, "to": high - inset}))
	return all
