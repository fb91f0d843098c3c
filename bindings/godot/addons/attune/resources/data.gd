class_name AttuneData
extends Resource
## A part of a definition, edited in the Inspector.
##
## Its properties are the fields of the JSON format, and an empty one is left out. A number that is
## held in a [String] may be a formula, such as [code]10 + 2 * level[/code].

## The JSON fields whose names GDScript has taken.
const _FIELDS: Dictionary = {
	"minimum": "min", "maximum": "max", "layered_on": "extends", "comparison": "when"
}
const _SECONDS: String = "_seconds"
const _EXPORTED: int = PROPERTY_USAGE_SCRIPT_VARIABLE | PROPERTY_USAGE_STORAGE


## This part as a definitions file would have it.
func to_dictionary() -> Dictionary:
	var fields: Dictionary = {}
	for property: Dictionary in get_property_list():
		var key: String = property.name
		if property.usage & _EXPORTED != _EXPORTED or _is_empty(get(key)):
			continue
		var value: Variant = _to_json(get(key))
		if key.ends_with(_SECONDS):
			fields[key.trim_suffix(_SECONDS)] = {"seconds": value}
		else:
			fields[_FIELDS.get(key, key)] = value
	return fields


static func _is_empty(value: Variant) -> bool:
	match typeof(value):
		TYPE_BOOL, TYPE_INT:
			return false
		TYPE_FLOAT:
			return is_inf(value)
	return not value


static func _to_json(value: Variant) -> Variant:
	if value is AttuneData:
		return value.to_dictionary()
	if value is Array:
		return value.map(_to_json)
	if value is String and value.is_valid_float():
		return value.to_float()
	return value
