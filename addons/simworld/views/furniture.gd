@tool
extends RefCounted
## Shapes for objects, chosen by whether they are solid and how tall they are. Each is centred on
## its footprint and faces +Z.

const MARGIN: float = 0.1
const FLAT: float = 0.15
const TALL: float = 0.5
const PALE: Color = Color("f4f1e8")


## Adds an object with this entry in the rules.
static func add(boxes: SimShapes, object: Dictionary) -> void:
	var half_width: float = object.size[0] / 2.0 - MARGIN
	var half_depth: float = object.size[1] / 2.0 - MARGIN
	var corner: Vector3 = Vector3(half_width, maxf(object.height / 100.0, 0.05), half_depth)
	var color: Color = Color(object.color)
	if object.solid and corner.y < TALL:
		_add_table(boxes, corner, color)
	elif object.solid:
		_add_cabinet(boxes, corner, color)
	elif corner.y < FLAT:
		_add_stall(boxes, corner, color)
	elif half_depth > half_width:
		_add_couch(boxes, corner, color)
	else:
		_add_seat(boxes, corner, color)


static func _add_table(boxes: SimShapes, corner: Vector3, color: Color) -> void:
	boxes.add(Vector3(-corner.x, corner.y * 0.85, -corner.z), corner, color)
	for x: float in [0.04 - corner.x, corner.x - 0.12]:
		for z: float in [0.04 - corner.z, corner.z - 0.12]:
			var top: Vector3 = Vector3(x + 0.08, corner.y * 0.85, z + 0.08)
			boxes.add(Vector3(x, 0, z), top, color.darkened(0.4))


static func _add_cabinet(boxes: SimShapes, corner: Vector3, color: Color) -> void:
	boxes.add(Vector3(-corner.x, 0, -corner.z), corner, color)
	var panel: Vector3 = Vector3(corner.x - 0.08, corner.y - 0.12, corner.z + 0.03)
	boxes.add(Vector3(-panel.x, 0.12, corner.z), panel, color.darkened(0.3))


## A tray to stand on, under an arm.
static func _add_stall(boxes: SimShapes, corner: Vector3, color: Color) -> void:
	var back: float = -corner.z
	boxes.add(Vector3(-corner.x, 0, back), corner, color)
	boxes.add(Vector3(-0.04, 0, back), Vector3(0.04, 1.15, back + 0.08), PALE)
	boxes.add(Vector3(-0.1, 1.15, back), Vector3(0.1, 1.21, 0), PALE)


## A frame, a cover, and a pillow at the back.
static func _add_couch(boxes: SimShapes, corner: Vector3, color: Color) -> void:
	var back: float = -corner.z
	var frame: float = corner.y * 0.55
	var cover: Vector3 = corner - Vector3(0.03, 0, 0.03)
	boxes.add(Vector3(-corner.x, 0, back), Vector3(corner.x, frame, corner.z), color.darkened(0.5))
	boxes.add(Vector3(-cover.x, frame, back + 0.45), cover, color)
	boxes.add(Vector3(-cover.x, frame, back + 0.03), Vector3(cover.x, corner.y, back + 0.45), PALE)


static func _add_seat(boxes: SimShapes, corner: Vector3, color: Color) -> void:
	var side: float = corner.x - 0.15
	var back: float = -corner.z
	var seat: Vector3 = Vector3(side, corner.y * 0.65, corner.z - 0.2)
	boxes.add(Vector3(-side, 0, back + 0.18), seat, color.darkened(0.1))
	boxes.add(Vector3(-side, 0, back), Vector3(side, corner.y * 1.3, back + 0.18), color)
