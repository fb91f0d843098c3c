//! Definitions that the core must accept.

use super::parts::{common_inputs, live_inputs};
use super::{ABILITIES, ABILITY_QUERIES, ATTRIBUTES, CUES, Dice, EFFECTS, EVENTS, KINDS, PROFILES, Reach, STATUSES};
use crate::formula::{Formula, Input};
use crate::rules::*;
use attune_core::{Field, Occasion, Op, Refresh, Side, StackExpiry, StackOwner, Threshold, ValueType};
use std::rc::Rc;

/// Every width of integral, with and without an offset.
const RANGES: &[[f64; 2]] =
    &[[0.0, 100.0], [0.0, 255.0], [-100.0, 100.0], [5.0, 300.0], [-1000.0, 1000.0], [0.0, 1e5], [-1e10, 1e10]];

fn writable(attributes: &[Attribute]) -> Vec<Name> {
    attributes.iter().filter(|attribute| attribute.formula.is_none()).map(|attribute| attribute.name).collect()
}

fn before(attribute: Name) -> &'static [Name] {
    ATTRIBUTES.split(|&name| name == attribute).next().unwrap()
}

impl Dice {
    pub fn rules(&mut self) -> Rules {
        let attributes: Vec<_> = ATTRIBUTES.iter().map(|name| self.attribute(name)).collect();
        let writable = writable(&attributes);
        Rules {
            attributes,
            curves: [self.curve()],
            effects: (0..EFFECTS.len()).map(|index| Rc::new(self.effect(index, &writable))).collect(),
            abilities: ABILITIES.iter().map(|name| Rc::new(self.ability(name, &writable))).collect(),
            profiles: PROFILES.iter().map(|name| Rc::new(self.profile(name, &writable))).collect(),
            damage_pipeline: self.pipeline(&writable),
            hooked: self.percent(self.from(Reach::Wild, 25)),
            // Reactions follow the order of the file, and the model knows only one.
            backwards: (self.reach < Reach::Formulas || self.reach == Reach::Wild) && self.percent(50),
        }
    }

    /// The same rules with one definition replaced.
    pub fn edit(&mut self, rules: &Rules) -> Rules {
        let (mut edited, writable) = (rules.clone(), writable(&rules.attributes));
        match self.below(10) {
            0 => edited.curves = [self.curve()],
            1 => edited.damage_pipeline = self.pipeline(&writable),
            2 => edited.profiles[0] = Rc::new(self.profile(PROFILES[0], &writable)),
            3 => {
                let attribute = &mut edited.attributes[self.below(ATTRIBUTES.len())];
                attribute.max_attribute = self.maybe_one(50, before(attribute.name));
                attribute.formula = attribute.formula.as_ref().map(|_| self.derivation(attribute.name));
                if attribute.value_type != ValueType::Integral {
                    attribute.max = attribute.initial + self.pick(&[0.0, 10.0, 200.0]);
                }
            }
            4 => {
                let (old, mut new) = (&rules.abilities[0], self.ability(ABILITIES[0], &writable));
                if self.reach < Reach::Wild {
                    new = Ability { payloads: new.payloads, costs: new.costs, cue: new.cue, ..(**old).clone() };
                }
                edited.abilities[0] = Rc::new(new);
            }
            _ => {
                let index = self.below(EFFECTS.len());
                let old = &rules.effects[index];
                let new = if self.reach < Reach::Wild {
                    let new = self.effect_lasting(old.duration.clone(), old.period, index, &writable);
                    Effect { stacking: old.stacking.clone(), procs: old.procs.clone(), ..new }
                } else {
                    self.effect(index, &writable)
                };
                edited.effects[index] = Rc::new(new);
            }
        }
        edited
    }

    fn attribute(&mut self, name: Name) -> Attribute {
        let [min, max] = self.maybe_one(70, RANGES).unwrap_or(RANGES[0]);
        let derived = !before(name).is_empty() && self.percent(self.from(Reach::Effects, 25));
        Attribute {
            name,
            value_type: self.pick(&[ValueType::Integral, ValueType::F32, ValueType::F64]),
            min,
            max,
            initial: self.pick(&[5.0, 30.0, 100.0, 100.0]),
            pool: !derived && self.percent(55),
            optional: !derived && self.percent(12),
            min_attribute: self.maybe_one(8, before(name)),
            max_attribute: self.maybe_one(30, before(name)),
            formula: derived.then(|| self.derivation(name)),
        }
    }

    fn derivation(&mut self, name: Name) -> Formula {
        let inputs: Vec<_> = before(name).iter().map(|&attribute| Input::Target { attribute, live: false }).collect();
        self.formula(&inputs, 2)
    }

    fn curve(&mut self) -> Curve {
        Curve { name: "Rank", points: [1.0, 3.0, 35.0].map(|x| [x, self.pick(&[-8.0, 1.0, 4.0, 20.0])]).to_vec() }
    }

    fn effect(&mut self, index: usize, writable: &[Name]) -> Effect {
        let duration = match self.below(10) {
            0..2 => Time::Instant,
            2..4 => Time::Infinite,
            _ => self.time(&common_inputs(&[Input::Potency])),
        };
        let period = self.maybe(if matches!(duration, Time::Instant) { 0 } else { 35 }, Self::period);
        self.effect_lasting(Some(duration), period, index, writable)
    }

    /// An effect leads only to those after it.
    fn effect_lasting(
        &mut self,
        duration: Option<Time>,
        period: Option<Period>,
        index: usize,
        writable: &[Name],
    ) -> Effect {
        let (later, instant) = (&EFFECTS[index + 1..], matches!(duration, Some(Time::Instant)));
        let lasting = !instant && period.is_none();
        let mut inputs = common_inputs(&[Input::Potency, Input::Amount]);
        let mut effect = Effect {
            name: Some(EFFECTS[index]),
            parent: self.maybe_one(30, later),
            tags: self.names(60, KINDS),
            duration,
            requires: self.requirement(20),
            chance: self.chance(&inputs),
            modifiers: self.some(85, |dice| dice.modifier(lasting, writable)),
            damage: self.some(if lasting { 0 } else { self.from(Reach::Abilities, 40) }, |dice| {
                inputs.extend(live_inputs(&ATTRIBUTES[..2]).chain([Input::Stacks]));
                Hit { amount: dice.amount(10.0, &inputs, [-5.0, 60.0], 1.0), tags: dice.names(80, KINDS) }
            }),
            removes: self.names(15, &[KINDS, STATUSES].concat()),
            cues: self.names(35, CUES),
            burst_cues: self.names(10, CUES),
            blocked_cue: self.maybe_one(30, CUES),
            magnitude_hook: self.percent(self.from(Reach::Wild, 25)),
            ..Effect::default()
        };
        effect.blocked_cue.take_if(|_| effect.tags.is_empty() && effect.requires.none.is_empty());
        effect.magnitude_hook &= !effect.modifiers.is_empty();
        if instant {
            return effect;
        }
        let timed = !matches!(effect.duration, Some(Time::Infinite));
        Effect {
            period,
            tick_on_application: period.is_some() && self.percent(30),
            ongoing: self.requirement(self.from(Reach::Formulas, 25)),
            granted_tags: self.names(45, STATUSES),
            granted_abilities: self.names(self.from(Reach::Abilities, 15), ABILITIES),
            granted_immunities: self.names(8, KINDS),
            stacking: self.maybe(60, |dice| dice.stacking(later, timed, period.is_some())),
            on_expiry: self.maybe_one(20, later).filter(|_| timed),
            procs: self.some(if later.is_empty() { 0 } else { self.from(Reach::Procs, 55) }, |dice| dice.proc(later)),
            ..effect
        }
    }

    fn modifier(&mut self, lasting: bool, writable: &[Name]) -> Modifier {
        let (attribute, op) = (self.favour(if lasting { ATTRIBUTES } else { writable }), self.op());
        let mut inputs = common_inputs(&[Input::Potency, Input::Stacks, Input::Amount]);
        inputs.extend(live_inputs(if lasting { before(attribute) } else { ATTRIBUTES }));
        let (range, step) = match op {
            Op::Add | Op::Override => ([-200.0, 200.0], self.pick(&[-1.0, 0.5, 1.0])),
            Op::Multiply | Op::AddPercent => ([-0.5, 2.0], 0.25),
        };
        let constant = self.magnitude(op);
        Modifier {
            attribute,
            op,
            magnitude: self.amount(constant, &inputs, range, step),
            field: if lasting { self.modified_field() } else { Field::Current },
            group: self.maybe_one(if lasting { 55 } else { 0 }, &["Slow", "Slow", "Slow", "Aura"]),
        }
    }

    fn stacking(&mut self, later: &[Name], timed: bool, periodic: bool) -> Stacking {
        let mut stacking = Stacking {
            limit: self.pick(&[1, 2, 3, 3]),
            refresh: self.refresh(),
            per: self.pick(&[StackOwner::Target, StackOwner::Target, StackOwner::Source]),
            expiry: self.pick(&[StackExpiry::Together, StackExpiry::OneAtATime, StackExpiry::OwnTimers]),
            scale_modifiers: self.percent(70),
            reset_period: self.percent(30),
            group: self.maybe_one(15, &["Shared"]),
            on_overflow: self.maybe_one(25, later),
            id: None,
        };
        // The core refuses the settings that could never act.
        if stacking.group.is_none() {
            stacking.reset_period &= periodic;
            if !timed {
                stacking.expiry = StackExpiry::Together;
            }
            if !timed || stacking.expiry == StackExpiry::OwnTimers {
                stacking.refresh = Refresh::Duration;
            }
        }
        stacking
    }

    fn proc(&mut self, later: &[Name]) -> Proc {
        let on = Occasion::try_from(self.below(9) as u32).unwrap();
        let (tags, has_other) = match on {
            Occasion::AbilityStarted | Occasion::AbilityEnded => (ABILITY_QUERIES, true),
            Occasion::Event => (EVENTS, true),
            Occasion::TagGranted | Occasion::TagRemoved => (STATUSES, false),
            _ => (KINDS, true),
        };
        let inputs = common_inputs(&[Input::Amount]);
        // Procs that can set themselves off would spend the test's time reaching the cascade limit.
        let cannot_loop =
            matches!(on, Occasion::AbilityStarted | Occasion::AbilityEnded | Occasion::Kill | Occasion::Death);
        Proc {
            on,
            effect: self.pick(later),
            to: if has_other && self.percent(40) { Side::Other } else { Side::Owner },
            tags: self.names(30, tags),
            requires: self.requirement(15),
            other_requires: self.requirement(if has_other { 15 } else { 0 }),
            chance: self.chance(&inputs),
            cooldown: self.maybe(if cannot_loop { 30 } else { 100 }, |dice| {
                Time::Ticks(dice.amount(1.0, &inputs, [1.0, 4.0], 1.0))
            }),
        }
    }

    fn ability(&mut self, name: Name, writable: &[Name]) -> Ability {
        let inputs = common_inputs(&[Input::Potency]);
        let cast_time = self.maybe(40, |dice| dice.time(&inputs));
        let channel = self.maybe(25, |dice| Channel {
            duration: dice.time(&inputs),
            period: dice.period(),
            payloads: dice.some(100, |dice| dice.payload(&inputs)),
        });
        let runs = usize::from(cast_time.is_some() || channel.is_some());
        Ability {
            name,
            tags: self.names(30, &["Move"]),
            costs: self.some(45, |dice| Amount {
                attribute: dice.pick(writable),
                amount: dice.amount(5.0, &inputs, [-2.0, 20.0], 0.5),
            }),
            cooldown: self.maybe(40, |dice| Cooldown {
                duration: dice.time(&inputs),
                tag: dice.pick(&["Cooldown.A", "Cooldown.B", "Wet"]),
            }),
            charges: self.maybe(35, |dice| Charges { count: dice.pick(&[1, 2, 3]), recharge: dice.time(&inputs) }),
            requires: self.requirement(15),
            target_requires: self.requirement(15),
            cast_time,
            payloads: self.some(85, |dice| dice.payload(&inputs)),
            channel,
            granted_tags: self.names(30 * runs, STATUSES),
            cancelled_by: self.names(40 * runs, STATUSES),
            cancels: self.names(25, ABILITY_QUERIES),
            blocks: self.names(30 * runs, ABILITY_QUERIES),
            cue: self.maybe_one(30, CUES),
        }
    }

    fn payload(&mut self, inputs: &[Input]) -> Payload {
        let effect = self.maybe_one(85, EFFECTS);
        Payload {
            effect,
            cue: self.maybe_one(if effect.is_some() { 15 } else { 100 }, CUES),
            to: self.pick(&[Side::Owner, Side::Other]),
            delay: self.maybe(30, |dice| dice.time(inputs)),
        }
    }

    fn profile(&mut self, name: Name, writable: &[Name]) -> Profile {
        let clamp = |dice: &mut Self, attribute| Clamp {
            attribute,
            min: dice.maybe_one(30, &[0.0, 10.0, 20.0]),
            max: dice.maybe_one(60, &[20.0, 50.0, 100.0]),
            min_attribute: dice.maybe_one(10, before(attribute)),
            max_attribute: dice.maybe_one(30, before(attribute)),
        };
        let trigger = |dice: &mut Self, attribute| Trigger {
            attribute,
            when: dice.pick(&[Threshold::AtMost, Threshold::AtLeast, Threshold::Equal]),
            threshold: dice.pick(&[0.0, 10.0, 25.0, 50.0, 100.0]),
            event: dice.pick(EVENTS),
        };
        Profile {
            name,
            values: self.some(80, |dice| (dice.pick(writable), dice.value())).into_iter().collect(),
            clamps: self.names(70, ATTRIBUTES).into_iter().map(|attribute| clamp(self, attribute)).collect(),
            triggers: ATTRIBUTES.iter().filter_map(|name| self.maybe(45, |dice| trigger(dice, *name))).collect(),
            tags: self.names(30, STATUSES),
            immunities: self.names(10, KINDS),
            abilities: ABILITIES.iter().copied().filter(|_| self.percent(85)).collect(),
            effects: self.names(self.from(Reach::Effects, 20) + self.from(Reach::Procs, 40), EFFECTS),
        }
    }

    fn pipeline(&mut self, writable: &[Name]) -> Vec<Stage> {
        let inputs = common_inputs(&[Input::Amount, Input::Dealt, Input::Absorbed]);
        let share = |dice: &mut Self, input| {
            let half = Formula::infix(Formula::Read(input), "/", Formula::Number(2.0));
            if dice.percent(60) { half } else { dice.amount(4.0, &inputs, [-10.0, 60.0], 0.5) }
        };
        let works = [
            (50, Work::Amount(share(self, Input::Amount))),
            (50, Work::Absorb(self.pick(writable))),
            (100, Work::Drain(self.pick(writable))),
            (15, Work::Drain(self.pick(writable))),
            (40, Work::Restore(Amount { attribute: self.pick(writable), amount: share(self, Input::Dealt) })),
            (40, Work::Reflect(share(self, Input::Dealt))),
        ];
        let stage = |dice: &mut Self, work| Stage {
            work,
            only: dice.names(15, KINDS),
            except: dice.names(10, KINDS),
            source_requires: dice.requirement(8),
            target_requires: dice.requirement(8),
        };
        works.into_iter().filter_map(|(chance, work)| self.maybe(chance, |dice| stage(dice, work))).collect()
    }
}
