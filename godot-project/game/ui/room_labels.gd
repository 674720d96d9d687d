extends GamePanel
## Names over the map: on each room that lacks something, with what it lacks, and on the large ones
## while the room overlay is on.

const LABEL: PackedScene = preload("room_label.tscn")
const MOST_LABELS: int = 40
const LARGE_ROOM_CELLS: int = 12

## Each label's place on the map.
var _places: Dictionary[Control, Vector3] = {}
var _listed_for: Array = []


func _ready() -> void:
	world.world_reset.connect(func() -> void: _listed_for = [])


func _process(delta: float) -> void:
	super(delta)
	for label: Control in _places:
		label.visible = not game.camera.is_position_behind(_places[label])
		if label.visible:
			label.position = game.camera.unproject_position(_places[label]) - label.size / 2.0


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
	label.get_node("%Lacks").text = "\n".join(room.lacks.map(_wording))
	label.get_node("%Lacks").visible = not room.working
	$Labels.add_child(label)
	label.reset_size()
	var middle: Vector3 = game.map.cell_to_global(room.from).lerp(
		game.map.cell_to_global(room.to), 0.5
	)
	_places[label] = middle + Vector3.UP * 0.8


func _wording(lack: Dictionary) -> String:
	if lack.code == "not_enclosed":
		return tr("Needs walls all round")
	if lack.arguments.has("object"):
		return tr("Needs: {object}").format({"object": SimText.title(lack.arguments.object)})
	return SimText.reason(lack)
