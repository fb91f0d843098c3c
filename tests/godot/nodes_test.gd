extends "case.gd"
## How the world and stats nodes live in the tree.


func test_the_world_steps_with_physics_and_pauses_with_the_tree() -> void:
	var world: AttuneWorld = make_world()
	world.auto_step = true
	await frames(30)
	equal(world.get_tick(), 30)
	get_tree().paused = true
	await frames(5)
	get_tree().paused = false
	remove_child(world)
	await frames(5)
	equal(world.get_tick(), 30)
	add_child(world)
	await frames(5)
	equal(world.get_tick(), 35)


func test_stats_find_a_world_that_comes_later_in_the_scene() -> void:
	var scene: Node = Node.new()
	var stats: AttuneStats = AttuneStats.new()
	scene.add_child(stats)
	var world: AttuneWorld = make_world(ARENA, scene)
	make_world()
	add_child(scene)
	equal(stats.get_world(), world)
	equal(world.get_stats(stats.get_actor()), stats)


func test_a_path_chooses_the_world() -> void:
	var near: AttuneWorld = make_world()
	var far: AttuneWorld = make_world()
	var stats: AttuneStats = AttuneStats.new()
	stats.world_path = far.get_path()
	near.add_child(stats)
	equal([near.get_info().actors, far.get_info().actors], [0, 1])


func test_stats_without_a_world_say_so() -> void:
	var stats: AttuneStats = AttuneStats.new()
	add_child(stats)
	reported("finds no AttuneWorld")
	equal(stats.get_value(&"Health"), 0)
	reported("has no actor")


func test_an_actor_survives_reparenting_and_ends_with_its_node() -> void:
	var world: AttuneWorld = make_world()
	var stats: AttuneStats = make_stats(world)
	var actor: int = stats.get_actor()
	stats.reparent(self)
	equal(world.get_actors(), [actor])
	stats.free()
	equal(world.get_actors(), [])


func test_a_node_borrows_an_actor() -> void:
	var world: AttuneWorld = make_world()
	var actor: int = world.spawn()
	var stats: AttuneStats = make_stats(world)
	var changes: Array = record(stats.stat_changed)
	equal(stats.bind_actor(actor, false), OK)
	world.modify(actor, &"Health", -1)
	equal(changes, [[&"Health", 100, 99]])
	equal(make_stats(world).bind_actor(actor), FAILED)
	reported("another AttuneStats")
	stats.free()
	check(world.is_alive(actor))


func test_a_late_setting_is_refused() -> void:
	var world: AttuneWorld = make_world()
	world.capacity = 1
	world.spawn()
	world.capacity = 2
	reported("capacity cannot change")
	equal([world.capacity, world.spawn()], [1, 0])
	reported("1")


func test_a_subscription_hears_actors_with_no_node() -> void:
	var world: AttuneWorld = make_world()
	var actor: int = world.spawn(&"Hero")
	var events: Array = record(world.event_raised)
	var subscription: int = world.subscribe(Attune.EVENT_ATTRIBUTE_CHANGED, 0, &"Stamina")
	world.activate(actor, &"Dash")
	world.unsubscribe(subscription)
	world.step(60)
	equal(events.size(), 1)
	equal([events[0].actor, events[0].attribute, events[0].value], [actor, &"Stamina", 55])


func test_a_node_that_outlives_its_world_spawns_in_the_next() -> void:
	var first: AttuneWorld = make_world()
	var stats: AttuneStats = make_stats(first)
	first.remove_child(stats)
	first.free()
	equal(stats.get_value(&"Health"), 0)
	reported("world was freed")
	var second: AttuneWorld = make_world()
	var changes: Array = record(stats.stat_changed)
	second.add_child(stats)
	stats.modify(&"Health", -1)
	equal([second.get_actors(), changes], [[stats.get_actor()], [[&"Health", 100, 99]]])


func test_stats_prefer_a_world_that_is_not_about_to_go() -> void:
	make_world().queue_free()
	var next: AttuneWorld = make_world()
	var stats: AttuneStats = AttuneStats.new()
	add_child(stats)
	equal(stats.get_world(), next)


func test_late_definitions_are_refused() -> void:
	var world: AttuneWorld = make_world()
	world.spawn()
	world.definition_files = [KIT]
	reported("definition_files cannot change")
	world.definitions = []
	reported("definitions cannot change")
	equal([world.definition_files, world.definitions], [[ARENA], [BLESSING]])


func test_a_failed_spawn_names_the_node_and_the_cause() -> void:
	var world: AttuneWorld = make_world()
	var stats: AttuneStats = make_stats(world, &"Nobody")
	reported("%s: there is no profile named Nobody" % stats.get_path())
	var lost: AttuneStats = AttuneStats.new()
	lost.world_path = ^"../Elsewhere"
	world.add_child(lost)
	reported("at its world_path, ../Elsewhere")
