class_name MapOverlay
extends MeshInstance3D
## Colours the floor: green where a room works or a role can walk, and striped red where not.

enum Mode { NONE, ROOMS, REACH }

const REFRESH_SECONDS: float = 0.4

@export var game: PrisonGame

var mode: Mode = Mode.NONE
## Whose reach is shown.
var role: String = ""

var _shown_for: Array = []
var _since_refresh: float = 0.0
## A large floor takes a while, so it is drawn again only if it can have changed.
var _drawn_for: Array = []
var _drawn_from: Vector3i


func _ready() -> void:
	game.world.world_reset.connect(func() -> void: _drawn_for = [])


func _process(delta: float) -> void:
	visible = mode != Mode.NONE
	_since_refresh += delta
	var choice: Array = [mode, role, game.level, game.selected]
	if not visible or (choice == _shown_for and _since_refresh < REFRESH_SECONDS):
		return
	_shown_for = choice
	_since_refresh = 0.0
	var world: SimWorld = game.world
	var origin: Vector3i = _origin()
	var has_left: bool = mode == Mode.REACH and not world.can_reach(_drawn_from, origin, role)
	if has_left or _drawn_for != [choice, world.get_map_revision()]:
		_drawn_for = [choice, world.get_map_revision()]
		_drawn_from = origin
		_draw_floor(world)


func _draw_floor(world: SimWorld) -> void:
	var size: Vector3i = world.get_map_size()
	var cells: PackedByteArray = (
		world.get_room_map(game.level)
		if mode == Mode.ROOMS
		else world.get_reach_map(game.level, _drawn_from, role)
	)
	var image: Image = Image.create_from_data(size.x, size.z, false, Image.FORMAT_R8, cells)
	material_override.set_shader_parameter("cells", ImageTexture.create_from_image(image))
	scale = Vector3(size.x, 1, size.z)
	position = Vector3(size.x / 2.0, game.level * world.get_floor_height() + 0.03, size.z / 2.0)


## Where the selected character is, or else someone of the role, or else anyone.
func _origin() -> Vector3i:
	var world: SimWorld = game.world
	var first: int = world.get_character_roles().find(game.rules.roles.keys().find(role))
	var ids: PackedInt64Array = world.get_character_ids()
	var person: Dictionary = world.get_character(game.selected)
	if person.is_empty() and not ids.is_empty():
		person = world.get_character(ids[maxi(first, 0)])
	return person.get("cell", Vector3i.ZERO)
