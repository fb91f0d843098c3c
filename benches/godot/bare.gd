extends "scene.gd"
## Rows that do none of Attune's work, and so give what GDScript and the engine add to the others.


func the_loop() -> Array:
	var work: Callable = func() -> void:
		for actor: int in actors:
			pass
	return [work]


func engine_call_with_a_name() -> Array:
	var work: Callable = func() -> void:
		for actor: int in actors:
			world.is_in_group(&"Health")
	return [work]


func engine_call_with_a_default() -> Array:
	var work: Callable = func() -> void:
		for actor: int in actors:
			world.get_child_count()
	return [work]


func extension_call() -> Array:
	var work: Callable = func() -> void:
		for actor: int in actors:
			world.get_capacity()
	return [work]


func extension_call_with_a_name() -> Array:
	var stats: AttuneStats = AttuneStats.new()
	stats.auto_spawn = false
	world.add_child(stats)
	var work: Callable = func() -> void:
		for actor: int in actors:
			stats.set_profile(&"Unit")
	return [work]


func signal_and_its_handler() -> Array:
	var nodes: Array[AttuneStats] = _listen_to_the_sample()
	var work: Callable = func() -> void:
		for stats: AttuneStats in nodes:
			stats.emit_signal(&"stat_changed", &"Health", 2.0, 1.0)
	return [work]
