extends "../suite.gd"
## What a layer's custom data may be, and what is refused.


func _row(values: Array, type := TYPE_INT) -> TileMapLayer:
	var layer := layer_of(values, type)
	for i in values.size():
		layer.set_cell(Vector2i(i - 1, -2), 0, Vector2i(i, 0))
	return layer


func test_numbers() -> void:
	var layer := _row([1.0, 254.0, 255.0, -7.0], TYPE_FLOAT)
	layer.set_cell(Vector2i(4, -2), 0, Vector2i.ZERO)
	for data: Variant in ["value", &"value", 0]:
		check(TacCosts.from_layer(layer, data).get_map(), [1, 254, 255, 255, 255, 1])
	layer.free()


func test_legends() -> void:
	var layer := _row(["grass", "road", "water"], TYPE_STRING)
	var legend := {"grass": 2, "road": 0, &"water": -1}
	check(TacCosts.from_layer(layer, "value", null, legend).get_map(), [2, 0, 255])
	refused(TacCosts.from_layer(layer, "value"), null, "the String grass for (-1, -2), but a cost")
	legend.erase("road")
	refused(TacCosts.from_layer(layer, "value", null, legend), null, "lacks the String road")
	legend["road"] = 300
	refused(TacCosts.from_layer(layer, "value", null, legend), null, "the legend gives the int 300")
	layer.free()


func test_bools() -> void:
	var layer := _row([false, true], TYPE_BOOL)
	check(TacSet.from_layer(layer, "value").get_cells(), [Vector2i(0, -2)])
	check(TacCosts.from_layer(layer, "value", null, {false: 1, true: -1}).get_map(), [1, 255])
	refused(TacCosts.from_layer(layer, "value"), null, "the bool false")
	layer.free()


func test_heights_and_kinds() -> void:
	var layer := _row([0, 3])
	var grid := TacGrid.from_layer(layer, false, false, false, Rect2i(0, -2, 2, 1))
	check(TacHeights.from_layer(layer, "value", grid).get_map(), [3, 0])
	check(TacTerrain.from_layer(layer, "value", 4, grid).get_map(), [3, TacTerrain.NO_KIND])
	refused(TacTerrain.from_layer(layer, "value", 3), null, "no kind 3")
	refused(TacSet.from_layer(layer, "value"), null, "a set needs a bool")
	layer.free()


func test_values_that_are_no_costs() -> void:
	var causes := {0.0: "never set", 1.5: "the float 1.5", 256.0: "256", INF: "inf"}
	for value: float in causes:
		var layer := _row([1.0, value], TYPE_FLOAT)
		refused(TacCosts.from_layer(layer, "value"), null, causes[value])
		layer.free()


func test_layers_that_cannot_be_read() -> void:
	var layer := _row([1])
	refused(TacCosts.from_layer(layer, "cots"), null, "cots names no custom data layer")
	refused(TacCosts.from_layer(layer, 1), null, "names no custom data layer")
	var hexes := TacGrid.create(layer.get_used_rect(), TacGrid.HEX_ODD_R)
	refused(TacCosts.from_layer(layer, "value", hexes), null, "another shape, layout or offset")
	layer.tile_set.tile_shape = TileSet.TILE_SHAPE_HEXAGON
	check(TacCosts.from_layer(layer, "value", hexes).get_map(), [1])
	refused(TacGrid.from_layer(layer, true), null, "no diagonals")
	layer.tile_set.tile_layout = TileSet.TILE_LAYOUT_DIAMOND_DOWN
	var wide := Rect2i(0, 0, 5000, 5000)
	refused(TacGrid.from_layer(layer, false, false, false, wide), null, "spans more than 8192")
	layer.set_cell(Vector2i(9000, 0), 0, Vector2i.ZERO)
	refused(TacCosts.from_layer(layer, "value"), null, "used rect needs sides from 1 to 8192")
	layer.clear()
	refused(TacCosts.from_layer(layer, "value"), null, "the layer has no cells")
	layer.tile_set = null
	refused(TacCosts.from_layer(layer, "value"), null, "the layer has no tile set")
	layer.free()


func test_a_scene_tile() -> void:
	var layer := _row([1])
	var scenes := TileSetScenesCollectionSource.new()
	var id := scenes.create_scene_tile(null)
	layer.set_cell(Vector2i(2, 2), layer.tile_set.add_source(scenes), Vector2i.ZERO, id)
	refused(TacCosts.from_layer(layer, "value"), null, "(2, 2) is a scene")
	layer.free()


func test_what_is_no_layer() -> void:
	var node: Variant = Node.new()
	refused(TacCosts.from_layer(node, "value"), null, "layer needs a TileMapLayer")
	node.free()
	var layer := _row([1])
	layer.free()
	refused(TacCosts.from_layer(layer, "value"), null, "layer needs a TileMapLayer")
	var region := Rect2i(0, 0, 1, 1)
	refused(TacGrid.from_layer(layer, false, false, false, region), null, "needs a TileMapLayer")
