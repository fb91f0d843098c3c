class_name AttuneEffect
extends AttuneDefinition
## Something that is applied to an actor. With no duration it is instant.

## What scripts and other definitions call it.
@export var name: StringName
## What it is, for immunity and removal, such as [code]Effect.Debuff.Poison[/code].
@export var tags: Array[StringName]
## Removing the parent by name removes this too.
@export var parent: StringName
## What it does to attributes.
@export var modifiers: Array[AttuneModifier]
## What an instant or periodic effect deals.
@export var damage: Array[AttuneHit]
## Whether [code]_calculate_magnitude[/code] sees its modifiers.
@export var magnitude_hook: bool

@export_group("Time")
## How long it lasts.
@export var duration_seconds: String
## Whether it lasts until it is removed, whatever its duration.
@export var infinite: bool
## With a period, the modifiers land as instants each time that it passes.
@export var period_seconds: String
## Whether a periodic effect also ticks when it is applied.
@export var tick_on_application: bool
## Without this, each application is a separate effect.
@export var stacking: AttuneStacking
## An effect that is applied when this one runs out.
@export var on_expiry: StringName

@export_group("Conditions")
## What is asked of the target when it is applied.
@export var requires: AttuneRequirement
## It is suspended while its holder fails this.
@export var ongoing: AttuneRequirement
## From 0 to 1. Empty is certain.
@export var chance: String
## Other effects with a matching tag are removed when it is applied.
@export var removes: Array[StringName]

@export_group("While it runs")
## Status tags that its holder has.
@export var granted_tags: Array[StringName]
## Abilities that its holder has.
@export var granted_abilities: Array[StringName]
## Effects and hits with a matching tag are refused.
@export var granted_immunities: Array[StringName]
## What it does in answer to events.
@export var procs: Array[AttuneProc]

@export_group("Cues")
## Fired once by an instant effect, and held while any other runs.
@export var cues: Array[StringName]
## Fired once at each application.
@export var burst_cues: Array[StringName]
## Fired when immunity or a blocking tag refuses it.
@export var blocked_cue: StringName


func to_dictionary() -> Dictionary:
	var fields: Dictionary = super()
	fields.erase("infinite")
	if infinite:
		fields.duration = "infinite"
	return fields


func _list() -> String:
	return "effects"
