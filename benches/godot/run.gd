extends SceneTree
## Prints the tables. The words after `--` are the numbers of actors.

const Scene: GDScript = preload("scene.gd")
const Bare: GDScript = preload("bare.gd")
const Calls: GDScript = preload("calls.gd")
const Passes: GDScript = preload("passes.gd")
const Armies: GDScript = preload("res://showcase/battle/armies.gd")
const PlainArmies: GDScript = preload("plain_armies.gd")

const COUNTS: Array = [100, 10_000, 1_000_000]
const SAMPLES: int = 5
const SAMPLE_USEC: int = 4000
const GRID: Vector2i = Vector2i(400, 250)
const BATTLE_FRAMES: int = 240
const PHASES: Array[String] = ["think", "act", "step"]


func _initialize() -> void:
	await process_frame
	var counts: Array = Array(OS.get_cmdline_user_args()).map(str_to_var)
	if counts.all(func(count: Variant) -> bool: return count is int and count > 0):
		_print_table("No work", Bare, counts if counts else COUNTS)
		_print_table("One call", Calls, counts if counts else COUNTS)
		_print_table("The whole world", Passes, counts if counts else COUNTS)
		_print_battle()
	else:
		push_error("each argument must be a number of actors")
	quit()


func _print_table(title: String, table: GDScript, counts: Array) -> void:
	var heading: Callable = func(count: int) -> String: return "%12d%12s" % [count, "plain"]
	print("\n%-38s" % (title + ", by actors"), "".join(counts.map(heading)))
	for row: String in Scene.rows_of(table):
		print("%-38s" % row.replace("_", " "), "".join(counts.map(_measure.bind(table, row))))


func _measure(count: int, table: GDScript, row: String) -> String:
	var scene: Scene = table.new(count, row.ends_with("hook"))
	var calls: int = 1 if table == Passes else scene.actors.size()
	var cells: Array = scene.call(row).map(
		func(work: Callable) -> String: return _format(_median_usec(work) / calls)
	)
	return "%12s%12s" % (cells + ["-"]).slice(0, 2)


func _median_usec(work: Callable) -> float:
	var repeats: int = ceili(SAMPLE_USEC / maxf(_usec(work, 1), 1.0))
	var samples: Array[float] = []
	for sample: int in SAMPLES:
		samples.append(_usec(work, repeats))
	return _median(samples)


func _print_battle() -> void:
	var world: AttuneWorld = AttuneWorld.new()
	world.score_slots = Armies.OPTIONS.size()
	world.load_definitions("res://showcase/battle/battle.json")
	var sides: Array = [Armies.new(world, GRID), PlainArmies.new(GRID)]
	var times: Array = sides.map(_play)
	print(
		"\n%-38s%12s%12s" % ["A frame of the battle of %d" % (GRID.x * GRID.y), "Attune", "plain"]
	)
	for phase: String in times[0]:
		print("%-38s%12s%12s" % [phase, _format(times[0][phase]), _format(times[1][phase])])
	if sides[0].read_health() != sides[1].read_health():
		push_error("the two battles ended differently, so they did not do the same work")
	world.free()


## The mean time of each phase, since timers fall due unevenly.
func _play(armies: RefCounted) -> Dictionary:
	var times: Dictionary = {}
	for frame: int in BATTLE_FRAMES:
		for phase: String in PHASES:
			times[phase] = times.get(phase, 0.0) + _usec(Callable(armies, phase), 1) / BATTLE_FRAMES
	times["all three"] = times.think + times.act + times.step
	return times


static func _usec(work: Callable, repeats: int) -> float:
	var start: int = Time.get_ticks_usec()
	for repeat: int in repeats:
		work.call()
	return float(Time.get_ticks_usec() - start) / repeats


static func _median(samples: Array[float]) -> float:
	samples.sort()
	return samples[samples.size() >> 1]


static func _format(usec: float) -> String:
	if usec < 1.0:
		return "%d ns" % roundi(usec * 1000.0)
	return "%.1f us" % usec if usec < 1000.0 else "%.2f ms" % (usec / 1000.0)
