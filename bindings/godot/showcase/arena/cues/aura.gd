extends Node2D
## A looping cue: a ring with motes for each stack. It fades out when the cue ends.

const Paint: GDScript = preload("../../paint.gd")

@export var radius: float = 26.0
@export var motes_per_stack: int = 1
@export var speed: float = 2.5

var _stacks: int = 1


func _process(delta: float) -> void:
	rotation += speed * delta


func _draw() -> void:
	draw_arc(Vector2.ZERO, radius, 0, TAU, 48, Color(1, 1, 1, 0.55), 1.5, true)
	var motes: int = _stacks * motes_per_stack
	for mote: int in motes:
		Paint.disc(self, Vector2.from_angle(TAU * mote / motes) * radius, 4.5, Color.WHITE)


func _cue_stacks(stacks: int) -> void:
	_stacks = stacks
	queue_redraw()


func _cue_ended() -> void:
	create_tween().tween_property(self, ^"modulate:a", 0.0, 0.25).finished.connect(queue_free)
