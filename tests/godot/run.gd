extends SceneTree
## Runs every test_* method of every *_test.gd. Words after `--` choose files by name.

const Case: GDScript = preload("case.gd")
const Unloading: GDScript = preload("unloading.gd")


func _initialize() -> void:
	await process_frame
	var chosen: PackedStringArray = OS.get_cmdline_user_args()
	var failed: int = 0
	for file: String in DirAccess.get_files_at("res://tests"):
		var name: String = file.trim_suffix("_test.gd")
		if name != file and (chosen.is_empty() or name in chosen):
			failed += await _run_file(name, load("res://tests/" + file))
	if chosen.is_empty() or "unloading" in chosen:
		failed += int(not Unloading.is_survived())
	quit(1 if failed else 0)


## Gives the number of tests that failed.
func _run_file(name: String, script: GDScript) -> int:
	if not script or not script.can_instantiate():
		return 1
	var passed: int = 0
	var failed: int = 0
	for method: Dictionary in script.get_script_method_list():
		if not method.name.begins_with("test_"):
			continue
		var test: Case = script.new()
		root.add_child(test)
		await test.call(method.name)
		var faults: PackedStringArray = test.finish()
		test.queue_free()
		await process_frame
		for fault: String in faults:
			print("FAILED %s.%s: %s" % [name, method.name, fault])
		failed += int(not faults.is_empty())
		passed += int(faults.is_empty())
	print("%s: %d of %d passed" % [name, passed, passed + failed])
	return failed
