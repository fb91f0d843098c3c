extends "case.gd"
## The five scenarios, on the showcase's rules.

const MortalStats: GDScript = preload("res://showcase/arena/mortal_stats.gd")

@onready var world: AttuneWorld = make_world()
@onready var hero: AttuneStats = make_stats(world, &"Hero", MortalStats.new())


func test_dash() -> void:
	var started: Array = record(hero.ability_started)
	equal(hero.activate(&"Dash"), Attune.OUTCOME_APPLIED)
	equal([hero.get_value(&"Stamina"), hero.get_value(&"Speed")], [55, 840])
	world.step(30)
	equal(hero.get_value(&"Speed"), 240)
	equal(hero.get_ability_state(&"Dash").cooldown_seconds, 0.5)
	equal(hero.activate(&"Dash"), Attune.OUTCOME_ON_COOLDOWN)
	world.step(30)
	equal(hero.activate(&"Dash"), Attune.OUTCOME_APPLIED)
	world.step(60)
	equal(hero.get_value(&"Stamina"), 42)
	equal(hero.activate(&"Dash"), Attune.OUTCOME_CANNOT_AFFORD)
	equal(started, [[&"Dash", 0], [&"Dash", 0]])
	world.step(600)
	equal(hero.get_value(&"Stamina"), 100)


func test_poison_swamp() -> void:
	var granted: Array = record(hero.tag_granted)
	var removed: Array = record(hero.tag_removed)
	equal(hero.apply_effect(&"Poison"), Attune.OUTCOME_APPLIED)
	world.advance(1.0)
	equal(hero.get_value(&"Health"), 94)
	equal(hero.apply_effect(&"Poison"), Attune.OUTCOME_STACKED)
	equal(hero.get_time_remaining(&"Effect.Debuff"), 4)
	check(hero.has_tag(&"State"))
	world.advance(10.0)
	equal(hero.get_value(&"Health"), 70)
	equal(granted, [&"State.Poisoned", &"Cue.Poison"])
	equal(removed, granted)


func test_spike_trap() -> void:
	var changes: Array = record(hero.stat_changed)
	var cues: Array = record(hero.cue_fired)
	var events: Array = record(hero.gameplay_event)
	var hits: Array = record(hero.damaged)
	for visit: int in 3:
		hero.apply_effect(&"Spikes")
	equal(
		changes, [[&"Health", 100, 60], [&"Health", 60, 20], [&"Health", 20, 0], [&"Speed", 240, 0]]
	)
	equal(cues.size(), 3)
	equal(hits.back(), [20, 0, true])
	equal(events, [[&"Event.Died", &"Health", 0, 0]])
	world.advance(2.0)
	equal(hero.get_value(&"Health"), 100)


func test_shrine() -> void:
	var updates: Array = record(hero.tag_updated)
	var cues: Array = record(hero.cue_fired)
	for visit: int in 4:
		hero.apply_effect(&"Blessing")
	equal(hero.get_value(&"Armour"), 60)
	equal(updates, [[&"Cue.Blessing", 2], [&"Cue.Blessing", 3], [&"Cue.Blessing", 3]])
	check("Blessing" in hero.explain(&"Armour"))
	equal(hero.apply_effect(&"Poison"), Attune.OUTCOME_IMMUNE)
	equal(cues[0][0], &"Cue.Resisted")
	equal(hero.take_damage(40, ["Damage.Physical"]).dealt, 16)
	world.advance(10.0)
	equal(hero.get_value(&"Armour"), 0)


func test_immortality_laser() -> void:
	hero.apply_effect(&"Immortality")
	hero.apply_effect(&"Laser")
	equal(hero.get_value(&"Health"), 1)
	world.advance(6.0)
	hero.apply_effect(&"Laser")
	equal(hero.get_value(&"Health"), 0)
	check(hero.has_tag(&"State.Dead"))
