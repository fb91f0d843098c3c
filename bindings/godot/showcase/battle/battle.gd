extends "../stage.gd"
## Draws the armies from two column reads, one texel for each soldier.

const Armies: GDScript = preload("armies.gd")
const METEOR_RADIUS: int = 24

@export var grid: Vector2i = Vector2i(400, 250)

var armies: Armies

var _milliseconds: Dictionary = {}
var _columns: Dictionary = {&"Health": ImageTexture.new(), &"Power": ImageTexture.new()}

@onready var _ground: ColorRect = $Ground


func _ready() -> void:
	armies = Armies.new(world, grid)
	for attribute: StringName in _columns:
		_columns[attribute].set_image(_read(attribute))
		_ground.material.set_shader_parameter(attribute.to_lower(), _columns[attribute])
	_click(FIELD.get_center(), MOUSE_BUTTON_LEFT)


func _physics_process(_delta: float) -> void:
	_time("AI", armies.think)
	_time("Abilities", armies.act)
	_time("Step", armies.step)


func _process(delta: float) -> void:
	super(delta)
	_time("Column reads", _update_columns)


func _draw() -> void:
	super()
	var figures: Dictionary = {}
	for phase: String in _milliseconds:
		figures[phase] = "%.2f ms" % _milliseconds[phase]
	figures["Running effects"] = str(world.get_info().effects)
	figures["Poisoned"] = str(world.count_actors([&"State.Poisoned"]))
	var left: float = FIELD.position.x + 2.0
	for label: String in figures:
		Paint.text(self, Vector2(left, 645), label, 14, Paint.DIM)
		Paint.text(self, Vector2(left, 675), figures[label], 24, Paint.TEXT)
		left += FIELD.size.x / figures.size()


func _click(at: Vector2, button: MouseButton) -> void:
	if not FIELD.has_point(at):
		return
	var cell: Vector2i = Vector2i((at - FIELD.position) / FIELD.size * Vector2(grid))
	var index: int = cell.y * grid.x + cell.x
	if button == MOUSE_BUTTON_RIGHT:
		armies.drop_meteor(cell, METEOR_RADIUS)
	overlay.inspect(world, armies.soldiers[index], "Soldier %d" % index)


func _update_columns() -> void:
	for attribute: StringName in _columns:
		_columns[attribute].update(_read(attribute))


func _read(attribute: StringName) -> Image:
	var bytes: PackedByteArray = world.read_column(attribute).to_byte_array()
	return Image.create_from_data(grid.x, grid.y, false, Image.FORMAT_RF, bytes)


func _time(phase: String, work: Callable) -> void:
	var start: int = Time.get_ticks_usec()
	work.call()
	var taken: float = (Time.get_ticks_usec() - start) / 1000.0
	_milliseconds[phase] = lerpf(_milliseconds.get(phase, taken), taken, 0.1)
