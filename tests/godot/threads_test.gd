extends "case.gd"
## Nodes on other threads, used rightly and wrongly.

const RACE_CALLS: int = 20000

@onready var world: AttuneWorld = make_world()
@onready var hero: AttuneStats = make_stats(world)


func test_a_scene_is_made_on_a_loading_thread() -> void:
	var thread: Thread = Thread.new()
	thread.start(func() -> Node: return load("res://showcase/arena/arena.tscn").instantiate())
	while thread.is_alive():
		await frames(1)
	var arena: Node = thread.wait_to_finish()
	add_child(arena)
	equal(arena.player.stats.get_value(&"Speed"), 240)


func test_a_node_in_the_tree_refuses_every_kind_of_call() -> void:
	var actor: int = hero.get_actor()
	var before: int = world.get_state_hash()
	var refusals: Array = [
		[func() -> int: return hero.modify(&"Health", -1.0), FAILED],
		[hero.modify.bind(&"Health", -1), FAILED],
		[func() -> int: return hero.apply_effect(&"Spikes", 0, 1.0, null), Attune.OUTCOME_ERROR],
		[func() -> int: return hero.apply_effect(&"Spikes"), Attune.OUTCOME_ERROR],
		[func() -> float: return world.get_value(actor, &"Health"), 0],
		[func() -> bool: return world.is_alive(actor), false],
		[func() -> int: return hero.get_actor(), 0],
		[func() -> int: return world.ticks_per_second, 0],
		[func() -> void: world.client = true, null],
		[func() -> Node: return hero.get_world(), null],
		[world.get_actors, []],
		[hero.bind_actor.bind(actor), FAILED],
	]
	for refusal: Array in refusals:
		equal(_on_a_thread(refusal[0]), refusal[1])
		reported("main thread")
	equal([world.get_state_hash(), world.client], [before, false])


func test_a_node_outside_the_tree_is_refused_a_world_inside_it() -> void:
	world.remove_child(hero)
	for work: Callable in [hero.modify.bind(&"Health", -1), hero.bind_actor.bind(world.spawn())]:
		equal(_on_a_thread(work), FAILED)
		reported("main thread")
	hero.free()


func test_a_world_outside_the_tree_serves_one_thread_at_a_time() -> void:
	remove_child(world)
	var read: Callable = world.get_value.bind(hero.get_actor(), &"Health")
	equal(_on_a_thread(read), 100)
	var seen: Array = []
	world.subscribe(Attune.EVENT_ATTRIBUTE_CHANGED)
	world.event_raised.connect((func() -> void: seen.append(_on_a_thread(read))).unbind(1))
	world.modify(hero.get_actor(), &"Health", -1)
	reported("another thread")
	equal([seen, _on_a_thread(read)], [[0], 99])
	add_child(world)


func test_a_node_in_the_tree_hears_nothing_from_a_world_on_another_thread() -> void:
	hero.reparent(self)
	remove_child(world)
	var changes: Array = record(hero.stat_changed)
	_on_a_thread(world.modify.bind(hero.get_actor(), &"Health", -1))
	reported("main thread")
	equal(changes, [])
	add_child(world)


func test_racing_threads_lose_no_write_that_they_were_told_was_made() -> void:
	world.define({"attributes": [{"name": "Count"}]})
	var actor: int = hero.get_actor()
	var count: Callable = func() -> int:
		var made: int = 0
		for attempt: int in RACE_CALLS:
			world.auto_step = false
			made += int(world.modify(actor, &"Count", 1.0) == OK)
		return made
	remove_child(world)
	Engine.print_error_messages = false
	var threads: Array[Thread] = [Thread.new(), Thread.new()]
	for thread: Thread in threads:
		thread.start(count)
	var total: int = count.call()
	add_child(world)
	equal(count.call(), RACE_CALLS)
	for thread: Thread in threads:
		total += thread.wait_to_finish()
	Engine.print_error_messages = true
	Attune.take_last_error()
	equal(world.get_value(actor, &"Count"), total + RACE_CALLS)


func _on_a_thread(work: Callable) -> Variant:
	var thread: Thread = Thread.new()
	thread.start(work)
	return thread.wait_to_finish()
