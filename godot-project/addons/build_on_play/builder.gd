@tool
extends RefCounted
## Runs [code]cargo xtask build[/code], and shows its progress over the editor.

const Progress: GDScript = preload("progress.gd")
const NO_CARGO: String = (
	"SimWorld is built with Rust, and cargo is neither on the PATH nor in ~/.cargo/bin.\n"
	+ "Install Rust from https://rustup.rs, then try again."
)
const REPORTED_LINES: int = 25


## Whether the task that started the editor has already built everything.
static func is_prepared() -> bool:
	return OS.has_environment("SIMWORLD_PREPARED")


## An editor started from a desktop often lacks the shell's PATH, so rustup's folder is tried too.
static func find_cargo() -> String:
	var is_windows: bool = OS.has_feature("windows")
	var folders: PackedStringArray = OS.get_environment("PATH").split(";" if is_windows else ":")
	folders.append(OS.get_environment("USERPROFILE" if is_windows else "HOME") + "/.cargo/bin")
	for folder: String in folders:
		var program: String = folder.path_join("cargo.exe" if is_windows else "cargo")
		if FileAccess.file_exists(program):
			return program
	return ""


## Builds for this machine and for [param platforms]. Returns what went wrong, or "".
static func build(platforms: PackedStringArray = []) -> String:
	var cargo: String = find_cargo()
	if cargo.is_empty():
		return NO_CARGO
	# Cargo finds the workspace above the editor's working folder.
	var arguments: PackedStringArray = PackedStringArray(["xtask", "build"]) + platforms
	var process: Dictionary = OS.execute_with_pipe(cargo, arguments, false)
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


static func _last_lines(output: PackedByteArray, count: int) -> String:
	return "\n".join(output.get_string_from_utf8().split("\n", false).slice(-count))
