extends "../stage.gd"
## The five scenarios: a dash, a poison swamp, a spike trap, a shrine and a laser.

const Character: GDScript = preload("character.gd")
const TILE: int = 32

@onready var player: Character = $Characters/Player


func _ready() -> void:
	_inspect(player)


func _draw() -> void:
	super()
	Paint.box(self, FIELD, Paint.PANEL, 12)
	for x: int in range(TILE, int(FIELD.size.x), TILE):
		for y: int in range(TILE, int(FIELD.size.y), TILE):
			draw_rect(Rect2(FIELD.position + Vector2(x, y), Vector2.ZERO).grow(1.0), Paint.TRACK)
	var stats: AttuneStats = player.stats
	var cooldown: float = stats.get_ability_state(&"Dash").cooldown_seconds
	var can_dash: bool = Attune.succeeded(stats.check_ability(&"Dash"))
	_draw_meter(0, &"Health", Paint.HEALTH)
	_draw_meter(1, &"Stamina", Paint.STAMINA)
	_draw_meter(2, &"Armour", Color("7aa5ff"))
	var dash: String = "Dash  %.1f s" % cooldown if cooldown > 0.0 else "Dash"
	_draw_bar(3, dash, 1.0 - cooldown, Paint.ACCENT if can_dash else Paint.DIM)


func _draw_meter(place: int, attribute: StringName, colour: Color) -> void:
	var value: float = player.stats.get_value(attribute)
	var most: float = player.stats.get_field(attribute, Attune.FIELD_MAX)
	_draw_bar(place, "%s  %d" % [attribute, value], value / most, colour)


func _draw_bar(place: int, label: String, share: float, colour: Color) -> void:
	var left: float = FIELD.position.x + place * 245.0
	Paint.text(self, Vector2(left + 2.0, 652), label, 17, Paint.TEXT)
	Paint.bar(self, Rect2(left, 664, 225, 18), share, colour)


func _click(at: Vector2, _button: MouseButton) -> void:
	for character: Character in $Characters.get_children():
		if character.position.distance_to(at) < 2.0 * Character.RADIUS:
			_inspect(character)


func _inspect(character: Character) -> void:
	overlay.inspect(world, character.stats.get_actor(), character.name)


func _remember() -> Array:
	return $Characters.get_children().map(func(body: Node2D) -> Vector2: return body.position)


func _recall(memory: Array) -> void:
	for index: int in memory.size():
		$Characters.get_child(index).position = memory[index]
