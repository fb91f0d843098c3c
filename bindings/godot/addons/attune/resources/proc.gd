class_name AttuneProc
extends AttuneData
## An effect that is applied when something happens to the holder of another.

## What sets it off.
@export_enum(
	"damage_dealt",
	"damage_taken",
	"kill",
	"death",
	"ability_started",
	"ability_ended",
	"event",
	"tag_granted",
	"tag_removed"
)
var on: String = "damage_dealt"
## The effect to apply.
@export var effect: StringName
## The holder receives it, or the other party.
@export_enum("owner", "other") var to: String = "owner"
## One of these must match the hit, ability, event or tag, if any are listed.
@export var tags: Array[StringName]
## What is asked of the holder.
@export var requires: AttuneRequirement
## What is asked of the other party.
@export var other_requires: AttuneRequirement
## From 0 to 1. Empty is certain.
@export var chance: String
## The least time between two firings.
@export var cooldown_seconds: String
