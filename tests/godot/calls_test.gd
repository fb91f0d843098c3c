extends "case.gd"
## That each call reaches the right part of the core, with its arguments in the right places.

@onready var world: AttuneWorld = make_world(KIT)


func test_attributes() -> void:
	var mage: AttuneStats = make_stats(world, &"Class.Mage")
	equal([mage.has_attribute(&"Mana"), mage.has_attribute(&"Rage")], [true, false])
	mage.add_attribute(&"Rage", 7)
	mage.apply_op(&"rage", Attune.OP_MULTIPLY, 3)
	mage.set_field(&"Mana", Attune.FIELD_MAX, 120)
	equal([mage.get_values()[&"Rage"], mage.get_value(&"Mana")], [21, 120])
	equal([world.ticks_in(0.5), world.ticks_in(INF)], [30, Attune.FOREVER])
	var haste: int = mage.add_modifier(&"Speed", Attune.OP_ADD_PERCENT, 0.5, 60)
	equal([mage.get_value(&"Speed"), mage.get_field(&"Speed", Attune.FIELD_BASE)], [600, 400])
	var line: Dictionary = mage.explain_lines(&"Speed")[1]
	equal([line.kind, line.value, line.effect], [Attune.EXPLAIN_MODIFIER, 0.5, haste])
	equal(mage.get_values_for_save()[&"Speed"], 400)
	mage.restore_values({"Speed": 100})
	equal(mage.get_value(&"Speed"), 150)
	equal(world.describe_attribute(&"Mana").max, 300)


func test_a_pool_follows_its_maximum() -> void:
	var life: Dictionary = {"name": "Life", "pool": true, "initial": 80, "max_attribute": "Most"}
	world.define({"attributes": [{"name": "Most", "initial": 100}, life]})
	var actor: int = world.spawn()
	world.adjust_for_max_change(actor, &"Life", &"Most", 120)
	equal(world.get_value(actor, &"Life"), 96)
	world.adjust_for_max_change(actor, &"Life", &"Most", 130, Attune.ADJUST_DELTA)
	equal(world.get_value(actor, &"Life"), 106)


func test_tags() -> void:
	var stats: AttuneStats = make_stats(world, &"")
	stats.add_tag(&"State.Stunned.Hard")
	stats.add_timed_tag(&"Effect.Control", 5, Attune.SET_IMMUNITY)
	equal([stats.has_tag(&"state.stunned"), stats.has_tag_exact(&"State.Stunned")], [true, false])
	check(stats.is_immune(&"Effect.Control.Stun"))
	check(stats.meets([&"State.Stunned.Hard", {"tag": "State.Dead", "test": "not_exists"}]))
	world.step(5)
	stats.clear_tags()
	equal([stats.get_tags(), stats.get_tags(Attune.SET_IMMUNITY)], [[], []])


func test_effects() -> void:
	var rogue: int = world.spawn(&"Class.Rogue")
	var stats: AttuneStats = make_stats(world, &"")
	var changes: Array = record(stats.effect_changed)
	var poison: int = stats.start_effect(&"Debuff.Poison", rogue, 2)
	stats.apply_effect(&"Debuff.Poison", rogue, 3)
	var info: Dictionary = world.get_effect(poison)
	equal([info.stacks, info.instigator, info.level, info.seconds_left], [2, rogue, 3, 3])
	world.remove_effect(poison, 1)
	equal(stats.remove_effects_with_tag(&"Effect.Debuff"), 1)
	check(not world.is_effect_active(poison))
	equal(changes.map(func(change: Array) -> int: return change[2]), [1, 2, 1, 0])
	stats.apply_effect(&"Debuff.Chill")
	stats.add_timed_tag(&"State.Marked", Attune.FOREVER)
	equal([stats.remove_effects_named(&"Debuff.Chill"), stats.clear_effects()], [1, 1])
	equal(stats.get_effects(), [])


func test_an_instigator_that_is_gone_is_an_error_and_0_is_nobody() -> void:
	var caster: int = world.spawn(&"Class.Rogue")
	var target: int = world.spawn(&"Class.Mage")
	world.despawn(caster)
	var before: int = world.get_state_hash()
	var calls: Array[Callable] = [
		func(by: int) -> void: world.apply_effect(target, &"Debuff.Chill", by),
		func(by: int) -> void: world.start_effect(target, &"Debuff.Chill", by),
		func(by: int) -> void: world.apply_effect_batch([target], &"Debuff.Chill", by),
		func(by: int) -> void: world.apply_effect_where(&"Debuff.Chill", [], by),
		func(by: int) -> void: world.take_damage(target, 5, [], by),
		func(by: int) -> void: world.send_event(target, &"Event.Taunt", 1, by),
	]
	for act: Callable in calls:
		for wrong: int in [caster, 12345]:
			act.call(wrong)
			reported("actor")
	equal(world.get_state_hash(), before)
	for act: Callable in calls:
		act.call(0)
	check(world.get_state_hash() != before)


func test_arguments_may_be_left_out_or_need_converting() -> void:
	var stats: AttuneStats = make_stats(world, &"Class.Mage")
	for arguments: Array in [[&"Mana", -1.0], ["Mana", -1.0], [&"Mana", -1]]:
		equal(stats.callv(&"modify", arguments), OK)
	equal(stats.get_value(&"Mana"), 297)
	var levels: Array = []
	for extra: Array in [[], [0], [0, 2.0], [0, 3], [0, 4.0, null], [0, 5.0, {}]]:
		levels.append(
			world.get_effect(stats.callv(&"start_effect", [&"Debuff.Chill"] + extra)).level
		)
		stats.clear_effects()
	equal(levels, [1, 1, 2, 3, 4, 5])


func test_many_names_stay_apart() -> void:
	var actor: int = world.spawn()
	var wrong: Array = range(5000).filter(
		func(index: int) -> bool:
			world.clear_tags(actor)
			world.add_tag(actor, "Many.N%d" % index)
			return world.get_tags(actor) != [StringName("Many.N%d" % index)]
	)
	equal(wrong, [])


func test_the_nearest_tag_is_found_by_segment() -> void:
	var known: Array = [&"", &"cue.hit", "Cue", &"Cue.Hit.Hard.Low"]
	var asked: Array = [&"Cue.Hit.Hard", &"Cue.Hit", &"Cue.Hitch", &"Cues", &""]
	var nearest: Callable = func(tag: StringName) -> int: return Attune.find_nearest_tag(tag, known)
	var is_hit: Callable = func(tag: StringName) -> bool: return Attune.tag_matches(tag, &"cue.hit")
	equal(asked.map(nearest), [1, 1, 2, -1, -1])
	equal(asked.map(is_hit), [true, true, false, false, false])
	equal(Attune.find_nearest_tag(&"Cue", [7]), -1)
	reported("candidates[0]: 7 is not a name")


func test_values_are_a_dictionary_or_left_out() -> void:
	var gift: Dictionary = {"attribute": "Speed", "magnitude": "value.Amount"}
	world.define({"effects": [{"name": "Gift", "modifiers": [gift]}]})
	var stats: AttuneStats = make_stats(world, &"")
	var before: float = stats.get_value(&"Speed")
	stats.apply_effect(&"Gift", 0, 1.0, {"Amount": 5})
	equal(stats.apply_effect(&"Gift", 0, 1.0, [5]), Attune.OUTCOME_ERROR)
	reported("values must be a Dictionary")
	equal(stats.get_value(&"Speed"), before + 5)


func test_casts_and_events() -> void:
	var mage: AttuneStats = make_stats(world, &"Class.Mage")
	var foe: int = world.spawn(&"Class.Warrior")
	var ended: Array = record(mage.ability_ended)
	var events: Array = record(mage.gameplay_event)
	equal(mage.check_ability(&"Ability.Fireball"), Attune.OUTCOME_BAD_TARGET)
	mage.activate(&"Ability.Fireball", foe, 3)
	equal(mage.get_value(&"Mana"), 270)
	equal(mage.cancel_abilities(&"Spell"), 1)
	mage.send_event(&"Event.Taunt", 2, foe)
	equal([ended, events], [[[&"Ability.Fireball", true]], [[&"Event.Taunt", &"", 2, foe]]])


func test_checks_and_batches_go_by_the_level_and_values() -> void:
	define_toll(world)
	var mage: AttuneStats = make_stats(world, &"Class.Mage")
	mage.add_tag(&"Toll", Attune.SET_ABILITY)
	mage.set_value(&"Health", 100)
	equal(mage.check_ability(&"Toll", 0, 2, {"Extra": 81}), Attune.OUTCOME_CANNOT_AFFORD)
	equal(mage.check_ability(&"Toll", 0, 0, {"Extra": 100}), Attune.OUTCOME_APPLIED)
	equal(mage.can_afford_effect(&"Toll", 0, 2, {"Extra": 81}), false)
	equal(mage.can_afford_effect(&"Toll", 0, 0, {"Extra": 100}), true)
	world.activate_batch([mage.get_actor(), mage.get_actor()], &"Toll", [], 2, {"Extra": 1})
	equal(mage.get_value(&"Health"), 58)
	mage.activate(&"Toll", 0, 0, {"Extra": 1})
	equal(mage.get_value(&"Health"), 57)


func test_batches() -> void:
	var actors: PackedInt64Array = world.spawn_batch(4, &"Class.Rogue")
	world.set_batch(actors, &"Health", [10, 20, 30, 40])
	world.apply_op_batch(actors, &"Health", Attune.OP_MULTIPLY, [1, 2, 3, 4])
	world.modify_batch(actors.slice(2), &"Health", 1)
	world.add_tag(actors[1], &"State.Marked")
	equal(world.apply_op_where(&"Health", Attune.OP_ADD, 5, [&"State.Marked"]), 1)
	equal(world.get_batch(actors, &"Health"), [10, 45, 91, 161])
	equal(world.apply_effect_where(&"Debuff.Stun", [&"State.Marked"]), 1)
	equal(world.find_actors([&"State.Stunned"]), [actors[1]])
	var pair: PackedInt64Array = [actors[0], actors[0]]
	var chills: PackedByteArray = world.apply_effect_batch(pair, &"Debuff.Chill")
	equal(chills, [Attune.OUTCOME_APPLIED, Attune.OUTCOME_STACKED])
	var sprints: PackedByteArray = world.activate_batch(pair, &"Ability.Sprint")
	equal(sprints, [Attune.OUTCOME_APPLIED, Attune.OUTCOME_ON_COOLDOWN])
	world.add_tag_to_all(&"State.Wet")
	world.remove_tag_from_all(&"State.Marked")
	equal([world.count_actors([&"State.Wet"]), world.count_actors([&"State.Marked"])], [4, 0])


func test_a_column_skips_gaps_and_reads_0_for_what_is_lacking() -> void:
	var actors: PackedInt64Array = world.spawn_batch(3, &"Class.Rogue")
	world.spawn(&"Class.Mage")
	equal(world.read_column(&"Stamina"), [35, 35, 35, 25])
	world.despawn_batch(actors.slice(0, 2))
	equal([world.read_column(&"Stamina"), world.read_column(&"Energy")], [[35, 25], [100, 0]])


func test_utility_ai() -> void:
	world.score_slots = 2
	var actors: PackedInt64Array = world.spawn_batch(3, &"Class.Rogue")
	world.set_batch(actors, &"Health", [100, 400, 400])
	world.activate(actors[2], &"Ability.Sprint")
	var health: Dictionary = {"attribute": "Health", "min": 0, "max": 400}
	world.ai_score(0, [health], &"Ability.Sprint")
	health.merge({"curve": "power", "exponent": 2, "invert": true})
	world.ai_score(1, [health])
	world.ai_select(0.1)
	equal([world.ai_get_choices(), world.ai_get_actors_choosing(1)], [[1, 0, -1], [actors[0]]])
	equal(world.ai_get_score(actors[0], 0), 0.25)
	equal(world.ai_find_eligible(&"Ability.Sprint"), actors.slice(0, 2))
	world.ai_set_command(actors[0], 0)
	world.ai_select()
	equal(world.ai_get_choice(actors[0]), 0)
	world.ai_clear_commands()
	world.ai_set_variance(actors[0], 0.5)
	world.ai_perturb(1, 1, 1)
	equal([world.ai_get_score(actors[0], 0), world.ai_get_score(actors[1], 0)], [0.75, 1])
	equal(world.ai_evaluate_utility(&"Health", -1.0 / 400, 1.25).size(), 3)
	equal(world.ai_get_best().actor, actors[0])


func test_bad_calls_name_the_cause_and_change_nothing() -> void:
	var actor: int = world.spawn(&"Class.Mage")
	var before: int = world.get_state_hash()
	var loop: Dictionary = {}
	loop.effects = loop
	var refusals: Array = [
		[world.get_value.bind(actor, &"Helth"), 0, "Helth"],
		[world.apply_effect.bind(actor, &"Nothing"), Attune.OUTCOME_ERROR, "Nothing"],
		[world.modify.bind(-1, &"Health", 1), ERR_DOES_NOT_EXIST, "actor"],
		[world.get_effects.bind(0), [], "actor"],
		[world.set_value.bind(actor, &"Health", NAN), ERR_INVALID_PARAMETER, "NaN"],
		[world.apply_op.bind(actor, &"Health", 99, 1), ERR_INVALID_PARAMETER, "99"],
		[world.step.bind(-1), ERR_INVALID_PARAMETER, "ticks is -1"],
		[world.spawn_batch.bind(1 << 40), [], "actors"],
		[world.set_batch.bind([actor], &"Health", []), ERR_INVALID_PARAMETER, "1"],
		[world.add_tag.bind(actor, &"Two..Dots"), ERR_INVALID_PARAMETER, "Two..Dots"],
		[world.restore_values.bind(actor, {"Health": "full"}), ERR_INVALID_PARAMETER, "full"],
		[world.ai_score.bind(0, [{"atribute": "Health"}]), ERR_INVALID_PARAMETER, "atribute"],
		[world.define.bind(loop), ERR_PARAMETER_RANGE_ERROR, "nesting"],
		[world.define_resources.bind([7]), ERR_INVALID_PARAMETER, "not an AttuneDefinition"],
		[world.load_definitions.bind("res://none.json"), ERR_INVALID_PARAMETER, "none.json"],
		[world.load_definitions.bind("res://kit/fight.txt"), ERR_INVALID_DATA, "fight.txt"],
	]
	for refusal: Array in refusals:
		equal(refusal[0].call(), refusal[1])
		reported(refusal[2])
	equal(world.get_state_hash(), before)
	loop.clear()
