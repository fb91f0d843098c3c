extends "case.gd"
## The sample kit's fight. samples/kit/README.md gives its format.

var _actors: Dictionary = {0: 0}


func test_the_fight_ends_in_the_same_state_as_in_c() -> void:
	var world: AttuneWorld = AttuneWorld.new()
	world.random_seed = 7
	add_child(world)
	for line: String in FileAccess.get_file_as_string("res://kit/fight.txt").split("\n", false):
		if not line.begins_with("#"):
			_play(world, (line.strip_edges() + " 0 0 0").split(" "))
	var state: int = world.get_state_hash()
	var digits: String = "%08x%08x" % [state >> 32 & 0xffffffff, state & 0xffffffff]
	equal(digits, FileAccess.get_file_as_string("res://kit/fight.hash").strip_edges())


func _play(world: AttuneWorld, words: PackedStringArray) -> void:
	var actor: int = _actors.get(int(words[1]), 0)
	var subject: String = words[2]
	var other: int = _actors[int(words[3])]
	var number: float = float(words[4])
	match words[0]:
		"load":
			world.load_definitions("res://kit/" + subject)
		"spawn":
			_actors[int(words[1])] = world.spawn("" if subject == "0" else subject)
		"despawn":
			world.despawn(actor)
		"step":
			world.step(int(words[1]))
		"cast":
			world.activate(actor, subject, other, number)
		"apply":
			world.apply_effect(actor, subject, other, number)
		"dose":
			world.apply_effect(actor, subject, other, 1, {"Potency": number})
		"hit":
			world.take_damage(actor, number, [subject], other)
		"tag":
			world.add_tag(actor, subject)
		"untag":
			world.remove_tag(actor, subject)
		"explain":
			check(subject in world.explain(actor, subject))
		_:
			check(false, "unknown verb " + words[0])
