class_name AttuneModifier
extends AttuneData
## One change to one attribute.

## The attribute to change.
@export var attribute: StringName
## For [code]add_percent[/code], 0.25 is +25%.
@export_enum("add", "multiply", "add_percent", "override") var op: String = "add"
## A number or a formula.
@export var magnitude: String = "0"
## A lasting modifier may aim at one of the actor's caps.
@export_enum("current", "min", "max") var field: String = "current"
## Of the lasting modifiers in one group, only the strongest counts.
@export var group: StringName
