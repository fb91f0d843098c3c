extends "zone.gd"

@export var sides: int = 4


func _draw_ground() -> void:
	var radius: float = size.x * 0.5
	Paint.box(self, area, Paint.PANEL.lerp(colour, 0.14), int(radius), Color(colour, 0.55))
	for turn: float in [seconds * 0.5, PI / sides - seconds * 0.5]:
		draw_arc(Vector2.ZERO, radius * 0.7, turn, turn + TAU, sides + 1, colour, 1.5, true)
	Paint.disc(self, Vector2.ZERO, radius * (0.2 + 0.03 * sin(seconds * 3.0)), colour)
