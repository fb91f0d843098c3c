extends RefCounted
## The showcase's battle in plain GDScript: typed packed arrays, and timers filed by tick.

const Armies: GDScript = preload("res://showcase/battle/armies.gd")
const FULL: float = Armies.FULL

var _foes: PackedInt32Array
var _tick: int
var _health: PackedFloat32Array
var _stamina: PackedFloat32Array
var _power: PackedFloat32Array
var _fury: PackedByteArray
var _spit_at: PackedInt32Array
var _enrage_at: PackedInt32Array
var _choices: PackedInt32Array
var _poison_due: Dictionary = {}
var _fury_due: Dictionary = {}


func _init(size: Vector2i) -> void:
	_foes = Armies.pair_off(size)
	var recruits: Dictionary = Armies.muster(size)
	_stamina = PackedFloat32Array(Array(recruits[&"Stamina"]))
	_power = PackedFloat32Array(Array(recruits[&"Power"]))
	for column: Variant in [_health, _fury, _spit_at, _enrage_at, _choices]:
		column.resize(size.x * size.y)
	_health.fill(FULL)


func think() -> void:
	for index: int in _health.size():
		var life: float = _health[index] / FULL
		var stamina: float = _stamina[index]
		var choice: int = 0
		var best: float = 0.375 + 0.25 * stamina / FULL if stamina >= 16.0 else 0.0
		var spit: float = 0.25 + 0.625 * stamina / FULL
		if spit > best and stamina >= 32.0 and _spit_at[index] <= _tick:
			best = spit
			choice = 1
		var enrage: float = 0.75 - 0.5 * life
		if enrage > best and _enrage_at[index] <= _tick:
			best = enrage
			choice = 2
		if 1.0 - 0.75 * life > best:
			choice = 3
		_choices[index] = choice


func act() -> void:
	var turns: Array[PackedInt32Array] = [[], [], [], []]
	for index: int in range(_tick % Armies.FRAMES_A_TURN, _health.size(), Armies.FRAMES_A_TURN):
		turns[_choices[index]].append(index)
	for index: int in turns[0]:
		var foe: int = _foes[index]
		_stamina[index] -= 16.0
		_health[foe] = maxf(_health[foe] - minf(_power[index] * (1 + _fury[index]), FULL), 0.0)
	var poisoned: PackedInt32Array = []
	for index: int in turns[1]:
		_stamina[index] -= 32.0
		_spit_at[index] = _tick + 240
		poisoned.append(_foes[index])
	for due: int in [_tick + 60, _tick + 120, _tick + 180]:
		_poison_due[due] = _poison_due.get(due, PackedInt32Array()) + poisoned
	for index: int in turns[2]:
		_enrage_at[index] = _tick + 360
		_fury[index] = 1
	_fury_due[_tick + 120] = turns[2]
	for index: int in turns[3]:
		_health[index] = minf(_health[index] + 24.0, FULL)
		_stamina[index] = minf(_stamina[index] + 32.0, FULL)


func step() -> void:
	_tick += 1
	for index: int in _poison_due.get(_tick, []):
		_health[index] = maxf(_health[index] - 4.0, 0.0)
	for index: int in _fury_due.get(_tick, []):
		_fury[index] = 0
	_poison_due.erase(_tick)
	_fury_due.erase(_tick)


func read_health() -> PackedFloat32Array:
	return _health
