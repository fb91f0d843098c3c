extends "scene.gd"
## Rows whose work is one call on each actor of the sample.


func read() -> Array:
	var attune: Callable = func() -> void:
		for actor: int in actors:
			world.get_value(actor, &"Health")
	var by_hand: Callable = func() -> void:
		for actor: int in indices:
			plain.get_health(actor)
	return [attune, by_hand]


func modify() -> Array:
	var attune: Callable = func() -> void:
		for actor: int in actors:
			world.modify(actor, &"Health", -1.0)
	var by_hand: Callable = func() -> void:
		for actor: int in indices:
			plain.modify_health(actor, -1.0)
	return [attune, by_hand]


func modify_the_input_of_a_formula() -> Array:
	var attune: Callable = func() -> void:
		for actor: int in actors:
			world.modify(actor, &"Strength", 1.0)
	var by_hand: Callable = func() -> void:
		for actor: int in indices:
			plain.modify_strength(actor, 1.0)
	return [attune, by_hand]


func modify_with_a_signal() -> Array:
	_listen_to_the_sample()
	plain.health_changed.connect(_hear)
	var by_hand: Callable = func() -> void:
		for actor: int in indices:
			plain.modify_and_tell(actor, -1.0)
	return [modify()[0], by_hand]


func modify_with_a_hook() -> Array:
	var hook: Callable = Callable(world, &"_pre_change")
	var by_hand: Callable = func() -> void:
		for actor: int in indices:
			plain.modify_through(actor, -1.0, hook)
	return [modify()[0], by_hand]


func has_tag() -> Array:
	_stun_the_sample()
	var attune: Callable = func() -> void:
		for actor: int in actors:
			world.has_tag(actor, &"State")
	var by_hand: Callable = func() -> void:
		for actor: int in indices:
			plain.has_tag(actor, Plain.STUNNED)
	return [attune, by_hand]


func add_and_remove_a_tag() -> Array:
	var attune: Callable = func() -> void:
		for actor: int in actors:
			world.add_tag(actor, &"State.Stunned")
			world.remove_tag(actor, &"State.Stunned")
	var by_hand: Callable = func() -> void:
		for actor: int in indices:
			plain.set_tag(actor, Plain.STUNNED, true)
			plain.set_tag(actor, Plain.STUNNED, false)
	return [attune, by_hand]


func instant_effect() -> Array:
	var attune: Callable = func() -> void:
		for actor: int in actors:
			world.apply_effect(actor, &"Sting")
	return [attune, modify()[1]]


func effect_with_a_formula() -> Array:
	var attune: Callable = func() -> void:
		for actor: int in actors:
			world.apply_effect(actor, &"Smite", actor, 2.0)
	var by_hand: Callable = func() -> void:
		for actor: int in indices:
			plain.smite(actor, actor, 2.0)
	return [attune, by_hand]


func timed_effect_and_its_expiry() -> Array:
	var attune: Callable = func() -> void:
		for actor: int in actors:
			world.apply_effect(actor, &"Haste")
		world.step()
	var by_hand: Callable = func() -> void:
		for actor: int in indices:
			plain.haste(actor)
		plain.step()
	return [attune, by_hand]


func stacking_effect() -> Array:
	var attune: Callable = func() -> void:
		for actor: int in actors:
			world.apply_effect(actor, &"Sunder")
	var by_hand: Callable = func() -> void:
		for actor: int in indices:
			plain.sunder(actor)
	return [attune, by_hand]


func ability_and_its_cooldown() -> Array:
	var attune: Callable = func() -> void:
		for actor: int in actors:
			world.activate(actor, &"Bolt", actor)
		world.step()
	var by_hand: Callable = func() -> void:
		for actor: int in indices:
			plain.bolt(actor, actor)
		plain.step()
	return [attune, by_hand]


func damage() -> Array:
	var attune: Callable = func() -> void:
		for actor: int in actors:
			world.take_damage(actor, 2.0)
	var by_hand: Callable = func() -> void:
		for actor: int in indices:
			plain.take_damage(actor, 2.0)
	return [attune, by_hand]


func event_and_its_proc() -> Array:
	world.apply_effect_batch(actors, &"Thorns")
	var attune: Callable = func() -> void:
		for actor: int in actors:
			world.send_event(actor, &"Event.Prod")
	return [attune]


func cue() -> Array:
	var attune: Callable = func() -> void:
		for actor: int in actors:
			world.fire_cue(actor, &"Cue.Hit")
	return [attune]


func explain() -> Array:
	world.apply_effect_batch(actors, &"Sunder")
	var attune: Callable = func() -> void:
		for actor: int in actors:
			world.explain(actor, &"Speed")
	return [attune]


func spawn_and_despawn() -> Array:
	var attune: Callable = func() -> void:
		for actor: int in actors:
			world.despawn(world.spawn(&"Unit"))
	return [attune]
