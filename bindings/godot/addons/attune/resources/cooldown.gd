class_name AttuneCooldown
extends AttuneData
## The wait between activations of an ability.

## A number or a formula.
@export var duration_seconds: String = "1"
## The status tag held meanwhile. Abilities that share it share the cooldown.
@export var tag: StringName
