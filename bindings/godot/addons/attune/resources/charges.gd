class_name AttuneCharges
extends AttuneData
## Uses of an ability that come back one after another.

## How many.
@export_range(1, 10, 1, "or_greater") var count: int = 2
## How long each takes to come back.
@export var recharge_seconds: String = "1"
