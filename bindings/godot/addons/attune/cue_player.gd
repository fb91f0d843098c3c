class_name AttuneCuePlayer
extends Node
## Shows an actor's cues as scenes, which it adds to its own parent.
##
## A looping cue's scene stays while the cue is held, and a one-off cue's for its lifetime. A
## scene's root may define [code]_cue_fired(magnitude: float)[/code], [code]_cue_stacks(stacks:
## int)[/code] and [code]_cue_ended()[/code]. One that defines the last frees itself, and so can
## fade out.

## The actor. If it is empty, the first [AttuneStats] beside this node is taken.
@export var stats: AttuneStats
## What to show for each cue.
@export var cues: Array[AttuneCue]

var _loops: Dictionary = {}


func _ready() -> void:
	for sibling: Node in get_parent().get_children():
		if not stats:
			stats = sibling as AttuneStats
	if not stats:
		push_error("Attune: the node %s finds no AttuneStats: set its stats" % name)
		return
	stats.cue_fired.connect(_fire)
	stats.tag_granted.connect(_match_loops.unbind(1))
	stats.tag_removed.connect(_match_loops.unbind(1))
	stats.tag_updated.connect(_match_loops.unbind(2))
	stats.actor_changed.connect(_match_loops)
	_match_loops()


## The scene that is showing for a looping cue, or null.
func get_loop(tag: StringName) -> Node:
	for held: StringName in _loops:
		if held.nocasecmp_to(tag) == 0 and is_instance_valid(_loops[held].scene):
			return _loops[held].scene
	return null


func _fire(tag: StringName, _attribute: StringName, magnitude: float) -> void:
	var cue: AttuneCue = _find(tag)
	if not cue or not is_inside_tree():
		return
	var scene: Node = _show(cue)
	if cue.lifetime > 0.0:
		get_tree().create_timer(cue.lifetime, false).timeout.connect(scene.queue_free)
	_tell(scene, &"_cue_fired", magnitude)


func _match_loops() -> void:
	var held: Dictionary = stats.get_cues() if stats.has_actor() else {}
	for tag: StringName in _loops.keys():
		if tag not in held:
			_end(tag)
	for tag: StringName in held:
		if tag not in _loops:
			var cue: AttuneCue = _find(tag)
			if not cue:
				continue
			_loops[tag] = {"scene": _show(cue), "stacks": 0}
		var loop: Dictionary = _loops[tag]
		if loop.stacks != held[tag] and is_instance_valid(loop.scene):
			loop.stacks = held[tag]
			_tell(loop.scene, &"_cue_stacks", held[tag])


func _end(tag: StringName) -> void:
	var scene: Variant = _loops[tag].scene
	_loops.erase(tag)
	if is_instance_valid(scene):
		scene.call(&"_cue_ended" if scene.has_method(&"_cue_ended") else &"queue_free")


## The entry for the cue, or else for its nearest parent that has one.
func _find(tag: StringName) -> AttuneCue:
	var usable: Array = cues.filter(func(cue: AttuneCue) -> bool: return cue and cue.scene)
	var tags: Array = usable.map(func(cue: AttuneCue) -> StringName: return cue.tag)
	var place: int = Attune.find_nearest_tag(tag, tags)
	return usable[place] if place >= 0 else null


func _show(cue: AttuneCue) -> Node:
	var scene: Node = cue.scene.instantiate()
	# A parent takes no children while it is readying those that it has.
	if get_parent().is_node_ready():
		get_parent().add_child(scene)
	else:
		get_parent().ready.connect(get_parent().add_child.bind(scene), CONNECT_ONE_SHOT)
	return scene


static func _tell(scene: Node, method: StringName, argument: Variant) -> void:
	if not scene.has_method(method):
		return
	if scene.is_node_ready():
		scene.call(method, argument)
	else:
		scene.ready.connect(func() -> void: scene.call(method, argument), CONNECT_ONE_SHOT)
