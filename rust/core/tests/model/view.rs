//! What a host can see of a world, in a form that the model can give too.

use crate::driver::Driver;
use crate::generate::{ABILITIES, ATTRIBUTES};
use crate::naive::Sum;
use crate::rules::{Name, TICKS_PER_SECOND};
use crate::tag;
use attune_core::{
    Actor, Application, EffectHandle, Event, EventKinds, ExplainKind, ExplainState, Field, Gate, Op, Outcome, Tag,
    TagSet,
};
use std::collections::BTreeMap;

pub const SETS: [TagSet; 4] = [TagSet::Status, TagSet::Cue, TagSet::Immunity, TagSet::Ability];

/// Actors are named by their number in order of spawning.
#[derive(Debug, PartialEq)]
pub struct ActorView {
    pub id: usize,
    pub slot: usize,
    /// Base, Current, Min and Max.
    pub values: Vec<(Name, [f64; 4])>,
    pub tags: Vec<TagView>,
    pub effects: Vec<EffectView>,
    pub abilities: Vec<AbilityView>,
}

#[derive(Debug, PartialEq)]
pub struct TagView {
    pub set: TagSet,
    pub tag: Tag,
    pub count: usize,
    pub is_base: bool,
}

#[derive(Debug, PartialEq)]
pub struct EffectView {
    pub definition: Tag,
    pub instigator: Option<usize>,
    pub level: f64,
    pub stacks: usize,
    pub end: u64,
    pub suspended: bool,
}

#[derive(Debug, PartialEq)]
pub struct AbilityView {
    pub name: Name,
    /// What activating it on the actor itself would give.
    pub on_self: Outcome,
    pub active: bool,
    pub charges: u32,
    pub recharge_ticks: u64,
}

/// An event.
#[derive(Debug, PartialEq)]
pub struct Happening {
    pub tick: u64,
    pub actor: usize,
    pub kind: EventKinds,
    pub subject: Tag,
    pub old_value: f64,
    pub value: f64,
    pub other: Option<usize>,
    pub flags: u32,
}

impl Happening {
    pub fn new(tick: u64, actor: usize, kind: EventKinds, subject: Tag) -> Self {
        Self { tick, actor, kind, subject, old_value: 0.0, value: 0.0, other: None, flags: 0 }
    }

    pub fn change(&mut self, old_value: f64, value: f64) {
        (self.old_value, self.value) = (old_value, value);
    }
}

/// The rules fix the order of the events about one subject of one actor, except among effects that end together.
/// The twins check the rest of the order.
pub fn by_subject(mut happenings: Vec<Happening>) -> Vec<Happening> {
    happenings.sort_by_key(|it| {
        let counts_stacks = it.kind.intersects(EventKinds::EFFECT_CHANGED | EventKinds::TAG_UPDATED);
        (it.actor, it.subject, counts_stacks.then_some((it.tick, it.old_value as u32, it.value as u32)))
    });
    happenings
}

impl Driver {
    fn number(&self, actor: Actor) -> Option<usize> {
        self.spawned.iter().position(|&spawned| spawned == actor)
    }

    pub fn happening(&self, event: &Event) -> Happening {
        let subject = if event.kind == EventKinds::ATTRIBUTE_CHANGED { event.attribute } else { event.tag };
        let mut happening = Happening::new(event.tick, self.number(event.actor).unwrap(), event.kind, subject);
        happening.flags = event.flags;
        if event.kind.intersects(EventKinds::ATTRIBUTE_CHANGED | EventKinds::EFFECT_CHANGED | EventKinds::DAMAGE) {
            happening.old_value = event.old_value;
        }
        if !event.kind.intersects(EventKinds::TAG_GRANTED | EventKinds::TAG_REMOVED) {
            happening.value = event.value;
        }
        let abilities = EventKinds::ABILITY_STARTED | EventKinds::ABILITY_ENDED;
        if event.kind.intersects(abilities | EventKinds::DAMAGE | EventKinds::GAMEPLAY) {
            happening.other = self.number(event.other);
        }
        happening
    }

    pub fn view(&self) -> Vec<ActorView> {
        let living: Vec<Actor> = self.world.actors().collect();
        for actor in &self.spawned {
            assert_eq!(self.world.is_alive(*actor), living.contains(actor), "{actor:?}");
        }
        living.into_iter().map(|actor| self.view_of(actor)).collect()
    }

    fn view_of(&self, actor: Actor) -> ActorView {
        let world = &self.world;
        let values = ATTRIBUTES.iter().map(|&name| (name, tag(name)));
        let values = values.filter(|&(_, attribute)| world.has_attribute(actor, attribute).unwrap());
        let values = values.map(|(name, attribute)| {
            let fields = [Field::Base, Field::Current, Field::Min, Field::Max];
            let values = fields.map(|field| world.get(actor, attribute, field).unwrap());
            self.check_explanation(actor, name, values);
            (name, values)
        });
        let tags = SETS.into_iter().flat_map(|set| {
            let tags = world.list_tags(actor, set).unwrap();
            tags.map(move |info| TagView { set, tag: info.tag, count: info.count as usize, is_base: info.is_base })
        });
        let effects = world.list_effects(actor).unwrap().map(|info| EffectView {
            definition: info.definition,
            instigator: self.number(info.instigator),
            level: info.level,
            stacks: info.stacks as usize,
            end: info.end_tick,
            suspended: info.suspended,
        });
        let abilities = ABILITIES.iter().map(|&name| {
            let state = world.ability_state(actor, tag(name)).unwrap();
            AbilityView {
                name,
                on_self: world.check_ability(actor, tag(name), actor, &Application::default()).unwrap(),
                active: state.active,
                charges: state.charges,
                recharge_ticks: (state.recharge_seconds * f64::from(TICKS_PER_SECOND)) as u64,
            }
        });
        ActorView {
            id: self.number(actor).unwrap(),
            slot: actor.slot(),
            values: values.collect(),
            tags: tags.collect(),
            effects: effects.collect(),
            abilities: abilities.collect(),
        }
    }

    /// The AI's gate, a pass over columns, lets through those that a single check does.
    pub fn check_gates(&mut self) {
        for ability in ABILITIES.iter().map(|name| tag(name)) {
            self.world.ai_evaluate_eligibility(Gate::Registered(ability)).unwrap();
            for actor in self.world.actors() {
                let outcome = self.world.check_ability(actor, ability, Actor::NULL, &Application::default()).unwrap();
                let eligible = matches!(outcome, Outcome::Applied | Outcome::BadTarget);
                assert_eq!(self.world.ai_is_eligible(actor).unwrap(), eligible, "{actor:?}: {ability} is {outcome:?}");
            }
        }
    }

    /// A handle names its effect until that ends, and nothing ever after.
    pub fn check_handles(&self, seen: &mut BTreeMap<EffectHandle, bool>) {
        let running: Vec<_> = self.world.list_effects(Actor::NULL).unwrap().map(|info| info.effect).collect();
        assert_eq!(self.world.effect_count(), running.len());
        for &effect in &running {
            assert!(*seen.entry(effect).or_insert(true), "{effect:?} came back");
        }
        for (effect, active) in seen {
            *active = running.contains(effect);
            assert_eq!(self.world.is_effect_active(*effect), *active, "{effect:?}");
        }
    }

    /// The lines name the four values, and those that count come to Current.
    fn check_explanation(&self, actor: Actor, name: Name, values @ [base, current, min, max]: [f64; 4]) {
        let lines = self.world.explain(actor, tag(name)).unwrap();
        let stated = [ExplainKind::Base, ExplainKind::Result, ExplainKind::Min, ExplainKind::Max]
            .map(|kind| lines.iter().find(|line| line.kind == kind).unwrap().value);
        assert_eq!(stated, values, "{name}: {lines:?}");
        let counted = lines.iter().filter(|line| {
            (line.kind, line.field, line.state) == (ExplainKind::Modifier, Field::Current, ExplainState::Counted)
        });
        let overridden = counted.clone().any(|line| line.op == Op::Override);
        assert!(!overridden || counted.clone().count() == 1, "{name} counts more than its override: {lines:?}");
        let (sum, attribute) = (Sum::of(counted.map(|line| (line.op, line.value))), self.rules.attribute(name));
        let result = attribute.rounded(sum.on(base).min(max).max(min));
        // A pool's Base is found by division, and is shown rounded.
        let slack = if attribute.pool { sum.on(base + 0.5 + base.abs() * 1e-6) - sum.on(base) } else { 0.0 };
        assert!((result - current).abs() <= (2.0 * slack.abs()).ceil(), "{name} adds up to {result}: {lines:?}");
    }
}
