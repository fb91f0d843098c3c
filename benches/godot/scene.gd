extends RefCounted
## The same actors in Attune and in plain GDScript.
##
## Each public method of a script that extends this is a row of a table. It sets its scene, and
## gives the work for Attune and, if there is one, for plain GDScript.

const Plain: GDScript = preload("plain_world.gd")
const SAMPLE: int = 2000

var world: AttuneWorld
var plain: Plain
var everyone: PackedInt64Array
## The same sample, as handles and as the plain world's indices.
var actors: PackedInt64Array
var indices: PackedInt64Array


class HookedWorld:
	extends AttuneWorld

	func _pre_change(_actor: int, _attribute: StringName, attempted: float) -> float:
		return attempted


func _init(count: int, hooked: bool) -> void:
	world = HookedWorld.new() if hooked else AttuneWorld.new()
	world.score_slots = 2
	world.auto_step = false
	Engine.get_main_loop().root.add_child(world)
	world.load_definitions("res://bench/features.json")
	plain = Plain.new(count)
	everyone = world.spawn_batch(count, &"Unit")
	var size: int = mini(count, SAMPLE)
	for place: int in size:
		indices.append(int(float(place) * count / size))
		actors.append(everyone[indices[-1]])


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		world.free()


static func rows_of(table: Script) -> Array:
	var own: Array = table.get_script_method_list().map(
		func(method: Dictionary) -> String: return method.name
	)
	return own.filter(func(name: String) -> bool: return name[0] not in "_@" and name != "rows_of")


## A node for each actor of the sample, with a handler for its changes.
func _listen_to_the_sample() -> Array[AttuneStats]:
	var nodes: Array[AttuneStats] = []
	for actor: int in actors:
		var stats: AttuneStats = AttuneStats.new()
		stats.auto_spawn = false
		world.add_child(stats)
		stats.bind_actor(actor)
		stats.stat_changed.connect(_hear)
		nodes.append(stats)
	return nodes


func _hear(_subject: Variant, _old_value: float, _new_value: float) -> void:
	pass


func _stun_the_sample() -> void:
	for place: int in actors.size():
		world.add_tag(actors[place], &"State.Stunned")
		plain.set_tag(indices[place], Plain.STUNNED, true)
