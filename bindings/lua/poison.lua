-- Drives Attune from LuaJIT, which reads the C header as it is.

local ffi = require("ffi")

local usage = "usage: luajit poison.lua PATH_TO_LIBRARY PATH_TO_ATTUNE_H"
local library_path, header_path = assert(arg[1], usage), assert(arg[2], usage)

local definitions = [[{
  "attributes": [{ "name": "Health", "min": 0, "max": 100, "initial": 100, "pool": true }],
  "effects": [{
    "name": "Poison", "duration": { "seconds": 3 }, "period": { "seconds": 1 },
    "modifiers": [{ "attribute": "Health", "magnitude": -8 }]
  }]
}]]

-- Declares the header to the FFI and returns its small constants. The FFI has no preprocessor.
local function declare(path)
  local file = assert(io.open(path))
  local header = file:read("*a"):gsub("\r", "")
  file:close()
  local constants = {}
  for name, value in header:gmatch("#define ATTUNE_(%S+) (%d+)u?\n") do
    constants[name] = tonumber(value)
  end
  ffi.cdef((header:gsub("#ifdef __cplusplus.-#endif", ""):gsub("\n#[^\n]*", "")))
  return constants
end

local ATTUNE = declare(header_path)
local C = ffi.load(library_path)
assert(C.attune_abi_version() == ATTUNE.ABI_VERSION, "the library does not match the header")

local function check(status)
  if status ~= ATTUNE.OK then
    error(ffi.string(C.attune_last_error()), 0)
  end
end

-- Handles stay 64-bit cdata: a Lua number would round them.
local handle = ffi.new("uint64_t[1]")

local function tag(name)
  check(C.attune_tag_from_name(name, #name, handle))
  return handle[0]
end

check(C.attune_world_create(nil, handle))
local world = handle[0]
check(C.attune_definitions_load(world, definitions, #definitions))
check(C.attune_actor_spawn(world, 0, handle))
local hero = handle[0]

local function current(attribute)
  local value = ffi.new("double[1]")
  check(C.attune_attribute_get(world, hero, tag(attribute), ATTUNE.FIELD_CURRENT, value))
  return value[0]
end

-- Compiled Lua cannot be called back from C, so events are drained as an array.
local filter = ffi.new("attune_filter_t", ffi.sizeof("attune_filter_t"), ATTUNE.EVENT_ATTRIBUTE_CHANGED, hero)
check(C.attune_event_subscribe(world, filter, nil, nil, handle))

check(C.attune_effect_apply(world, hero, tag("Poison"), nil, nil, nil))
check(C.attune_world_advance_seconds(world, 5, nil))

local capacity = 64
local events, written = ffi.new("attune_event_t[?]", capacity), ffi.new("uint32_t[1]")
repeat
  check(C.attune_event_drain(world, events, capacity, written))
  for i = 0, written[0] - 1 do
    print(("tick %d: Health %g -> %g"):format(tonumber(events[i].tick), events[i].old_value, events[i].value))
  end
until written[0] < capacity
print(("Health is %g"):format(current("Health")))

local _, reason = pcall(current, "Mana")
print("refused: " .. reason)
check(C.attune_world_destroy(world))
