"""Drives Attune from Python with ctypes alone: python3 poison.py PATH_TO_LIBRARY."""

import ctypes
import json
import sys
from ctypes import POINTER, byref, c_char_p, c_double, c_int32, c_uint32, c_uint64, c_void_p

DEFINITIONS = {
    "attributes": [{"name": "Health", "min": 0, "max": 100, "initial": 100, "pool": True}],
    "effects": [
        {
            "name": "Poison",
            "duration": {"seconds": 3},
            "period": {"seconds": 1},
            "modifiers": [{"attribute": "Health", "magnitude": -8}],
        }
    ],
}

ABI_VERSION = 1
FIELD_CURRENT = 0
EVENT_ATTRIBUTE_CHANGED = 1


class Filter(ctypes.Structure):
    _fields_ = [("size", c_uint32), ("kinds", c_uint32), ("actor", c_uint64), ("subject", c_uint64)]


class Event(ctypes.Structure):
    _fields_ = [
        ("kind", c_uint32),
        ("flags", c_uint32),
        ("actor", c_uint64),
        ("other", c_uint64),
        ("tag", c_uint64),
        ("attribute", c_uint64),
        ("effect", c_uint64),
        ("old_value", c_double),
        ("value", c_double),
        ("tick", c_uint64),
    ]


EventCallback = ctypes.CFUNCTYPE(None, c_void_p, c_uint64, POINTER(Event))

# Without declared arguments, ctypes would cut a 64-bit handle down to an int.
SIGNATURES: dict[str, list[type]] = {
    "tag_from_name": [c_char_p, c_uint32, POINTER(c_uint64)],
    "world_create": [c_void_p, POINTER(c_uint64)],
    "world_destroy": [c_uint64],
    "world_advance_seconds": [c_uint64, c_double, c_void_p],
    "definitions_load": [c_uint64, c_char_p, c_uint32],
    "actor_spawn": [c_uint64, c_uint64, POINTER(c_uint64)],
    "attribute_get": [c_uint64, c_uint64, c_uint64, c_uint32, POINTER(c_double)],
    "effect_apply": [c_uint64, c_uint64, c_uint64, c_void_p, c_void_p, c_void_p],
    "event_subscribe": [c_uint64, POINTER(Filter), EventCallback, c_void_p, POINTER(c_uint64)],
}


class AttuneError(Exception):
    """A call failed. The text is the library's own."""


class Attune:
    """The library. Functions go by their C names, less `attune_`."""

    def __init__(self, path: str) -> None:
        self._library = ctypes.CDLL(path)
        if self._library.attune_abi_version() != ABI_VERSION:
            raise AttuneError(f"{path} does not have ABI version {ABI_VERSION}")
        self._library.attune_last_error.restype = c_char_p
        for name, arguments in SIGNATURES.items():
            function = getattr(self._library, f"attune_{name}")
            function.argtypes, function.restype = arguments, c_int32

    def call(self, name: str, *arguments: object) -> None:
        if getattr(self._library, f"attune_{name}")(*arguments) != 0:
            raise AttuneError(self._library.attune_last_error().decode())

    def handle(self, name: str, *arguments: object) -> int:
        """Calls a function whose last argument receives a handle."""
        handle = c_uint64()
        self.call(name, *arguments, byref(handle))
        return handle.value

    def tag(self, name: str) -> int:
        text = name.encode()
        return self.handle("tag_from_name", text, len(text))

    def current(self, world: int, actor: int, attribute: str) -> float:
        value = c_double()
        self.call("attribute_get", world, actor, self.tag(attribute), FIELD_CURRENT, byref(value))
        return value.value


def print_change(_user: int | None, _world: int, event: "ctypes._Pointer[Event]") -> None:
    change = event.contents
    print(f"tick {change.tick}: Health {change.old_value:g} -> {change.value:g}")


def main(path: str) -> None:
    attune = Attune(path)
    world = attune.handle("world_create", None)
    definitions = json.dumps(DEFINITIONS).encode()
    attune.call("definitions_load", world, definitions, len(definitions))
    hero = attune.handle("actor_spawn", world, 0)

    # The library holds only a pointer to the callback, so this object has to outlive the subscription.
    callback = EventCallback(print_change)
    wanted = Filter(ctypes.sizeof(Filter), EVENT_ATTRIBUTE_CHANGED, hero, attune.tag("Health"))
    attune.handle("event_subscribe", world, byref(wanted), callback, None)

    attune.call("effect_apply", world, hero, attune.tag("Poison"), None, None, None)
    attune.call("world_advance_seconds", world, 5.0, None)
    print(f"Health is {attune.current(world, hero, 'Health'):g}")

    try:
        attune.current(world, hero, "Mana")
    except AttuneError as error:
        print(f"refused: {error}")
    attune.call("world_destroy", world)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
