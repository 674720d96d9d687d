@tool
extends RefCounted
## A pool of animated scenes, lent to the characters who are near the camera.

const BLEND_SECONDS: float = 0.15


class Actor:
	var role: String
	var scene: Node3D
	var player: AnimationPlayer


var _stage: Node3D
var _scenes: Dictionary[String, PackedScene]
## From a model's own space, which faces +Z, to a character's.
var _fitting: Transform3D
var _lent: Dictionary[int, Actor] = {}
var _spare: Dictionary[String, Array] = {}


func _init(stage: Node3D, scenes: Dictionary[String, PackedScene], fitting: Transform3D) -> void:
	_stage = stage
	_scenes = scenes
	_fitting = fitting


func get_scene(id: int) -> Node3D:
	return _lent[id].scene if _lent.has(id) else null


## Shows these characters and no others, and moves their animations on.
func show_characters(world: SimWorld, ids: PackedInt64Array, seconds: float) -> void:
	for id: int in _lent.keys():
		if id not in ids:
			_take_back(id)
	for id: int in ids:
		var pose: Dictionary = world.get_character_pose(id)
		if _lent.has(id) and _lent[id].role != pose.role:
			_take_back(id)
		if not _lent.has(id):
			_lend(id, pose.role)
		var actor: Actor = _lent[id]
		actor.scene.transform = pose.transform * _fitting
		if actor.player:
			_animate(actor.player, pose.animation, seconds)
		if actor.scene.has_method("show_pose"):
			actor.scene.call("show_pose", id, pose)


func _animate(player: AnimationPlayer, animation: String, seconds: float) -> void:
	if not player.has_animation(animation):
		animation = "idle"
	# An animation that has ended is not current, so this also loops it.
	if player.current_animation != animation and player.has_animation(animation):
		player.play(animation, BLEND_SECONDS)
	player.advance(seconds)


func _lend(id: int, role: String) -> void:
	var actor: Actor = _spare.get_or_add(role, []).pop_back()
	if not actor:
		actor = Actor.new()
		actor.role = role
		actor.scene = _scenes[role].instantiate()
		actor.player = actor.scene.find_children("", "AnimationPlayer").pop_front()
		if actor.player:
			actor.player.callback_mode_process = (
				AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
			)
		_stage.add_child(actor.scene)
	actor.scene.show()
	_lent[id] = actor


func _take_back(id: int) -> void:
	var actor: Actor = _lent[id]
	actor.scene.hide()
	_spare[actor.role].append(actor)
	_lent.erase(id)
