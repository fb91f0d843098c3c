class_name AttuneTrigger
extends AttuneData
## An event that is raised each time a comparison goes from unmet to met.

## The attribute to watch.
@export var attribute: StringName
## How it is compared.
@export_enum("at_most", "at_least", "equal") var comparison: String = "at_most"
## What it is compared with.
@export var threshold: float
## The event's tag.
@export var event: StringName
