@tool
extends EditorPlugin
## Builds SimWorld before Play and Export, and when a fresh clone is opened.
##
## It names no class of the addon, which does not exist until it has run.

const Builder: GDScript = preload("builder.gd")
const Exporter: GDScript = preload("exporter.gd")
const LIBRARIES: String = "res://addons/simworld/bin"

var _exporter: Exporter = Exporter.new()


func _enter_tree() -> void:
	add_export_plugin(_exporter)
	if not _is_built() and not Builder.is_prepared():
		_build()


func _exit_tree() -> void:
	remove_export_plugin(_exporter)


func _build() -> bool:
	var was_built: bool = _is_built()
	if was_built and Builder.find_cargo().is_empty():
		push_warning("cargo was not found, so the SimWorld library may be out of date.")
		return true
	var failure: String = Builder.build()
	if not failure.is_empty():
		_report(failure)
		return false
	if not was_built and DisplayServer.get_name() != "headless":
		# The editor has already read the project without the addon's classes.
		EditorInterface.restart_editor.call_deferred(false)
	return was_built


func _is_built() -> bool:
	return DirAccess.dir_exists_absolute(LIBRARIES)


func _report(failure: String) -> void:
	push_error(failure)
	if DisplayServer.get_name() == "headless":
		return
	# As it opens, the editor has its own complaints about the missing addon. Ours goes on top.
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	await get_tree().create_timer(0.5).timeout
	var dialog: AcceptDialog = AcceptDialog.new()
	dialog.title = "SimWorld"
	dialog.dialog_text = failure
	dialog.confirmed.connect(dialog.queue_free)
	dialog.canceled.connect(dialog.queue_free)
	EditorInterface.popup_dialog_centered(dialog)
