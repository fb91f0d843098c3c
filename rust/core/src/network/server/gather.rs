//! Describing an actor as facts.

use super::Names;
use super::mirror::RowNumbers;
use crate::effect::{Note, Role, Row};
use crate::network::fact::{Activity, Fact, Real, Ticks};
use crate::store::NONE;
use crate::tag::SetKey;
use crate::{Field, TagSet, World};

impl World {
    /// Appends the actor's replicated attributes and its tags.
    pub(super) fn gather_values(&self, slot: usize, timers: bool, names: &mut Names, facts: &mut Vec<Fact>) {
        let attributes = self.catalog.attributes.iter().zip(&self.state.attributes);
        for (rule, attribute) in attributes.filter(|(rule, attribute)| rule.replicated && attribute.is_on(slot)) {
            let (name, current, base) = (names.number(rule.name), attribute.current.get(slot), attribute.base_of(slot));
            let [min, max] = attribute.caps_of(slot);
            facts.push(Fact::Current(name, Real(current)));
            facts.extend((min != attribute.shape.min).then_some(Fact::Min(name, Real(min))));
            facts.extend((max != attribute.shape.max).then_some(Fact::Max(name, Real(max))));
            facts.extend((timers && base != current).then_some(Fact::Base(name, Real(base))));
        }
        for held in self.state.tags.held(slot) {
            let (set, tag) = (held.key.set(), self.tags.tag(held.key.index()));
            let (stacks, tag) = (if set == TagSet::Cue { self.cue_stacks(slot, tag) } else { 1 }, names.number(tag));
            facts.push(Fact::Tag { set, tag, stacks });
            facts.extend((timers && held.is_base()).then_some(Fact::Loose { set, tag }));
        }
    }

    /// Appends the actor's effects, casts and recharges. Pending payloads stay on the server.
    pub(super) fn gather_rows(&self, slot: usize, numbers: &mut RowNumbers, names: &mut Names, facts: &mut Vec<Fact>) {
        let (effects, mut place) = (&self.state.effects, 0);
        for index in effects.of(slot) {
            let activity = match effects.rows[index].role {
                Role::Simple | Role::Effect => Activity::Effect,
                Role::Cast => Activity::Cast,
                Role::Recharge => Activity::Recharge,
                Role::Payload => continue,
            };
            let (row, definition) = (numbers.number(place, effects.handle(index)), self.definition_name(index));
            let other = effects.detail(index).other.into();
            facts.push(Fact::Row { row, activity, definition: names.number(definition), other });
            self.gather_row(index, row, names, facts);
            place += 1;
        }
        numbers.finish(place);
    }

    fn gather_row(&self, index: usize, row: u32, names: &mut Names, facts: &mut Vec<Fact>) {
        let effects = &self.state.effects;
        let (Row { end, stacks, suspended, grant, stack_key, .. }, level) =
            (effects.rows[index], effects.detail(index).level);
        facts.push(Fact::Timer { row, end: Ticks::new(end), stacks, suspended });
        facts.extend((level != 1.0).then_some(Fact::Level { row, level: Real(level) }));
        facts.extend((stack_key < Row::GROUP_MARK).then_some(Fact::StackId { row, id: stack_key }));
        if grant != SetKey::NONE {
            facts.push(Fact::Grant { row, set: grant.set(), tag: names.number(self.tags.tag(grant.index())) });
        }
        for (place, term) in (0..).zip(effects.terms_of(index)) {
            let rule = self.catalog.attributes.get(term.target.attribute as usize);
            let Some(rule) = rule.filter(|rule| rule.replicated && term.target.field == Field::Current) else {
                continue;
            };
            let (attribute, op, magnitude) = (names.number(rule.name), term.target.op, Real(term.magnitude));
            let group = if term.group == NONE { 0 } else { names.number(self.tags.tag(term.group)) };
            facts.push(Fact::Term { row, place, attribute, op, group, scales: term.scales, magnitude });
            facts.extend((term.forfeited != 0.0).then_some(Fact::Forfeit { row, place, amount: Real(term.forfeited) }));
        }
        let mut place = 0;
        for note in effects.notes_of(index) {
            match *note {
                Note::StackDuration(ticks) => facts.push(Fact::StackDuration { row, ticks: Ticks::new(ticks) }),
                Note::StackEnd(end) => {
                    facts.push(Fact::StackEnd { row, place, end: Ticks::new(end) });
                    place += 1;
                }
                _ => {}
            }
        }
    }
}
