extends "case.gd"
## A server and clients in one process, each with its own multiplayer API, over ENet on loopback.

const LOOPBACK: String = "127.0.0.1"
const PATIENCE_MSEC: int = 20000

var _machines: Array[Machine] = []

@onready var server: Machine = _add_machine()


class Machine:
	extends Node
	var link: ENetMultiplayerPeer = ENetMultiplayerPeer.new()
	var replicator: Ranked = Ranked.new()
	var world: AttuneWorld
	var hero: AttuneStats


class Ranked:
	extends AttuneReplicator
	var level: float = 1.0
	var values: Dictionary = {}

	func _get_level(_actor: int, _ability: StringName) -> float:
		return level

	func _get_values(_actor: int, _ability: StringName) -> Dictionary:
		return values


func _ready() -> void:
	server.link.set_bind_ip(LOOPBACK)
	equal(server.link.create_server(0), OK)
	server.multiplayer.multiplayer_peer = server.link


func _exit_tree() -> void:
	for machine: Machine in _machines:
		machine.link.close()


func test_a_late_client_gets_values_tags_timers_and_cues() -> void:
	server.hero.apply_effect(&"Blessing")
	server.world.advance(3.0)
	var client: Machine = await _join()
	equal([client.hero.get_value(&"Armour"), client.hero.get_cues()], [20, {&"Cue.Blessing": 1}])
	equal(client.hero.get_effects().back().seconds_left, 7)
	equal(client.hero.apply_effect(&"Spikes"), Attune.OUTCOME_NOT_AUTHORITY)
	var changes: Array = record(client.hero.stat_changed)
	var cues: Array = record(client.hero.cue_fired)
	server.hero.apply_effect(&"Spikes")
	await _until(func() -> bool: return changes and cues)
	equal([changes, cues.size()], [[[&"Health", 100, 68]], 1])


func test_many_actors_arrive_and_go() -> void:
	var client: Machine = await _join()
	var crowd: PackedInt64Array = server.world.spawn_batch(1000, &"Wanderer")
	server.world.modify(crowd[-1], &"Health", -7)
	await _until(func() -> bool: return client.world.get_info().actors == 1001)
	equal(client.world.get_value(client.world.get_local_actor(crowd[-1]), &"Health"), 93)
	server.world.despawn_batch(crowd)
	await _until(func() -> bool: return client.world.get_info().actors == 1)


func test_a_prediction_is_confirmed_for_the_controller_and_undone_for_another() -> void:
	var player: Machine = await _join()
	var watcher: Machine = await _join()
	server.replicator.set_controlled(player.link.get_unique_id(), server.hero.get_actor())

	equal(watcher.replicator.activate(watcher.hero.get_actor(), &"Dash"), Attune.OUTCOME_APPLIED)
	equal(watcher.hero.get_value(&"Stamina"), 55)
	await _until(func() -> bool: return watcher.hero.get_value(&"Stamina") == 100)
	equal(server.hero.get_value(&"Stamina"), 100)

	var changes: Array = record(player.hero.stat_changed)
	player.replicator.activate(player.hero.get_actor(), &"Dash")
	await _until(func() -> bool: return watcher.hero.has_tag(&"Cooldown.Dash"))
	await frames(10)
	equal(server.hero.get_value(&"Stamina"), 55)
	equal(changes, [[&"Stamina", 100, 55], [&"Speed", 240, 840]])


func test_a_client_predicts_at_its_own_level_and_the_servers_stands() -> void:
	var player: Machine = await _join()
	server.replicator.set_controlled(player.link.get_unique_id(), server.hero.get_actor())
	for machine: Machine in [server, player]:
		define_toll(machine.world)
		machine.replicator.level = 2
		machine.replicator.values = {"Extra": 1}
	server.hero.add_tag(&"Toll", Attune.SET_ABILITY)
	await _until(func() -> bool: return player.hero.get_ability_state(&"Toll").granted)
	player.replicator.activate(player.hero.get_actor(), &"Toll")
	equal(player.hero.get_value(&"Health"), 79)
	await _until(_has_health.bind(server.hero, 79))

	player.replicator.level = 0
	player.replicator.activate(player.hero.get_actor(), &"Toll")
	equal(player.hero.get_value(&"Health"), 78)
	await _until(_has_health.bind(player.hero, 58))
	server.replicator.activate(server.hero.get_actor(), &"Toll")
	equal(server.hero.get_value(&"Health"), 37)


func test_a_node_follows_an_actor_that_is_hidden_and_shown() -> void:
	var client: Machine = await _join()
	var peer: int = server.replicator.get_peer(client.link.get_unique_id())
	for visible: bool in [false, true]:
		server.world.set_visible_to_peer(peer, server.hero.get_actor(), visible)
		await _until(func() -> bool: return client.hero.has_actor() == visible)


func test_a_node_that_is_added_later_finds_its_actor() -> void:
	var client: Machine = await _join()
	_add_named_stats(server).modify(&"Health", -5)
	await _until(_has_health.bind(_add_named_stats(client), 95))
	equal(client.world.get_info().actors, 2)


func test_a_client_that_comes_before_the_servers_replicator_tries_again() -> void:
	server.world.remove_child(server.replicator)
	server.hero.apply_effect(&"Spikes")
	var client: Machine = _add_machine()
	# The engine logs each call to a node that is not there.
	Engine.print_error_messages = false
	_connect(client)
	await _until(func() -> bool: return client.world.client)
	await _settle()
	Engine.print_error_messages = true
	var joins: Array = record(server.replicator.client_joined)
	server.world.add_child(server.replicator)
	await _until(_has_health.bind(client.hero, 60))
	await _settle()
	equal(joins, [client.link.get_unique_id()])


func test_a_client_joins_a_replicator_that_left_and_came_back() -> void:
	var client: Machine = await _join()
	await _settle()
	server.world.remove_child(server.replicator)
	server.hero.apply_effect(&"Spikes")
	server.world.add_child(server.replicator)
	await _until(_has_health.bind(client.hero, 60))


func test_a_node_that_comes_before_the_servers_finds_its_actor() -> void:
	var client: Machine = await _join()
	var early: AttuneStats = _add_named_stats(client)
	await _settle()
	_add_named_stats(server).modify(&"Health", -5)
	await _until(_has_health.bind(early, 95))


func test_a_node_follows_the_servers_to_another_actor() -> void:
	var client: Machine = await _join()
	server.hero.bind_actor(server.world.spawn(&"Hero"))
	server.hero.modify(&"Health", -5)
	await _until(_has_health.bind(client.hero, 95))


func test_a_client_reconnects() -> void:
	var client: Machine = await _join()
	client.link.close()
	await _until(func() -> bool: return server.multiplayer.get_peers().is_empty())
	server.hero.apply_effect(&"Spikes")
	_connect(client)
	await _until(_has_health.bind(client.hero, 60))


func test_a_client_that_leaves_the_scene_is_sent_no_more() -> void:
	var client: Machine = await _join()
	var peer: int = server.replicator.get_peer(client.link.get_unique_id())
	await frames(10)
	client.world.free()
	await _until(func() -> bool: return server.world.read_ack(peer, []) != OK)
	reported("peer")


func test_a_client_predicts_an_effect_that_times_out() -> void:
	var client: Machine = await _join()
	client.world.set_prediction_timeout(0.5)
	check(client.world.predict_effect(client.hero.get_actor(), &"Blessing").key > 0)
	equal(client.hero.get_value(&"Armour"), 20)
	client.world.advance(0.6)
	equal(client.hero.get_value(&"Armour"), 0)


func _add_machine() -> Machine:
	var machine: Machine = Machine.new()
	add_child(machine)
	get_tree().set_multiplayer(SceneMultiplayer.new(), machine.get_path())
	machine.world = make_world(ARENA, machine)
	machine.hero = make_stats(machine.world)
	machine.world.name = &"World"
	machine.hero.name = &"Hero"
	machine.replicator.name = &"Replicator"
	machine.world.add_child(machine.replicator)
	_machines.append(machine)
	return machine


func _add_named_stats(machine: Machine) -> AttuneStats:
	var stats: AttuneStats = AttuneStats.new()
	stats.name = &"Other"
	return make_stats(machine.world, &"Wanderer", stats)


func _has_health(stats: AttuneStats, health: float) -> bool:
	return stats.has_actor() and stats.get_value(&"Health") == health


## Lets what was sent arrive, and a client try twice more.
func _settle() -> void:
	for frame: int in 2.5 * AttuneReplicator.RETRY_SECONDS * Engine.physics_ticks_per_second:
		OS.delay_msec(1)
		await frames(1)


func _connect(client: Machine) -> void:
	equal(client.link.create_client(LOOPBACK, server.link.host.get_local_port()), OK)
	client.multiplayer.multiplayer_peer = client.link


func _join() -> Machine:
	var client: Machine = _add_machine()
	var swaps: Array = record(client.hero.actor_changed)
	_connect(client)
	await _until(func() -> bool: return not swaps.is_empty())
	return client


func _until(condition: Callable) -> void:
	var deadline: int = Time.get_ticks_msec() + PATIENCE_MSEC
	while not condition.call() and Time.get_ticks_msec() < deadline:
		OS.delay_msec(1)
		await frames(1)
	check(condition.call(), "it never came to hold")
