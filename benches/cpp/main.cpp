// Times each feature through the C++ wrapper. The rows marked (C) make the same call without it.
#include "attune.hpp"
#include "measure.hpp"

using namespace attune;

namespace {

void must(Status status) {
    if (status != Status::Ok) {
        bench::require(false, last_error());
    }
}

template <class T> T must(Result<T> result) {
    must(result.status());
    return std::move(result).value();
}

World make_world() {
    WorldOptions options{};
    options.score_slots = 1;
    World world = must(World::create(options));
    must(world.definitions().load(bench::read_definitions()));
    return world;
}

class Crowd {
public:
    explicit Crowd(std::size_t size) : actors_(size) { must(world_.actors().spawn_batch(actors_, tag("Caster"))); }

    void time_calls() {
        const Attributes attributes = world_.attributes();
        const Column column = must(attributes.view(health_));
        const std::uint64_t world = bits(world_.id());
        double sum = 0;
        each("get", [&](Actor actor) { sum += must(attributes.get(actor, health_)); });
        each("get (C)", [&](Actor actor) {
            double value = 0;
            must(Status{attune_attribute_get(world, bits(actor), bits(health_), ATTUNE_FIELD_CURRENT, &value)});
            sum += value;
        });
        each("get, from a column", [&](Actor actor) { sum += column[actor].value_or(0); });
        const auto hurt = [&](Actor actor) { must(attributes.apply(actor, health_, Op::Add, -1)); };
        each("apply", hurt);
        each("apply (C)", [&](Actor actor) {
            must(Status{attune_attribute_apply(world, bits(actor), bits(health_), ATTUNE_OP_ADD, -1)});
        });
        each("tag: add, test and remove", [&](Actor actor) {
            must(world_.tags().add(actor, marked_));
            sum += must(world_.tags().has(actor, marked_));
            must(world_.tags().remove(actor, marked_));
        });
        std::vector<ExplainLine> lines;
        each("explain", [&](Actor actor) { must(attributes.explain(actor, health_, lines)); });
        each("damage", [&](Actor actor) { sum += must(world_.effects().deal_damage(actors_[0], actor, 1)).dealt; });
        {
            const auto add = [&](const Event& event) { sum += event.value; };
            const Subscription heard = must(world_.events().subscribe(filter({EventKind::AttributeChanged}), add));
            each("apply, with a listener", hurt);
        }
        must(world_.set_pre_change_hook([](Actor, Tag, double attempted) { return attempted; }));
        each("apply, with a hook", hurt);
        must(world_.clear_pre_change_hook());
        bench::require(sum > 0, "nothing was read");
    }

    void time_bulk() {
        std::vector<double> values(actors_.size());
        all("get_batch", [&] { must(world_.attributes().get_batch(actors_, health_, values)); });
        all("apply_all", [&] { must(world_.attributes().apply_all(health_, Op::Add, -1)); });
        const Condition unmarked = condition(marked_, Test::NotExists);
        all("apply_where", [&] { must(world_.attributes().apply_where(health_, Op::Add, -1, {unmarked})); });
        all("ai: score and select", [&] {
            must(world_.ai().score(0, {}, {consideration(health_, curve(CurveKind::Linear, 0, 1e7F))}));
            must(world_.ai().select());
        });
        all("idle step", [&] { must(world_.step()); });
    }

    /// Each effect and ability is started on everyone, and given two seconds to run its course.
    void time_definitions() {
        const Context context{actors_[0], 1, {named_value(tag("Bonus"), 5)}};
        const auto play = [&](DefinitionKind kind, const std::string& prefix, auto start) {
            std::vector<Tag> names;
            must(world_.definitions().list(kind, names));
            for (const Tag name : names) {
                const auto round = [&] {
                    for_each([&](Actor actor) { start(actor, name); });
                    must(world_.step(120));
                };
                const auto reset = [&] { for_each([&](Actor actor) { must(world_.effects().remove_all(actor)); }); };
                bench::row(prefix + must(name_of(name)), actors_.size(), round, reset);
            }
        };
        play(DefinitionKind::Effect, "effect ",
             [&](Actor actor, Tag name) { must(world_.effects().apply(actor, name, context)); });
        play(DefinitionKind::Ability, "ability ", [&](Actor actor, Tag name) {
            if (must(world_.abilities().activate(actor, name, actors_[0])) != Outcome::Applied) {
                bench::require(false, "an ability was refused");
            }
        });
    }

    void time_state() {
        Snapshot snapshot = must(world_.state().create_snapshot());
        Bytes save;
        all("snapshot: capture", [&] { must(snapshot.capture()); });
        all("snapshot: restore", [&] { must(snapshot.restore()); });
        all("hash", [&] { must(world_.state().hash()); });
        all("save", [&] { must(world_.state().save(save)); });
        all("load", [&] { must(world_.state().load(save)); });
    }

    /// A client that sees everyone is sent one change for each actor, and acknowledges each packet.
    void time_replication() {
        AttributeDefinition score{tag("Score")};
        score.replicated = true;
        must(world_.definitions().define(score));
        World client = make_world();
        must(client.definitions().define(score));
        must(client.set_client(true));
        Peer peer = must(world_.create_peer({false, true}));
        Bytes packet;
        all("delta: write, read and acknowledge", [&] {
            must(world_.attributes().apply_all(score.name, Op::Add, 1));
            do {
                must(peer.write_delta(packet));
                must(client.replica().read_delta(packet));
                must(client.replica().write_ack(packet));
                must(peer.read_ack(packet));
            } while (must(peer.backlog()) > 0);
        });
        bench::require(must(client.info()).actors == actors_.size(), "the client lacks actors");
    }

private:
    template <class Call> void for_each(Call call) const { std::for_each(actors_.begin(), actors_.end(), call); }
    template <class Work> void all(const char* name, Work work) const { bench::row(name, actors_.size(), work); }
    template <class Call> void each(const char* name, Call call) const {
        all(name, [&] { for_each(call); });
    }

    World world_ = make_world();
    std::vector<Actor> actors_;
    const Tag health_ = tag("Health"), marked_ = tag("State.Marked");
};

} // namespace

int main() {
    for (const std::size_t size : bench::sizes()) {
        bench::print_heading(size);
        Crowd crowd(size);
        crowd.time_calls();
        crowd.time_bulk();
        crowd.time_definitions();
        crowd.time_state();
        crowd.time_replication();
    }
}
