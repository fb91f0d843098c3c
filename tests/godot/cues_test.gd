extends "case.gd"
## The cue player, on the showcase's character.

const CHARACTER: PackedScene = preload("res://showcase/arena/character.tscn")

@onready var world: AttuneWorld = make_world()
@onready var body: Node = CHARACTER.instantiate()
@onready var stats: AttuneStats = body.get_node("Stats")
@onready var cues: AttuneCuePlayer = body.get_node("Cues")


func test_a_loop_lasts_as_long_as_its_cue_and_knows_its_stacks() -> void:
	add_child(body)
	stats.apply_effect(&"Blessing")
	stats.apply_effect(&"Blessing")
	var aura: Node = cues.get_loop(&"cue.blessing")
	equal([aura.get_parent(), aura.get("_stacks")], [body, 2])
	world.advance(10.0)
	equal(cues.get_loop(&"Cue.Blessing"), null)
	await frames(30)
	check(not is_instance_valid(aura))


func test_a_one_off_takes_the_nearest_entry_and_goes() -> void:
	add_child(body)
	for cue: StringName in [&"Cue.Hit.Hard", &"Cue.Other", &"Unlisted"]:
		stats.fire_cue(cue)
	equal(_shown(), [&"Hit", &"Glint"])
	await frames(65)
	equal(_shown(), [])


func test_entries_that_are_empty_or_padded_do_not_hide_a_nearer_one() -> void:
	var padded: AttuneCue = AttuneCue.new()
	padded.tag = &"        Cue        "
	padded.scene = load("res://showcase/arena/cues/glint.tscn")
	cues.cues = cues.cues.duplicate()
	cues.cues.append_array([null, AttuneCue.new(), padded])
	add_child(body)
	stats.fire_cue(&"Cue.Hit.Hard")
	equal(_shown(), [&"Hit"])


func test_a_cue_that_is_held_from_the_start_is_shown() -> void:
	world.define({"profiles": [{"name": "Sickly", "effects": ["Poison"]}]})
	stats.profile = &"Sickly"
	add_child(body)
	equal(_shown(), [&"Poison"])


func test_loops_follow_a_load() -> void:
	add_child(body)
	stats.apply_effect(&"Poison")
	var save: PackedByteArray = world.save_state()
	stats.clear_effects()
	stats.apply_effect(&"Immortality")
	world.load_state(save)
	check(cues.get_loop(&"Cue.Poison") != null)
	equal(cues.get_loop(&"Cue.Immortal"), null)


func _shown() -> Array:
	return body.get_children().slice(2).map(func(scene: Node) -> StringName: return scene.name)
