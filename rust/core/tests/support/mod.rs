//! A world with one actor, addressed by plain strings.

#![allow(dead_code, reason = "each test program uses its own part of this")]

pub mod dice;

use attune_core::*;

pub fn tag(name: &str) -> Tag {
    Tag::from_name(name).unwrap()
}

pub struct Scene {
    pub world: World,
    pub hero: Actor,
}

impl Scene {
    /// The hero has the profile `Hero` if there is one. Every event from then on is kept.
    pub fn new(definitions: serde_json::Value) -> Self {
        let mut world = World::new(WorldOptions::default()).unwrap();
        world.load_definitions(definitions.to_string().as_bytes()).unwrap();
        let mut scene = Self { world, hero: Actor::NULL };
        scene.hero = scene.spawn();
        scene.world.subscribe(Filter { kinds: EventKinds::ALL, ..Filter::default() }, None).unwrap();
        scene
    }

    pub fn load(&mut self, definitions: serde_json::Value) -> Result<()> {
        self.world.load_definitions(definitions.to_string().as_bytes())
    }

    pub fn spawn(&mut self) -> Actor {
        let profile = self.world.find_definition(DefinitionKind::Profile, tag("Hero")).map(|_| tag("Hero"));
        self.world.spawn(profile.unwrap_or_default()).unwrap()
    }

    pub fn get(&self, attribute: &str) -> f64 {
        self.get_of(self.hero, attribute)
    }

    pub fn get_of(&self, actor: Actor, attribute: &str) -> f64 {
        self.world.get(actor, tag(attribute), Field::Current).unwrap()
    }

    /// The value and its maximum.
    pub fn bar(&self, attribute: &str) -> (f64, f64) {
        (self.get(attribute), self.world.get(self.hero, tag(attribute), Field::Max).unwrap())
    }

    pub fn set(&mut self, attribute: &str, field: Field, value: f64) {
        self.world.set(self.hero, tag(attribute), field, value).unwrap();
    }

    /// Gives the value afterwards.
    pub fn add(&mut self, attribute: &str, magnitude: f64) -> f64 {
        self.world.apply(self.hero, tag(attribute), Op::Add, magnitude).unwrap();
        self.get(attribute)
    }

    pub fn modify(&mut self, attribute: &str, field: Field, op: Op, magnitude: f64, seconds: u64) -> EffectHandle {
        let lasting =
            Lasting { attribute: tag(attribute), field, op, magnitude, ticks: seconds * 60, ..Lasting::default() };
        self.world.apply_lasting(self.hero, &lasting).unwrap().effect
    }

    /// Gives the value afterwards.
    pub fn buff(&mut self, attribute: &str, magnitude: f64, seconds: u64) -> f64 {
        self.modify(attribute, Field::Current, Op::Add, magnitude, seconds);
        self.get(attribute)
    }

    pub fn grant(&mut self, status: &str, seconds: u64) {
        let lasting = Lasting { grant: tag(status), ticks: seconds * 60, ..Lasting::default() };
        self.world.apply_lasting(self.hero, &lasting).unwrap();
    }

    pub fn apply(&mut self, effect: &str) -> Applied {
        self.apply_from(Actor::NULL, effect)
    }

    pub fn apply_from(&mut self, instigator: Actor, effect: &str) -> Applied {
        self.world.apply_effect(self.hero, tag(effect), &Application { instigator, ..Application::default() }).unwrap()
    }

    pub fn activate(&mut self, ability: &str, target: Actor) -> Outcome {
        self.world.activate(self.hero, tag(ability), target, &Application::default()).unwrap()
    }

    pub fn set_status(&mut self, status: &str, on: bool) {
        let write = if on { World::add_tag } else { World::remove_tag };
        write(&mut self.world, self.hero, TagSet::Status, tag(status)).unwrap();
    }

    pub fn has(&self, status: &str) -> bool {
        self.world.has_tag(self.hero, TagSet::Status, tag(status), Match::Exact).unwrap()
    }

    pub fn wait(&mut self, seconds: f64) {
        self.world.advance_seconds(seconds).unwrap();
    }

    /// The value after each of the next seconds.
    pub fn watch<const SECONDS: usize>(&mut self, attribute: &str) -> [f64; SECONDS] {
        std::array::from_fn(|_| {
            self.wait(1.0);
            self.get(attribute)
        })
    }

    /// The events of these kinds since the last call. The others are dropped.
    pub fn events(&mut self, kinds: EventKinds) -> Vec<Event> {
        self.world.drain_events(usize::MAX).filter(|event| event.kind.intersects(kinds)).collect()
    }

    pub fn event_kinds(&mut self, kinds: EventKinds) -> Vec<EventKinds> {
        self.events(kinds).iter().map(|event| event.kind).collect()
    }

    pub fn changes(&mut self) -> Vec<(f64, f64)> {
        self.events(EventKinds::ATTRIBUTE_CHANGED).iter().map(|event| (event.old_value, event.value)).collect()
    }
}
