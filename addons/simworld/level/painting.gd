@tool
extends RefCounted
## The cells that tiles describe, and their text in a scenario.

## The key of a legend's entry for each table of the rules.
const KEYS: Dictionary[String, String] = {
	"terrain": "terrain", "objects": "object", "rooms": "room", "roles": "character"
}
const SYMBOLS: String = "#.+abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
## More symbols are taken from here on: a long run of characters that no editor rewrites.
const MORE_SYMBOLS: int = 0x4E00
const DATA_LAYER: String = "sim"

## The first thing that was found wrong, if any.
var mistake: String = ""

var _rules: Dictionary
var _size: Vector3i
## The legend's entry for each cell.
var _cells: Dictionary[Vector3i, Dictionary] = {}


func _init(rules: Dictionary, least_size: Vector3i) -> void:
	_rules = rules
	_size = least_size


## Adds the tiles of a TileMapLayer or a GridMap. Other nodes have none.
func read(node: Node) -> void:
	if node is TileMapLayer and node.tile_set:
		if node.tile_set.get_custom_data_layer_by_name(DATA_LAYER) < 0:
			mistake = "%s: its TileSet needs a custom data layer named %s" % [node.name, DATA_LAYER]
			return
		for at: Vector2i in node.get_used_cells():
			var tile: TileData = node.get_cell_tile_data(at)
			var names: String = str(tile.get_custom_data(DATA_LAYER)) if tile else ""
			var cell: Vector3i = Vector3i(at.x, node.get_meta("floor", 0), at.y)
			_paint(node, cell, names, _tile_front(node.get_cell_alternative_tile(at)))
	elif node is GridMap and node.mesh_library:
		for cell: Vector3i in node.get_used_cells():
			var names: String = node.mesh_library.get_item_name(node.get_cell_item(cell))
			var front: Vector3 = node.get_cell_item_basis(cell).z
			_paint(node, cell, names, Vector2(front.x, front.z))


## The scenario's size, legend and floors.
func to_toml() -> String:
	var symbols: Dictionary[String, String] = {}
	var floors: String = ""
	for storey: int in _size.y:
		var rows: PackedStringArray = []
		for z: int in _size.z:
			var row: String = ""
			for x: int in _size.x:
				var entry: String = _entry(_cells.get(Vector3i(x, storey, z), {}))
				row += symbols.get_or_add(entry, _symbol(symbols.size())) if entry else " "
			rows.append(row.rstrip(" "))
		floors += "\n[[floors]]\nplan = '''\n%s\n'''\n" % "\n".join(rows).rstrip("\n")
	var text: String = "size = [%d, %d, %d]\n\n[legend]\n" % [_size.x, _size.y, _size.z]
	for entry: String in symbols:
		text += '"%s" = { %s }\n' % [symbols[entry], entry]
	return text + floors


func _paint(node: Node, cell: Vector3i, names: String, front: Vector2) -> void:
	for title: String in names.split(",", false):
		title = title.strip_edges()
		var kind: String = title.get_slice(":", title.count(":"))
		var tables: Array = KEYS.keys().filter(
			func(table: String) -> bool:
				return kind in _rules[table] and title in [kind, "%s:%s" % [KEYS[table], kind]]
		)
		var trouble: String = _trouble(cell, title, tables)
		if trouble:
			mistake = mistake if mistake else "%s, at %s: %s" % [node.name, cell, trouble]
			return
		var entry: Dictionary = _cells.get_or_add(cell, {})
		entry[KEYS[tables[0]]] = kind
		if tables[0] == "objects":
			entry.rotation = posmod(roundi(front.angle_to(Vector2.DOWN) / (PI / 2.0)), 4)
		_size = _size.max(cell + Vector3i.ONE)


func _trouble(cell: Vector3i, title: String, tables: Array) -> String:
	if cell != cell.abs():
		return "a map has no negative cells"
	if tables.is_empty():
		return "the rules have no terrain, object, room or role named `%s`" % title
	if tables.size() > 1:
		return "the rules have more than one `%s`; write `%s:%s`" % [title, KEYS[tables[0]], title]
	return ""


## Where the lower edge of a tile points once it is turned or flipped.
func _tile_front(alternative: int) -> Vector2:
	if alternative & TileSetAtlasSource.TRANSFORM_TRANSPOSE:
		return Vector2.LEFT if alternative & TileSetAtlasSource.TRANSFORM_FLIP_H else Vector2.RIGHT
	return Vector2.UP if alternative & TileSetAtlasSource.TRANSFORM_FLIP_V else Vector2.DOWN


func _entry(fields: Dictionary) -> String:
	var pairs: PackedStringArray = []
	for key: String in fields:
		pairs.append("%s = %s" % [key, JSON.stringify(fields[key])])
	pairs.sort()
	return ", ".join(pairs)


func _symbol(index: int) -> String:
	return SYMBOLS[index] if index < SYMBOLS.length() else char(MORE_SYMBOLS + index)
