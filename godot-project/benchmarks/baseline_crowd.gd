class_name BaselineCrowd
extends RefCounted
## The least that a colony game can do in typed GDScript: for each character and tick, six needs
## decay, one step follows a ready flow field, and one threshold is checked.

const NEEDS: int = 6
const SIDE: int = 256
const FULL: int = 100_000

var _needs: PackedInt32Array
var _rates: PackedInt32Array = [7, 4, 13, 4, 6, 9]
var _cells: PackedInt32Array
var _flow: PackedInt32Array


func _init(characters: int) -> void:
	_flow.resize(SIDE * SIDE)
	for cell: int in _flow.size():
		_flow[cell] = (cell + (SIDE if cell % 7 == 0 else 1)) % _flow.size()
	_needs.resize(characters * NEEDS)
	_needs.fill(FULL)
	_cells.resize(characters)
	for character: int in characters:
		_cells[character] = character * 7919 % _flow.size()


func tick() -> void:
	for character: int in _cells.size():
		var first: int = character * NEEDS
		for need: int in NEEDS:
			_needs[first + need] -= _rates[need]
		_cells[character] = _flow[_cells[character]]
		if _needs[first] < 0:
			_needs[first] = FULL
