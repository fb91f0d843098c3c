//! The rules of docs/rules.md, done the slow and obvious way: one list of everything that is running, searched on
//! every question, and every value of every actor worked out again after every change.

mod abilities;
mod attributes;
mod damage;
mod effects;
mod reactions;
mod tags;
mod time;
mod view;

use crate::action::{Action, Answer, Context, Deed, Reply, Slot};
use crate::formula::{Formula, Input};
use crate::rules::{Name, Profile, Rules, TICKS_PER_SECOND, Time};
use crate::view::Happening;
use abilities::Pending;
use attributes::Stat;
pub use attributes::Sum;
use attune_core::{ErrorKind, EventKinds, Field, TagSet};
use effects::Running;
use reactions::Reaction;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

/// An actor's number in order of spawning.
type Id = usize;

struct Being {
    slot: Slot,
    alive: bool,
    profile: Rc<Profile>,
    stats: BTreeMap<Name, Stat>,
    base_tags: Vec<(TagSet, Name)>,
    /// The tags that it held when events last told of them.
    announced: Vec<(TagSet, Name)>,
}

/// Who does something to whom, and with what.
#[derive(Clone, Copy)]
struct Cause {
    source: Option<Id>,
    target: Id,
    level: f64,
    potency: f64,
    amount: f64,
}

impl Cause {
    fn new(source: Option<Id>, target: Id) -> Self {
        Self { source, target, level: 1.0, potency: 0.0, amount: 0.0 }
    }

    fn with(self, context: Context) -> Self {
        Self { level: context.level, potency: context.potency.unwrap_or(0.0), ..self }
    }
}

pub struct Model {
    rules: Rc<Rules>,
    now: u64,
    actors: Vec<Being>,
    running: Vec<Running>,
    pending: Vec<Pending>,
    /// Numbers effects and pending things together, in order of application.
    serials: std::ops::RangeFrom<usize>,
    reactions: VecDeque<Reaction>,
    happenings: Vec<Happening>,
    /// A chain of reactions did not come to an end.
    pub runaway: bool,
}

impl Model {
    pub fn new(rules: &Rules) -> Self {
        Self {
            rules: Rc::new(rules.clone()),
            now: 0,
            actors: vec![],
            running: vec![],
            pending: vec![],
            serials: 0..,
            reactions: VecDeque::new(),
            happenings: vec![],
            runaway: false,
        }
    }

    pub fn perform(&mut self, action: &Action) -> Answer {
        match action {
            Action::Spawn { profile, count } => (0..*count).for_each(|_| self.spawn(*profile)),
            Action::One(slot, deed) => {
                return self.act(self.in_slot(Some(*slot)).ok_or(ErrorKind::InvalidActor)?, deed);
            }
            Action::Batch(slots, deed) => {
                return self.act_on_each(slots.iter().filter_map(|&slot| self.in_slot(Some(slot))).collect(), deed);
            }
            Action::Where(conditions, deed) => {
                return self
                    .act_on_each(self.living().into_iter().filter(|&id| self.meets(id, conditions)).collect(), deed);
            }
            Action::Step(ticks) => (0..*ticks).for_each(|_| self.step()),
            Action::Reload(rules) => self.reload(rules),
            Action::BadReload(_) => return Err(ErrorKind::InvalidDefinition),
            Action::Detour(_) | Action::SaveAndLoad => {}
        }
        Ok(Reply::Done)
    }

    fn act_on_each(&mut self, mut actors: Vec<Id>, deed: &Deed) -> Answer {
        actors.retain(|&id| deed.attribute().is_none_or(|name| self.actors[id].stats.contains_key(name)));
        if matches!(deed, Deed::Despawn) {
            actors.sort();
            actors.dedup();
        }
        let replies: Result<Vec<_>, _> = actors.into_iter().map(|id| self.act(id, deed)).collect();
        Ok(Reply::Count(replies?.into_iter().filter(|reply| reply.took_effect()).count()))
    }

    fn act(&mut self, id: Id, deed: &Deed) -> Answer {
        if let Some(name) = deed.attribute() {
            let writes_base = matches!(deed, Deed::Instant(..) | Deed::Set(_, Field::Base | Field::Current, _));
            if !self.actors[id].stats.contains_key(name) {
                return Err(ErrorKind::MissingAttribute);
            } else if writes_base && self.rules.attribute(name).formula.is_some() {
                return Err(ErrorKind::InvalidArgument);
            }
        }
        let mut reply = Reply::Done;
        match *deed {
            Deed::Despawn => self.despawn(id),
            Deed::Profile(name) => self.give_profile(id, self.rules.profile(name), true),
            Deed::AddAttribute(name, _) if self.actors[id].stats.contains_key(name) => {}
            Deed::AddAttribute(name, value) => self.settle_with(id, &[(name, value)].into(), true),
            Deed::Set(name, field, value) => self.set(id, name, field, value),
            Deed::Instant(_, _, magnitude) if magnitude.is_nan() => return Err(ErrorKind::InvalidArgument),
            Deed::Instant(name, op, magnitude) => self.instant(id, name, op, magnitude),
            Deed::Tag(set, tag, on) => self.set_base_tag(id, set, tag, on),
            Deed::AdHoc(ref effect) => reply = Reply::Outcome(self.apply_ad_hoc(id, effect)),
            Deed::Apply(name, context) => {
                let cause = Cause::new(self.in_slot(context.other), id).with(context);
                reply = Reply::Outcome(self.apply(self.rules.effect(name), cause));
            }
            Deed::RemoveNth { nth, stacks } => {
                let serial = self.effects_on(id).nth(nth).map(|effect| effect.serial);
                self.remove_where(id, stacks, |effect| Some(effect.serial) == serial);
            }
            Deed::RemoveByTag { tag, stacks } => {
                reply = Reply::Count(self.remove_where(id, stacks, |effect| effect.answers(tag)));
            }
            Deed::RemoveByDefinition { definition, stacks } => {
                let rules = self.rules.clone();
                let descends = |effect: &Running| {
                    std::iter::successors(effect.definition.name, |&name| rules.effect(name).parent)
                        .any(|name| name == definition)
                };
                reply = Reply::Count(self.remove_where(id, stacks, descends));
            }
            Deed::RemoveAll => reply = Reply::Count(self.remove_where(id, 0, |_| true)),
            Deed::Hit { attacker, amount, ref tags } => {
                reply =
                    Reply::Damage(self.hit(Cause { amount, ..Cause::new(self.in_slot(attacker), id) }, tags, false));
            }
            Deed::Send { event, other, value } => self.raise_event(id, event, self.in_slot(other), value),
            Deed::Activate(name, context) => reply = Reply::Outcome(self.activate(id, name, context)),
            Deed::Cancel(tag) => {
                reply = Reply::Count(self.cancel_where(id, |it| tag.is_none_or(|tag| it.answers(tag))))
            }
        }
        self.react();
        Ok(reply)
    }

    fn in_slot(&self, slot: Option<Slot>) -> Option<Id> {
        self.actors.iter().position(|actor| actor.alive && Some(actor.slot) == slot)
    }

    /// In slot order.
    fn living(&self) -> Vec<Id> {
        (0..self.actors.len()).filter_map(|slot| self.in_slot(Some(slot))).collect()
    }

    fn spawn(&mut self, profile: Option<Name>) {
        let slot = (0..).find(|&slot| self.in_slot(Some(slot)).is_none()).unwrap();
        let usual = self.rules.attributes.iter().filter(|attribute| !attribute.optional);
        let stats = usual.map(|attribute| (attribute.name, Stat::new(attribute))).collect();
        self.actors.push(Being {
            slot,
            alive: true,
            profile: Rc::default(),
            stats,
            base_tags: vec![],
            announced: vec![],
        });
        self.give_profile(
            self.actors.len() - 1,
            profile.map(|name| self.rules.profile(name)).unwrap_or_default(),
            false,
        );
        self.react();
    }

    fn despawn(&mut self, id: Id) {
        self.keep_last_values(id);
        self.actors[id].alive = false;
        self.running.retain(|effect| effect.cause.target != id);
        self.pending.retain(|pending| pending.caster != id);
    }

    fn give_profile(&mut self, id: Id, profile: Rc<Profile>, announce: bool) {
        self.actors[id].profile = profile.clone();
        let told = self.happenings.len();
        self.settle_with(id, &profile.values, false);
        if !announce {
            self.happenings.truncate(told);
        }
        let base_tags = [
            (TagSet::Status, &profile.tags),
            (TagSet::Immunity, &profile.immunities),
            (TagSet::Ability, &profile.abilities),
        ];
        for (set, tags) in base_tags {
            tags.iter().for_each(|tag| self.set_base_tag(id, set, tag, true));
        }
        for &name in &profile.effects {
            if self.effects_on(id).all(|effect| effect.definition.name != Some(name)) {
                self.apply(self.rules.effect(name), Cause::new(Some(id), id));
            }
        }
    }

    fn reload(&mut self, rules: &Rules) {
        self.rules = Rc::new(rules.clone());
        for actor in self.actors.iter_mut().filter(|actor| !actor.profile.name.is_empty()) {
            actor.profile = rules.profile(actor.profile.name);
        }
        for id in self.living() {
            self.follow_new_attributes(id);
            self.follow_new_effects(id);
        }
        self.react();
    }

    fn current(&self, id: Option<Id>, attribute: Name) -> f64 {
        let actor = id.map(|id| &self.actors[id]).filter(|actor| actor.alive);
        actor.and_then(|actor| actor.stats.get(attribute)).map_or(0.0, |stat| stat.current)
    }

    fn read(&self, input: Input, cause: Cause) -> f64 {
        match input {
            Input::Target { attribute, .. } => self.current(Some(cause.target), attribute),
            Input::Source { attribute, .. } => self.current(cause.source, attribute),
            Input::Level => cause.level,
            Input::Potency => cause.potency,
            Input::Amount => cause.amount,
            Input::Stacks => 1.0,
            Input::Dealt | Input::Absorbed => 0.0,
        }
    }

    fn evaluate(&self, formula: &Formula, cause: Cause) -> f64 {
        formula.evaluate(&self.rules.curves[0], &|input| self.read(input, cause))
    }

    fn is_lucky(&self, chance: Option<&Formula>, cause: Cause) -> bool {
        chance.is_none_or(|chance| self.evaluate(chance, cause) >= 1.0)
    }

    /// `None` is for ever.
    fn ticks(&self, time: &Time, cause: Cause) -> Option<u64> {
        let exact = match time {
            Time::Infinite => return None,
            Time::Instant => 0.0,
            Time::Ticks(ticks) => self.evaluate(ticks, cause),
            Time::Seconds(seconds) => self.evaluate(seconds, cause) * f64::from(TICKS_PER_SECOND),
        };
        Some(if exact > 0.0 { exact.round().max(1.0) as u64 } else { 0 })
    }

    /// 0 for a time that is left out.
    fn wait(&self, time: Option<&Time>, cause: Cause) -> u64 {
        time.and_then(|time| self.ticks(time, cause)).unwrap_or(0)
    }

    fn tell(&mut self, actor: Id, kind: EventKinds, subject: Option<Name>) -> &mut Happening {
        self.happenings.push(Happening::new(self.now, actor, kind, subject.map(crate::tag).unwrap_or_default()));
        self.happenings.last_mut().unwrap()
    }

    fn fire_cue(&mut self, actor: Id, cue: Option<Name>, value: f64) {
        if cue.is_some() {
            self.tell(actor, EventKinds::CUE, cue).value = value;
        }
    }
}
