//! Calls, some of which the core must refuse.

use super::{ABILITIES, ABILITY_QUERIES, ATTRIBUTES, CUES, Dice, EFFECTS, EVENTS, KINDS, PROFILES, Reach, STATUSES};
use crate::action::{Action, AdHoc, Context, Deed, Slot};
use crate::rules::{Name, Rules};
use attune_core::{Field, TagSet};

impl Dice {
    pub fn action(&mut self, rules: &Rules) -> Action {
        match self.below(100) {
            0..3 => {
                let crowd = self.maybe_one(self.from(Reach::Wild, 30), &[33, 70]);
                Action::Spawn { profile: self.maybe_one(80, PROFILES), count: crowd.unwrap_or(1) }
            }
            3..5 => Action::Batch(self.some(100, Self::slot), self.deed(rules)),
            5..15 => Action::Where(self.conditions(50), self.deed(rules)),
            15..35 => Action::Step(self.pick(&[1, 1, 1, 1, 2, 2, 3, 5, 11])),
            35 => Action::Detour((0..6).map(|_| self.harmless_action(rules)).collect()),
            36 => Action::SaveAndLoad,
            37..42 if self.reach >= Reach::Reloads => Action::Reload(Box::new(self.edit(rules))),
            42 if self.reach >= Reach::Reloads => Action::BadReload(Box::new(self.edit(rules))),
            _ => Action::One(self.slot(), self.deed(rules)),
        }
    }

    /// One that a rollback undoes.
    fn harmless_action(&mut self, rules: &Rules) -> Action {
        match self.action(rules) {
            Action::Reload(_) | Action::Detour(_) | Action::SaveAndLoad => Action::Step(7),
            action => action,
        }
    }

    fn slot(&mut self) -> Slot {
        self.pick(&[0, 0, 0, 0, 1, 1, 2, 3])
    }

    fn deed(&mut self, rules: &Rules) -> Deed {
        let kinds = match self.reach {
            Reach::Attributes => 40,
            Reach::Effects | Reach::Formulas => 75,
            _ => 115,
        };
        let (attribute, op, stacks) = (self.favour(ATTRIBUTES), self.op(), self.pick(&[0, 0, 1, 2]));
        match self.below(kinds) {
            0 => Deed::Despawn,
            1 => Deed::Profile(self.pick(PROFILES)),
            2 if rules.attribute(attribute).optional => Deed::AddAttribute(attribute, self.value()),
            2..8 => {
                Deed::Set(attribute, self.pick(&[Field::Base, Field::Current, Field::Min, Field::Max]), self.value())
            }
            8..19 => Deed::Instant(attribute, op, self.maybe_one(2, &[f64::NAN]).unwrap_or(self.magnitude(op))),
            19..25 => {
                let (set, tag) = self.grant();
                Deed::Tag(if set == TagSet::Cue { TagSet::Status } else { set }, tag, self.percent(50))
            }
            25..37 => Deed::AdHoc(self.ad_hoc()),
            37..39 => Deed::RemoveNth { nth: self.below(4), stacks },
            39 if self.percent(30) => Deed::RemoveAll,
            39 | 70..73 => Deed::RemoveByTag { tag: self.pick(&[KINDS, STATUSES].concat()), stacks },
            40..70 => Deed::Apply(self.pick(EFFECTS), self.context()),
            73..75 => Deed::RemoveByDefinition { definition: self.pick(EFFECTS), stacks },
            75..85 => Deed::Hit {
                attacker: self.maybe(85, Self::slot),
                amount: self.value().abs(),
                tags: self.names(80, KINDS),
            },
            85..88 => Deed::Send { event: self.pick(EVENTS), other: self.maybe(70, Self::slot), value: self.value() },
            88..90 => Deed::Cancel(self.maybe_one(70, ABILITY_QUERIES)),
            _ => Deed::Activate(self.pick(ABILITIES), self.context()),
        }
    }

    fn context(&mut self) -> Context {
        let (other, usual) = (self.maybe(85, Self::slot), self.percent(50));
        let (level, potency) = if usual { (1.0, None) } else { (self.pick(&[0.0, 2.0, 5.0]), Some(self.value())) };
        Context { other, level, potency }
    }

    fn grant(&mut self) -> (TagSet, Name) {
        match self.below(12) {
            0 => (TagSet::Immunity, self.pick(KINDS)),
            1 => (TagSet::Ability, self.pick(ABILITIES)),
            2 => (TagSet::Cue, self.pick(CUES)),
            _ => (TagSet::Status, self.pick(STATUSES)),
        }
    }

    fn ad_hoc(&mut self) -> AdHoc {
        let op = self.op();
        AdHoc {
            attribute: self.maybe(85, |dice| dice.favour(ATTRIBUTES)),
            field: self.modified_field(),
            op,
            magnitude: self.magnitude(op),
            ticks: self.maybe_one(85, &[1, 2, 3, 5, 8, 20]),
            grant: self.maybe(30, Self::grant),
            asset_tag: self.maybe_one(20, KINDS),
            stack_id: self.pick(&[0, 7]),
            stack_limit: self.maybe_one(30, &[1, 3]).unwrap_or(0),
            refresh: self.refresh(),
            ongoing: self.conditions(self.from(Reach::Formulas, 15)),
        }
    }
}
