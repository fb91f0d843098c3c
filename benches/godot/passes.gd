extends "scene.gd"
## Rows whose work is done once, on the whole world.

const PACKET_BYTES: int = 16384
const STUNNED: Array = [&"State.Stunned"]


func idle_step() -> Array:
	var attune: Callable = func() -> void: world.step()
	var by_hand: Callable = func() -> void: plain.step()
	return [attune, by_hand]


func step_with_everyone_poisoned() -> Array:
	world.apply_effect_batch(everyone, &"Poison")
	plain.poisoned = range(everyone.size())
	return idle_step()


func modify_everyone() -> Array:
	var attune: Callable = func() -> void: world.apply_op_where(&"Health", Attune.OP_ADD, -1.0)
	var by_hand: Callable = func() -> void: plain.modify_all(-1.0)
	return [attune, by_hand]


func modify_by_tag() -> Array:
	_stun_the_sample()
	var attune: Callable = func() -> void:
		world.apply_op_where(&"Health", Attune.OP_ADD, -1.0, STUNNED)
	var by_hand: Callable = func() -> void: plain.modify_tagged(Plain.STUNNED, -1.0)
	return [attune, by_hand]


func effect_on_a_batch_of_everyone() -> Array:
	var all: PackedInt64Array = range(everyone.size())
	var attune: Callable = func() -> void: world.apply_effect_batch(everyone, &"Sting")
	var by_hand: Callable = func() -> void: plain.modify_each(all, -1.0)
	return [attune, by_hand]


func count_by_tag() -> Array:
	_stun_the_sample()
	var attune: Callable = func() -> void: world.count_actors(STUNNED)
	var by_hand: Callable = func() -> void: plain.count_tagged(Plain.STUNNED)
	return [attune, by_hand]


func copy_a_column() -> Array:
	var attune: Callable = func() -> void: world.read_column(&"Health")
	var by_hand: Callable = func() -> void: Plain.copy(plain.health)
	return [attune, by_hand]


func choose_between_two_options() -> Array:
	var attune: Callable = func() -> void:
		world.ai_score(0, [{"attribute": "Health", "min": 0, "max": Plain.MOST}])
		world.ai_score(1, [{"attribute": "Mana", "min": 0, "max": Plain.MOST}])
		world.ai_select()
	var by_hand: Callable = func() -> void: plain.choose()
	return [attune, by_hand]


func capture_and_restore() -> Array:
	var snapshot: int = world.create_snapshot()
	var attune: Callable = func() -> void:
		world.capture_snapshot(snapshot)
		world.restore_snapshot(snapshot)
	var by_hand: Callable = func() -> void:
		plain.columns().map(Plain.copy)
		plain.columns().map(Plain.copy)
	return [attune, by_hand]


func state_hash() -> Array:
	var attune: Callable = func() -> void: world.get_state_hash()
	var by_hand: Callable = func() -> void: plain.columns().hash()
	return [attune, by_hand]


func save_and_load() -> Array:
	var attune: Callable = func() -> void: world.load_state(world.save_state())
	var by_hand: Callable = func() -> void: bytes_to_var(var_to_bytes(plain.columns()))
	return [attune, by_hand]


func replicate_100_changes() -> Array:
	var client: AttuneWorld = AttuneWorld.new()
	client.client = true
	client.auto_step = false
	client.load_definitions("res://bench/features.json")
	world.add_child(client)
	var peer: int = world.create_peer(false)
	var attune: Callable = func() -> void:
		world.modify_batch(actors.slice(0, 100), &"Health", -1.0)
		client.read_delta(world.write_delta(peer, PACKET_BYTES))
		world.read_ack(peer, client.write_ack())
	attune.call()
	while world.get_peer_backlog(peer) > 0:
		attune.call()
	return [attune]
