extends Node2D
## A sprite for each object.

@export var world: SimWorld

var _revision: int = -1
var _troughs: Dictionary[int, Sprite2D] = {}


func _ready() -> void:
	world.world_reset.connect(func() -> void: _revision = -1)


func _process(_delta: float) -> void:
	if world.is_started() and _revision != world.get_map_revision():
		_revision = world.get_map_revision()
		_rebuild()
	for id: int in _troughs:
		var is_full: bool = world.get_object(id).items.feed > 0
		ZooArt.stand(_troughs[id], "trough" if is_full else "trough_empty")


func _rebuild() -> void:
	_troughs.clear()
	for old: Node in get_children():
		old.queue_free()
	for id: int in world.get_object_ids():
		var object: Dictionary = world.get_object(id)
		var area: Rect2 = ZooArt.area(object.cell, object.to)
		var sprite: Sprite2D = Sprite2D.new()
		ZooArt.stand(sprite, object.kind)
		# A bench stands at the back of its cell, behind whoever sits on it.
		var inset: float = 52.0 if object.kind == "bench" else 12.0
		sprite.position = Vector2(area.get_center().x, area.end.y - inset)
		sprite.offset.y += inset - 12.0
		add_child(sprite)
		if object.kind == "trough":
			_troughs[id] = sprite
