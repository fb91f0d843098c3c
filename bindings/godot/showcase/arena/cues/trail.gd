extends Line2D
## A looping cue: a streak behind its parent.


func _physics_process(_delta: float) -> void:
	add_point(get_parent().global_position)


func _cue_ended() -> void:
	set_physics_process(false)
	create_tween().tween_property(self, ^"modulate:a", 0.0, 0.4).finished.connect(queue_free)
