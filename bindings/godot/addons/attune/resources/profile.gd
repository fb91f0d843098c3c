class_name AttuneProfile
extends AttuneDefinition
## How an actor starts out, and the rules that it keeps.

## What scripts and other definitions call it.
@export var name: StringName
## The profiles under this one. For a value or a clamp, the later layer wins.
@export var layered_on: Array[StringName]
## Initial values.
@export var values: Array[AttuneStartingValue]
## The actor's own caps.
@export var clamps: Array[AttuneClamp]
## Events that its values raise.
@export var triggers: Array[AttuneTrigger]
## Base status tags.
@export var tags: Array[StringName]
## Base immunities.
@export var immunities: Array[StringName]
## Granted abilities.
@export var abilities: Array[StringName]
## Effects that the actor applies to itself, such as passives.
@export var effects: Array[StringName]


func to_dictionary() -> Dictionary:
	var fields: Dictionary = super()
	var by_attribute: Dictionary = {}
	for entry: AttuneStartingValue in values:
		if entry:
			by_attribute[entry.attribute] = entry.value
	fields["values"] = by_attribute
	return fields


func _list() -> String:
	return "profiles"
