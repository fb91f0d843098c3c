extends "case.gd"
## Saves and rollback, as nodes see them.

const MortalStats: GDScript = preload("res://showcase/arena/mortal_stats.gd")

@onready var world: AttuneWorld = make_world()
@onready var hero: AttuneStats = make_stats(world, &"Hero", MortalStats.new())


func test_a_load_puts_back_timers_and_tells_what_differs() -> void:
	hero.apply_effect(&"Poison")
	world.step(45)
	var save: PackedByteArray = world.save_state()
	world.step(300)
	var later: int = world.get_state_hash()
	var flags: Array = []
	var changes: Array = record(hero.stat_changed)
	hero.stat_changed.connect((func() -> void: flags.append(Attune.get_event_flags())).unbind(3))
	equal(world.load_state(save), OK)
	equal([changes, flags], [[[&"Health", 76, 97]], [Attune.FLAG_RESTORED]])
	world.step(300)
	equal(world.get_state_hash(), later)


func test_a_save_opens_in_a_new_world_with_its_hooks() -> void:
	hero.apply_effect(&"Immortality")
	var other: AttuneWorld = make_world()
	other.load_state(world.save_state())
	var stats: AttuneStats = MortalStats.new()
	stats.auto_spawn = false
	other.add_child(stats)
	stats.bind_actor(hero.get_actor())
	other.load_state(world.save_state())
	stats.apply_effect(&"Laser")
	equal(stats.get_value(&"Health"), 1)


func test_a_damaged_save_changes_nothing() -> void:
	var save: PackedByteArray = world.save_state()
	hero.apply_effect(&"Spikes")
	equal(world.load_state(save.slice(0, -3)), ERR_INVALID_DATA)
	reported("save")
	equal(hero.get_value(&"Health"), 60)


func test_an_actor_travels_between_worlds() -> void:
	hero.apply_effect(&"Blessing")
	world.advance(4.0)
	var traveller: AttuneStats = make_stats(make_world(), &"")
	equal(traveller.load_actor(hero.save_actor()), OK)
	equal(traveller.get_effects().back().seconds_left, 6)


func test_a_replay_reaches_the_same_state_and_shows_no_cue_twice() -> void:
	var cues: Array = record(hero.cue_fired)
	var snapshot: int = world.create_snapshot()
	world.capture_snapshot(snapshot)
	var hashes: Array = []
	for attempt: int in 2:
		world.step(2)
		hero.apply_effect(&"Spikes")
		world.step(8)
		hashes.append(world.get_state_hash())
		world.restore_snapshot(snapshot)
	equal([hashes[0], cues.size()], [hashes[1], 1])
	world.end_replay()
	world.step(2)
	hero.apply_effect(&"Spikes")
	equal(cues.size(), 2)
	world.destroy_snapshot(snapshot)
	equal(world.restore_snapshot(snapshot), ERR_INVALID_PARAMETER)
	reported("snapshots")


func test_a_node_follows_an_actor_that_comes_back() -> void:
	var save: PackedByteArray = world.save_state()
	world.despawn(hero.get_actor())
	var swaps: Array = record(hero.actor_changed)
	world.load_state(save)
	var changes: Array = record(hero.stat_changed)
	hero.apply_effect(&"Spikes")
	equal([swaps.size(), changes], [1, [[&"Health", 100, 60]]])


func test_a_node_lets_go_of_an_actor_that_was_rolled_back() -> void:
	var snapshot: int = world.create_snapshot()
	world.capture_snapshot(snapshot)
	var first: AttuneStats = make_stats(world)
	var handle: int = first.get_actor()
	var swaps: Array = record(first.actor_changed)
	world.restore_snapshot(snapshot)
	var replayed: AttuneStats = make_stats(world)
	equal([replayed.get_actor(), first.has_actor(), swaps.size()], [handle, false, 1])
	first.free()
	check(replayed.has_actor())
