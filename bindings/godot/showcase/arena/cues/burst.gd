extends Node2D
## A one-off cue: a ring that spreads and fades.


func _draw() -> void:
	draw_arc(Vector2.ZERO, 20.0, 0, TAU, 48, Color.WHITE, 2.5, true)


func _cue_fired(_magnitude: float) -> void:
	var tween: Tween = create_tween().set_parallel()
	tween.tween_property(self, ^"scale", Vector2(2.6, 2.6), 0.45)
	tween.tween_property(self, ^"modulate:a", 0.0, 0.45)
