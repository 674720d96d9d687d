class_name ZooArt
## The pictures, and where cells are on the screen.

## The side of a cell, in pixels.
const CELL: float = 64.0
## How far above a picture's lower edge it touches the ground.
const FOOT: float = 10.0


## The picture for a name from the rules.
static func picture(title: String) -> Texture2D:
	return load("res://examples/zoo/art/%s.svg" % title)


## Gives a sprite a picture that stands on the sprite's position.
static func stand(sprite: Sprite2D, title: String) -> void:
	sprite.texture = picture(title)
	sprite.offset.y = FOOT - sprite.texture.get_height() / 2.0


## The rectangle that covers two cells and all between them.
static func area(from: Vector3i, to: Vector3i) -> Rect2:
	var corners: Rect2 = Rect2(from.x, from.z, 0, 0).expand(Vector2(to.x, to.z))
	return Rect2(corners.position * CELL, (corners.size + Vector2.ONE) * CELL)


static func cell_at(point: Vector2) -> Vector3i:
	return Vector3i(floori(point.x / CELL), 0, floori(point.y / CELL))
