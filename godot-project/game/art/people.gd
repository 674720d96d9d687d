extends RefCounted
## Each role has a shape as well as a colour: a stripe, a case, a cap, a toque, a helmet.

const TOP: Vector3 = Vector3(0, SimFigure.CROWN - 0.04, 0)
const WHITE: Color = Color("f7f5ee")
const NAVY: Color = Color("27406e")
const ORANGE: Color = Color("f07f23")
const YELLOW: Color = Color("f2cf35")


static func by_role() -> Dictionary[String, Mesh]:
	return {
		"prisoner": _prisoner().to_mesh(),
		"arrival": _arrival().to_mesh(),
		"guard": _guard().to_mesh(),
		"cook": _cook().to_mesh(),
		"worker": _worker().to_mesh(),
	}


static func _prisoner() -> SimFigure:
	var figure: SimFigure = SimFigure.new(ORANGE, ORANGE.darkened(0.12))
	figure.add_box(Vector3(0, 0.54, 0), Vector3(0.35, 0.07, 0.21), WHITE)
	return figure


static func _arrival() -> SimFigure:
	var figure: SimFigure = SimFigure.new(Color("c9a27c"), Color("4d6285"))
	figure.attach_to(SimFigure.Part.RIGHT_ARM)
	figure.add_box(Vector3(0.27, 0.13, 0), Vector3(0.13, 0.27, 0.4), Color("6b4226"))
	return figure


static func _guard() -> SimFigure:
	var figure: SimFigure = SimFigure.new(Color("4a74b8"), NAVY)
	figure.add_box(Vector3(-0.08, 0.6, -0.1), Vector3(0.08, 0.08, 0.03), YELLOW)
	figure.add_box(Vector3(0.19, 0.15, 0.08), Vector3(0.05, 0.3, 0.05), Color("1c1e24"))
	figure.add_prism(TOP, Vector2(0.17, 0.23), 0.13, NAVY)
	figure.add_box(TOP + Vector3(0, -0.02, -0.21), Vector3(0.26, 0.03, 0.18), Color("1c1e24"))
	return figure


static func _cook() -> SimFigure:
	var figure: SimFigure = SimFigure.new(WHITE, Color("555a63"))
	figure.add_box(Vector3(0, 0.22, -0.11), Vector3(0.28, 0.34, 0.02), Color("c8553d"))
	figure.add_prism(TOP, Vector2(0.15, 0.15), 0.2, WHITE)
	figure.add_prism(TOP + Vector3.UP * 0.2, Vector2(0.22, 0.19), 0.14, WHITE)
	return figure


static func _worker() -> SimFigure:
	var figure: SimFigure = SimFigure.new(Color("5d6b78"), Color("39506b"))
	figure.add_box(Vector3(0, 0.42, 0), Vector3(0.36, 0.33, 0.22), Color("c5e03a"))
	figure.add_prism(TOP, Vector2(0.24, 0.23), 0.03, YELLOW)
	figure.add_prism(TOP, Vector2(0.19, 0.1), 0.16, YELLOW)
	figure.attach_to(SimFigure.Part.RIGHT_ARM)
	figure.add_box(Vector3(0.22, 0.38, -0.14), Vector3(0.04, 0.04, 0.26), Color("8a5a33"))
	figure.add_box(Vector3(0.22, 0.32, -0.27), Vector3(0.07, 0.16, 0.07), Color("454a52"))
	return figure
