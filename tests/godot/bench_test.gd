extends "case.gd"
## That the benchmark's plain GDScript does the same work as Attune.

const Scene: GDScript = preload("res://bench/scene.gd")
const Armies: GDScript = preload("res://showcase/battle/armies.gd")
const PlainArmies: GDScript = preload("res://bench/plain_armies.gd")


func test_each_row_leaves_both_worlds_alike() -> void:
	for file: String in ["bare", "calls", "passes"]:
		var table: GDScript = load("res://bench/%s.gd" % file)
		for row: String in Scene.rows_of(table):
			var scene: Scene = table.new(100, row.ends_with("hook"))
			var works: Array = scene.call(row)
			for work: Callable in works + works:
				work.call()
			for column: String in ["Health", "Mana", "Speed", "Power"] if works.size() == 2 else []:
				var ours: PackedFloat32Array = scene.world.read_column(column)
				check(ours == scene.plain.get(column.to_lower()), "%s after %s" % [column, row])


func test_the_battles_end_alike() -> void:
	var world: AttuneWorld = make_world("res://showcase/battle/battle.json")
	world.score_slots = Armies.OPTIONS.size()
	var sides: Array = [Armies.new(world, Vector2i(20, 10)), PlainArmies.new(Vector2i(20, 10))]
	for frame: int in 900:
		for armies: RefCounted in sides:
			armies.think()
			armies.act()
			armies.step()
	equal(sides[0].read_health(), sides[1].read_health())
	check(sides[0].read_health().count(Armies.FULL) < 200, "nobody was hurt")
