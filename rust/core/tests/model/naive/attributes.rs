//! Values, caps, writes and triggers.

use super::reactions::Reaction;
use super::{Cause, Id, Model};
use crate::formula::finite;
use crate::rules::{Attribute, Name};
use attune_core::{EventKinds, Field, Op, Threshold, ValueType};
use std::collections::BTreeMap;

#[derive(Clone, Copy)]
pub struct Stat {
    pub base: f64,
    pub current: f64,
    pub min: f64,
    pub max: f64,
    own_min: Option<f64>,
    own_max: Option<f64>,
}

impl Stat {
    pub fn new(attribute: &Attribute) -> Self {
        let base = attribute.stored(attribute.initial);
        Self { base, current: base, min: attribute.min, max: attribute.max, own_min: None, own_max: None }
    }

    fn held(&self, value: f64) -> f64 {
        value.min(self.max).max(self.min)
    }
}

impl Attribute {
    pub fn rounded(&self, value: f64) -> f64 {
        finite(match self.value_type {
            ValueType::Integral => value.round_ties_even(),
            ValueType::F32 => f64::from(value as f32),
            ValueType::F64 => value,
        })
    }

    fn stored(&self, value: f64) -> f64 {
        self.rounded(value.clamp(self.min, self.max))
    }
}

/// A lasting modifier that counts, with its stacks.
#[derive(Clone, Copy)]
struct Term {
    serial: usize,
    index: usize,
    op: Op,
    whole: f64,
    /// What is left of that after forfeits.
    amount: f64,
    group: Option<Name>,
}

/// What some modifiers come to.
pub struct Sum {
    add: f64,
    factor: f64,
    replacement: Option<f64>,
}

impl Sum {
    /// Takes them oldest first.
    pub fn of(terms: impl Iterator<Item = (Op, f64)> + Clone) -> Self {
        let amounts = |op| terms.clone().filter(move |term| term.0 == op).map(|term| term.1);
        let percent = (1.0 + amounts(Op::AddPercent).sum::<f64>()).max(0.0);
        Self {
            add: amounts(Op::Add).sum(),
            factor: amounts(Op::Multiply).product::<f64>() * percent,
            replacement: amounts(Op::Override).last(),
        }
    }

    pub fn on(&self, base: f64) -> f64 {
        self.replacement.unwrap_or((base + self.add) * self.factor)
    }

    fn hides_base(&self) -> bool {
        self.replacement.is_some() || self.factor == 0.0
    }
}

/// What a magnitude counts for at some stacks.
pub fn stacked(op: Op, magnitude: f64, stacks: usize) -> f64 {
    match op {
        Op::Add | Op::AddPercent => magnitude * stacks as f64,
        Op::Multiply => std::iter::repeat_n(magnitude, stacks).product(),
        Op::Override => magnitude,
    }
}

impl Model {
    fn stat(&mut self, id: Id, name: Name) -> &mut Stat {
        self.actors[id].stats.get_mut(name).unwrap()
    }

    fn terms(&self, id: Id, name: Name, field: Field) -> Vec<Term> {
        let mut terms = vec![];
        for effect in self.effects_on(id).filter(|effect| !effect.suspended) {
            for (index, modifier) in effect.definition.lasting_modifiers().iter().enumerate() {
                if (modifier.attribute, modifier.field) == (name, field) {
                    let (whole, amount) = effect.lasting_amount(index);
                    terms.push(Term {
                        serial: effect.serial,
                        index,
                        op: modifier.op,
                        whole,
                        amount,
                        group: modifier.group,
                    });
                }
            }
        }
        let strength = |term: &Term| (term.whole - f64::from(term.op == Op::Multiply)).abs();
        let is_outranked = |place: usize, term: &Term| {
            let rivals = terms.iter().enumerate().filter(|(_, rival)| (rival.group, rival.op) == (term.group, term.op));
            term.group.is_some()
                && rivals.into_iter().any(|(at, rival)| (strength(rival), place) > (strength(term), at))
        };
        terms.iter().enumerate().filter(|(place, term)| !is_outranked(*place, term)).map(|(_, term)| *term).collect()
    }

    fn sum(&self, id: Id, name: Name, field: Field) -> Sum {
        Sum::of(self.terms(id, name, field).iter().map(|term| (term.op, term.amount)))
    }

    fn caps(&self, id: Id, attribute: &Attribute) -> (f64, f64) {
        let (actor, name) = (&self.actors[id], attribute.name);
        let clamp = actor.profile.clamps.iter().find(|clamp| clamp.attribute == name).cloned().unwrap_or_default();
        let cap = |field, start: f64, leaders: [Option<Name>; 2], tighter: fn(f64, f64) -> f64| {
            let followed = leaders.into_iter().filter_map(|leader| Some(actor.stats.get(leader?)?.current));
            attribute.stored(self.sum(id, name, field).on(attribute.stored(followed.fold(start, tighter))))
        };
        let Stat { own_min, own_max, .. } = actor.stats[name];
        let (min, max) =
            (own_min.or(clamp.min).unwrap_or(attribute.min), own_max.or(clamp.max).unwrap_or(attribute.max));
        (
            cap(Field::Min, min, [clamp.min_attribute, attribute.min_attribute], f64::max),
            cap(Field::Max, max, [clamp.max_attribute, attribute.max_attribute], f64::min),
        )
    }

    /// Works out one attribute of one actor, whose inputs are up to date. `given` is a new Base.
    fn work_out(&mut self, id: Id, attribute: &Attribute, given: Option<f64>) {
        let name = attribute.name;
        let (old, (min, max), sum) =
            (*self.stat(id, name), self.caps(id, attribute), self.sum(id, name, Field::Current));
        let derived = attribute.formula.as_ref().map(|formula| self.evaluate(formula, Cause::new(None, id)));
        let base = derived.or(given).map_or(old.base, |base| attribute.stored(base));
        let as_seen = attribute.pool && !sum.hides_base();
        let mut new = Stat { base, min, max, ..old };
        if as_seen {
            new.base = self.accountable(id, name, &new);
        }
        new.current = attribute.rounded(new.held(sum.on(new.base)));
        if as_seen && self.terms(id, name, Field::Current).is_empty() {
            new.base = new.current;
        }
        *self.stat(id, name) = new;
        let seen = [old.current, sum.on(base)];
        let squeezed =
            max < old.max && seen.iter().all(|&it| it > max) || min > old.min && seen.iter().all(|&it| it < min);
        if as_seen && given.is_none() && squeezed {
            self.write_as_seen(id, name, new.current);
        }
    }

    /// A pool's Base lies only as far outside its caps as its modifiers can account for.
    fn accountable(&self, id: Id, name: Name, stat: &Stat) -> f64 {
        let terms = self.terms(id, name, Field::Current);
        let amounts = |op| terms.iter().filter(move |term| term.op == op).map(|term| term.amount);
        let percent = (1.0 + amounts(Op::AddPercent).sum::<f64>()).min(1.0);
        let shrinking = amounts(Op::Multiply).map(|factor| factor.abs().min(1.0)).product::<f64>() * percent;
        let factors = [1.0, shrinking, self.sum(id, name, Field::Current).factor];
        let bounds = factors.map(|factor| [stat.min / factor, stat.max.max(stat.min) / factor]).concat();
        let low = bounds.iter().copied().fold(f64::MAX, f64::min) - amounts(Op::Add).map(|it| it.max(0.0)).sum::<f64>();
        let high =
            bounds.iter().copied().fold(f64::MIN, f64::max) - amounts(Op::Add).map(|it| it.min(0.0)).sum::<f64>();
        stat.base.clamp(low, high)
    }

    /// Works out all of an actor's attributes, inputs first, and tells of what changed.
    pub(super) fn settle(&mut self, id: Id) {
        self.settle_with(id, &BTreeMap::new(), true);
    }

    /// The actor gains those of the given attributes that it lacks.
    pub(super) fn settle_with(&mut self, id: Id, given: &BTreeMap<Name, f64>, triggers: bool) {
        for attribute in &self.rules.clone().attributes {
            let (name, value) = (attribute.name, given.get(attribute.name).copied());
            let old = self.actors[id].stats.get(name).map(|stat| stat.current);
            if old.or(value).is_none() {
                continue;
            }
            self.actors[id].stats.entry(name).or_insert(Stat::new(attribute));
            self.work_out(id, attribute, value);
            self.announce(id, attribute, old, triggers);
        }
    }

    fn announce(&mut self, id: Id, attribute: &Attribute, old: Option<f64>, triggers: bool) {
        let new = self.stat(id, attribute.name).current;
        if Some(new) != old {
            self.reactions.push_back(Reaction::FollowInput(id, attribute.name));
            self.tell(id, EventKinds::ATTRIBUTE_CHANGED, Some(attribute.name)).change(old.unwrap_or(new), new);
            if triggers {
                self.fire_triggers(id, attribute, old.unwrap_or(new), new);
            }
        }
    }

    fn fire_triggers(&mut self, id: Id, attribute: &Attribute, old: f64, new: f64) {
        for trigger in self.actors[id].profile.clone().triggers.iter().filter(|it| it.attribute == attribute.name) {
            let is_met = |value: f64| match trigger.when {
                Threshold::AtMost => value <= trigger.threshold,
                Threshold::AtLeast => value >= trigger.threshold,
                Threshold::Equal => (value - trigger.threshold).abs() <= 1e-6,
            };
            if is_met(new) && !is_met(old) {
                self.raise_event(id, trigger.event, None, new);
            }
        }
    }

    /// Stores a value: as Base, or for a pool as what is seen.
    fn write(&mut self, id: Id, attribute: &Attribute, value: f64, inside_caps: bool) {
        let name = attribute.name;
        let (stat, sum) = (*self.stat(id, name), self.sum(id, name, Field::Current));
        let value = attribute.stored(if inside_caps { stat.held(value) } else { value });
        if !attribute.pool || sum.hides_base() {
            self.stat(id, name).base = value;
        } else if value != stat.current {
            self.write_as_seen(id, name, value);
            self.stat(id, name).current = value;
            self.announce(id, attribute, Some(stat.current), true);
        }
    }

    fn write_as_seen(&mut self, id: Id, name: Name, value: f64) {
        let (stat, sum) = (*self.stat(id, name), self.sum(id, name, Field::Current));
        let unheld = sum.on(stat.base);
        self.forfeit(id, name, (unheld - stat.held(unheld)) / sum.factor);
        self.stat(id, name).base = value / sum.factor - self.sum(id, name, Field::Current).add;
    }

    fn forfeit(&mut self, id: Id, name: Name, mut hidden: f64) {
        for term in self.terms(id, name, Field::Current).into_iter().rev() {
            if term.op == Op::Add && term.amount * hidden > 0.0 {
                let part = term.amount.abs().min(hidden.abs()).copysign(hidden);
                *self.effect(term.serial).forfeited.entry(term.index).or_default() += part;
                hidden -= part;
            }
        }
    }

    pub(super) fn set(&mut self, id: Id, name: Name, field: Field, value: f64) {
        let attribute = &self.rules.attribute(name).clone();
        match field {
            Field::Base => self.write(id, attribute, value, attribute.pool),
            Field::Current => self.write(id, attribute, value, true),
            Field::Min => self.stat(id, name).own_min = Some(attribute.stored(value)),
            Field::Max => self.stat(id, name).own_max = Some(attribute.stored(value)),
        }
        self.settle(id);
    }

    /// What an instant starts from, if the actor has the attribute.
    pub(super) fn start(&self, id: Id, name: Name) -> Option<f64> {
        let as_seen = self.rules.attribute(name).pool && !self.sum(id, name, Field::Current).hides_base();
        self.actors[id].stats.get(name).map(|stat| if as_seen { stat.current } else { stat.held(stat.base) })
    }

    pub(super) fn instant(&mut self, id: Id, name: Name, op: Op, magnitude: f64) {
        let (Some(start), attribute) = (self.start(id, name), &self.rules.attribute(name).clone()) else { return };
        let result = Sum::of([(op, magnitude)].into_iter()).on(start);
        if op == Op::Override || attribute.rounded(self.stat(id, name).held(result)) != start {
            self.write(id, attribute, result, true);
            self.settle(id);
        }
    }

    pub(super) fn follow_new_attributes(&mut self, id: Id) {
        for (name, stat) in &mut self.actors[id].stats {
            let attribute = self.rules.attribute(name);
            if !attribute.pool {
                stat.base = attribute.stored(stat.base);
            }
        }
        self.settle_with(id, &BTreeMap::new(), false);
    }
}
