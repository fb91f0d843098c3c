class_name AttuneClamp
extends AttuneData
## An actor's own caps on one attribute.

## The attribute to hold.
@export var attribute: StringName
## The lowest value.
@export var minimum: float = -INF
## The highest value.
@export var maximum: float = INF
## Another attribute that is the lower cap.
@export var min_attribute: StringName
## Another attribute that is the upper cap.
@export var max_attribute: StringName
