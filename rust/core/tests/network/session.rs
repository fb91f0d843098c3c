//! A server and one client, joined by a link that each test works by hand.

use crate::support::{Scene, tag};
use attune_core::*;
use serde_json::{Value, json};

pub const PACKET_BYTES: usize = 1200;
pub const EVERYTHING: PeerOptions = PeerOptions { timers: true, sees_all: true };
pub const NO_TIMERS: PeerOptions = PeerOptions { timers: false, sees_all: true };
pub const CHOSEN: PeerOptions = PeerOptions { timers: true, sees_all: false };

pub fn definitions() -> Value {
    json!({
        "attributes": [
            { "name": "Stamina", "initial": 25 },
            { "name": "Health.Max", "formula": "50 + 10 * Stamina", "replicated": true },
            { "name": "Health", "min": 0, "max_attribute": "Health.Max", "initial": 100, "pool": true, "replicated": true },
            { "name": "Mana", "min": 0, "max": 100, "initial": 100, "pool": true, "replicated": true },
            { "name": "Speed", "min": 0, "max": 1000, "initial": 600, "replicated": true },
            { "name": "Secret", "initial": 1 },
        ],
        "damage_pipeline": [{ "do": { "drain": "Health" } }],
        "effects": [
            { "name": "Heal", "modifiers": [{ "attribute": "Health", "magnitude": 50 }], "cues": ["Cue.Heal"] },
            { "name": "Gamble", "chance": 0.999, "modifiers": [{ "attribute": "Health", "magnitude": 50 }] },
            { "name": "Cleanse", "removes": ["Debuff"] },
            { "name": "Vigour", "duration": { "seconds": 5 }, "modifiers": [{ "attribute": "Health.Max", "magnitude": 100 }] },
            { "name": "Haste", "duration": { "seconds": 5 }, "modifiers": [{ "attribute": "Speed", "magnitude": 600 }] },
            {
                "name": "Slow", "tags": ["Debuff"], "duration": { "seconds": 5 }, "granted_tags": ["State.Slowed"],
                "modifiers": [{ "attribute": "Speed", "op": "multiply", "magnitude": 0.5 }],
            },
            {
                "name": "Burn", "duration": { "seconds": 10 }, "period": { "seconds": 1 }, "stacking": { "limit": 5 },
                "modifiers": [{ "attribute": "Health", "magnitude": -1 }],
                "cues": ["Cue.Burning"], "burst_cues": ["Cue.Ignite"],
            },
        ],
        "abilities": [
            {
                "name": "Dash", "costs": [{ "attribute": "Mana", "amount": 30 }], "cue": "Cue.Dash",
                "cooldown": { "duration": { "seconds": 5 } }, "payloads": [{ "effect": "Haste" }],
            },
            { "name": "Blink", "charges": { "count": 2, "recharge": { "seconds": 5 } } },
            { "name": "Mend", "cast_time": { "seconds": 2 }, "payloads": [{ "effect": "Heal" }] },
        ],
        "profiles": [{ "name": "Hero", "abilities": ["Dash", "Blink", "Mend"] }],
    })
}

/// A client world that keeps every event.
pub fn client_world(definitions: &Value) -> World {
    let mut world = World::new(WorldOptions { client: true, ..WorldOptions::default() }).unwrap();
    world.load_definitions(definitions.to_string().as_bytes()).unwrap();
    world.subscribe(Filter { kinds: EventKinds::ALL, ..Filter::default() }, None).unwrap();
    world
}

pub fn write_delta(server: &mut World, peer: Peer, capacity: usize) -> Vec<u8> {
    let mut packet = vec![0; capacity];
    let len = server.write_delta(peer, &mut packet).unwrap();
    packet.resize(len, 0);
    if len > capacity {
        assert_eq!(server.write_delta(peer, &mut packet).unwrap(), len, "it asks for just the room that it needs");
    }
    packet
}

pub fn write_ack(client: &World) -> Vec<u8> {
    let mut packet = [0; limits::MAX_ACK_BYTES];
    let len = client.write_ack(&mut packet).unwrap();
    packet[..len].to_vec()
}

pub struct Session {
    pub server: Scene,
    pub client: Scene,
    pub peer: Peer,
}

impl Session {
    /// The client has the hero, and has heard nothing yet.
    pub fn new(options: PeerOptions) -> Self {
        let mut session = Self::join(Scene::new(definitions()), options);
        session.server.world.set_visible(session.peer, session.server.hero, true).unwrap();
        session.sync();
        session.client.events(EventKinds::ALL);
        session
    }

    /// Nothing has been sent.
    pub fn join(mut server: Scene, options: PeerOptions) -> Self {
        let peer = server.world.create_peer(options).unwrap();
        Self { server, client: Scene { world: client_world(&definitions()), hero: Actor::NULL }, peer }
    }

    pub fn delta(&mut self) -> Vec<u8> {
        write_delta(&mut self.server.world, self.peer, PACKET_BYTES)
    }

    pub fn read(&mut self, delta: &[u8]) {
        self.client.world.read_delta(delta).unwrap();
        self.client.hero = self.local(self.server.hero);
    }

    pub fn acknowledge(&mut self) {
        self.server.world.read_ack(self.peer, &write_ack(&self.client.world)).unwrap();
    }

    /// Delivers everything. Gives the bytes that it took.
    pub fn sync(&mut self) -> usize {
        let mut bytes = 0;
        loop {
            let delta = self.delta();
            if delta.is_empty() {
                return bytes;
            }
            bytes += delta.len();
            self.read(&delta);
            self.acknowledge();
        }
    }

    /// Time passes on both, and nothing is sent.
    pub fn wait(&mut self, seconds: f64) {
        self.server.wait(seconds);
        self.client.wait(seconds);
    }

    pub fn local(&self, on_server: Actor) -> Actor {
        self.client.world.local_actor(on_server).unwrap()
    }

    pub fn predict(&mut self, effect: &str) -> u32 {
        self.client.world.predict_effect(self.client.hero, tag(effect), &Application::default()).unwrap().key
    }

    pub fn predict_ability(&mut self, ability: &str) -> Predicted {
        self.client
            .world
            .predict_activation(self.client.hero, tag(ability), Actor::NULL, &Application::default())
            .unwrap()
    }

    pub fn resolve(&mut self, key: u32) {
        self.server.world.resolve_prediction(self.peer, key).unwrap();
    }

    /// The tags of the client's events of these kinds since the last call.
    pub fn heard(&mut self, kinds: EventKinds) -> Vec<Tag> {
        self.client.events(kinds).iter().map(|event| event.tag).collect()
    }

    pub fn bar(&self, ability: &str) -> AbilityState {
        self.client.world.ability_state(self.client.hero, tag(ability)).unwrap()
    }
}

/// All that the ordinary queries say about an actor and that deltas carry, as lines that can be compared.
pub fn describe(world: &World, actor: Actor, timers: bool) -> Vec<String> {
    let mut lines = Vec::new();
    let replicated = |attribute| world.describe_attribute(attribute).is_ok_and(|info| info.replicated);
    for AttributeValue { attribute, value } in world.list_attributes(actor).unwrap() {
        let [min, max, base] = [Field::Min, Field::Max, Field::Base].map(|field| world.get(actor, attribute, field));
        let base = timers.then_some(base);
        lines.extend(replicated(attribute).then(|| format!("{attribute} {value} {min:?} {max:?} {base:?}")));
    }
    for set in [TagSet::Status, TagSet::Cue, TagSet::Immunity, TagSet::Ability] {
        for TagInfo { tag, count, is_base, stacks } in world.list_tags(actor, set).unwrap() {
            lines.push(format!("{set:?} {tag} {stacks} {:?}", timers.then_some((count, is_base))));
        }
    }
    if timers {
        for info in world.list_effects(actor).unwrap() {
            let EffectInfo { definition, grant, level, end_tick, stacks, stack_id, suspended, .. } = info;
            lines.push(format!("{definition} {grant} {level} {end_tick} {stacks} {stack_id:?} {suspended}"));
        }
        for &ability in world.list_definitions(DefinitionKind::Ability) {
            lines.push(format!("{ability} {:?}", world.ability_state(actor, ability).unwrap()));
        }
    }
    lines
}
