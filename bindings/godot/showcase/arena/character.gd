extends Node2D
## A body that follows the keys, or paces between its start and [member patrol].

const Paint: GDScript = preload("../paint.gd")
const Stage: GDScript = preload("../stage.gd")
const RADIUS: float = 17.0

@export var colour: Color = Paint.ACCENT
## Where it walks to, from its start. The player has none.
@export var patrol: Vector2

var _facing: Vector2 = Vector2.RIGHT
var _returning: bool

@onready var stats: AttuneStats = $Stats
@onready var _start: Vector2 = position


func _ready() -> void:
	stats.stat_changed.connect(_on_stat_changed)
	stats.cue_fired.connect(_on_cue_fired)


func _physics_process(delta: float) -> void:
	var heading: Vector2 = _pace() if patrol else _steer()
	if heading:
		_facing = heading
	var room: Rect2 = Stage.FIELD.grow(-RADIUS)
	position += heading * stats.get_value(&"Speed") * delta
	position = position.clamp(room.position, room.end)
	modulate.a = 0.3 if stats.has_tag(&"State.Dead") else 1.0
	queue_redraw()


func _unhandled_input(event: InputEvent) -> void:
	if not patrol and event.is_action_pressed(&"dash"):
		stats.activate(&"Dash")


func _draw() -> void:
	Paint.disc(self, Vector2(0, 4), RADIUS + 2.0, Color(0, 0, 0, 0.35))
	Paint.disc(self, Vector2.ZERO, RADIUS, colour)
	for side: float in [-0.6, 0.6]:
		Paint.disc(self, _facing.rotated(side) * 9.5, 3.0, Paint.PANEL)
	Paint.bar(self, Rect2(-22, -46, 44, 6), stats.get_value(&"Health") / 100.0, Paint.HEALTH)


func _steer() -> Vector2:
	if stats.has_tag_exact(&"Cue.Dash", Attune.SET_CUE):
		return _facing
	return Input.get_vector(&"move_left", &"move_right", &"move_up", &"move_down")


func _pace() -> Vector2:
	var goal: Vector2 = _start if _returning else _start + patrol
	if position.distance_to(goal) < RADIUS:
		_returning = not _returning
	return position.direction_to(goal)


func _on_cue_fired(cue: StringName, _attribute: StringName, _magnitude: float) -> void:
	if cue == &"Cue.Revived":
		position = _start


func _on_stat_changed(attribute: StringName, old_value: float, new_value: float) -> void:
	if attribute != &"Health" or Attune.get_event_flags() & Attune.FLAG_RESTORED:
		return
	var number: Label = Label.new()
	number.text = "%+d" % roundi(new_value - old_value)
	number.modulate = Paint.HEALTH if new_value < old_value else Paint.ACCENT
	number.position = Vector2(26, -44)
	add_child(number)
	var tween: Tween = number.create_tween().set_parallel()
	tween.tween_property(number, ^"position:y", -80.0, 0.9)
	tween.tween_property(number, ^"modulate:a", 0.0, 0.9).set_trans(Tween.TRANS_QUAD)
	tween.chain().tween_callback(number.queue_free)
