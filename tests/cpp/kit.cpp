// Plays the sample kit's fight. samples/kit/README.md gives the script's format.
#include "fixture.hpp"

#include <array>
#include <fstream>
#include <sstream>

static std::stringstream read_kit_file(const std::string& name) {
    const std::ifstream file("samples/kit/" + name);
    CHECK_MESSAGE(file.is_open(), name);
    std::stringstream text;
    text << file.rdbuf();
    return text;
}

static Status play(WorldRef world, std::array<Actor, 64>& actors, const std::string& line) {
    std::string verb, name;
    std::size_t first = 0, second = 0;
    double number = 0;
    std::istringstream(line) >> verb >> first >> name >> second >> number;
    if (verb == "step") {
        return world.step(first);
    }
    if (verb == "load") {
        return world.definitions().load(read_kit_file(name).str());
    }
    const Actor actor = actors.at(first), other = actors.at(second);
    const Tag subject = tag(name);
    if (verb == "spawn") {
        const Result<Actor> spawned = world.actors().spawn(subject);
        actors.at(first) = spawned.value();
        return spawned.status();
    }
    if (verb == "despawn") {
        return world.actors().despawn(actor);
    }
    if (verb == "cast") {
        return world.abilities().activate(actor, subject, other, {{}, number}).status();
    }
    if (verb == "apply") {
        return world.effects().apply(actor, subject, {other, number}).status();
    }
    if (verb == "dose") {
        return world.effects().apply(actor, subject, {other, 1, {named_value(tag("Potency"), number)}}).status();
    }
    if (verb == "hit") {
        return world.effects().deal_damage(other, actor, number, {subject}).status();
    }
    if (verb == "tag" || verb == "untag") {
        return verb == "tag" ? world.tags().add(actor, subject) : world.tags().remove(actor, subject);
    }
    CHECK(verb == "explain");
    return world.attributes().explain_text(actor, subject).status();
}

TEST_CASE("the sample kit's fight ends with its committed hash") {
    WorldOptions options{};
    options.seed = 7;
    const World world = must(World::create(options));
    std::array<Actor, 64> actors{};
    std::stringstream script = read_kit_file("fight.txt");
    for (std::string line; std::getline(script, line);) {
        if (!line.empty() && line[0] != '#') {
            INFO(line);
            must(play(world, actors, line));
        }
    }
    std::uint64_t expected = 0;
    read_kit_file("fight.hash") >> std::hex >> expected;
    CHECK(must(world.state().hash()) == expected);
}
