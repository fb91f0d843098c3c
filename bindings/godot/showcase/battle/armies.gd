extends RefCounted
## Two armies on a grid, with no node for any soldier.
##
## Each frame the AI weighs four abilities for everyone, one soldier in thirty acts on its choice
## against the one who mirrors it, and the world steps.

const FRAMES_A_TURN: int = 30
## Each ability, the attribute that it is scored on, and its score when that is empty and full.
const OPTIONS: Array = [
	[&"Attack", &"Stamina", 0.375, 0.625],
	[&"Spit", &"Stamina", 0.25, 0.875],
	[&"Enrage", &"Health", 0.75, 0.25],
	[&"Rest", &"Health", 1.0, 0.25],
]
const FULL: float = 128.0

var grid: Vector2i
## In rows, as the world's columns have them.
var soldiers: PackedInt64Array

var _world: AttuneWorld
var _foes: PackedInt64Array


func _init(world: AttuneWorld, size: Vector2i) -> void:
	_world = world
	grid = size
	soldiers = world.spawn_batch(grid.x * grid.y, &"Soldier")
	for foe: int in pair_off(grid):
		_foes.append(soldiers[foe])
	var recruits: Dictionary = muster(grid)
	for attribute: StringName in recruits:
		world.set_batch(soldiers, attribute, recruits[attribute])


## Each soldier's first values. The strongest stand at the front.
static func muster(size: Vector2i) -> Dictionary:
	var dice: RandomNumberGenerator = RandomNumberGenerator.new()
	dice.seed = 1
	var stamina: PackedFloat64Array = []
	var power: PackedFloat64Array = []
	for index: int in size.x * size.y:
		var to_front: float = absf(2.0 * (index % size.x) / size.x - 1.0)
		stamina.append(dice.randi_range(0, int(FULL)))
		power.append(roundf(dice.randf_range(0.5, 1.0) * 56.0 * (1.0 - to_front) ** 2))
	return {&"Stamina": stamina, &"Power": power}


## The index of each soldier's foe.
static func pair_off(size: Vector2i) -> PackedInt32Array:
	var foes: PackedInt32Array = []
	for index: int in size.x * size.y:
		foes.append(index + size.x - 1 - 2 * (index % size.x))
	return foes


func think() -> void:
	for slot: int in OPTIONS.size():
		var option: Array = OPTIONS[slot]
		var line: Dictionary = {
			"attribute": option[1],
			"min": 0,
			"max": FULL,
			"intercept": option[2],
			"slope": option[3] - option[2],
		}
		_world.ai_score(slot, [line], option[0])
	_world.ai_select()


func act() -> void:
	var choices: PackedInt32Array = _world.ai_get_choices()
	var actors: Array[PackedInt64Array] = [[], [], [], []]
	var targets: Array[PackedInt64Array] = [[], [], [], []]
	for index: int in range(_world.get_tick() % FRAMES_A_TURN, soldiers.size(), FRAMES_A_TURN):
		var choice: int = choices[index]
		if choice >= 0:
			actors[choice].append(soldiers[index])
			targets[choice].append(_foes[index])
	for slot: int in OPTIONS.size():
		_world.activate_batch(actors[slot], OPTIONS[slot][0], targets[slot])


func step() -> void:
	_world.step()


func read_health() -> PackedFloat32Array:
	return _world.read_column(&"Health")


func drop_meteor(centre: Vector2i, radius: int) -> void:
	var victims: PackedInt64Array = []
	for y: int in range(maxi(centre.y - radius, 0), mini(centre.y + radius, grid.y)):
		var reach: int = int(sqrt(radius ** 2 - (y - centre.y) ** 2))
		var left: int = y * grid.x + clampi(centre.x - reach, 0, grid.x)
		var right: int = y * grid.x + clampi(centre.x + reach, 0, grid.x)
		victims.append_array(soldiers.slice(left, right))
	_world.apply_effect_batch(victims, &"Meteor")
