extends "zone.gd"


func _draw_ground() -> void:
	for layer: int in 5:
		var width: float = size.x * (1.0 - layer * 0.19) * (1.0 + 0.1 * sin(seconds * 14.0))
		draw_rect(
			Rect2(-width * 0.5, area.position.y, width, size.y), Color(colour, 0.08 + layer * 0.1)
		)
	draw_line(Vector2(0, area.position.y), Vector2(0, area.end.y), Color.WHITE, 2.0)
	for y: float in [area.position.y - 10.0, area.end.y - 10.0]:
		Paint.box(self, Rect2(-26, y, 52, 16), Paint.TRACK, 5, colour)
