extends Node
## One test. It fails if it checks nothing, or if Attune reports an error that it did not expect.

const ARENA: String = "res://showcase/arena/arena.json"
const KIT: String = "res://kit/kit.json"
const BLESSING: AttuneEffect = preload("res://showcase/arena/blessing.tres")

var _faults: PackedStringArray
var _checks: int


func finish() -> PackedStringArray:
	var error: String = Attune.take_last_error()
	if error:
		_faults.append("unexpected error: " + error)
	if _checks == 0:
		_faults.append("it checked nothing")
	return _faults


func equal(actual: Variant, expected: Variant) -> void:
	check(_same(actual, expected), "got %s, expected %s" % [actual, expected])


func check(holds: bool, otherwise: String = "it does not hold") -> void:
	_checks += 1
	if not holds:
		_faults.append("check %d: %s" % [_checks, otherwise])


func reported(words: String) -> void:
	var error: String = Attune.take_last_error()
	check(words in error, 'expected an error with "%s", got "%s"' % [words, error])


## A world with the arena's rules, or those of a file, which only the test steps.
func make_world(file: String = ARENA, parent: Node = self) -> AttuneWorld:
	var world: AttuneWorld = AttuneWorld.new()
	world.auto_step = false
	world.definition_files = [file]
	if file == ARENA:
		world.definitions = [BLESSING]
	parent.add_child(world)
	return world


func make_stats(
	world: AttuneWorld, profile: StringName = &"Hero", stats: AttuneStats = AttuneStats.new()
) -> AttuneStats:
	stats.profile = profile
	world.add_child(stats)
	return stats


## An array that fills with the arguments of each emission. A single argument stands alone.
func record(source: Signal) -> Array:
	var heard: Array = []
	source.connect(
		func(a: Variant = null, b: Variant = null, c: Variant = null, d: Variant = null) -> void:
			var given: Array = [a, b, c, d].filter(func(one: Variant) -> bool: return one != null)
			heard.append(given[0] if given.size() == 1 else given)
	)
	return heard


func frames(count: int) -> void:
	for frame: int in count:
		await get_tree().process_frame


## As ==, but 1 equals 1.0 inside an array too, and packed arrays equal plain ones.
func _same(actual: Variant, expected: Variant) -> bool:
	if typeof(actual) < TYPE_ARRAY or typeof(expected) < TYPE_ARRAY:
		return actual == expected
	if actual.size() != expected.size():
		return false
	return range(actual.size()).all(func(at: int) -> bool: return _same(actual[at], expected[at]))


## Defines an ability and an effect, Toll, that each take 10 health a level and the value Extra.
func define_toll(in_world: AttuneWorld) -> void:
	var cost: Dictionary = {"attribute": "Health", "amount": "10 * level + value.Extra"}
	var loss: Dictionary = {"attribute": "Health", "magnitude": "-10 * level - value.Extra"}
	in_world.define({"abilities": [{"name": "Toll", "costs": [cost]}]})
	in_world.define({"effects": [{"name": "Toll", "modifiers": [loss]}]})
