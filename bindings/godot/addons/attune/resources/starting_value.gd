class_name AttuneStartingValue
extends AttuneData
## What an actor of a profile has of one attribute at first.

## The attribute to set.
@export var attribute: StringName
## What it starts at.
@export var value: float
