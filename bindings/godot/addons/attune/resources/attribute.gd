class_name AttuneAttribute
extends AttuneDefinition
## A number that actors have.

## What scripts and other definitions call it.
@export var name: StringName
## How it is kept.
@export_enum("f32", "f64", "integral") var type: String = "f32"
## What a new actor has.
@export var initial: float
## A pool, such as health, is written as it is seen. Otherwise it keeps a base under modifiers.
@export var pool: bool
## Only actors that are given it have it.
@export var optional: bool
## Whether clients are sent it.
@export var replicated: bool
## Makes it derived: its base is this formula over the actor's other attributes.
@export var formula: String

@export_group("Range")
## The lowest value.
@export var minimum: float = -INF
## The highest value.
@export var maximum: float = INF
## Another attribute that is the lower cap.
@export var min_attribute: StringName
## Another attribute that is the upper cap.
@export var max_attribute: StringName


func _list() -> String:
	return "attributes"
