// Each group of calls passes its arguments in the right places. The rules themselves are tested in Rust.
#include "fixture.hpp"

#include <array>

static_assert(!std::is_convertible_v<Actor, Effect> && !std::is_convertible_v<std::uint64_t, Tag>);
static_assert(!std::is_constructible_v<bool, Result<bool>>);

TEST_CASE("tags convert to names and back") {
    CHECK(abi_version() == ABI_VERSION);
    const Tag child = tag("A.Name.That.Is.Too.Long.For.A.Short.String");
    CHECK(must(name_of(child)) == "A.Name.That.Is.Too.Long.For.A.Short.String");
    CHECK(must(parent_of(tag("A.Name"))) == tag("a"));
    CHECK(must(is_under(child, tag("A"))));
    CHECK(must(nearest_of(child, {tag("A"), tag("A.Name"), tag("A.Other")})) == tag("A.Name"));
    CHECK(must(nearest_of(tag("A"), {child})) == Tag{});
    CHECK(try_tag("A..B").status() == Status::InvalidArgument);
}

TEST_CASE_FIXTURE(Scene, "a failure has a status, a message and a zero value") {
    const Result<double> missing = world.attributes().get(hero, tag("Luck"));
    CHECK(missing.status() == Status::UnknownName);
    CHECK(last_error_names("Luck"));
    CHECK(missing.value() == 0);
    CHECK(missing.value_or(7) == 7);

    CHECK(world.attributes().set_batch({hero}, health, {1.0, 2.0}) == Status::InvalidArgument);
    CHECK(last_error_names("one item for each actor"));
    CHECK(world.definitions().load(R"({ "efects": [] })") == Status::InvalidDefinition);
    CHECK(last_error_names("efects"));
}

TEST_CASE_FIXTURE(Scene, "actors spawn and despawn, singly and in batches") {
    std::array<Actor, 40> crowd{};
    must(world.actors().spawn_batch(crowd));
    std::vector<Actor> listed;
    must(world.actors().list(listed));
    CHECK(listed.size() == 41);
    CHECK(must(world.actors().at_slot(slot_of(crowd[3]))) == crowd[3]);
    must(world.actors().despawn_batch(crowd));
    must(world.actors().list(listed));
    CHECK(listed == std::vector{hero});
    CHECK_FALSE(must(world.actors().is_alive(crowd[0])));
    CHECK(must(world.info()).actors == 1);
}

TEST_CASE_FIXTURE(Scene, "attributes are written in bulk and read in place") {
    const Actor other = must(world.actors().spawn());
    const Attributes attributes = world.attributes();
    must(attributes.set_batch({hero, other}, health, {50.0, 60.0}));
    must(attributes.apply_batch({hero, other}, health, Op::Add, {1.0, 2.0}));
    CHECK(must(attributes.apply_all(health, Op::Multiply, 2)) == 2);
    must(world.tags().add(other, poisoned));
    CHECK(must(attributes.apply_where(health, Op::Add, -4, {condition(poisoned)})) == 1);
    double values[2] = {};
    must(attributes.get_batch({hero, other}, health, values));
    CHECK(values[0] == 102);
    CHECK(values[1] == 120);

    const Column healths = must(attributes.view(health));
    CHECK(healths[other].value_or(0) == 120);
    CHECK(must(attributes.view(strength))[hero].value_or(0) == 8);
    must(world.actors().despawn(other));
    CHECK_FALSE(healths[other].has_value());
    CHECK_FALSE(healths[Actor{}].has_value());
}

TEST_CASE_FIXTURE(Scene, "any field is viewed, even the base of a pool with modifiers") {
    const Attributes attributes = world.attributes();
    const FieldColumn caps = must(attributes.view(health, Field::Max));
    const FieldColumn bases = must(attributes.view(health, Field::Base));
    must(attributes.set(hero, health, 150, Field::Max));
    CHECK(caps[hero].value_or(0) == 150);
    CHECK(bases[hero].value_or(0) == 100);
    must(world.definitions().load(R"({ "effects": [
      { "name": "Vigour", "duration": "infinite", "modifiers": [{ "attribute": "Health", "magnitude": 30 }] }] })"));
    must(world.effects().apply(hero, tag("Vigour")));
    hurt(10);
    CHECK(value(health) == 120);
    CHECK(bases[hero].value_or(0) == 90);
    must(world.actors().despawn(hero));
    CHECK_FALSE(bases[hero].has_value());
    CHECK(attributes.view(tag("Luck"), Field::Base).status() == Status::UnknownName);
}

TEST_CASE_FIXTURE(Scene, "tags are held, queried and cleared") {
    const Tags tags = world.tags();
    CHECK(must(tags.add_all(poisoned)) == 1);
    CHECK_FALSE(must(tags.has(hero, tag("State"))));
    CHECK(must(tags.test(hero, {condition(tag("State"), Test::Exists, Match::Hierarchical)})));
    CHECK(must(tags.count_matching({condition(poisoned, Test::Equal, Match::Exact, Logic::And, 1)})) == 1);
    CHECK(must(tags.remove_all(poisoned)) == 1);
    CHECK(must(tags.count_matching({condition(poisoned)})) == 0);

    must(tags.add(hero, tag("Fire"), TagSet::Immunity));
    CHECK(must(world.attributes().try_apply(hero, health, Op::Add, -5, tag("Fire.Ball"))) == Outcome::Immune);
    must(tags.clear(hero, TagSet::Immunity));
    CHECK_FALSE(must(tags.is_immune(hero, tag("Fire.Ball"))));
}

TEST_CASE_FIXTURE(Scene, "effects stack, report themselves and are removed") {
    const Effects effects = world.effects();
    const Effect first = must(effects.apply(hero, poison)).effect;
    Outcome outcomes[2] = {};
    must(effects.apply_batch({hero, hero}, poison, {}, {}, outcomes));
    CHECK(outcomes[1] == Outcome::Stacked);
    CHECK(must(effects.apply_where(poison, {condition(poisoned)})) == 1);
    CHECK(must(effects.remove_by_tag(hero, poisoned, 1)) == 1);
    CHECK(must(effects.info(first)).stacks == 3);
    must(world.advance_seconds(1));
    CHECK(value(health) == 70);
    CHECK(must(effects.time_remaining(hero, poisoned)) == 4);
    CHECK(must(effects.magnitude(poison, health)) == -10);
    must(effects.remove(first));
    CHECK_FALSE(must(effects.is_active(first)));

    const Context potion{hero, 2, {named_value(tag("Amount"), 5)}};
    must(effects.apply(hero, tag("Heal"), potion));
    CHECK(value(health) == 80);
    CHECK(must(effects.deal_damage({}, hero, 500, {tag("Damage.Fire")})).killed == 1);
}

TEST_CASE_FIXTURE(Scene, "an ad hoc effect is suspended, explained and expired by the phases of a step") {
    Lasting boost{strength, Op::Multiply, 2, 10};
    boost.ongoing = {condition(poisoned, Test::NotExists)};
    must(world.effects().apply_lasting_batch({hero}, boost));
    CHECK(value(strength) == 16);
    must(world.tags().add(hero, poisoned));
    std::vector<ExplainLine> lines;
    must(world.attributes().explain(hero, strength, lines));
    CHECK(lines.at(1).state == bits(ExplainState::Suspended));
    CHECK(must(world.attributes().explain_text(hero, strength)).find("suspended") != std::string::npos);
    must(world.advance_clock(10));
    CHECK(must(world.fire_due()) == 0);
    CHECK(must(world.expire_due()) == 1);
}

TEST_CASE_FIXTURE(Scene, "definitions are made in code") {
    const Tag mana = tag("Mana"), mage = tag("Mage"), drain = tag("Drain"), blink = tag("Blink");
    const Definitions definitions = world.definitions();
    must(definitions.define(AttributeDefinition{mana, ValueType::Integral, 0, 255, 30, true}));
    CHECK(must(definitions.describe(mana)).storage == bits(Storage::U8));
    must(definitions.define(EffectDefinition{drain, DurationType::Timed, 2, 1, {modifier(mana, Op::Add, -5)}}));
    must(definitions.define(ProfileDefinition{mage, {attribute_value(mana, 90)}, {clamp(mana, 0, 50)}}));
    must(definitions.define(AbilityDefinition{blink, mana, 25}));
    CHECK(definitions.contains(DefinitionKind::Effect, drain));

    must(world.actors().apply_profile(hero, mage));
    must(world.effects().apply(hero, drain));
    must(world.step(120));
    must(world.abilities().grant(hero, blink));
    CHECK(must(world.abilities().activate(hero, blink)) == Outcome::Applied);
    CHECK(value(mana) == 15);
    CHECK(must(world.abilities().can_activate_inline(hero, {{}, mana, 16})) == Outcome::CannotAfford);
    CHECK(must(world.abilities().activate_inline(hero, {{}, mana, 15})) == Outcome::Applied);
}

TEST_CASE_FIXTURE(Scene, "checks and batches go by the level and values, and level 0 is 0") {
    const Abilities abilities = world.abilities();
    const Tag toll = tag("Toll");
    define_toll(world);
    must(abilities.grant(hero, toll));
    CHECK(must(abilities.can_activate(hero, toll, {}, toll_at(2, 81))) == Outcome::CannotAfford);
    CHECK(must(abilities.can_activate(hero, toll, {}, toll_at(0, 100))) == Outcome::Applied);
    CHECK_FALSE(must(world.effects().can_afford(hero, toll, toll_at(2, 81))));
    CHECK(must(world.effects().can_afford(hero, toll, toll_at(0, 100))));
    must(abilities.activate_batch({hero, hero}, toll, {}, {}, toll_at(2, 1)));
    CHECK(value(health) == 58);
    must(abilities.activate(hero, toll, {}, toll_at(0, 1)));
    must(world.effects().apply(hero, toll, toll_at(0, 2)));
    CHECK(value(health) == 55);
}

TEST_CASE_FIXTURE(Scene, "abilities cool down and are cancelled") {
    const Abilities abilities = world.abilities();
    must(abilities.activate_batch({hero}, roar));
    CHECK(must(abilities.can_activate(hero, roar)) == Outcome::OnCooldown);
    CHECK(must(abilities.state(hero, roar)).cooldown_seconds == 5);
    must(abilities.activate(hero, tag("Chant")));
    CHECK(must(abilities.cancel(hero)) == 1);
    must(abilities.revoke(hero, tag("Chant")));
    CHECK(must(abilities.activate(hero, tag("Chant"))) == Outcome::NotGranted);
}

TEST_CASE("the AI scores and chooses") {
    WorldOptions options{};
    options.score_slots = 2;
    const World world = make_world(options);
    const Ai ai = world.ai();
    const Tag health = tag("Health");
    const Actor hero = must(world.actors().spawn(tag("Hero"))), weak = must(world.actors().spawn());
    must(world.attributes().set(weak, health, 25));
    CHECK(must(evaluate(curve(CurveKind::Linear, 0, 100), 25)) == 0.25F);

    must(ai.score(0, {}, {consideration(health, curve(CurveKind::Linear, 0, 100))}));
    must(ai.score(1, {}, {consideration(health, curve(CurveKind::Linear, 0, 100, true))}));
    must(ai.select());
    std::vector<std::int32_t> choices;
    must(ai.copy_choices(choices));
    CHECK(choices == std::vector{0, 1});
    CHECK(must(ai.score_of(weak, 1)) == 0.75F);
    must(ai.set_command(hero, 1));
    must(ai.select());
    CHECK(must(ai.choice(hero)) == 1);

    CHECK(must(ai.evaluate_eligibility(tag("Roar"))) == 1);
    must(ai.evaluate_utility({}, health, 0.005F, 0));
    CHECK(must(ai.best_actor()).actor == hero);
}
