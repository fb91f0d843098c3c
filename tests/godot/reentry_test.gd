extends "case.gd"
## Handlers and hooks that call back in, step the world or free nodes.

@onready var world: AttuneWorld = make_world()
@onready var hero: AttuneStats = make_stats(world)


class Hooked:
	extends AttuneStats
	var answer: Callable

	func _pre_change(_attribute: StringName, attempted: float) -> Variant:
		return answer.call(attempted)


class Misdeclared:
	extends AttuneStats

	func _pre_change(attempted: float) -> float:
		return attempted + 1.0


class HookedWorld:
	extends AttuneWorld

	func _pre_change(_actor: int, _attribute: StringName, attempted: float) -> float:
		return maxf(attempted, 10.0)

	func _calculate_magnitude(
		actor: int, _effect: StringName, _on: StringName, magnitude: float, level: float, _by: int
	) -> float:
		return magnitude * level + get_value(actor, &"Armour")


func test_a_handler_writes_and_events_stay_in_order() -> void:
	var changes: Array = record(hero.stat_changed)
	_on_first_change(func() -> void: hero.modify(&"Health", 5))
	hero.modify(&"Health", -20)
	equal(changes, [[&"Health", 100, 80], [&"Health", 80, 85]])


func test_a_handler_steps_the_world_from_inside_a_step() -> void:
	hero.apply_effect(&"Poison")
	_on_first_change(func() -> void: world.step(30))
	world.step(30)
	equal([world.get_tick(), hero.get_value(&"Health")], [60, 94])


func test_a_handler_frees_its_node() -> void:
	var actor: int = hero.get_actor()
	var cues: Array = record(hero.cue_fired)
	_on_first_change(func() -> void: hero.queue_free())
	hero.apply_effect(&"Spikes")
	equal(cues.size(), 1)
	await frames(1)
	check(not world.is_alive(actor))


func test_a_handler_frees_a_node_whose_events_are_waiting() -> void:
	var other: AttuneStats = make_stats(world)
	var heard: Array = record(other.stat_changed)
	_on_first_change(func() -> void: other.free())
	world.apply_op_where(&"Health", Attune.OP_ADD, -1)
	equal([heard, world.get_info().actors], [[], 1])


func test_a_handler_frees_the_world() -> void:
	hero.reparent(self)
	_on_first_change(func() -> void: world.free())
	hero.apply_effect(&"Spikes")
	check(not hero.has_actor())
	equal(hero.get_world(), null)
	equal(hero.modify(&"Health", 1), ERR_DOES_NOT_EXIST)
	reported("world")


func test_a_handler_frees_the_world_whose_method_is_running() -> void:
	hero.reparent(self)
	_on_first_change(func() -> void: world.free())
	equal(world.apply_effect(hero.get_actor(), &"Spikes"), Attune.OUTCOME_APPLIED)
	check(not hero.has_actor())


func test_a_handler_frees_the_world_during_the_physics_step() -> void:
	hero.reparent(self)
	hero.apply_effect(&"Poison")
	world.auto_step = true
	_on_first_change(func() -> void: world.free())
	await frames(40)
	check(not is_instance_valid(world))


func test_a_handler_despawns_spawns_and_moves_nodes() -> void:
	var cues: Array = record(hero.cue_fired)
	_on_first_change(
		func() -> void:
			world.despawn(hero.get_actor())
			hero.reparent(self)
			make_stats(world).modify(&"Health", -1)
	)
	hero.apply_effect(&"Laser")
	equal([cues, world.read_column(&"Health")], [[], [99]])


func test_handlers_that_never_stop_are_cut_off() -> void:
	hero.stat_changed.connect((func() -> void: hero.modify(&"Speed", 1)).unbind(3))
	equal(hero.modify(&"Speed", 1), FAILED)
	reported("64 generations")


func test_a_hook_reads_the_old_value_and_writes_after() -> void:
	var seen: Array = []
	var stats: Hooked = make_stats(world, &"Hero", Hooked.new())
	stats.answer = func(attempted: float) -> float:
		seen.append_array([stats.get_value(&"Health"), stats.apply_effect(&"Immortality")])
		return attempted + 1.0
	stats.modify(&"Health", -30)
	equal(seen, [100, Attune.OUTCOME_DEFERRED])
	equal([stats.get_value(&"Health"), stats.has_tag(&"State.Immortal")], [71, true])


func test_a_hook_cannot_step() -> void:
	var stats: Hooked = make_stats(world, &"Hero", Hooked.new())
	stats.answer = func(attempted: float) -> float:
		equal(world.step(), ERR_BUSY)
		return attempted
	stats.modify(&"Health", -30)
	reported("inside a hook")


func test_a_hook_frees_another_node_and_then_the_world() -> void:
	var stats: Hooked = make_stats(world, &"Hero", Hooked.new())
	stats.reparent(self)
	stats.answer = func(attempted: float) -> float:
		(hero if is_instance_valid(hero) else world).free()
		return attempted
	stats.modify(&"Health", -30)
	equal(world.get_actors(), [stats.get_actor()])
	stats.modify(&"Health", -30)
	check(not stats.has_actor())


func test_a_hook_that_gives_no_number_is_passed_over() -> void:
	var stats: Hooked = make_stats(world, &"Hero", Hooked.new())
	stats.answer = func(_attempted: float) -> String: return "lots"
	stats.modify(&"Health", -30)
	reported("must return a number")
	equal(stats.get_value(&"Health"), 70)


func test_a_hook_with_the_wrong_parameters_is_passed_over() -> void:
	var stats: AttuneStats = make_stats(world, &"Hero", Misdeclared.new())
	stats.modify(&"Health", -30)
	reported("_pre_change must take the parameters [STRING_NAME, FLOAT]")
	equal(stats.get_value(&"Health"), 70)


func test_a_world_script_hooks_actors_with_no_node() -> void:
	var hooked: HookedWorld = HookedWorld.new()
	add_child(hooked)
	hooked.load_definitions(ARENA)
	var sting: Dictionary = {"attribute": "Health", "magnitude": -10}
	hooked.define({"effects": [{"name": "Sting", "modifiers": [sting], "magnitude_hook": true}]})
	var actor: int = hooked.spawn()
	hooked.set_value(actor, &"Armour", 4)
	hooked.apply_effect(actor, &"Sting", 0, 3)
	equal(hooked.get_value(actor, &"Health"), 74)
	hooked.apply_effect(actor, &"Laser")
	equal(hooked.get_value(actor, &"Health"), 10)


func _on_first_change(handler: Callable) -> void:
	hero.stat_changed.connect(handler.unbind(3), CONNECT_ONE_SHOT)
