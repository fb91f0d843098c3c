extends "case.gd"
## The showcase, played with key events.


func test_walking_dashing_saving_and_loading() -> void:
	var arena: Node = _open("arena/arena.tscn")
	var stats: AttuneStats = arena.player.stats
	await _hold(KEY_W, 30)
	await _hold(KEY_D, 2)
	await _hold(KEY_SPACE, 20)
	check(stats.has_tag(&"State.Poisoned") and stats.has_tag(&"Cooldown.Dash"))
	check("State.Poisoned" in arena.overlay.get_parsed_text())
	await _hold(KEY_F5, 1)
	var place: Vector2 = arena.player.position
	await _hold(KEY_D, 200)
	check(stats.has_tag(&"State.Dead"), "the laser did not kill")
	await _hold(KEY_F9, 1)
	equal([arena.player.position, stats.get_value(&"Health")], [place, 100])
	check(stats.has_tag(&"State.Poisoned"))


func test_a_meteor_lands_where_the_battle_is_clicked() -> void:
	var battle: Node = load("res://showcase/battle/battle.tscn").instantiate()
	battle.grid = Vector2i(96, 68)
	add_child(battle)
	await frames(40)
	check(battle.world.count_actors([&"State.Poisoned"]) > 0)
	var click: InputEventMouseButton = InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_RIGHT
	click.pressed = true
	click.position = battle.FIELD.position + Vector2(15, 12)
	get_viewport().push_input(click, true)
	equal(battle.armies.read_health()[97], 0)
	check(battle.overlay.get_parsed_text().begins_with("Soldier 97\nHealth  0"))


func test_every_script_compiles() -> void:
	var folders: Array[String] = ["res://addons", "res://showcase", "res://bench", "res://guide"]
	for folder: String in folders:
		for inner: String in DirAccess.get_directories_at(folder):
			folders.append(folder.path_join(inner))
		for file: String in DirAccess.get_files_at(folder):
			if file.ends_with(".gd"):
				check(load(folder.path_join(file)).can_instantiate(), file)


func _open(scene: String) -> Node:
	add_child(load("res://showcase/" + scene).instantiate())
	return get_child(-1)


func _hold(key: Key, frame_count: int) -> void:
	for pressed: bool in [true, false]:
		var event: InputEventKey = InputEventKey.new()
		event.physical_keycode = key
		event.pressed = pressed
		Input.parse_input_event(event)
		await frames(frame_count if pressed else 1)
