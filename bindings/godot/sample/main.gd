extends Node2D
## A knight's move range, the danger zone of two archers, and the path to the cell under the mouse.
## Paint the Ground layer to change the map: its tile set has a custom data layer, "cost".

const RANGE_COLOR := Color(1, 1, 1, 0.45)
const DANGER_COLOR := Color(0.85, 0.1, 0.1)

var knight := TacPiece.new()
var archers: Array[TacPiece] = []
var reach: TacReach
var threats: TacThreats
var path: Array[Vector2i] = []

@onready var ground: TileMapLayer = $Ground


func _ready() -> void:
	var costs := TacCosts.from_layer(ground, "cost")
	reach = TacReach.create(costs.grid)
	threats = TacThreats.create(costs.grid)

	knight.costs = costs
	knight.at = Vector2i(-4, 0)
	knight.budget = 4
	knight.blocked = TacSet.create(costs.grid)
	for cell: Vector2i in [Vector2i(3, -3), Vector2i(4, 3)]:
		var archer := TacPiece.new()
		archer.id = archers.size()
		archer.costs = costs
		archer.at = cell
		archer.budget = 2
		archer.shape = TacShape.create(costs.grid, 1, 2)
		archers.append(archer)
		knight.blocked.add(cell)
	threats.add_all(archers)
	reach.compute(knight)


func _unhandled_input(event: InputEvent) -> void:
	var mouse := ground.make_input_local(event) as InputEventMouse
	if not mouse:
		return
	var cell := ground.local_to_map(mouse.position)
	var button := mouse as InputEventMouseButton
	var is_click := button and button.pressed and button.button_index == MOUSE_BUTTON_LEFT
	if is_click and reach.can_stop(cell):
		knight.at = cell
		reach.compute(knight)
	path = reach.get_id_path(cell)
	queue_redraw()


func _draw() -> void:
	for cell in reach.get_stops():
		draw_circle(ground.map_to_local(cell), 24, RANGE_COLOR)
	for cell in threats.get_zone().get_cells():
		draw_circle(ground.map_to_local(cell), 24, DANGER_COLOR, false, 2, true)
	if path.size() > 1:
		draw_polyline(path.map(ground.map_to_local), Color.NAVY_BLUE, 5, true)
	draw_circle(ground.map_to_local(knight.at), 15, Color.NAVY_BLUE)
	for archer in archers:
		draw_circle(ground.map_to_local(archer.at), 15, DANGER_COLOR)
