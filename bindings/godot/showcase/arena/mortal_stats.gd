extends AttuneStats
## The arena's one rule that is code and not data.


func _pre_change(attribute: StringName, attempted: float) -> float:
	if attribute == &"Health" and has_tag(&"State.Immortal"):
		return maxf(attempted, 1.0)
	return attempted
