extends Node2D
## What both scenes have: a heading, the overlay, and the keys that save, load and change scene.

const Paint: GDScript = preload("paint.gd")
const FIELD: Rect2 = Rect2(20, 72, 960, 544)

@export var title: String
@export var help: String
@export_file("*.tscn") var next_scene: String

var _notice: String
var _notice_seconds: float

@onready var world: AttuneWorld = $World
@onready var overlay: AttuneOverlay = $Overlay


func _process(delta: float) -> void:
	_notice_seconds -= delta
	queue_redraw()


func _draw() -> void:
	Paint.text(self, Vector2(22, 47), "Attune", 28, Paint.ACCENT)
	Paint.text(self, Vector2(130, 46), title, 18, Paint.TEXT)
	Paint.text(self, Vector2(22, 708), help, 14, Paint.DIM)
	Paint.text(self, Vector2(1014, 46), _notice, 18, Color(Paint.STAMINA, _notice_seconds))


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"save"):
		_notify(_save())
	elif event.is_action_pressed(&"load"):
		_notify(_load())
	elif event.is_action_pressed(&"overlay"):
		overlay.visible = not overlay.visible
	elif event.is_action_pressed(&"next_scene"):
		get_tree().change_scene_to_file(next_scene)
	elif event is InputEventMouseButton and event.is_pressed():
		_click(event.position, event.button_index)


func _click(_at: Vector2, _button: MouseButton) -> void:
	pass


## What the scene has to save besides the world.
func _remember() -> Array:
	return []


func _recall(_memory: Array) -> void:
	pass


func _save() -> String:
	var file: FileAccess = FileAccess.open(_save_path(), FileAccess.WRITE)
	if not file:
		return "Could not save"
	file.store_var({"world": world.save_state(), "scene": _remember()})
	return "Saved"


func _load() -> String:
	var file: FileAccess = FileAccess.open(_save_path(), FileAccess.READ)
	if not file:
		return "Nothing is saved yet"
	var saved: Variant = file.get_var()
	if not saved is Dictionary or world.load_state(saved.world) != OK:
		return "The save is damaged"
	_recall(saved.scene)
	return "Loaded"


func _save_path() -> String:
	return "user://%s.save" % name.to_lower()


func _notify(notice: String) -> void:
	_notice = notice
	_notice_seconds = 2.5
