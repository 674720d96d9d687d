@tool
extends EditorPlugin
## Runs [code]cargo xtask prepare[/code] before Play, and when a fresh clone is opened.
##
## It names no class of the addon, which does not exist until it has run.

const Progress: GDScript = preload("progress.gd")
const LIBRARIES: String = "res://addons/simworld/bin"
const NO_CARGO: String = (
	"SimWorld is built with Rust, and cargo is neither on the PATH nor in ~/.cargo/bin.\n"
	+ "Install Rust from https://rustup.rs, then press Play again."
)
const REPORTED_LINES: int = 25


func _enter_tree() -> void:
	if not _is_built() and not OS.has_environment("SIMWORLD_PREPARED"):
		_build()


func _build() -> bool:
	var was_built: bool = _is_built()
	var cargo: String = _find_cargo()
	if cargo.is_empty() and was_built:
		push_warning("cargo was not found, so the SimWorld library may be out of date.")
		return true
	var failure: String = NO_CARGO if cargo.is_empty() else _prepare(cargo)
	if not failure.is_empty():
		_report(failure)
		return false
	if not was_built and DisplayServer.get_name() != "headless":
		# The editor has already read the project without the addon's classes.
		EditorInterface.restart_editor.call_deferred(false)
	return was_built


func _is_built() -> bool:
	return DirAccess.dir_exists_absolute(LIBRARIES)


## An editor started from a desktop often lacks the shell's PATH, so rustup's folder is tried too.
func _find_cargo() -> String:
	var is_windows: bool = OS.has_feature("windows")
	var folders: PackedStringArray = OS.get_environment("PATH").split(";" if is_windows else ":")
	folders.append(OS.get_environment("USERPROFILE" if is_windows else "HOME") + "/.cargo/bin")
	for folder: String in folders:
		var program: String = folder.path_join("cargo.exe" if is_windows else "cargo")
		if FileAccess.file_exists(program):
			return program
	return ""


## Returns what went wrong, or "". Cargo finds the workspace above the editor's working folder.
func _prepare(cargo: String) -> String:
	var process: Dictionary = OS.execute_with_pipe(cargo, ["xtask", "prepare"], false)
	if process.is_empty():
		return "Could not start %s." % cargo
	var progress: Progress = Progress.new(EditorInterface.get_base_control())
	var messages: FileAccess = process.stderr
	var output: PackedByteArray = []
	var is_running: bool = true
	while is_running:
		is_running = OS.is_process_running(process.pid)
		output.append_array(messages.get_buffer(1 << 16))
		progress.show_line(_last_lines(output, 1))
		OS.delay_msec(50)
	progress.close()
	if OS.get_process_exit_code(process.pid) == 0:
		return ""
	printerr(output.get_string_from_utf8())
	return "SimWorld could not be built:\n\n" + _last_lines(output, REPORTED_LINES)


func _last_lines(output: PackedByteArray, count: int) -> String:
	return "\n".join(output.get_string_from_utf8().split("\n", false).slice(-count))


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
