//! A server plays the sample kit at random while clients predict, over links that lose, repeat and reorder.

use crate::session::*;
use crate::support::{dice::Dice, tag};
use attune_core::*;
use serde_json::Value;
use std::collections::{HashMap, HashSet};

const CLASSES: [&str; 3] = ["Class.Warrior", "Class.Mage", "Class.Rogue"];
const TICKS: usize = 600;

/// Loses 20%, repeats 10%, and delays each by up to 8 ticks.
struct Link<T>(Vec<(usize, T)>);

impl<T: Clone> Link<T> {
    fn send(&mut self, dice: &mut Dice, message: T) {
        for _ in 0..if dice.percent(20) { 0 } else { 1 + usize::from(dice.percent(10)) } {
            self.0.push((dice.below(9), message.clone()));
        }
    }

    fn receive(&mut self) -> Vec<T> {
        let arrived = self.0.extract_if(.., |(delay, _)| *delay == 0).map(|(_, message)| message).collect();
        self.0.iter_mut().for_each(|(delay, _)| *delay -= 1);
        arrived
    }
}

struct Client {
    world: World,
    peer: Peer,
    options: PeerOptions,
    packet_bytes: usize,
    /// The actors whose visibility is not the default.
    exceptions: HashSet<Actor>,
    deltas: Link<Vec<u8>>,
    acks: Link<Vec<u8>>,
    requests: Link<(u32, Actor, Tag, Actor)>,
    /// What a listener would believe.
    values: HashMap<(Actor, Tag), f64>,
    tags: HashSet<(Actor, Tag)>,
    effects: HashMap<EffectHandle, (Actor, f64)>,
    beats: Vec<u64>,
}

impl Client {
    fn join(server: &mut World, kit: &Value, options: PeerOptions, packet_bytes: usize) -> Self {
        Self {
            world: client_world(kit),
            peer: server.create_peer(options).unwrap(),
            options,
            packet_bytes,
            exceptions: HashSet::new(),
            deltas: Link(Vec::new()),
            acks: Link(Vec::new()),
            requests: Link(Vec::new()),
            values: HashMap::new(),
            tags: HashSet::new(),
            effects: HashMap::new(),
            beats: Vec::new(),
        }
    }

    fn sees(&self, actor: Actor) -> bool {
        self.options.sees_all != self.exceptions.contains(&actor)
    }

    fn toggle(&mut self, server: &mut World, actor: Actor) {
        server.set_visible(self.peer, actor, !self.sees(actor)).unwrap();
        if !self.exceptions.remove(&actor) {
            self.exceptions.insert(actor);
        }
    }

    fn predict(&mut self, dice: &mut Dice) {
        let actors: Vec<_> = self.world.actors().collect();
        if actors.is_empty() {
            return;
        }
        let (caster, target) = (dice.pick(&actors), dice.pick(&actors));
        let ability = dice.pick(self.world.list_definitions(DefinitionKind::Ability));
        let key = self.world.predict_activation(caster, ability, target, &Application::default()).unwrap().key;
        let [caster, target] = [caster, target].map(|actor| self.world.server_actor(actor).unwrap());
        self.requests.send(dice, (key, caster, ability, target));
    }

    fn exchange(&mut self, server: &mut World, dice: &mut Dice) {
        for (key, caster, ability, target) in self.requests.receive() {
            if server.is_alive(caster) && server.is_alive(target) {
                server.activate(caster, ability, target, &Application::default()).unwrap();
            }
            server.resolve_prediction(self.peer, key).unwrap();
        }
        self.acks.receive().iter().for_each(|ack| server.read_ack(self.peer, ack).unwrap());
        for _ in 0..3 {
            let delta = write_delta(server, self.peer, self.packet_bytes);
            self.deltas.send(dice, delta);
            if server.peer_backlog(self.peer).unwrap() == 0 {
                break;
            }
        }
        self.world.step(1).unwrap();
        self.deltas.receive().iter().for_each(|delta| self.world.read_delta(delta).unwrap());
        self.acks.send(dice, write_ack(&self.world));
        self.listen();
    }

    /// Each event must go on from the last about the same thing.
    fn listen(&mut self) {
        for event in self.world.drain_events(usize::MAX).collect::<Vec<_>>() {
            let Event { actor, tag: subject, old_value, value, .. } = event;
            let follows = match event.kind {
                EventKinds::ATTRIBUTE_CHANGED => {
                    // A rollback can give a handle to an actor of another class, which gains an attribute anew.
                    let gained = old_value == value && self.world.describe_attribute(event.attribute).unwrap().optional;
                    let known = self.values.insert((actor, event.attribute), value);
                    gained || known.is_none_or(|old| old == old_value && old != value)
                }
                EventKinds::TAG_GRANTED => self.tags.insert((actor, subject)),
                EventKinds::TAG_REMOVED => self.tags.remove(&(actor, subject)),
                EventKinds::EFFECT_CHANGED => {
                    self.effects.insert(event.effect, (actor, value)).map_or(0.0, |(_, stacks)| stacks) == old_value
                }
                _ => true,
            };
            assert!(follows, "{event:?}");
            self.beats.extend((subject == tag("Cue.Beat")).then_some(value as u64));
        }
    }

    fn check(&self, server: &World) {
        let visible: Vec<_> = server.actors().filter(|&actor| self.sees(actor)).collect();
        assert_eq!(self.world.actor_count(), visible.len());
        for actor in visible {
            let (local, timers) = (self.world.local_actor(actor).unwrap(), self.options.timers);
            assert_eq!(describe(&self.world, local, timers), describe(server, actor, timers));
            for AttributeValue { attribute, value } in self.world.list_attributes(local).unwrap() {
                assert_eq!(self.values[&(local, attribute)], value, "listeners know {attribute}");
            }
            let held = [TagSet::Status, TagSet::Cue].map(|set| self.world.list_tags(local, set).unwrap());
            let heard = self.tags.iter().filter(|(actor, _)| *actor == local).map(|&(_, tag)| tag);
            assert_eq!(heard.collect::<HashSet<_>>(), held.into_iter().flatten().map(|info| info.tag).collect());
            let heard = self.effects.values().filter(|&&(actor, stacks)| actor == local && stacks > 0.0);
            assert_eq!(heard.count(), self.world.list_effects(local).unwrap().count());
        }
    }
}

/// One write of any kind. The first actor is never despawned.
fn play(server: &mut World, dice: &mut Dice) {
    let actors: Vec<_> = server.actors().collect();
    let (actor, other) = (dice.pick(&actors), dice.pick(&actors));
    let application = Application { instigator: other, level: (1 + dice.below(3)) as f64, values: &[] };
    let [ability, effect] =
        [DefinitionKind::Ability, DefinitionKind::Effect].map(|kind| dice.pick(server.list_definitions(kind)));
    let (attribute, amount) = (tag(dice.pick(&["Health", "Speed", "Shield", "Stamina"])), dice.below(90) as f64 - 29.5);
    let status = tag(dice.pick(&["State.Grounded", "State.Stealthed", "State.Stunned"]));
    let (field, ticks) = (dice.pick(&[Field::Current, Field::Max]), dice.below(200) as u64);
    let lasting =
        Lasting { attribute, field, magnitude: amount, ticks, grant: status, stack_limit: 3, ..Lasting::default() };
    match dice.below(30) {
        0..12 => server.activate(actor, ability, other, &application).map(drop),
        12..18 => server.apply_effect(actor, effect, &application).map(drop),
        18 => server.apply(actor, attribute, Op::Add, amount),
        19 => server.apply_all(attribute, Op::Add, amount).map(drop),
        20 => server.apply_lasting(actor, &lasting).map(drop),
        21 => server.add_tag(actor, TagSet::Status, status),
        22 | 23 => server.remove_tag(actor, TagSet::Status, status),
        24 => server.remove_effects_by_tag(actor, tag("Effect"), 1).map(drop),
        25 => server.set(actor, attribute, Field::Max, 200.0 + amount),
        26 => server.cancel_abilities(actor, Tag::NULL).map(drop),
        27 if actor != actors[0] && actors.len() > 8 => server.despawn(actor),
        28 if actors.len() < 16 => server.spawn(tag(dice.pick(&CLASSES))).map(drop),
        29 => server.apply_batch(&[actor, other], attribute, Op::Add, &[amount, 1.0]),
        _ => Ok(()),
    }
    .unwrap();
}

/// With `open`, every attribute is replicated, so that costs can be predicted. Without, few are.
fn kit(open: bool) -> Value {
    let mut kit: Value = serde_json::from_str(include_str!("../../../../samples/kit/kit.json")).unwrap();
    for attribute in kit["attributes"].as_array_mut().unwrap() {
        let shown = ["MaxHealth", "Health", "Shield", "Speed"].iter().any(|name| attribute["name"] == *name);
        attribute["replicated"] = (open || shown).into();
    }
    kit
}

fn start(kit: &Value, seed: u64) -> World {
    let mut server = World::new(WorldOptions { seed, ..WorldOptions::default() }).unwrap();
    server.load_definitions(kit.to_string().as_bytes()).unwrap();
    for class in CLASSES.into_iter().cycle().take(12) {
        server.spawn(tag(class)).unwrap();
    }
    server
}

#[test]
fn every_write_reaches_a_client_on_a_perfect_link() {
    let (kit, dice) = (kit(true), &mut Dice(7));
    let mut server = start(&kit, 7);
    let mut client = Client::join(&mut server, &kit, EVERYTHING, 1 << 16);
    for _ in 0..TICKS {
        play(&mut server, dice);
        let ticks = dice.below(8) as u64;
        server.step(ticks).and(client.world.step(ticks)).unwrap();
        client.world.read_delta(&write_delta(&mut server, client.peer, client.packet_bytes)).unwrap();
        server.read_ack(client.peer, &write_ack(&client.world)).unwrap();
        client.listen();
        client.check(&server);
    }
}

#[test]
fn clients_converge_over_a_bad_link() {
    for seed in 0..4 {
        let (kit, dice) = (kit(seed % 2 == 0), &mut Dice(seed));
        let mut server = start(&kit, seed);
        let (drummer, snapshot) = (server.actor_at(0).unwrap(), server.create_snapshot().unwrap());
        let mut clients = vec![Client::join(&mut server, &kit, EVERYTHING, PACKET_BYTES)];
        let mut joiners = vec![(EVERYTHING, 300), (CHOSEN, PACKET_BYTES), (NO_TIMERS, 200)];
        for tick in 0..TICKS {
            if tick % 150 == 100 {
                clients.extend(joiners.pop().map(|(options, bytes)| Client::join(&mut server, &kit, options, bytes)));
            }
            (0..2).for_each(|_| play(&mut server, dice));
            match tick % 150 {
                70 => server.capture_snapshot(snapshot).unwrap(),
                80 => server.restore_snapshot(snapshot).map(|()| server.end_replay()).unwrap(),
                _ => {}
            }
            server.emit_cue(drummer, tag("Cue.Beat"), Tag::NULL, tick as f64).unwrap();
            server.step(1).unwrap();
            for client in &mut clients {
                let actor = dice.pick(&server.actors().collect::<Vec<_>>());
                // A rollback hands handles out again, so only those from before one are singled out.
                if dice.percent(5) && actor != drummer && !(70..=80).contains(&(tick % 150)) {
                    client.toggle(&mut server, actor);
                }
                if dice.percent(30) {
                    client.predict(dice);
                }
                client.exchange(&mut server, dice);
            }
        }
        // The server stops with its effects still running. One last packet puts each client's clock in step.
        for client in &mut clients {
            client.requests.0.clear();
            (0..120).for_each(|_| client.exchange(&mut server, dice));
            assert_eq!(server.write_delta(client.peer, &mut []), Ok(0), "nothing is left to send");
            client.toggle(&mut server, drummer);
            client.world.read_delta(&write_delta(&mut server, client.peer, 1 << 16)).unwrap();
            client.listen();
            client.check(&server);
            client.beats.sort_unstable();
            assert!(client.beats.is_sorted_by(|a, b| a < b), "no cue is shown twice");
        }
        assert_eq!(clients[0].beats.len(), TICKS, "and none is lost");
    }
}
