extends RefCounted
## The last test, since it unloads the extension.

const EXTENSION: String = "res://addons/attune/attune.gdextension"


## On Linux the library must stay mapped, or a thousand loads would abort the engine.
static func is_survived() -> bool:
	var status: int = GDExtensionManager.unload_extension(EXTENSION)
	var passed: bool = status == GDExtensionManager.LOAD_STATUS_OK
	if OS.has_feature("linux"):
		passed = passed and _is_mapped()
	print("unloading: %d of 1 passed" % int(passed))
	return passed


static func _is_mapped() -> bool:
	var maps: FileAccess = FileAccess.open("/proc/self/maps", FileAccess.READ)
	while not maps.eof_reached():
		if "libattune_godot" in maps.get_line():
			return true
	return false
