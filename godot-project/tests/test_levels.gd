extends WorldCase
## Levels that are painted in a TileMapLayer or a GridMap.

const NAMES = ["wall", "visitor", "bench, shed", "ground", "moat", "character:keeper"]


func new_level() -> SimLevel:
	var level = SimLevel.new()
	level.rules_path = write_file("my rules.toml", FileAccess.get_file_as_string(RULES))
	DirAccess.make_dir_absolute(temporary("maps"))
	level.output_path = temporary("maps/level.toml")
	level.size = Vector3i(8, 1, 8)
	add_child(level)
	return level


func add_layer(level) -> TileMapLayer:
	var layer = TileMapLayer.new()
	layer.tile_set = TileSet.new()
	layer.tile_set.add_custom_data_layer()
	layer.tile_set.set_custom_data_layer_name(0, "sim")
	layer.tile_set.set_custom_data_layer_type(0, TYPE_STRING)
	var atlas = TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(160, 16, false, Image.FORMAT_L8))
	layer.tile_set.add_source(atlas, 0)
	for index in NAMES.size():
		atlas.create_tile(Vector2i(index, 0))
		atlas.get_tile_data(Vector2i(index, 0), 0).set_custom_data("sim", NAMES[index])
	level.add_child(layer, true)
	return layer


func paint(layer, at, title, turn = 0):
	layer.set_cell(at, 0, Vector2i(NAMES.find(title), 0), turn)


func start(level) -> SimWorld:
	check_equal(level.write_scenario(), OK)
	var world = new_node()
	world.rules_path = ""
	world.start_scenario(level.output_path)
	return world


func painted_in_layers() -> SimWorld:
	var level = new_level()
	var layers = [add_layer(level), add_layer(level), add_layer(level)]
	paint(layers[0], Vector2i(11, 2), "wall")
	paint(layers[0], Vector2i(1, 3), "visitor")
	# As the editor turns a tile anticlockwise.
	var turn = TileSetAtlasSource.TRANSFORM_TRANSPOSE | TileSetAtlasSource.TRANSFORM_FLIP_V
	paint(layers[0], Vector2i(4, 4), "bench, shed", turn)
	paint(layers[1], Vector2i(2, 2), "ground")
	paint(layers[2], Vector2i(2, 2), "character:keeper")
	layers[1].set_meta("floor", 1)
	layers[2].set_meta("floor", 1)
	return start(level)


func test_tile_layers_become_a_scenario():
	var world = painted_in_layers()
	check_equal(world.get_map_size(), Vector3i(12, 2, 8))
	check_equal(world.get_cell(Vector3i(11, 0, 2)).terrain, "wall")
	check_equal(world.get_cell(Vector3i(4, 0, 4)).zone, "shed")
	check_equal([world.get_object(1).rotation, world.get_object(1).to], [1, Vector3i(4, 0, 5)])
	check_equal(world.get_character(1).cell, Vector3i(1, 0, 3))
	check_equal(world.get_character(2).cell, Vector3i(2, 1, 2))
	check_contains(
		FileAccess.get_file_as_string(temporary("maps/level.toml")), '"../my rules.toml"'
	)


func test_a_grid_map_gives_the_same_world_as_tile_layers():
	var level = new_level()
	var grids = [GridMap.new(), GridMap.new()]
	for grid in grids:
		grid.mesh_library = MeshLibrary.new()
		for index in NAMES.size():
			grid.mesh_library.create_item(index)
			grid.mesh_library.set_item_name(index, NAMES[index])
		level.add_child(grid)
	var turn = grids[0].get_orthogonal_index_from_basis(Basis(Vector3.UP, PI / 2))
	grids[0].set_cell_item(Vector3i(11, 0, 2), 0)
	grids[0].set_cell_item(Vector3i(1, 0, 3), 1)
	grids[0].set_cell_item(Vector3i(4, 0, 4), 2, turn)
	grids[0].set_cell_item(Vector3i(2, 1, 2), 3)
	grids[1].set_cell_item(Vector3i(2, 1, 2), 5)
	check_equal(start(level).get_world_hash(), painted_in_layers().get_world_hash())


func test_a_mistake_in_a_painting_is_named():
	for case in [
		[Vector2i(3, 1), "moat", "TileMapLayer, at (3, 0, 1): the rules have no terrain"],
		[Vector2i(-1, 1), "wall", "no negative cells"],
		[Vector2i(7, 1), "bench, shed", "outside the map"],
	]:
		var level = new_level()
		paint(add_layer(level), case[0], case[1])
		expect_error(case[2])
		check_equal(level.write_scenario(), FAILED)


func test_a_file_that_someone_typed_is_not_overwritten():
	var level = new_level()
	write_file("maps/level.toml", "size = [3, 1, 3]")
	expect_error("was not written by a SimLevel")
	check_equal(level.write_scenario(), FAILED)
	check_equal(FileAccess.get_file_as_string(level.output_path), "size = [3, 1, 3]")
