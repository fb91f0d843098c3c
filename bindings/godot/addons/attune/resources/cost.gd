class_name AttuneCost
extends AttuneData
## What an ability takes from its caster.

## The attribute that pays.
@export var attribute: StringName
## A number or a formula.
@export var amount: String = "0"
