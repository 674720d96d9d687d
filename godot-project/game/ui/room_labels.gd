extends GamePanel
## Names over the map: on each room that lacks something, with what it lacks, and on the large ones
## while the room overlay is on.

const LABEL: PackedScene = preload("room_label.tscn")
const MOST_LABELS: int = 40
const LARGE_ROOM_CELLS: int = 12
const ANCHOR: Vector2 = Vector2(0.5, 1.0)

## Each label's place on the map.
var _places: Dictionary[Control, Vector3] = {}
var _listed_for: Array = []


func _ready() -> void:
	world.world_reset.connect(func() -> void: _listed_for = [])


func _process(delta: float) -> void:
	super(delta)
	var taken: Array[Rect2] = []
	for label: Control in _places:
		label.visible = not game.camera.is_position_behind(_places[label])
		if label.visible:
			var box: Rect2 = Rect2(game.camera.unproject_position(_places[label]), label.size)
			box.position -= box.size * ANCHOR
			label.visible = _find_room(label, box, taken)


## Moves a label up past one that it would cover. In a crowd it waits until the camera is closer.
func _find_room(label: Control, box: Rect2, taken: Array[Rect2]) -> bool:
	for attempt: int in 2:
		var covered: int = taken.find_custom(
			func(other: Rect2) -> bool: return other.intersects(box)
		)
		if covered < 0:
			label.position = box.position
			taken.append(box)
			return true
		box.position.y = taken[covered].position.y - box.size.y - 2.0
	return false


func _refresh() -> void:
	var shows_all: bool = game.overlay.mode == MapOverlay.Mode.ROOMS
	var state: Array = [world.get_map_revision(), game.level, shows_all]
	if state == _listed_for:
		return
	_listed_for = state
	_places.clear()
	_empty($Labels)
	for id: int in world.get_room_ids() if shows_all else world.get_lacking_room_ids():
		var room: Dictionary = world.get_room(id)
		if room.from.y == game.level and (not room.working or room.cell_count >= LARGE_ROOM_CELLS):
			_add_label(room)
		if _places.size() == MOST_LABELS:
			break


func _add_label(room: Dictionary) -> void:
	var label: Control = LABEL.instantiate()
	label.get_node("%Kind").text = SimText.title(room.kind)
	label.get_node("%Lacks").text = tr("Needs: %s") % ", ".join(room.lacks.map(_wording))
	label.get_node("%Lacks").visible = not room.working
	$Labels.add_child(label)
	label.reset_size()
	# Over the north wall, where it does not hide what is being placed.
	var corners: Array = [room.from, Vector3i(room.to.x, room.to.y, room.from.z)].map(
		game.map.cell_to_global
	)
	_places[label] = corners[0].lerp(corners[1], 0.5) + Vector3(0, 1, -0.6)


func _wording(lack: Dictionary) -> String:
	if lack.arguments.has("object"):
		return SimText.title(lack.arguments.object)
	return tr("Walls") if lack.code == "not_enclosed" else tr("More space")
