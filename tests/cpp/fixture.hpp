// What the tests share: a small world, and checks that print the library's own message.
#pragma once

#include "attune.hpp"

#include <doctest/doctest.h>
#include <ostream>

using namespace attune;

inline void must(Status status) { CHECK_MESSAGE(status == Status::Ok, std::string(last_error())); }

template <class T> T must(Result<T> result) {
    must(result.status());
    return std::move(result).value();
}

inline bool last_error_names(std::string_view cause) {
    return std::string_view(last_error()).find(cause) != std::string_view::npos;
}

inline World make_world(WorldOptions options = {}) {
    World world = must(World::create(options));
    must(world.definitions().load(R"({
      "attributes": [
        { "name": "Health", "min": 0, "max": 200, "initial": 100, "pool": true, "replicated": true },
        { "name": "Strength", "type": "integral", "min": 0, "max": 50, "initial": 8, "replicated": true }
      ],
      "damage_pipeline": [{ "do": { "drain": "Health" } }],
      "effects": [
        { "name": "Poison", "duration": { "seconds": 5 }, "period": { "seconds": 1 }, "granted_tags": ["State.Poisoned"],
          "modifiers": [{ "attribute": "Health", "magnitude": -10 }], "stacking": { "limit": 5 } },
        { "name": "Might", "duration": { "seconds": 2 }, "modifiers": [{ "attribute": "Strength", "magnitude": 4 }] },
        { "name": "Heal", "modifiers": [{ "attribute": "Health", "magnitude": "level * value.Amount" }] }
      ],
      "abilities": [
        { "name": "Roar", "cooldown": { "duration": { "seconds": 5 } }, "cue": "Cue.Roar",
          "payloads": [{ "effect": "Might" }] },
        { "name": "Chant", "cast_time": { "seconds": 2 }, "payloads": [{ "effect": "Might" }] }
      ],
      "profiles": [{ "name": "Hero", "abilities": ["Roar", "Chant"] }]
    })"));
    return world;
}

/// An ability and an effect that each take 10 health a level, and the value `Extra`.
inline void define_toll(const World& world) {
    must(world.definitions().load(R"({
      "effects": [{ "name": "Toll",
                    "modifiers": [{ "attribute": "Health", "magnitude": "-10 * level - value.Extra" }] }],
      "abilities": [{ "name": "Toll", "costs": [{ "attribute": "Health", "amount": "10 * level + value.Extra" }] }]
    })"));
}

inline Context toll_at(double level, double extra) { return {{}, level, {named_value(tag("Extra"), extra)}}; }

/// A world with one hero in it.
struct Scene {
    World world = make_world();
    const Tag health = tag("Health"), strength = tag("Strength"), poison = tag("Poison"), might = tag("Might"),
              roar = tag("Roar"), poisoned = tag("State.Poisoned");
    const Actor hero = must(world.actors().spawn(tag("Hero")));

    double value(Tag attribute) const { return must(world.attributes().get(hero, attribute)); }
    void hurt(double amount) const { must(world.attributes().apply(hero, health, Op::Add, -amount)); }
};
