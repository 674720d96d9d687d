@tool
class_name SimFigure
extends SimShapes
## The stock person: about one cell tall, facing -Z, and animated by the character view's shader.
##
## To dress one, choose a part with [method attach_to], add shapes, and call [method to_mesh].

## What a shape moves with. [code]LOAD[/code] is shown only while something is carried.
enum Part { BODY, HEAD, LEFT_ARM, RIGHT_ARM, LEFT_LEG, RIGHT_LEG, LOAD }
## What varies from person to person.
enum Tint { NONE, SKIN, HAIR }

## The animations that the shader can play, in its order. Any other looks like the first.
const ANIMATIONS: PackedStringArray = [
	"idle", "walk", "sleep", "sit", "eat", "work", "talk", "stretch", "fight", "shower"
]
## The height of the top of the head.
const CROWN: float = 1.0


func _init(shirt: Color = Color.GRAY, trousers: Color = Color("3a3f4b")) -> void:
	add_box(Vector3(0, 0.36, 0), Vector3(0.34, 0.38, 0.2), shirt)
	for side: int in 2:
		var sign_x: float = side * 2.0 - 1.0
		attach_to(Part.RIGHT_LEG if side else Part.LEFT_LEG)
		add_box(Vector3(sign_x * 0.085, 0, 0), Vector3(0.14, 0.38, 0.16), trousers)
		attach_to(Part.RIGHT_ARM if side else Part.LEFT_ARM)
		add_box(Vector3(sign_x * 0.22, 0.4, 0), Vector3(0.1, 0.33, 0.12), shirt.darkened(0.12))
	attach_to(Part.HEAD, Tint.SKIN)
	add_box(Vector3(0, 0.74, 0), Vector3(0.25, 0.22, 0.24), Color.WHITE)
	attach_to(Part.HEAD, Tint.HAIR)
	add_box(Vector3(0, 0.92, 0.01), Vector3(0.27, 0.08, 0.28), Color.WHITE)
	attach_to(Part.HEAD)
	for x: float in [-0.06, 0.06]:
		add_box(Vector3(x, 0.83, -0.12), Vector3(0.04, 0.04, 0.01), Color("22252b"))
	attach_to(Part.LOAD)
	add_box(Vector3(0, 0.5, -0.34), Vector3(0.42, 0.16, 0.28), Color("c8553d"))
	attach_to(Part.BODY)


## The shapes that are added next move with this part.
func attach_to(part: Part, tint: Tint = Tint.NONE) -> void:
	mark = Vector2(part, tint)


## The mesh, marked as one that the character view's shader can animate.
func to_mesh() -> ArrayMesh:
	var mesh: ArrayMesh = super()
	mesh.set_meta("is_sim_figure", true)
	return mesh


## Whether a mesh came from [method to_mesh].
static func has_made(mesh: Mesh) -> bool:
	return mesh.has_meta("is_sim_figure")
