//! Random definitions and actions, drawn from a few names so that they keep meeting each other.

mod actions;
mod definitions;
mod parts;

use crate::action::Action;
use crate::rules::{Name, Rules};
use proptest::prelude::*;
use proptest::test_runner::TestRng;

pub const ATTRIBUTES: &[Name] = &["A0", "A1", "A2", "A3", "A4"];
pub const EFFECTS: &[Name] = &["E0", "E1", "E2", "E3", "E4", "E5"];
pub const ABILITIES: &[Name] = &["Spell.Fire", "Spell.Ice", "Kick"];
pub const STATUSES: &[Name] = &["State", "State.Stun", "State.Stunned", "State.Stunned.Hard", "Wet"];
pub const KINDS: &[Name] = &["Kind", "Kind.Fire", "Kind.Fire.Blue", "Kind.Ice"];
const PROFILES: &[Name] = &["P0", "P1"];
const ABILITY_QUERIES: &[Name] = &["Spell", "Spell.Fire", "Kick", "Move"];
const CUES: &[Name] = &["Cue.A", "Cue.B"];
const EVENTS: &[Name] = &["Event.Low", "Event.High"];

/// How much of the product a case uses. Each has all that those before it have.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Reach {
    Attributes,
    Effects,
    Formulas,
    Abilities,
    Procs,
    Reloads,
    /// What the model cannot foretell: dice, hooks, awkward numbers, crowds, and edits of any kind.
    Wild,
}

#[derive(Clone, Debug)]
pub struct Case {
    pub rules: Rules,
    pub actions: Vec<Action>,
}

/// A failing case shrinks by losing actions.
pub fn cases(reach: Reach) -> impl Strategy<Value = Case> {
    let rules = Just(()).prop_perturb(move |(), rng| Dice { rng, reach }.rules());
    rules.prop_ind_flat_map(move |rules| {
        let start = rules.clone();
        let action = Just(()).prop_perturb(move |(), rng| Dice { rng, reach }.action(&start));
        proptest::collection::vec(action, 0..120).prop_map(move |actions| Case { rules: rules.clone(), actions })
    })
}

struct Dice {
    rng: TestRng,
    reach: Reach,
}

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.rng.next_u32() as usize % limit
    }

    fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    /// Half the time the last of them, so that modifiers pile up.
    fn favour(&mut self, choices: &[Name]) -> Name {
        if self.percent(50) { choices[choices.len() - 1] } else { self.pick(choices) }
    }

    fn maybe<T>(&mut self, chance: usize, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.percent(chance).then(|| make(self))
    }

    fn maybe_one<T: Clone>(&mut self, chance: usize, choices: &[T]) -> Option<T> {
        self.maybe(if choices.is_empty() { 0 } else { chance }, |dice| dice.pick(choices))
    }

    /// None, or by `chance` up to three.
    fn some<T>(&mut self, chance: usize, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let count = self.maybe_one(chance, &[1, 1, 1, 2, 2, 3]).unwrap_or(0);
        (0..count).map(|_| make(self)).collect()
    }

    /// None, or by `chance` one or two that differ.
    fn names(&mut self, chance: usize, choices: &[Name]) -> Vec<Name> {
        let mut names: Vec<Name> = self.maybe_one(chance, choices).into_iter().collect();
        names.extend(self.maybe_one(25 * names.len(), choices));
        names.dedup();
        names
    }

    /// `chance` if the case goes as far as `reach`, and else 0.
    fn from(&self, reach: Reach, chance: usize) -> usize {
        if self.reach >= reach { chance } else { 0 }
    }
}
