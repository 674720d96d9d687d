extends GamePanel
## The first things to do on an empty plot. Each is an expression over the world, so goals follow
## loads and seeks with nothing to save.

const ROW: PackedScene = preload("goal_row.tscn")
## The title, the test and the hint.
const GOALS: Array[Array] = [
	[
		"Build a cell",
		"sum(rooms.cell, it.working)",
		"Drag out a Building and add a Door. Mark it as a Cell under Rooms. Add a Bed and Toilet."
	],
	[
		"Build a canteen",
		"sum(rooms.canteen, it.working)",
		"Another building with a door, marked as a Canteen, with a Table."
	],
	[
		"Build a kitchen",
		"sum(rooms.kitchen, it.working)",
		"A building marked as a Kitchen, with a Cooker. Leave room in front of it."
	],
	[
		"Hire a guard and a cook",
		"count(roles.guard) * count(roles.cook)",
		"Choose them under Staff, and click inside the fence."
	],
	[
		"Take in a prisoner",
		"count(roles.prisoner)",
		"Call the bus under Intake. A guard leads each arrival to a free bed."
	],
	[
		"Serve a meal",
		"world.meals_eaten",
		"Prisoners eat when the Regime says so. Click one to see what they want, and why."
	],
	[
		"Build showers and a yard",
		"sum(rooms.showers, it.working) * sum(rooms.yard, it.working)",
		"Prisoners who cannot wash or exercise grow angry. A Yard needs no walls."
	],
	[
		"Build a staff room",
		"sum(rooms.staff_room, it.working)",
		"Without a Sofa to rest on, tired staff fall asleep where they stand."
	],
	[
		"Hold ten prisoners",
		"count(roles.prisoner) >= 10",
		"Each brings in money every hour, and ten will pay the wages. A cell can have two beds."
	],
]


func _ready() -> void:
	for goal: Array in GOALS:
		%Rows.add_child(ROW.instantiate())
		%Rows.get_child(-1).get_node("Title").text = goal[0]


func _begin() -> void:
	visible = world.get_data("has_goals") == true


func _refresh() -> void:
	var hint: String = ""
	for index: int in GOALS.size():
		var is_met: bool = world.evaluate(GOALS[index][1]) > 0
		var is_next: bool = not is_met and hint.is_empty()
		var row: Control = %Rows.get_child(index)
		row.get_node("Tick").texture = (
			preload("../icons/done.svg") if is_met else preload("../icons/to_do.svg")
		)
		row.get_node("Title").theme_type_variation = &"AccentLabel" if is_next else &"MutedLabel"
		if is_next:
			hint = GOALS[index][2]
	%Hint.text = hint if hint else "The prison is running. The rest is up to you."
