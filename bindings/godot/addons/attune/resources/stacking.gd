class_name AttuneStacking
extends AttuneData
## What applying an effect again does.

## The most stacks. At 1 the effect is only refreshed.
@export_range(1, 100, 1, "or_greater") var limit: int = 1
## What happens to the timer.
@export_enum("duration", "keep_longest", "keep_existing") var refresh: String = "duration"
## One stack on the target, or one for each instigator.
@export_enum("target", "source") var per: String = "target"
## How the stacks end.
@export_enum("together", "one_at_a_time", "own_timers") var expiry: String = "together"
## Whether lasting modifiers count once for each stack.
@export var scale_modifiers: bool = true
## Whether applying it again restarts the period.
@export var reset_period: bool
## Effects with one group share a stack.
@export var group: StringName
## An effect that is applied when the stack is already full.
@export var on_overflow: StringName
