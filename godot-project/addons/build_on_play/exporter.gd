@tool
extends EditorExportPlugin
## Builds the library for the platform that is being exported, or makes the export fail.

const Builder: GDScript = preload("builder.gd")
const PROCESSORS: PackedStringArray = ["x86_64", "arm64", "x86_32", "arm32", "wasm32"]
const NO_LIBRARY: String = "res://the SimWorld library, which could not be built"


func _get_name() -> String:
	return "Build on export"


func _export_begin(features: PackedStringArray, _debug: bool, _path: String, _flags: int) -> void:
	if Builder.is_prepared():
		return
	var system: String = get_export_platform().get_os_name().to_lower()
	var platforms: PackedStringArray = []
	for processor: String in PROCESSORS:
		if processor in features:
			platforms.append("%s.%s" % [system, processor])
	var failure: String = Builder.build(platforms)
	if not failure.is_empty():
		get_export_platform().add_message(
			EditorExportPlatform.EXPORT_MESSAGE_ERROR, "SimWorld", failure
		)
		# A message does not stop an export, which would ship the old library. A missing file does.
		add_shared_object(NO_LIBRARY, [], "")
