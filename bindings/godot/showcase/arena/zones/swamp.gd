extends "zone.gd"


func _draw_ground() -> void:
	super()
	for bubble: int in 22:
		var place: Vector2 = (Vector2(0.755, 0.57) * bubble).posmod(1.0) - Vector2(0.5, 0.5)
		var age: float = fposmod(seconds * 0.4 + bubble * 0.37, 1.0)
		var tint: Color = Color(colour, 0.7 * (1.0 - age))
		draw_arc(place * (size - Vector2(44, 44)), 3.0 + 12.0 * age, 0, TAU, 24, tint, 1.5, true)
