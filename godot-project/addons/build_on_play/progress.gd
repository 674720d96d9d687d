@tool
extends RefCounted
## Shows that a build is under way. The editor's own loop is stopped meanwhile and no [Control]
## redraws, so this draws through the rendering server.

## A build that has nothing to do ends sooner than this, and shows nothing.
const DELAY_MILLISECONDS: int = 700
const TITLE: String = "Building SimWorld (%d s). The first build takes a few minutes."

var _editor: Control
var _item: RID = RenderingServer.canvas_item_create()
var _started_at: int = Time.get_ticks_msec()


func _init(editor: Control) -> void:
	_editor = editor
	RenderingServer.canvas_item_set_parent(_item, editor.get_canvas())
	RenderingServer.canvas_item_set_z_index(_item, RenderingServer.CANVAS_ITEM_Z_MAX)


## Redraws the editor with [param line] of the build's output over it.
func show_line(line: String) -> void:
	var elapsed: int = Time.get_ticks_msec() - _started_at
	if elapsed < DELAY_MILLISECONDS:
		return
	var window: Rect2 = _editor.get_viewport_rect()
	var font: Font = _editor.get_theme_default_font()
	var size: int = _editor.get_theme_default_font_size()
	var lines: PackedStringArray = [TITLE % (elapsed / 1000.0), line.strip_edges()]
	RenderingServer.canvas_item_clear(_item)
	RenderingServer.canvas_item_add_rect(_item, window, Color(0.1, 0.11, 0.13, 0.9))
	for row: int in lines.size():
		var at: Vector2 = Vector2(0, window.size.y / 4 + row * size * 2)
		font.draw_string(_item, at, lines[row], HORIZONTAL_ALIGNMENT_CENTER, window.size.x, size)
	DisplayServer.force_process_and_drop_events()
	RenderingServer.force_draw()


## Takes the message away.
func close() -> void:
	RenderingServer.free_rid(_item)
