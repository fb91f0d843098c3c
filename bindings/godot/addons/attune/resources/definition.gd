class_name AttuneDefinition
extends AttuneData
## A named definition, for [member AttuneWorld.definitions].
##
## Make an [AttuneAttribute], an [AttuneEffect], an [AttuneAbility] or an [AttuneProfile].


## A definitions file that holds only this.
func to_definitions() -> Dictionary:
	return {_list(): [to_dictionary()]}


## The list of a definitions file that it belongs in.
func _list() -> String:
	return ""
