class_name AttuneCue
extends Resource
## The scene that an [AttuneCuePlayer] shows for a cue.

## The cue. It also stands for the cues under it that have no entry of their own.
@export var tag: StringName
## What to show.
@export var scene: PackedScene
## How long the scene of a one-off cue stays. At 0 it has to free itself.
@export_range(0, 10, 0.01, "or_greater", "suffix:s") var lifetime: float = 1.0
