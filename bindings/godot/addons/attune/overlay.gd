class_name AttuneOverlay
extends RichTextLabel
## Shows one actor's attributes, tags and effects while the game runs.
##
## Call [method inspect]. An attribute with modifiers is shown with its explanation.

const _HEADING: Color = Color("5fd4c4")
const _DETAIL: Color = Color("97a3ba")
const _SETS: Dictionary = {
	"Tags": Attune.SET_STATUS,
	"Cues": Attune.SET_CUE,
	"Immunities": Attune.SET_IMMUNITY,
	"Abilities": Attune.SET_ABILITY,
}

var _world: AttuneWorld
var _actor: int
var _title: String


func _process(_delta: float) -> void:
	if is_visible_in_tree():
		refresh()


## Follows an actor from now on.
func inspect(world: AttuneWorld, actor: int, title: String = "Actor") -> void:
	_world = world
	_actor = actor
	_title = title
	refresh()


## Reads the actor again. This happens every frame while the overlay is visible.
func refresh() -> void:
	clear()
	if not is_instance_valid(_world) or not _world.is_alive(_actor):
		_add_line("No actor", _DETAIL)
		return
	_add_line(_title, _HEADING)
	_add_attributes()
	_add_section("Effects", _world.get_effects(_actor).map(_describe), "\n")
	for heading: String in _SETS:
		_add_section(heading, _world.get_tags(_actor, _SETS[heading]), ", ")


func _add_attributes() -> void:
	var values: Dictionary = _world.get_values(_actor)
	for attribute: StringName in values:
		_add_line("%s  %s" % [attribute, _number(values[attribute])])
		for line: Dictionary in _world.explain_lines(_actor, attribute):
			if line.kind == Attune.EXPLAIN_MODIFIER:
				_add_line("    " + _explain(line), _DETAIL)


func _add_section(heading: String, items: Array, separator: String) -> void:
	if items:
		_add_line("\n" + heading, _HEADING)
		_add_line(separator.join(items))


## Names are added as text, so that none is read as markup.
func _add_line(line: String, colour: Color = Color.WHITE) -> void:
	push_color(colour)
	add_text(line + "\n")
	pop()


static func _describe(effect: Dictionary) -> String:
	var line: String = effect.name if effect.name else effect.grant
	if not line:
		line = effect.attribute
	if effect.stacks > 1:
		line += " ×%d" % effect.stacks
	if is_finite(effect.seconds_left):
		line += "  %.1f s" % effect.seconds_left
	return line + (" (suspended)" if effect.suspended else "")


static func _explain(line: Dictionary) -> String:
	var plus: String = "+" if line.value >= 0.0 else ""
	var change: String = {
		Attune.OP_ADD: plus + _number(line.value),
		Attune.OP_ADD_PERCENT: plus + _number(line.value * 100.0) + "%",
		Attune.OP_MULTIPLY: "×" + _number(line.value),
		Attune.OP_OVERRIDE: "=" + _number(line.value),
	}[line.op]
	var counted: bool = line.state == Attune.MODIFIER_COUNTED
	return "%s %s%s" % [change, line.name, "" if counted else " (not counted)"]


static func _number(value: float) -> String:
	return String.num(value, 2).trim_suffix(".0")
