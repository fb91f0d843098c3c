class_name AttunePayload
extends AttuneData
## Something that an ability does.

## An effect to apply, with the caster as its instigator.
@export var effect: StringName
## A cue to fire.
@export var cue: StringName
## The caster receives it, or the target.
@export_enum("owner", "other") var to: String = "owner"
## Empty lands at once.
@export var delay_seconds: String
