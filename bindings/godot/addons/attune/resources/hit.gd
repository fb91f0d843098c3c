class_name AttuneHit
extends AttuneData
## Damage that an effect sends through the pipeline.

## A number or a formula.
@export var amount: String = "0"
## Its kinds, such as [code]Damage.Fire[/code].
@export var tags: Array[StringName]
