extends Node2D
## Ground that applies an effect to whoever steps on it, and again at each interval.

const Paint: GDScript = preload("../../paint.gd")
const Character: GDScript = preload("../character.gd")

@export var effect: StringName
@export var interval: float = 1.0
@export var size: Vector2
@export var colour: Color
@export var caption: String

var seconds: float
var area: Rect2:
	get:
		return Rect2(-size * 0.5, size)

var _next_turns: Dictionary = {}


func _physics_process(delta: float) -> void:
	seconds += delta
	for character: Character in get_tree().get_nodes_in_group(&"characters"):
		var is_inside: bool = area.has_point(character.position - position)
		if not is_inside or character.stats.has_tag(&"State.Dead"):
			_next_turns.erase(character)
		elif seconds >= _next_turns.get(character, 0.0):
			_next_turns[character] = seconds + interval
			character.stats.apply_effect(effect)
	queue_redraw()


func _draw() -> void:
	_draw_ground()
	Paint.centred(self, Vector2(0, area.end.y + 24.0), name, 17, colour)
	Paint.centred(self, Vector2(0, area.end.y + 42.0), caption, 13, Paint.DIM)


func _draw_ground() -> void:
	Paint.box(self, area, Paint.PANEL.lerp(colour, 0.14), 22, Color(colour, 0.55))
