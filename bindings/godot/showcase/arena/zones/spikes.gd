extends "zone.gd"

const SPACING: int = 30


func _draw_ground() -> void:
	super()
	for x: int in range(SPACING, int(size.x), SPACING):
		for y: int in range(SPACING, int(size.y), SPACING):
			var foot: Vector2 = area.position + Vector2(x, y + 9)
			var tip: Vector2 = foot - Vector2(0, 17.0 + 4.0 * sin(seconds * 4.0 - x * 0.03))
			draw_colored_polygon([foot - Vector2(8, 0), tip, foot], colour)
			draw_colored_polygon([foot, tip, foot + Vector2(8, 0)], colour.darkened(0.35))
