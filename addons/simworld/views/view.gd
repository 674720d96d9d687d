@tool
class_name SimView
extends Node3D
## The base of the nodes that draw a [SimWorld].
##
## A cell is one unit wide, and floors are [method SimWorld.get_floor_height] apart. Scale the
## node for another size. Views only read the world.

## The world to draw.
@export var world: SimWorld:
	set(value):
		world = value
		update_configuration_warnings()

## The highest floor that is drawn. Everything above it is hidden.
@export_range(0, 63) var top_floor: int = 63


func _process(_delta: float) -> void:
	if not Engine.is_editor_hint() and is_instance_valid(world) and world.is_started():
		_redraw()


func _get_configuration_warnings() -> PackedStringArray:
	return [] if world else ["Set World to the SimWorld node that this view should draw."]


## The size of a cell, in this node's space.
func get_cell_size() -> Vector3:
	return Vector3(1, world.get_floor_height(), 1)


## Called in each frame while there is a world to draw.
func _redraw() -> void:
	pass
