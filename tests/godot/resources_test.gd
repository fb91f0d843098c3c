extends "case.gd"
## Definitions that are edited in the Inspector.

@onready var world: AttuneWorld = make_world()


func test_every_kind_of_resource_works_together() -> void:
	var mana: Resource = _make(AttuneAttribute, {"name": "Mana", "maximum": 50, "pool": true})
	var ward: Resource = _make(AttuneEffect, {"name": "Ward", "infinite": true})
	ward.procs.append(_make(AttuneProc, {"on": "event", "effect": "Blessing"}))
	var zap: Resource = _make(AttuneEffect, {"name": "Zap"})
	zap.damage.append(_make(AttuneHit, {"amount": "source.Mana * level"}))
	var cast: Resource = _make(AttuneAbility, {"name": "Cast", "cast_time_seconds": "1"})
	cast.costs.append(_make(AttuneCost, {"attribute": "Mana", "amount": "30"}))
	cast.cooldown = _make(AttuneCooldown, {"duration_seconds": "2 * level"})
	cast.charges = AttuneCharges.new()
	cast.requires = AttuneRequirement.new()
	cast.requires.none.append(&"State.Dead")
	cast.channel = AttuneChannel.new()
	cast.channel.payloads.append(_make(AttunePayload, {"effect": "Zap", "to": "other"}))
	var mage: Resource = _make(AttuneProfile, {"name": "Mage"})
	mage.layered_on.append(&"Wanderer")
	mage.values.append(_make(AttuneStartingValue, {"attribute": "Mana", "value": 35}))
	mage.clamps.append(_make(AttuneClamp, {"attribute": "Speed", "maximum": 60}))
	mage.triggers.append(
		_make(AttuneTrigger, {"attribute": "Mana", "threshold": 5, "event": "Dry"})
	)
	mage.abilities.append(&"Cast")
	mage.effects.append(&"Ward")
	equal(world.define_resources([mage, cast, zap, ward, mana]), OK)

	var caster: AttuneStats = make_stats(world, &"Mage")
	var foe: int = world.spawn()
	caster.activate(&"Cast", foe, 2)
	var state: Dictionary = caster.get_ability_state(&"Cast")
	equal([state.cooldown_seconds, state.charges], [4, 1])
	world.advance(4.0)
	equal(world.get_value(foe, &"Health"), 70)
	equal([caster.get_value(&"Speed"), caster.get_value(&"Armour")], [60, 20])


func test_a_resource_needs_only_a_name() -> void:
	for kind: GDScript in [AttuneAttribute, AttuneEffect, AttuneAbility, AttuneProfile]:
		equal(world.define_resources([_make(kind, {"name": "Plain"})]), OK)
		equal(world.define_resources([kind.new()]), ERR_INVALID_PARAMETER)
		reported("name")
	equal(world.get_definition_names(Attune.DEFINITION_ABILITY), [&"Dash", &"Plain"])


func test_an_edited_resource_reloads() -> void:
	var hero: AttuneStats = make_stats(world)
	hero.apply_effect(&"Blessing")
	var stronger: AttuneEffect = BLESSING.duplicate()
	stronger.modifiers = [_make(AttuneModifier, {"attribute": "Armour", "magnitude": "33"})]
	world.define_resources([stronger])
	equal(hero.get_value(&"Armour"), 33)


func test_json_that_godot_parsed_is_accepted() -> void:
	equal(world.define(JSON.parse_string(FileAccess.get_file_as_string(ARENA))), OK)


func _make(kind: GDScript, properties: Dictionary) -> Resource:
	var resource: Resource = kind.new()
	for property: String in properties:
		resource.set(property, properties[property])
	return resource
