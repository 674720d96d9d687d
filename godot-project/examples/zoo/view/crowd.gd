class_name ZooCrowd
extends Node2D
## A sprite for each animal and person, and the coins that they pay.

const COIN: PackedScene = preload("coin.tscn")
const VISITOR_LOOKS: int = 6

@export var world: SimWorld

var _sprites: Dictionary[int, Sprite2D] = {}


func _ready() -> void:
	world.world_reset.connect(_on_world_reset)
	world.character_spawned.connect(_add)
	world.character_removed.connect(_remove)
	world.event_occurred.connect(_on_event)


func _process(_delta: float) -> void:
	for id: int in _sprites:
		var feet: Vector3 = world.get_character_position(id)
		var sprite: Sprite2D = _sprites[id]
		var step: Vector2 = Vector2(feet.x, feet.z) * ZooArt.CELL - sprite.position
		if not is_zero_approx(step.x):
			sprite.flip_h = step.x < 0.0
		var sway: float = (
			sin(world.get_drawn_tick() * 0.9 + id % 7) * 4.0 / sprite.get_rect().size.x
		)
		sprite.rotation = 0.0 if step.is_zero_approx() else sway
		sprite.position += step


## The foremost character whose picture is at a point, or 0.
func pick(point: Vector2) -> int:
	var found: int = 0
	for id: int in _sprites:
		var sprite: Sprite2D = _sprites[id]
		if sprite.get_rect().grow(8.0).has_point(point - sprite.position):
			if found == 0 or sprite.position.y > _sprites[found].position.y:
				found = id
	return found


func _on_world_reset() -> void:
	for id: int in _sprites.keys():
		_remove(id)
	for id: int in world.get_character_ids():
		_add(id)


func _add(id: int) -> void:
	var role: String = world.get_character(id).get("role", "")
	if id in _sprites or role.is_empty():
		return
	var is_guest: bool = role in ["arrival", "visitor"]
	_sprites[id] = Sprite2D.new()
	ZooArt.stand(_sprites[id], "visitor_%d" % (id % VISITOR_LOOKS) if is_guest else role)
	add_child(_sprites[id])


func _remove(id: int) -> void:
	if id in _sprites:
		_sprites[id].queue_free()
		_sprites.erase(id)


func _on_event(event: Dictionary) -> void:
	if event.name != "paid":
		return
	var coin: Label = COIN.instantiate()
	coin.text = "+$%d" % event.value
	coin.position = ZooArt.area(event.cell, event.cell).position - Vector2(0, ZooArt.CELL)
	add_child(coin)
	var rise: Tween = coin.create_tween()
	rise.tween_property(coin, "position:y", coin.position.y - ZooArt.CELL, 0.9)
	rise.parallel().tween_property(coin, "modulate:a", 0.0, 0.4).set_delay(0.5)
	rise.tween_callback(coin.queue_free)
