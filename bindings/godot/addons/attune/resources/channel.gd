class_name AttuneChannel
extends AttuneData
## What follows the cast of an ability that is kept up.

## How long it is kept up.
@export var duration_seconds: String = "3"
## The time between pulses.
@export var period_seconds: String = "1"
## What each pulse does.
@export var payloads: Array[AttunePayload]
