extends RefCounted
## The rules of features.json in plain GDScript, at its quickest: typed packed arrays, and each
## rule written out with no checks of its arguments. An actor is an index.

signal health_changed(actor: int, old_value: float, new_value: float)

const MOST: float = 1e9
const STUNNED: int = 1

var health: PackedFloat32Array
var mana: PackedFloat32Array
var armour: PackedFloat32Array
var speed: PackedFloat32Array
var strength: PackedFloat32Array
var power: PackedFloat32Array
var tags: PackedByteArray
var stacks: PackedByteArray
var ready_at: PackedInt32Array
var choices: PackedInt32Array
var poisoned: PackedInt64Array
var hasted: PackedInt64Array
var tick: int


func _init(count: int) -> void:
	for column: Variant in columns():
		column.resize(count)
	health.fill(1e6)
	mana.fill(1e6)
	armour.fill(0.5)
	speed.fill(100.0)
	strength.fill(10.0)
	power.fill(20.0)


func columns() -> Array:
	return [health, mana, armour, speed, strength, power, tags, stacks, ready_at, choices]


func get_health(actor: int) -> float:
	return health[actor]


func modify_health(actor: int, amount: float) -> void:
	health[actor] = clampf(health[actor] + amount, 0.0, MOST)


func modify_and_tell(actor: int, amount: float) -> void:
	var old_value: float = health[actor]
	health[actor] = clampf(old_value + amount, 0.0, MOST)
	health_changed.emit(actor, old_value, health[actor])


func modify_through(actor: int, amount: float, hook: Callable) -> void:
	health[actor] = clampf(hook.call(actor, &"Health", health[actor] + amount), 0.0, MOST)


func modify_strength(actor: int, amount: float) -> void:
	strength[actor] = maxf(strength[actor] + amount, 0.0)
	power[actor] = 2.0 * strength[actor]


func has_tag(actor: int, tag: int) -> bool:
	return tags[actor] & tag != 0


func set_tag(actor: int, tag: int, held: bool) -> void:
	tags[actor] = tags[actor] | tag if held else tags[actor] & ~tag


func smite(actor: int, source: int, level: float) -> void:
	health[actor] = clampf(health[actor] - power[source] * level, 0.0, MOST)


func haste(actor: int) -> void:
	speed[actor] += 50.0
	hasted.append(actor)


func sunder(actor: int) -> void:
	ready_at[actor] = tick + 60
	if stacks[actor] < 5:
		stacks[actor] += 1
		speed[actor] = maxf(speed[actor] - 1.0, 0.0)


func take_damage(actor: int, amount: float) -> Dictionary:
	var dealt: float = minf(amount * (1.0 - armour[actor]), health[actor])
	health[actor] -= dealt
	return {"outcome": 0, "dealt": dealt, "absorbed": 0.0, "killed": health[actor] == 0.0}


func bolt(actor: int, target: int) -> bool:
	if mana[actor] < 1.0 or ready_at[actor] > tick:
		return false
	mana[actor] -= 1.0
	ready_at[actor] = tick + 1
	health[target] = clampf(health[target] - 1.0, 0.0, MOST)
	return true


func step() -> void:
	tick += 1
	modify_each(poisoned, -1.0)
	for actor: int in hasted:
		speed[actor] -= 50.0
	hasted.clear()


func modify_each(actors: PackedInt64Array, amount: float) -> void:
	for actor: int in actors:
		health[actor] = clampf(health[actor] + amount, 0.0, MOST)


func modify_all(amount: float) -> void:
	for actor: int in health.size():
		health[actor] = clampf(health[actor] + amount, 0.0, MOST)


func modify_tagged(tag: int, amount: float) -> void:
	for actor: int in health.size():
		if tags[actor] & tag:
			health[actor] = clampf(health[actor] + amount, 0.0, MOST)


func count_tagged(tag: int) -> int:
	var count: int = 0
	for held: int in tags:
		if held & tag:
			count += 1
	return count


func choose() -> void:
	for actor: int in health.size():
		var fight: float = clampf(health[actor] / MOST, 0.0, 1.0)
		var cast: float = clampf(mana[actor] / MOST, 0.0, 1.0)
		choices[actor] = 0 if fight >= cast else 1


## A duplicate shares its memory until it is written to, so this writes to it.
static func copy(column: Variant) -> Variant:
	var duplicate: Variant = column.duplicate()
	duplicate[0] = column[0]
	return duplicate
