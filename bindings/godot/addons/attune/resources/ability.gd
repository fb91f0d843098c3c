class_name AttuneAbility
extends AttuneDefinition
## Something that an actor activates.

## What scripts and other definitions call it.
@export var name: StringName
## What it is, besides its name, for cancelling, blocking and procs.
@export var tags: Array[StringName]
## What happens when the cast completes.
@export var payloads: Array[AttunePayload]
## Fired when it starts.
@export var cue: StringName

@export_group("Conditions")
## All are paid when it starts.
@export var costs: Array[AttuneCost]
## It begins when the ability starts.
@export var cooldown: AttuneCooldown
## One is spent when the ability starts.
@export var charges: AttuneCharges
## What is asked of the caster.
@export var requires: AttuneRequirement
## What is asked of the target.
@export var target_requires: AttuneRequirement

@export_group("Casting")
## From the start until the payloads.
@export var cast_time_seconds: String
## What follows the cast.
@export var channel: AttuneChannel
## Status tags that the caster holds while casting or channelling.
@export var granted_tags: Array[StringName]
## Status tags that cancel it, and keep it from starting.
@export var cancelled_by: Array[StringName]
## The caster's running abilities that match are cancelled when it starts.
@export var cancels: Array[StringName]
## The caster cannot start abilities that match while it runs.
@export var blocks: Array[StringName]


func _list() -> String:
	return "abilities"
