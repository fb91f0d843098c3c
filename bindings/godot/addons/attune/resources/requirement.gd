class_name AttuneRequirement
extends AttuneData
## What is asked of an actor's status tags.

## It must hold each of these.
@export var all: Array[StringName]
## It must hold one of these, if any are listed.
@export var any: Array[StringName]
## It must hold none of these.
@export var none: Array[StringName]
